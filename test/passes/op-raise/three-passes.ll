; What the three passes leave is a shader that llc compiles to the same container.
; DEFINE: %{model} = 6.0
; DEFINE: %{check} = sed 's/MODEL/%{model}/' %s > %t.ll \
; DEFINE:   && %llc --filetype=obj %t.ll -o %t.direct.dxil \
; DEFINE:   && %opt -passes=dxil-intrinsic-expansion,dxil-resource-access,dxil-op-lower %t.ll -o %t.bc \
; DEFINE:   && %llc --filetype=obj %t.bc -o %t.dxil && cmp %t.direct.dxil %t.dxil \
; DEFINE:   && %decode %t.dxil | FileCheck %s
; RUN: %{check}
; REDEFINE: %{model} = 6.6
; RUN: %{check}

target triple = "dxil-pc-shadermodelMODEL-compute"

%Bytes = type target("dx.RawBuffer", i8, 0, 0)
%Words = type target("dx.RawBuffer", i8, 1, 0)

; CHECK: !"", i32 2, i32 3, i32 4, i32 11, i32 0, null}
; CHECK: !"", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %slot = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %input = call %Bytes @llvm.dx.resource.handlefrombinding(i32 2, i32 3, i32 4, i32 %slot, ptr null)
  %output = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(%Bytes %input, i32 8)
  %x = load i32, ptr %from
  %to = call ptr @llvm.dx.resource.getpointer(%Words %output, i32 4)
  store i32 %x, ptr %to
  ret void
}
