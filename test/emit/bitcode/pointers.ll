; Pointers get their types back. Today's reader hides them, but shows each GEP and cast.
; RUN: cat %s | %bitcode > %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s
; RUN: %opt -passes=dxil-prepare %s -S | %bitcode | cmp - %t.bc
target triple = "dxil-pc-shadermodel6.6-library"

%pair = type { [2 x i32], float }
@shared = external addrspace(3) global [8 x float], align 4

; CHECK-LABEL: define void @variables(i32 %0)
; CHECK-NEXT: %2 = alloca [4 x i32], align 16
; CHECK-NEXT: %3 = alloca %pair, align 4
; CHECK-NEXT: %4 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 0
; CHECK-NEXT: store i32 1, ptr %4, align 4
; CHECK-NEXT: %5 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 3
; CHECK-NEXT: store i32 undef, ptr %5, align 4
; CHECK-NEXT: %6 = getelementptr inbounds %pair, ptr %3, i32 0, i32 0
; CHECK-NEXT: %7 = getelementptr [2 x i32], ptr %6, i32 0, i32 %0
; CHECK-NEXT: %8 = bitcast ptr %7 to ptr
; CHECK-NEXT: %9 = load float, ptr %8, align 4
; CHECK-NEXT: store float %9, ptr addrspace(3) @shared, align 4
; CHECK-NEXT: store float %9, ptr addrspace(3) getelementptr ([8 x float], ptr addrspace(3) @shared, i32 0, i32 5)
; CHECK-NEXT: ret void
; CHECK-NOT: lifetime
define void @variables(i32 %i) {
  %array = alloca [4 x i32], align 16
  %pair = alloca %pair, align 4
  call void @llvm.lifetime.start.p0(ptr %array)
  store i32 1, ptr %array
  %last = getelementptr inbounds i32, ptr %array, i32 3
  store i32 poison, ptr %last
  %element = getelementptr i32, ptr %pair, i32 %i
  %bits = load float, ptr %element
  store float %bits, ptr addrspace(3) @shared
  store float %bits, ptr addrspace(3) getelementptr (float, ptr addrspace(3) @shared, i32 5)
  call void @llvm.lifetime.end.p0(ptr %array)
  ret void
}

; A parameter points to an array that is long enough for its GEPs.
; CHECK-LABEL: define float @exported(ptr %0)
; CHECK-NEXT: %2 = getelementptr [3 x float], ptr %0, i32 0, i32 2
define float @exported(ptr %p) {
  %third = getelementptr float, ptr %p, i32 2
  %x = load float, ptr %third
  ret float %x
}

; Through a select and a call, the parameters take the type of what is passed.
; CHECK-LABEL: define internal i32 @inner(ptr %0)
; CHECK-NEXT: %2 = getelementptr inbounds [5 x i32], ptr %0, i32 0, i32 0
; CHECK-NEXT: load i32, ptr %2
define internal i32 @inner(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}

; CHECK-LABEL: define i32 @outer(i1 %0, ptr %1)
; CHECK-NEXT: %3 = alloca [5 x i32]
; CHECK-NEXT: %4 = select i1 %0, ptr %3, ptr %1
; CHECK-NEXT: call i32 @inner(ptr %4)
define i32 @outer(i1 %c, ptr %p) {
  %array = alloca [5 x i32]
  %either = select i1 %c, ptr %array, ptr %p
  %x = call i32 @inner(ptr %either)
  ret i32 %x
}
