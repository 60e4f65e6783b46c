; Loops keep one unrolling hint. The backend writes branch hints as DXC does.
; RUN: %opt -passes=dxil-translate-metadata -S %s | FileCheck %s --check-prefixes=CHECK,PASS --implicit-check-not=invariant.load --implicit-check-not=mustprogress
; RUN: %opt -passes=dxil-backend -S %s | FileCheck %s --check-prefix=BACKEND
; RUN: %llc --filetype=obj %s -o %t.dxil

target triple = "dxil-pc-shadermodel6.6-compute"

@shared = internal addrspace(3) global i32 undef

; CHECK: br i1 %a, label %first, label %latch, !llvm.loop ![[#LOOP:]]
; CHECK: br i1 %b, label %first, label %second, !llvm.loop ![[#LOOP]]
; CHECK: br i1 %c, label %second, label %done, !llvm.loop ![[#CYCLE:]], !dx.controlflow.hints ![[#HINT:]]
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  br label %first
first:
  %x = atomicrmw add ptr addrspace(3) @shared, i32 1 monotonic
  %a = icmp ult i32 %x, 3
  br i1 %a, label %first, label %latch, !llvm.loop !0
latch:
  %y = load i32, ptr addrspace(3) @shared, !invariant.load !{}
  %b = icmp eq i32 %y, 7
  br i1 %b, label %first, label %second, !llvm.loop !0
second:
  %z = atomicrmw add ptr addrspace(3) @shared, i32 1 monotonic
  %c = icmp ult i32 %z, 9
  br i1 %c, label %second, label %done, !llvm.loop !1, !hlsl.controlflow.hint !3
done:
  ret void
}

; CHECK: ![[#LOOP]] = distinct !{![[#LOOP]], ![[#COUNT:]]}
; CHECK: ![[#COUNT]] = !{!"llvm.loop.unroll.count", i32 2}
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.count", i32 2}}
; CHECK: ![[#CYCLE]] = distinct !{![[#CYCLE]]}
!1 = distinct !{!1, !2}
!2 = distinct !{!2, !1}
; PASS: ![[#HINT]] = !{!"dx.controlflow.hints", i32 2}
; BACKEND: ![[#HINT:]] = distinct !{![[#]], !"dx.controlflow.hints", i32 2}
!3 = !{!"hlsl.controlflow.hint", i32 2}
