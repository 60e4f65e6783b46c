; A function whose only call is unreachable goes away with it.
; RUN: %opt -passes=dxil-backend -S %s | FileCheck %s --implicit-check-not=@orphan
; RUN: %llc --filetype=obj %s -o %t.dxil
; CHECK: define void @main
target triple = "dxil-pc-shadermodel6.6-compute"

define internal <2 x i32> @orphan(<2 x i32> %x) {
  ret <2 x i32> %x
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
never:
  %x = call <2 x i32> @orphan(<2 x i32> zeroinitializer)
  ret void
}
