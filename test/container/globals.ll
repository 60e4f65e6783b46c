; RUN: %opt -passes=dxil-embed,dxil-globals -S %s | FileCheck %s
; RUN: not %opt -passes=dxil-globals -S %s 2>&1 | FileCheck %s --check-prefix=ALONE

; CHECK: @dx.sfi0 = private constant [8 x i8] zeroinitializer, section "SFI0"
; CHECK: @dx.hash = {{.*}} section "HASH"
; CHECK: @dx.psv0 = {{.*}}\00main\00{{.*}} section "PSV0"
; CHECK: @llvm.compiler.used = appending global [6 x ptr]
; ALONE: error: dxil-globals needs @dx.dxil: run dxil-embed first

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="32,0,0" {
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 6}
