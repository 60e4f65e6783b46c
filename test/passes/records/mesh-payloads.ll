; A mesh payload may be group-shared. Outside a library, arrays stand for its vectors.
; RUN: split-file %s %t
; RUN: %opt -O2 %t/send.ll | %llc --filetype=obj -o %t.send.dxil
; RUN: %decode %t.send.dxil | FileCheck %t/send.ll
; RUN: %opt -O2 %t/read.ll | %llc --filetype=obj -o %t.read.dxil
; RUN: %decode %t.read.dxil | FileCheck %t/read.ll

;--- send.ll
target triple = "dxil-pc-shadermodel6.5-amplification"

; CHECK: [[PAYLOAD:%Payload.*]] = type { float, [4 x float], [32 x i32] }
%Payload = type { float, <4 x float>, [32 x i32] }
; CHECK: @payloads = {{.*}} global [2 x [[PAYLOAD]]]
@payloads = internal addrspace(3) global [2 x %Payload] undef
declare void @llvm.dx.dispatch.mesh(i32, i32, i32, ptr addrspace(3) byref(%Payload))

; CHECK: getelementptr inbounds [2 x [[PAYLOAD]]], ptr addrspace(3) @payloads, i32 0, i32 {{.*}}, i32 2, i32 %
; CHECK: [[SENT:%[0-9]+]] = getelementptr inbounds [2 x [[PAYLOAD]]], ptr addrspace(3) @payloads, i32 0, i32 %{{[0-9]+$}}
; CHECK: call void @dx.op.dispatchMesh.Payload{{.*}}(i32 173, i32 1, i32 1, i32 1, ptr addrspace(3) [[SENT]])
; The size is by DXIL's layout, which has no padding before the vector.
; CHECK: = !{!{{[0-9]+}}, i32 148}
define void @main() "hlsl.shader"="amplification" "hlsl.numthreads"="32,1,1" {
  %thread = call i32 @llvm.dx.thread.id.in.group(i32 0)
  %group = call i32 @llvm.dx.group.id(i32 0)
  %payload = getelementptr [2 x %Payload], ptr addrspace(3) @payloads, i32 0, i32 %group
  %slot = getelementptr %Payload, ptr addrspace(3) %payload, i32 0, i32 2, i32 %thread
  store i32 %thread, ptr addrspace(3) %slot
  call void @llvm.dx.dispatch.mesh(i32 1, i32 1, i32 1, ptr addrspace(3) %payload)
  ret void
}

;--- read.ll
target triple = "dxil-pc-shadermodel6.5-mesh"

%Payload = type { float, <2 x i32> }
declare !dx.pointee !{%Payload poison} ptr @llvm.dx.get.mesh.payload()

; CHECK: [[PAYLOAD:%[0-9]+]] = call ptr @dx.op.getMeshPayload.Payload{{.*}}(i32 170)
; CHECK: getelementptr inbounds %Payload{{.*}}, ptr [[PAYLOAD]], i32 0, i32 1, i32 1
define void @main() #0 {
  %payload = call ptr @llvm.dx.get.mesh.payload()
  %field = getelementptr %Payload, ptr %payload, i32 0, i32 1
  %counts = load <2 x i32>, ptr %field
  %count = extractelement <2 x i32> %counts, i32 1
  call void @llvm.dx.set.mesh.output.counts(i32 %count, i32 0)
  ret void
}

attributes #0 = { "hlsl.shader"="mesh" "hlsl.numthreads"="1,1,1" "hlsl.outputtopology"="line"
  "hlsl.maxvertexcount"="2" "hlsl.maxprimitivecount"="1" }

declare void @llvm.dx.set.mesh.output.counts(i32, i32)
