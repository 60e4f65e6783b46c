; The passes have their names in both pass managers, in LLVM's instrumentation and in the log.
; RUN: %opt -passes=dxil-resource-access,dxil-intrinsic-expansion,dxil-op-lower -print-after-all -disable-output %s 2>&1 | FileCheck %s --check-prefix=NAMES
; RUN: %opt -passes=dxil-resource-access,dxil-intrinsic-expansion,dxil-op-lower -print-after=dxil-op-lower -time-passes -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,TIMES
; RUN: %opt-legacy -dxil-resource-access -dxil-intrinsic-expansion -dxil-op-lower -S %s | FileCheck %s
; RUN: env RUST_LOG=dxil=debug %opt -passes=dxil-intrinsic-expansion -disable-output %s 2>&1 | FileCheck %s --check-prefix=LOG

; A pass may run twice. Out of order, it says what is missing.
; RUN: %opt -passes='dxil-intrinsic-expansion,dxil-resource-access,dxil-intrinsic-expansion,dxil-op-lower,dxil-op-lower,dxil-resource-access' -S %s | FileCheck %s
; RUN: not %opt -passes=dxil-op-lower,dxil-resource-access -S %s 2>&1 | FileCheck %s --check-prefix=ORDER

; NAMES: IR Dump After dxil-resource-access
; NAMES: IR Dump After dxil-intrinsic-expansion
; NAMES: IR Dump After dxil-op-lower
; CHECK: @dx.op.unary.f32(i32 21,
; CHECK: @dx.op.bufferStore.f32(
; TIMES: Pass execution timing report
; TIMES-DAG: dxil-resource-access
; TIMES-DAG: dxil-intrinsic-expansion
; TIMES-DAG: dxil-op-lower
; LOG: dxil-intrinsic-expansion: expanded 1 calls
; ORDER: run dxil-resource-access first

target triple = "dxil-pc-shadermodel6.6-compute"

define void @f(float %x) noinline optnone {
  %h = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", float, 1, 0, 0) %h, i32 0)
  %y = call float @llvm.exp(float %x)
  store float %y, ptr %p
  ret void
}
