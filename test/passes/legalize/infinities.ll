; The validator refuses some operations on a constant infinity, so they are computed here.
; RUN: %values
; RUN: %opt -passes=dxil-backend -S %joined | FileCheck %s --implicit-check-not=dx.op.unary
; CHECK: define void @main
; BUFFER u0 RWStructuredBuffer stride=4 count=4 float32: 0
; EXPECT u0 float32: inf nan nan nan
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %logs = call <2 x float> @llvm.log2(<2 x float> <float 0x7FF0000000000000, float 0xFFF0000000000000>)
  %asin = call float @llvm.asin(float 0x7FF0000000000000)
  %acos = call float @llvm.acos(float 0xFFF0000000000000)
  %h = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %h, i32 0)
  %p1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %h, i32 1)
  %p2 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %h, i32 2)
  %p3 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %h, i32 3)
  %positive = extractelement <2 x float> %logs, i32 0
  %negative = extractelement <2 x float> %logs, i32 1
  store float %positive, ptr %p0
  store float %negative, ptr %p1
  store float %asin, ptr %p2
  store float %acos, ptr %p3
  ret void
}
