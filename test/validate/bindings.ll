; RUN: not %opt -passes=dxil-post-optimization-validation -disable-output %s 2>&1 | FileCheck %s
; RUN: rm -f %t && not %llc --filetype=obj -disable-dxil-remove-unused-resources %s -o %t 2>&1 | FileCheck %s
; RUN: not test -e %t

target triple = "dxil-pc-shadermodel6.6-pixel"

@a = private constant [4 x i8] c"All\00"
@b = private constant [4 x i8] c"One\00"

; CHECK: error: RWStructuredBuffers may increment or decrement their counters, but not both. (in function main)
; CHECK-NEXT: %counted = call
; CHECK: error: resource All at register 2 overlaps with resource One at register 70 in space 1
; An unbounded range reaches the last register, and other stages' ranges count too.
; CHECK-DAG: error: resource CBV (space=3, registers=[9, 9]) overlaps with resource CBV (space=3, registers=[0, 4294967295])
; CHECK: error: SRV at register 0 and space 0 is bound to a texture or typed buffer.
; CHECK: error: SRV register 2 in space 1 does not have a binding in the Root Signature
; CHECK: error: UAV at register 0 and space 0 has a counter
; CHECK: error: Shader has root bindings but root signature uses a DENY flag
; CHECK-NEXT: %denied = call
define void @main() "hlsl.shader"="pixel" {
  %counted = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %counted, i8 1)
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %counted, i8 -1)
  %denied = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  call target("dx.TypedBuffer", i32, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 -1, i32 0, ptr @a)
  call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 70, i32 1, i32 0, ptr @b)
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!{!"RootFlags", i32 32},
  !{!"RootUAV", i32 0, i32 0, i32 0, i32 0}, !{!"RootUAV", i32 5, i32 1, i32 0, i32 0},
  !{!"RootSRV", i32 0, i32 0, i32 0, i32 0}, !{!"RootSRV", i32 1, i32 2, i32 1, i32 0},
  !{!"RootCBV", i32 1, i32 9, i32 3, i32 0},
  !{!"DescriptorTable", i32 1, !{!"CBV", i32 -1, i32 0, i32 3, i32 0, i32 0}}}, i32 2}
