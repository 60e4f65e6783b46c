; Each kind of element, printed and written.
; RUN: %opt -passes='print<dxil-root-signature>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=PRINT
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: obj2yaml %t.dxil | FileCheck %s
; RUN: sed 's/ptr @main/null/' %s | %llc -mtriple=dxil-pc-shadermodel1.1-rootsignature --filetype=obj -o %t.alone
; RUN: obj2yaml %t.alone | FileCheck %s --check-prefixes=ALONE,CHECK

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 1, i32 0, ptr null)
  call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 900, i32 4, i32 0, ptr null)
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3, !4, !5}, i32 2}
; ALONE: PartCount: 1
; CHECK: Name: RTS0
; CHECK: NumRootParameters: 3
; CHECK: StaticSamplersOffset: 116
; PRINT: Definition for 'main':
; PRINT-NEXT: Flags: 0x000400
!1 = !{!"RootFlags", i32 1024}
; CHECK: Num32BitValues: 12
; CHECK-NEXT: RegisterSpace: 4
; CHECK-NEXT: ShaderRegister: 3
; PRINT: Shader Visibility: Pixel
; PRINT: Num 32 Bit Values: 12
!2 = !{!"RootConstants", i32 5, i32 3, i32 4, i32 12}
; CHECK: ParameterType: UAV
; CHECK: RegisterSpace: 1
; CHECK-NEXT: ShaderRegister: 2
; CHECK-NEXT: DATA_STATIC: true
; PRINT: Parameter Type: UAV
; PRINT: Flags: 8
!3 = !{!"RootUAV", i32 0, i32 2, i32 1, i32 8}
; CHECK: RangeType: SRV
; CHECK-NEXT: NumDescriptors: -1
; CHECK-NEXT: BaseShaderRegister: 6
; CHECK: OffsetInDescriptorsFromTableStart: 7
; PRINT: Range Type: SRV
; PRINT: Base Shader Register: 6
!4 = !{!"DescriptorTable", i32 0, !{!"SRV", i32 -1, i32 6, i32 0, i32 7, i32 1}}
; CHECK: Filter: ComparisonAnisotropic
; CHECK: MipLODBias: -0.5
; CHECK: MaxLOD: 10
; CHECK-NEXT: ShaderRegister: 9
; PRINT: NumStaticSamplers: 1
!5 = !{!"StaticSampler", i32 213, i32 1, i32 2, i32 3, float -0.5, i32 16, i32 4, i32 2, float 0.0, float 10.0, i32 9, i32 0, i32 0, i32 0}
