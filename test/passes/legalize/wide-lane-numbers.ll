; A constant lane number counts whatever the width of its type.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 int32: 7
; BUFFER u0 RWStructuredBuffer stride=4 count=3 int32: 0
; EXPECT u0 int32: 1 7 3
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %x = call i32 @in(i32 0)
  %lanes = insertelement <3 x i32> <i32 1, i32 2, i32 3>, i32 %x, i128 1
  %r0 = extractelement <3 x i32> %lanes, i32 0
  call void @out(i32 0, i32 %r0)
  %r1 = extractelement <3 x i32> %lanes, i65 1
  call void @out(i32 1, i32 %r1)
  %r2 = extractelement <3 x i32> %lanes, i128 2
  call void @out(i32 2, i32 %r2)
  ret void
}
