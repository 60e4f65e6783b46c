; RUN: split-file %s %t
; DEFINE: %{refuse} = not %opt -passes=dxil-translate-metadata -disable-output 2>&1
; RUN: %{refuse} %t/attributes.ll | FileCheck %t/attributes.ll
; RUN: %{refuse} %t/attributes.ll -mtriple=x86_64-linux-gnu | FileCheck %s --check-prefix=TRIPLE
; RUN: %{refuse} %t/validator.ll | FileCheck %t/validator.ll
; RUN: %{refuse} %t/entries.ll -mtriple=dxil-pc-shadermodel6.6-compute | FileCheck %s --check-prefix=TWO
; RUN: %{refuse} %t/entries.ll -mtriple=dxil-pc-shadermodel6.5-library | FileCheck %s --check-prefix=WAVE
; RUN: %{refuse} %t/entries.ll -mtriple=dxil-pc-shadermodel6.7-library | FileCheck %s --check-prefix=RANGE
; RUN: %{refuse} %t/loops.ll | FileCheck %t/loops.ll

; TRIPLE: error: the target triple is "x86_64{{.*}}", expected one like
; TWO: error: Non-library shader: One and only one entry expected, found 2
; WAVE: error: in function ranged: Shader model 6.6 or greater is required
; WAVE: an entry point needs a name
; RANGE: error: in function ranged: Shader model 6.8 or greater is required

;--- attributes.ll
target triple = "dxil-pc-shadermodel6.6-library"
; CHECK: error: in function stage: "hlsl.shader" is "tessellate", expected a stage
define void @stage() "hlsl.shader"="tessellate" { ret void }
; CHECK: error: in function threads: "hlsl.numthreads" is "8,8", expected three numbers
define void @threads() "hlsl.shader"="compute" "hlsl.numthreads"="8,8" { ret void }
; CHECK: error: in function slow: Inconsistent optnone attribute
define void @slow() noinline optnone "hlsl.shader"="compute" { ret void }

;--- validator.ll
target triple = "dxil-pc-shadermodel6.6-compute"
; CHECK: error: !dx.valver must be one node of two integers
!dx.valver = !{!0}
!0 = !{!"new", null}

;--- entries.ll
define void @ranged() "hlsl.shader"="compute" "hlsl.wavesize"="4,8,0" { ret void }
define void @0() "hlsl.shader"="compute" { ret void }

;--- loops.ll
target triple = "dxil-pc-shadermodel6.6-vertex"
; CHECK: error: in function spin: Shader stage 'ps' for entry 'spin' different from specified target profile 'vertex'
define void @spin() "hlsl.shader"="pixel" {
  br label %a
a:
; CHECK: error: in function spin: Invalid "llvm.loop" metadata: Provided conflicting hints
; CHECK-NEXT: br label %b
  br label %b, !llvm.loop !0
b:
; CHECK: "llvm.loop.unroll.count" must have 2 operands
  br label %c, !llvm.loop !1
c:
; CHECK: must be provided as a single operand
  br label %a, !llvm.loop !2
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 2}, !{!"llvm.loop.unroll.full"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", null}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.full", null}}
