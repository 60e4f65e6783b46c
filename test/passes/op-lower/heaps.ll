; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.dxil && %decode %t.dxil | FileCheck %s
; RUN: sed 's/model6.6/model6.5/' %s | not %llc --filetype=obj -o %t.old 2>&1 | FileCheck %s --check-prefix=OLD

target triple = "dxil-pc-shadermodel6.6-compute"

%Image = type target("dx.Texture", <4 x float>, 0, 0, 0, 2)
%Sampler = type target("dx.Sampler", 0)
%Output = type target("dx.TypedBuffer", <4 x float>, 1, 0, 0, 2)

; CHECK-DAG: @dx.op.createHandleFromHeap(i32 218, i32 %{{.*}}, i1 false, i1 true)
; CHECK-DAG: @dx.op.createHandleFromHeap(i32 218, i32 3, i1 true, i1 false)
; CHECK-DAG: @dx.op.createHandleFromHeap(i32 218, i32 5, i1 false, i1 false)
; The output has four lanes of UNormF32, which is component 14.
; CHECK-DAG: %dx.types.ResourceProperties { i32 4106, i32 1038 }
; The flags are those of the two heaps, bits 30 and 31.
; CHECK: !{i32 0, i64 3221225472,
; OLD: error: in function main: Cannot create CreateHandleFromHeap {{.*}} needs shader model 6.6
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %slot = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %image = call %Image @llvm.dx.resource.handlefromheap.tdx.Texture(i32 %slot)
  %sampler = call %Sampler @llvm.dx.resource.handlefromheap.tdx.Sampler(i32 3)
  %output = call %Output @llvm.dx.resource.handlefromheap.tdx.TypedBuffer(i32 5)
  %texel = call <4 x float> @llvm.dxil.resource.samplelevel(%Image %image, %Sampler %sampler, <2 x float> zeroinitializer, float 0.0, <2 x i32> zeroinitializer)
  call void @llvm.dx.resource.store.typedbuffer(%Output %output, i32 %id, <4 x float> %texel)
  ret void
}

declare %Image @llvm.dx.resource.handlefromheap.tdx.Texture(i32)
declare %Sampler @llvm.dx.resource.handlefromheap.tdx.Sampler(i32)
declare %Output @llvm.dx.resource.handlefromheap.tdx.TypedBuffer(i32)
declare <4 x float> @llvm.dxil.resource.samplelevel(%Image, %Sampler, <2 x float>, float, <2 x i32>)
