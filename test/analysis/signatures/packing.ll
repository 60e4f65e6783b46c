; Elements with no place get DXC's, and those that have one keep it.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s

; With exact 16-bit types, a half shares no row with a float.
; RUN: echo '!llvm.module.flags = !{!30} !30 = !{i32 1, !"dx.nativelowprec", i32 1}' > %t.flag
; RUN: cat %s %t.flag | %llc --filetype=obj -o %t.native
; RUN: %decode %t.native | FileCheck %s --check-prefix=NATIVE
; NATIVE: !"HALF", {{.*}}, i32 8, i8 0, null}

target triple = "dxil-pc-shadermodel6.6-pixel"

define void @main() "hlsl.shader"="pixel" {
  ret void
}

; The last five numbers are the mode, the rows, the columns, the row and the column.
!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12}, !{!20, !21}}

; Row 0 is taken by the element that has a place. The name gets its usual spelling.
; CHECK: !"SV_Position", {{.*}}, i8 4, i32 1, i8 4, i32 1, i8 0, null}
!1 = !{i32 0, !"SV_POSITION", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"A", {{.*}}, i8 2, i32 1, i8 2, i32 0, i8 0, null}
!2 = !{i32 1, !"A", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"SV_IsFrontFace", {{.*}}, i8 1, i32 1, i8 1, i32 2, i8 0, null}
!3 = !{i32 2, !"SV_IsFrontFace", i32 5, i32 13, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; An ordinary value does not go to the right of a system value.
; CHECK: !"B", {{.*}}, i8 1, i32 1, i8 1, i32 3, i8 0, null}
!4 = !{i32 3, !"B", i32 4, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"SV_ViewportArrayIndex", {{.*}}, i8 1, i32 1, i8 1, i32 3, i8 1, null}
!5 = !{i32 4, !"SV_ViewportArrayIndex", i32 5, i32 5, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"SV_ClipDistance", {{.*}}, i8 2, i32 1, i8 1, i32 4, i8 0, null}
!6 = !{i32 5, !"SV_ClipDistance", i32 9, i32 6, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"C", {{.*}}, i8 2, i32 2, i8 3, i32 5, i8 0, null}
!7 = !{i32 6, !"C", i32 9, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 3, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"SV_CullDistance", {{.*}}, i8 2, i32 1, i8 2, i32 4, i8 1, null}
!8 = !{i32 7, !"SV_CullDistance", i32 9, i32 7, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"CENTROID", {{.*}}, i8 3, i32 1, i8 1, i32 7, i8 0, null}
!9 = !{i32 8, !"CENTROID", i32 9, i32 0, !{i32 0}, i32 3, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"HALF", {{.*}}, i8 2, i32 1, i8 1, i32 5, i8 3, null}
!10 = !{i32 9, !"HALF", i32 8, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"SV_SampleIndex", {{.*}}, i32 -1, i8 -1, null}
!11 = !{i32 10, !"SV_SampleIndex", i32 5, i32 12, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"PLACED", {{.*}}, i8 2, i32 1, i8 2, i32 0, i8 2, null}
!12 = !{i32 11, !"PLACED", i32 9, i32 0, !{i32 0}, i32 2, i32 1, i8 2, i32 0, i8 2, i8 0, i8 0, i32 0}

; CHECK: !"SV_Target", {{.*}}, i8 0, i32 1, i8 4, i32 5, i8 0, null}
!20 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 5}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; CHECK: !"SV_Target", {{.*}}, i8 0, i32 1, i8 1, i32 2, i8 0, null}
!21 = !{i32 1, !"SV_Target", i32 5, i32 16, !{i32 2}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
