; RUN: %opt -passes=dxil-prepare -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"

; CHECK-LABEL: define i32 @f(ptr noalias %agreed, ptr %mixed) #0 {
define noundef i32 @f(ptr noalias noundef %agreed, ptr %mixed) mustprogress nounwind "exp-x" "fp32-denorm-mode"="any" {
; CHECK-NEXT: %array = alloca
; CHECK-NEXT: store i32 1, ptr %array
; CHECK-NEXT: store i32 2, ptr %agreed
  %array = alloca [2 x i32]
  store i32 1, ptr %array
  store i32 2, ptr %agreed
; CHECK-NEXT: %1 = bitcast ptr %mixed to ptr
; CHECK-NEXT: store float 0.000000e+00, ptr %1, align 16
; CHECK-NEXT: %2 = bitcast ptr %mixed to ptr
; CHECK-NEXT: store i32 3, ptr %2
  store float 0.0, ptr %mixed, align 16
  store i32 3, ptr %mixed
; CHECK-NEXT: %x = call i32 @g(i32 4){{$}}
  %x = call noundef i32 @g(i32 noundef 4) willreturn
  ret i32 %x
}

declare i32 @g(i32)

; CHECK: attributes #0 = { nounwind "fp32-denorm-mode"="any" }
