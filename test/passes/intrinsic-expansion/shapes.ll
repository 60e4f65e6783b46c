; RUN: %opt -passes=dxil-intrinsic-expansion -S %s | FileCheck %s --implicit-check-not=llvm.dx.lerp --implicit-check-not=llvm.assume

target triple = "dxil-pc-shadermodel6.2-compute"

; CHECK-LABEL: @keeps_fast_math(
; CHECK-NEXT: [[SPAN:%.*]] = fsub fast <2 x half> %y, %x
; CHECK-NEXT: [[PART:%.*]] = fmul fast <2 x half> %t, [[SPAN]]
; CHECK-NEXT: fadd fast <2 x half> %x, [[PART]]
define <2 x half> @keeps_fast_math(<2 x half> %x, <2 x half> %y, <2 x half> %t) {
  %r = call fast <2 x half> @llvm.dx.lerp(<2 x half> %x, <2 x half> %y, <2 x half> %t)
  ret <2 x half> %r
}

; The logarithm of a zero base is infinite, though the power is not.
; CHECK-LABEL: @drops_fast_math(
; CHECK-NEXT: call float @llvm.log2.f32
define float @drops_fast_math(float %x) {
  call void @llvm.assume(i1 true)
  %r = call fast float @llvm.pow(float %x, float %x)
  ret float %r
}

; CHECK-LABEL: @double_dot(
; CHECK: fmul double
; CHECK: call double @llvm.fmuladd.f64
define double @double_dot(<2 x double> %x) {
  %r = call double @llvm.dx.fdot(<2 x double> %x, <2 x double> %x)
  ret double %r
}

; The second half of a wide store moves the address, as a byte-address buffer has no offset.
; CHECK-LABEL: @wide_store(
; CHECK: store.rawbuffer{{.*}} i32 %at, i32 poison, <4 x i32>
; CHECK: [[NEXT:%.*]] = add i32 %at, 16
; CHECK: store.rawbuffer{{.*}} i32 [[NEXT]], i32 poison, <2 x i32>
define void @wide_store(i32 %at, <3 x i64> %x) {
  %h = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %h, i32 %at, i32 poison, <3 x i64> %x)
  ret void
}
