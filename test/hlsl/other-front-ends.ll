; The repairs are for clang's HLSL alone: here the product stays a product.
; RUN: %opt -passes='dxil-clang-repair,default<O0>' -S %s | FileCheck %s
; CHECK: call <4 x float> @llvm.matrix.multiply
target triple = "dxil-pc-shadermodel6.6-library"

define <4 x float> @square(<4 x float> %m) {
  %product = call <4 x float> @llvm.matrix.multiply(<4 x float> %m, <4 x float> %m, i32 2, i32 2, i32 2)
  ret <4 x float> %product
}
