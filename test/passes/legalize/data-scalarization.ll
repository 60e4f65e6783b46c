; RUN: %opt -passes=dxil-data-scalarization -S %s | FileCheck %s
target datalayout = "e-p:32:32"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @pairs.scalarized = internal constant [1 x [2 x i32]] {{.}}[2 x i32] [i32 1, i32 2]]
@pairs = internal constant [1 x <2 x i32>] [<2 x i32> <i32 1, i32 2>]
; An array of five would move the second vector.
; CHECK: @padded = internal global [2 x <5 x i32>]
@padded = internal global [2 x <5 x i32>] zeroinitializer

; CHECK: [[COPY:%.*]] = alloca [2 x i32]
; CHECK: getelementptr [2 x i32], ptr @pairs.scalarized, i32 %i
; CHECK: [[LANE:%.*]] = getelementptr inbounds [2 x i32], ptr [[COPY]], i32 0, i32 %j
; CHECK: load i32, ptr [[LANE]]
define i32 @f(i32 %i, i32 %j) {
  %p = getelementptr <2 x i32>, ptr @pairs, i32 %i
  %pair = load <2 x i32>, ptr %p
  %lane = extractelement <2 x i32> %pair, i32 %j
  ret i32 %lane
}
