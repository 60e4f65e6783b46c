; Offsets add up through typed, byte and dynamic GEPs, and may step to another element.
; The oracle leaves such steps undefined, so the device checks them.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil

; BUFFER t0 StructuredBuffer stride=4 int32: 1 2
; BUFFER t1 StructuredBuffer stride=20 int32: 10 11 12 13 14 20 21 22 23 24 30 31 32 33 34
; BUFFER t2 ByteAddressBuffer int32: 40 41 42 43
; BUFFER u0 RWStructuredBuffer stride=4 count=5 int32: 0
; EXPECT u0 int32: 24 32 14 21 43

target triple = "dxil-pc-shadermodel6.6-compute"
%Item = type { i32, [2 x [2 x i32]] }

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %indices = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %items = call target("dx.RawBuffer", %Item, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %one.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %indices, i32 0)
  %one = load i32, ptr %one.at
  %two.at = getelementptr i32, ptr %one.at, i32 %one
  %two = load i32, ptr %two.at
  %item = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 0, 0) %items, i32 %one)
  %o = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)

  %nested.at = getelementptr %Item, ptr %item, i32 0, i32 1, i32 %one, i32 %one
  %nested = load i32, ptr %nested.at
  store i32 %nested, ptr %o

  %next.at = getelementptr %Item, ptr %item, i32 %one, i32 1, i32 0, i32 1
  %next = load i32, ptr %next.at
  %o1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %next, ptr %o1

  %before.at = getelementptr i8, ptr %item, i32 -4
  %before = load i32, ptr %before.at
  %o2 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %before, ptr %o2

  %end = getelementptr i8, ptr %item, i32 20
  %minus = sub i32 -2, %two
  %wide = sext i32 %minus to i64
  %back.at = getelementptr i32, ptr %end, i64 %wide
  %back = load i32, ptr %back.at
  %o3 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 3)
  store i32 %back, ptr %o3

  %byte = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %bytes, i32 4)
  %raw.at = getelementptr i32, ptr %byte, i32 %two
  %raw = load i32, ptr %raw.at
  %o4 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 4)
  store i32 %raw, ptr %o4
  ret void
}
