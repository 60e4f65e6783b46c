; Each special base to each special exponent, as C's `pow` gives them. Two calls share an exponent.
; RUN: oracle %s
; RUN: oracle -passes=dxil-intrinsic-expansion %s
; RUN: oracle -passes=dxil-backend %s
; RUN: %opt-legacy -dxil-intrinsic-expansion -S %s -o %t.legacy.ll
; RUN: grep '^; [BE]' %s >> %t.legacy.ll
; RUN: oracle %t.legacy.ll
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; RUN: %opt -passes=dxil-intrinsic-expansion -S %s | FileCheck %s

; BUFFER t0 StructuredBuffer stride=4 float32: -inf -2 -1 -0.25 -0.0 0 1 4 inf nan
; BUFFER t1 StructuredBuffer stride=4 float32: -inf -3 -2 -0.5 0 0.5 2 3 inf nan
; BUFFER u0 RWStructuredBuffer stride=4 count=100 float32: 77
; EXPECT u0 float32 abs=0.001: 0 0 1 inf inf inf 1 0 0 nan -0 -0.125 -1 -64 -inf inf 1 0.015625 0 nan 0 0.25 1 16 inf inf 1 0.0625 0 nan 0 nan nan nan inf inf 1 0.5 0 nan 1 1 1 1 1 1 1 1 1 1 inf nan nan nan 0 0 1 2 inf nan inf 4 1 0.0625 0 0 1 16 inf nan -inf -8 -1 -0.015625 -0 0 1 64 inf nan inf inf 1 0 0 0 1 inf inf nan nan nan nan nan nan nan 1 nan nan nan

target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK-COUNT-2: call float @llvm.trunc
; CHECK-NOT: call float @llvm.trunc
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="5,10,1" {
  %bases = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %exponents = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pair = call i32 @llvm.dx.thread.id(i32 0)
  %row = call i32 @llvm.dx.thread.id(i32 1)
  %column = shl i32 %pair, 1
  %x.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %bases, i32 %column)
  %x0 = load float, ptr %x.at
  %next = or i32 %column, 1
  %x1.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %bases, i32 %next)
  %x1 = load float, ptr %x1.at
  %y.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %exponents, i32 %row)
  %y = load float, ptr %y.at
  %p0 = call float @llvm.pow(float %x0, float %y)
  %p1 = call float @llvm.pow(float %x1, float %y)
  %flat = call i32 @llvm.dx.flattened.thread.id.in.group()
  %first = shl i32 %flat, 1
  %second = or i32 %first, 1
  %p0.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %first)
  store float %p0, ptr %p0.at
  %p1.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %second)
  store float %p1, ptr %p1.at
  ret void
}
