; A part of a typed element is read from the whole, and written back with it.
; The oracle leaves misaligned accesses undefined, so the device checks them.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil

; BUFFER t0 Buffer channels=1 int32: 2
; BUFFER u0 RWBuffer channels=4 int32: 1 2 3 4 5 6 7 8
; EXPECT u0 int32: 1 2 7 4 2 7 7 8

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.TypedBuffer", i32, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.TypedBuffer", <4 x i32>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %lane.at = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i32, 0, 0, 0) %in, i32 0)
  %lane = load i32, ptr %lane.at
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x i32>, 1, 0, 0) %out, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x i32>, 1, 0, 0) %out, i32 1)
  %from = getelementptr float, ptr %second, i32 %lane
  %to = getelementptr <4 x i32>, ptr %first, i32 0, i32 %lane
  %seven = load float, ptr %from
  store float %seven, ptr %to
  %middle = getelementptr i8, ptr %first, i32 4
  %pair = load i64, ptr %middle, align 4
  store i64 %pair, ptr %second, align 4
  ret void
}
