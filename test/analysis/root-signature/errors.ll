; Damaged metadata gives every error in one run.
; RUN: not %opt -passes='print<dxil-root-signature>' -disable-output %s 2>&1 | FileCheck %s
; RUN: sed 's/^;VALUES //; /^!dx.*!0/d' %s | not %opt -passes='print<dxil-root-signature>' -disable-output 2>&1 | FileCheck %s --check-prefix=VALUES
; RUN: not %llc -mtriple=dxil-pc-shadermodel1.1-rootsignature --filetype=obj %s -o %t 2>&1 | FileCheck %s --check-prefix=TARGET
; RUN: echo | not %llc -mtriple=dxil-pc-shadermodel1.1-rootsignature --filetype=obj -o %t 2>&1 | FileCheck %s --check-prefix=EMPTY

; TARGET: error: Function associated with Root Signature definition must be null
; EMPTY: error: the rootsignature target needs a definition

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" { ret void }

!dx.rootsignatures = !{!0, !1, !2, !3, !4, !5, !6}
; CHECK: error: Invalid Root Signature metadata
!0 = !{}
; CHECK: error: Function associated with Root Signature definition is null
!1 = !{null, null, null}
; CHECK: error: First element of root signature is not a Value
!2 = !{!"main", null, null}
; CHECK: error: First element of root signature is not a Function
!3 = !{float 1.0, null, null}
; CHECK: error: Root Element mdnode is null
!4 = !{ptr @main, null, null}
; CHECK: error: Root Element is not a metadata node
!5 = !{ptr @main, !"list", null}
; CHECK: error: Invalid value for Version: expected an i32 (in function main)
; CHECK: error: Missing Root Element Metadata Node
; CHECK: error: Invalid format for Root Element
; CHECK: error: Invalid Root Signature Element "Root"
; CHECK: error: Invalid format for RootFlags Element
; CHECK: error: Invalid format for RootConstants Element
; CHECK: error: Invalid format for Root Descriptor Element
; CHECK: error: Invalid format for Static Sampler
; CHECK: error: Invalid format for Descriptor Table
; CHECK: error: Invalid format for Descriptor Range
; CHECK: error: Invalid Descriptor Range type
!6 = !{ptr @main, !{null, !{}, !{!"Root"}, !{!"RootFlags"}, !{!"RootConstants"}, !{!"RootSRV"}, !{!"StaticSampler"},
  !{!"DescriptorTable"}, !{!"DescriptorTable", i32 0, !{}},
  !{!"DescriptorTable", i32 0, !{null, null, null, null, null, null}}}, i64 4294967298}

;VALUES !dx.rootsignatures = !{!10, !11}
; VALUES: error: Invalid value for RootFlags: 4096
; VALUES: error: Invalid value for RootDescriptorFlag: 6
; VALUES: error: Invalid value for ShaderVisibility: 8
; VALUES: error: Invalid value for DescriptorFlag: 9
; VALUES: error: Invalid value for Filter: 65
; VALUES: error: Invalid value for MipLODBias: -1.650000e+01
; VALUES: error: Invalid value for MinLOD: expected a float
; VALUES: error: Invalid value for Static Sampler Flag: 2
!10 = !{ptr @main, !{!{!"RootFlags", i32 4096}, !{!"RootSRV", i32 8, i32 0, i32 0, i32 6},
  !{!"DescriptorTable", i32 0, !{!"SRV", i32 1, i32 0, i32 0, i32 0, i32 9}},
  !{!"StaticSampler", i32 65, i32 1, i32 1, i32 1, float -16.5, i32 0, i32 1, i32 0, i32 0, float 0.0, i32 0, i32 0, i32 0, i32 2}}, i32 2}
; VALUES: error: Samplers cannot be mixed with other resource types in a descriptor table, CBV(location=0)
; VALUES: error: Overflow for shader register range: SRV(register=4294967294, space=0)
; VALUES: error: Offset overflow for descriptor range: UAV(register=0, space=0)
; VALUES: error: Range CBV(register=0, space=2) cannot be appended after an unbounded range
!11 = !{ptr @main, !{
  !{!"DescriptorTable", i32 0, !{!"Sampler", i32 1, i32 0, i32 0, i32 -1, i32 0}, !{!"CBV", i32 1, i32 0, i32 0, i32 -1, i32 0}},
  !{!"DescriptorTable", i32 0, !{!"SRV", i32 3, i32 -2, i32 0, i32 -1, i32 0}},
  !{!"DescriptorTable", i32 0, !{!"UAV", i32 3, i32 0, i32 0, i32 -2, i32 0}},
  !{!"DescriptorTable", i32 0, !{!"CBV", i32 -1, i32 0, i32 1, i32 0, i32 0}, !{!"CBV", i32 1, i32 0, i32 2, i32 -1, i32 0}}}, i32 2}
