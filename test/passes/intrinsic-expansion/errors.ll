; RUN: not %opt -passes=dxil-intrinsic-expansion -S %s 2>&1 | FileCheck %s

declare i32 @llvm.dx.rcp.i32(i32)
declare double @llvm.dx.rcp.f32(float)
declare i32 @llvm.dxil.interlocked.add.i32(i32)

define void @f(<2 x float> %pair, ptr %p) {
  ; CHECK: error: in function f: wrong signature for llvm.dx.rcp: expected (floats)
  ; CHECK-NEXT: %integer = call
  %integer = call i32 @llvm.dx.rcp.i32(i32 1)
  ; CHECK: error: in function f: wrong signature for llvm.dx.rcp: expected (floats), and a result to match
  ; CHECK-NEXT: %result = call
  %result = call double @llvm.dx.rcp.f32(float 1.0)
  ; CHECK: error: in function f: wrong signature for llvm.dx.cross: expected (three floats, the same type)
  %short = call <2 x float> @llvm.dx.cross(<2 x float> %pair, <2 x float> %pair)
  ; CHECK: error: in function f: wrong signature for llvm.dx.any: expected (numbers)
  %pointer = call i1 @llvm.dx.any(ptr %p)
  ; CHECK: error: in function f: wrong signature for llvm.dx.interlocked.add: expected (a pointer, integers)
  %count = call i32 @llvm.dxil.interlocked.add.i32(i32 1)
  ret void
}
