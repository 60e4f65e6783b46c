; Casts of constant vectors, volatile vectors and arithmetic on truth values are all rewritten.
; RUN: %values
; RUN: %opt -passes=dxil-backend -S %joined | FileCheck %s --implicit-check-not='add i1' --implicit-check-not='slt i1'
; CHECK: define void @main
; BUFFER t0 StructuredBuffer stride=4 int32: 1
; BUFFER u0 RWStructuredBuffer stride=4 count=3 int32: 9
; EXPECT u0 int32: 7 4 1
target triple = "dxil-pc-shadermodel6.6-compute"

@pair = internal global <2 x i32> <i32 3, i32 4>

define void @main() #0 {
  %local = alloca i64
  %one = call i32 @in(i32 0)
  store <2 x i32> <i32 5, i32 7>, ptr %local
  %long = load i64, ptr %local
  %high = lshr i64 %long, 32
  %r0 = trunc i64 %high to i32
  call void @out(i32 0, i32 %r0)
  %lanes = load volatile <2 x i32>, ptr @pair
  %r1 = extractelement <2 x i32> %lanes, i32 %one
  call void @out(i32 1, i32 %r1)
  %true = trunc i32 %one to i1
  %false = add i1 %true, %true
  %less = icmp slt i1 %true, %false
  %r2 = zext i1 %less to i32
  call void @out(i32 2, i32 %r2)
  ret void
}
