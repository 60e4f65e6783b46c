; A library's functions keep the types of their parameters, also after the optimiser.
; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.O2.dxil && %decode %t.O2.dxil | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"

%Light = type { <3 x float>, float }
%Scene = type { i32, [2 x %Light] }
%Matrix = type { [2 x <2 x float>] }

declare void @dim(ptr byref(%Light))
declare %Matrix @invert(%Matrix)

; A member is passed as a copy.
; CHECK-LABEL: @member(
; CHECK: [[COPY:%[0-9]+]] = alloca %Light
; CHECK: getelementptr inbounds %Scene, ptr %0, i32 0, i32 1, i32 1, i32 1
; CHECK: call void @dim(ptr [[COPY]])
; CHECK: getelementptr inbounds %Light, ptr [[COPY]], i32 0, i32 1
; CHECK: store float
define void @member(ptr byref(%Scene) %scene) "hlsl.export" {
  %light = getelementptr %Scene, ptr %scene, i32 0, i32 1, i32 1
  call void @dim(ptr %light)
  ret void
}

; CHECK-LABEL: @lane(
; CHECK: [[LANE:%[0-9]+]] = getelementptr inbounds <4 x float>, ptr %0, i32 0, i32 %1
; CHECK: store float 1.{{.*}}, ptr [[LANE]]
define void @lane(ptr byref(<4 x float>) %vector, i32 %i) "hlsl.export" {
  %at = getelementptr <4 x float>, ptr %vector, i32 0, i32 %i
  store float 1.0, ptr %at
  ret void
}

; A struct that is passed by value is taken apart in memory.
; CHECK-LABEL: @corner(%Matrix %0)
; CHECK: store %Matrix %0, ptr
; CHECK: [[WHOLE:%[0-9]+]] = load %Matrix, ptr
; CHECK: [[RESULT:%[0-9]+]] = call %Matrix @invert(%Matrix [[WHOLE]])
; CHECK: store %Matrix [[RESULT]], ptr
; CHECK: getelementptr inbounds %Matrix, ptr %{{.*}}, i32 0, i32 0, i32 1, i32 0
define float @corner(%Matrix %m) "hlsl.export" {
  %flat = insertvalue %Matrix %m, <2 x float> zeroinitializer, 0, 0
  %inverse = call %Matrix @invert(%Matrix %flat)
  %row = extractvalue %Matrix %inverse, 0, 1
  %x = extractelement <2 x float> %row, i32 0
  ret float %x
}
