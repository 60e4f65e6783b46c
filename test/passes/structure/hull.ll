; A hull shader with no body copies its inputs, and an internal patch constant function survives.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s
; RUN: obj2yaml %t.dxil | FileCheck %s --check-prefix=PARTS
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.O2.dxil
; RUN: %decode %t.O2.dxil | FileCheck %s
; RUN: sed '/^!5 = /s/"B"/"C"/' %s | not %llc --filetype=obj -o %t.bad 2>&1 | FileCheck %s --check-prefix=ERROR

; CHECK-LABEL: define void @main()
; CHECK: [[POINT:%.*]] = call i32 @dx.op.outputControlPointID
; CHECK: [[B:%.*]] = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 [[POINT]])
; CHECK: call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 [[B]])
; CHECK-LABEL: define void @factors()
; CHECK: = !{ptr @factors, i32 2, i32 2, i32 1, i32 3, i32 2, float 1.650000e+01}

; The second factor comes from input B, by way of an output control point.
; PARTS: SystemValue: FinalLineDensityTessfactor
; PARTS: SystemValue: FinalLineDetailTessfactor
; PARTS: InputPatchMap: [ 0x0, 0x0, 0x0, 0x0, 0x80, 0x0, 0x0, 0x0 ]

; ERROR: in function main: {{.*}} no input matches the output C

target triple = "dxil-pc-shadermodel6.0-hull"

declare void @llvm.dx.store.patch.constant.f32(i32, i32, i8, float)
declare i32 @llvm.dx.load.output.control.point.i32(i32, i32, i8, i32)

declare void @main() #0

define internal void @factors() {
  %b = call i32 @llvm.dx.load.output.control.point.i32(i32 0, i32 0, i8 0, i32 1)
  %detail = uitofp i32 %b to float
  call void @llvm.dx.store.patch.constant.f32(i32 0, i32 0, i8 0, float 1.0)
  call void @llvm.dx.store.patch.constant.f32(i32 0, i32 1, i8 0, float %detail)
  ret void
}

attributes #0 = { "hlsl.shader"="hull" "hlsl.patchconstantfunc"="factors" "hlsl.domain"="isoline"
                  "hlsl.inputcontrolpoints"="2" "hlsl.outputcontrolpoints"="2" "hlsl.maxtessfactor"="16.5"
                  "hlsl.partitioning"="fractional_odd" "hlsl.outputtopology"="line" }

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2}, !{!5}, !{!3}}
!1 = !{i32 0, !"A", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"B", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"SV_TessFactor", i32 9, i32 25, !{i32 0, i32 1}, i32 0, i32 2, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 0, !"B", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
