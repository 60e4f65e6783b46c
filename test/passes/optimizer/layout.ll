; llc gives every module the target's data layout, so the optimiser must fold offsets by that one.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.2.dxil
; RUN: %root/scripts/lavapipe %s %t.2.dxil
; BUFFER u0 RWByteAddressBuffer int32: 0 0 0 0 0
; EXPECT u0 int32: 0 0 0 7 0
target datalayout = "e-p:32:32-v96:128:128"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 0)
  %second = getelementptr <3 x i32>, ptr %first, i32 1
  store i32 7, ptr %second
  ret void
}
