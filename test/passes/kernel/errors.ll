; RUN: split-file %s %t
; DEFINE: %{compile} = %llc -mtriple=dxil-pc-shadermodel6.6-compute --filetype=obj -o %t.dxil
; RUN: not %{compile} %t/several.ll 2>&1 | FileCheck %t/several.ll
; RUN: %{compile} %t/several.ll -dx-kernel=second
; RUN: dxil-raise --describe %t.dxil | tr -d ' \n"' | FileCheck %t/several.ll --check-prefix=CHOSEN
; RUN: not %{compile} %t/section.ll 2>&1 | FileCheck %t/section.ll
; RUN: not %{compile} %t/struct.ll 2>&1 | FileCheck %t/struct.ll
; RUN: not %{compile} %t/result.ll 2>&1 | FileCheck %t/result.ll
; RUN: not %{compile} %t/functions.ll 2>&1 | FileCheck %t/functions.ll

;--- several.ll
; CHECK: error: the module has the kernels first, second; choose one with -dx-kernel=NAME
; CHOSEN: name:second,stage:compute,threads:[2,3,4]
define void @first(ptr %p) section "dxil.kernel(1,1,1)" {
  store i32 1, ptr %p
  ret void
}
define void @second(ptr %p) section "dxil.kernel(2,3,4)" {
  store i32 2, ptr %p
  ret void
}

;--- section.ll
; CHECK: error: in function k: a kernel's section is like "dxil.kernel(64,1,1)", not "dxil.kernel(64)"
define void @k() section "dxil.kernel(64)" {
  ret void
}

;--- struct.ll
; CHECK: error: in function k: parameter 2 of the kernel is no pointer, integer, float or double
define void @k(ptr %p, ptr byval({ i32, i32 }) %s) section "dxil.kernel(1,1,1)" {
  ret void
}

;--- result.ll
; CHECK: error: in function k: a kernel returns nothing
define i32 @k() section "dxil.kernel(1,1,1)" {
  ret i32 0
}

;--- functions.ll
; CHECK: error: in global shared: group-shared memory starts undefined
; CHECK: error: in function k: dxil_thread_number is named after no intrinsic
; CHECK: error: in function k: sinf is declared with another type than the C library's
@shared = global i32 1, section "dxil.groupshared"
declare i32 @dxil_thread_number()
declare i32 @sinf(i32)
define void @k(ptr %p) section "dxil.kernel(1,1,1)" {
  %id = call i32 @dxil_thread_number()
  %sine = call i32 @sinf(i32 %id)
  store i32 %sine, ptr %p
  ret void
}
