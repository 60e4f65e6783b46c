; RUN: %opt -passes=dxil-flatten-arrays -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @grid.1dim = internal constant [4 x i32] [i32 0, i32 0, i32 3, i32 4]
@grid = internal constant [2 x [2 x i32]] [[2 x i32] zeroinitializer, [2 x i32] [i32 3, i32 4]]

; A byte offset from the middle may be negative.
; CHECK-LABEL: @backwards(
; CHECK: trunc i64 %bytes to i32
; CHECK: [[STEPS:%.*]] = ashr i32 {{%.*}}, 2
; CHECK: [[INDEX:%.*]] = add i32 3, [[STEPS]]
; CHECK: getelementptr inbounds [4 x i32], ptr @grid.1dim, i32 0, i32 [[INDEX]]
define ptr @backwards(i64 %bytes) {
  %last = getelementptr inbounds [2 x [2 x i32]], ptr @grid, i32 0, i32 1, i32 1
  %p = getelementptr inbounds i8, ptr %last, i64 %bytes
  ret ptr %p
}

; CHECK-LABEL: @between(
; CHECK: getelementptr i8, ptr @grid.1dim, i32 6
define ptr @between() {
  %p = getelementptr i8, ptr @grid, i32 6
  ret ptr %p
}
