; RUN: %opt -passes=dxil-mem-intrinsics -S %s | FileCheck %s --implicit-check-not=@llvm.mem
target triple = "dxil-pc-shadermodel6.6-compute"

; The padding after the half is copied too, since the source may hold data there.
; CHECK-LABEL: @copy(
; CHECK: store half
; CHECK: store i16
; CHECK: store <2 x float>
define void @copy(ptr %from) {
  %to = alloca { half, [1 x <2 x float>] }
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 16, i1 false)
  ret void
}

; CHECK-LABEL: @fill(
; CHECK-COUNT-2: store i32 -1414812757
; CHECK: store i8 -85
define void @fill(ptr %to) {
  call void @llvm.memset.p0.i32(ptr %to, i8 171, i32 9, i1 false)
  ret void
}

; CHECK-LABEL: @move(
; CHECK-COUNT-2: load i32
; CHECK-COUNT-2: store i32
define void @move(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i32(ptr %to, ptr %from, i32 8, i1 false)
  ret void
}
