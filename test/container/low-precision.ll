; Minimum-precision values have no bits to cast, so they are converted.
; RUN: %llc -mtriple=dxil-pc-shadermodel6.0-compute %s -o - | FileCheck %s --implicit-check-not=bitcast
; RUN: %llc -mtriple=dxil-pc-shadermodel6.0-compute --filetype=obj %s -o %t.minimum
; RUN: sed 's/^;NATIVE //' %s > %t.ll
; RUN: %llc -mtriple=dxil-pc-shadermodel6.2-compute --filetype=obj %t.ll -o %t.native
; RUN: not %llc -mtriple=dxil-pc-shadermodel6.1-compute --filetype=obj %t.ll -o %t.early 2>&1 | FileCheck %s --check-prefix=EARLY

; CHECK: call float @dx.op.legacyF16ToF32(i32 131
; CHECK: fadd half
; CHECK: call i32 @dx.op.legacyF32ToF16(i32 130
; EARLY: in function main: the feature "Native low-precision data types" needs shader model 6.2

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  %word = load i32, ptr %p
  %bits = trunc i32 %word to i16
  %x = bitcast i16 %bits to half
  %y = fadd half %x, %x
  %back = bitcast half %y to i16
  %wide = zext i16 %back to i32
  store i32 %wide, ptr %p
  ret void
}

;NATIVE !llvm.module.flags = !{!0}
;NATIVE !0 = !{i32 1, !"dx.nativelowprec", i32 1}
