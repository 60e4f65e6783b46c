; Every type of subobject is written to RDAT, and read back from it.
; RUN: %llc --filetype=obj %s -o %t.dxil && %runtime-data %t.dxil | FileCheck %s
; RUN: dxil-raise %t.dxil -o %t.ll && %llc --filetype=obj %t.ll -o %t.again.dxil
; RUN: %runtime-data %t.again.dxil | FileCheck %s

; A listing keeps them too.
; RUN: %llc %s -o - | FileCheck %s --check-prefix=LISTING
; LISTING: !{!"state", !"StateObjectConfig", i32 5}

; Validators before 1.8 ask every function for tier 1.1 when a subobject needs it.
; RUN: sed 's/i32 1, i32 8/i32 1, i32 7/' %s | %llc --filetype=obj -o %t.old.dxil
; RUN: %runtime-data %t.old.dxil | FileCheck %s --check-prefix=OLD
; OLD: function 'generate' {{.*}} features=0x100000

; DEFINE: %{refused} = not %llc --filetype=obj -o %t.bad 2>&1 | FileCheck %s --check-prefix
; RUN: sed 's/^\(!0.*\)i32 5/\1i32 8/' %s | %{refused}=FLAGS
; FLAGS: the subobject "state" is a StateObjectConfig, whose members are flags within 0x7
; RUN: sed 's/^!1 = !{!"global"/!1 = !{!"state"/' %s | %{refused}=TWICE
; TWICE: two subobjects are named "state"
; RUN: sed 's/"TriangleHitGroup"/"HitGroup"/' %s | %{refused}=TYPE
; TYPE: each node of !hlsl.subobjects starts with a name and one of StateObjectConfig,
target triple = "dxil-pc-shadermodel6.5-library"

; CHECK: function 'generate' {{.*}} features=0x0
; CHECK-NEXT: subobject 'state' kind=0 5 0 0 0
; CHECK-NEXT: subobject 'global' kind=1 2 1 24 0 48 0 3 0 36 7 1 2
; CHECK-NEXT: subobject 'local' kind=2 2 1 24 0 48 128 1 0 36 3 0 4
; CHECK-NEXT: subobject 'link' kind=8 'local' 'group' 'generate'
; CHECK-NEXT: subobject 'everywhere' kind=8 'global'{{$}}
; CHECK-NEXT: subobject 'depth' kind=12 2 256 0 0
; CHECK-NEXT: subobject 'group' kind=11 0 '' 'shade' ''
define void @"\01?generate@@YAXXZ"() "hlsl.shader"="raygeneration" {
  ret void
}

!hlsl.subobjects = !{!0, !1, !2, !3, !4, !5, !6}
!0 = !{!"state", !"StateObjectConfig", i32 5}
!1 = !{!"global", !"GlobalRootSignature", !{!{!"RootSRV", i32 0, i32 7, i32 1, i32 2}}, i32 2}
!2 = !{!"local", !"LocalRootSignature", !{!{!"RootFlags", i32 128}, !{!"RootConstants", i32 0, i32 3, i32 0, i32 4}}, i32 2}
!3 = !{!"link", !"SubobjectToExportsAssociation", !"local", !"group", !"generate"}
!4 = !{!"everywhere", !"SubobjectToExportsAssociation", !"global"}
!5 = !{!"depth", !"RaytracingPipelineConfig1", i32 2, i32 256}
!6 = !{!"group", !"TriangleHitGroup", !"", !"shade"}
!dx.valver = !{!7}
!7 = !{i32 1, i32 8}
