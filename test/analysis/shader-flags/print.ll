; Flags pass from callees to callers, through cycles too.
; RUN: %opt -passes=print-dx-shader-flags -disable-output %s 2>&1 | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-library"

; CHECK:      Shader Flags Value: 0x00083044
; CHECK:      requires additional functionality:
; CHECK-NEXT:   Double-precision floating point
; CHECK-NEXT:   Double-precision extensions for 11.1
; CHECK-NEXT:   Tiled resources
; CHECK-NEXT:   Typed UAV Load Additional Formats
; CHECK-NEXT:   Wave level operations
; CHECK-NEXT: extra DXIL module flags:

; CHECK: Function ping : 0x00080044
define void @ping(double %x) {
  fdiv double %x, 3.0
  call void @pong()
  ret void
}

; CHECK: Function pong : 0x00080044
define void @pong() {
  call i1 @llvm.dx.wave.is.first.lane()
  call void @ping(double 1.0)
  ret void
}

; CHECK: Function fused : 0x00000044
define double @fused(double %x) {
  %y = call double @llvm.fma(double %x, double %x, double %x)
  ret double %y
}

; CHECK: Function writable : 0x00002000
define void @writable() {
  %h = call target("dx.TypedBuffer", <2 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call {<2 x float>, i1} @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", <2 x float>, 1, 0, 0) %h, i32 0)
  ret void
}

; CHECK: Function status : 0x00001000
define i1 @status() {
  %h = call target("dx.TypedBuffer", <2 x float>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %v = call {<2 x float>, i1} @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", <2 x float>, 0, 0, 0) %h, i32 0)
  %mapped = extractvalue {<2 x float>, i1} %v, 1
  ret i1 %mapped
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
