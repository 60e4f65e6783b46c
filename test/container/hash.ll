; The hashes are those that DXC gives the same root signatures. The bytes of the first leave room
; for the length in the hash's last block, and those of the second do not.
; RUN: split-file %s %t
; DEFINE: %{compile} = %llc -mtriple=dxil-pc-shadermodel1.1-rootsignature --filetype=obj -o -
; RUN: %{compile} %t/short.ll | obj2yaml | FileCheck %t/short.ll
; RUN: %{compile} %t/long.ll | obj2yaml | FileCheck %t/long.ll

;--- short.ll
; RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)
!dx.rootsignatures = !{!0}
!0 = !{null, !{!{!"RootFlags", i32 1}}, i32 2}
; CHECK: Hash: [ 0x38, 0x22, 0x92, 0x1E, 0x59, 0x3A, 0x74, 0xA7, 0x88,
; CHECK-NEXT: 0x1, 0x2C, 0x65, 0x61, 0xB0, 0x99, 0xE9 ]

;--- long.ll
; CBV(b1), SRV(t2), UAV(u3, space = 4)
!dx.rootsignatures = !{!0}
!0 = !{null, !{!{!"RootCBV", i32 0, i32 1, i32 0, i32 0}, !{!"RootSRV", i32 0, i32 2, i32 0, i32 0},
  !{!"RootUAV", i32 0, i32 3, i32 4, i32 0}}, i32 2}
; CHECK: Hash: [ 0x0, 0xBA, 0x49, 0x95, 0x6B, 0xD7, 0x51, 0x5E, 0xD,
; CHECK-NEXT: 0x55, 0xE9, 0x8D, 0x64, 0xC9, 0x52, 0x5E ]
