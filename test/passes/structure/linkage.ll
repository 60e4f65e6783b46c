; RUN: %opt -passes=dxil-finalize-linkage -S %s | FileCheck %s --implicit-check-not=@unused
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @table = internal constant
@table = private constant i32 1
; CHECK: @declared = external global
@declared = external global i32

define hidden void @unused() {
  ret void
}

; CHECK: define internal void @instance()
define linkonce_odr void @instance() {
  ret void
}

; CHECK: define void @exported()
define void @exported() {
  ret void
}

; CHECK: define hidden void @main()
define hidden void @main() "hlsl.shader"="compute" {
  call void @instance()
  ret void
}
