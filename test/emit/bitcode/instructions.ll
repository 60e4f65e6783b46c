; Each kind of instruction comes back from an independent reader.
; RUN: cat %s | %bitcode > %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s
; RUN: cat %s | %bitcode | cmp - %t.bc
target triple = "dxil-pc-shadermodel6.6-library"

; CHECK: target triple = "dxil-ms-dx"
@shared = external addrspace(3) global i32, align 4

; CHECK-LABEL: define i32 @integers(i32 %0, i32 %1)
; CHECK-NEXT: %3 = add nuw nsw i32 %0, %1
; CHECK-NEXT: %4 = sub nsw i32 %3, -7
; CHECK-NEXT: %5 = mul nuw i32 %4, %0
; CHECK-NEXT: %6 = udiv i32 %5, %1
; CHECK-NEXT: %7 = sdiv i32 %6, %1
; CHECK-NEXT: %8 = urem i32 %7, %1
; CHECK-NEXT: %9 = srem i32 %8, %1
; CHECK-NEXT: %10 = shl i32 %9, 1
; CHECK-NEXT: %11 = lshr i32 %10, 2
; CHECK-NEXT: %12 = ashr i32 %11, 3
; CHECK-NEXT: %13 = and i32 %12, -2147483648
; CHECK-NEXT: %14 = or i32 %13, %0
; CHECK-NEXT: %15 = xor i32 %14, 0
; CHECK-NEXT: %16 = icmp sle i32 %15, %0
; CHECK-NEXT: %17 = select i1 %16, i32 %15, i32 0
; CHECK-NEXT: ret i32 %17
define i32 @integers(i32 %a, i32 %b) {
  %c = add nuw nsw i32 %a, %b
  %d = sub nsw i32 %c, -7
  %e = mul nuw i32 %d, %a
  %f = udiv i32 %e, %b
  %g = sdiv i32 %f, %b
  %h = urem i32 %g, %b
  %i = srem i32 %h, %b
  %j = shl i32 %i, 1
  %k = lshr i32 %j, 2
  %l = ashr i32 %k, 3
  %m = and i32 %l, -2147483648
  %n = or disjoint i32 %m, %a
  %frozen = freeze i32 %n
  %o = xor i32 %frozen, poison
  %p = icmp samesign sle i32 %o, %a
  %q = select i1 %p, i32 %o, i32 undef
  ret i32 %q
}

; Only clang's whole set of flags is `fast`.
; CHECK-LABEL: define i1 @floats(float %0)
; CHECK-NEXT: %2 = fadd fast float %0, 1.500000e+00
; CHECK-NEXT: %3 = fsub float %2, %0
; CHECK-NEXT: %4 = fmul float %3, %0
; CHECK-NEXT: %5 = fdiv fast float %4, %0
; CHECK-NEXT: %6 = frem float %5, %0
; CHECK-NEXT: %7 = fsub float -0.000000e+00, %6
; CHECK-NEXT: %8 = fcmp fast ult float %7, %0
; CHECK-NEXT: %9 = fcmp ord float %7, %0
define i1 @floats(float %a) {
  %b = fadd reassoc nnan ninf nsz arcp afn float %a, 1.5
  %c = fsub nnan ninf float %b, %a
  %d = fmul reassoc nsz arcp contract afn float %c, %a
  %e = fdiv fast float %d, %a
  %f = frem float %e, %a
  %g = fneg float %f
  %h = fcmp fast ult float %g, %a
  %i = fcmp ord float %g, %a
  ret i1 %h
}

; CHECK-LABEL: define i32 @casts(i32 %0)
; CHECK-NEXT: %2 = trunc i32 %0 to i16
; CHECK-NEXT: %3 = zext i16 %2 to i32
; CHECK-NEXT: %4 = sext i32 %3 to i64
; CHECK-NEXT: %5 = uitofp i64 %4 to double
; CHECK-NEXT: %6 = fptrunc double %5 to half
; CHECK-NEXT: %7 = fptosi half %6 to i32
; CHECK-NEXT: %8 = sitofp i32 %7 to half
; CHECK-NEXT: %9 = fpext half %8 to float
; CHECK-NEXT: %10 = fptoui float %9 to i32
; CHECK-NEXT: %11 = bitcast float %9 to i32
define i32 @casts(i32 %a) {
  %b = trunc nuw i32 %a to i16
  %c = zext nneg i16 %b to i32
  %d = sext i32 %c to i64
  %e = uitofp i64 %d to double
  %f = fptrunc double %e to half
  %g = fptosi half %f to i32
  %h = sitofp i32 %g to half
  %i = fpext half %h to float
  %j = fptoui float %i to i32
  %k = bitcast float %i to i32
  ret i32 %k
}

; %late is used before it is defined, by a phi and by another instruction.
; CHECK-LABEL: define i32 @flow(i32 %0)
; CHECK-NEXT: br label %5
; CHECK: 2:
; CHECK-NEXT: %3 = mul i32 %7, %7
; CHECK-NEXT: %4 = icmp eq i32 %3, 9
; CHECK-NEXT: br i1 %4, label %8, label %5
; CHECK: 5:
; CHECK-NEXT: %6 = phi i32 [ undef, %1 ], [ %3, %2 ], [ %7, %5 ]
; CHECK-NEXT: %7 = add i32 %6, %0
; CHECK-NEXT: switch i32 %7, label %2 [
; CHECK-NEXT: i32 -1, label %8
; CHECK-NEXT: i32 4, label %5
define i32 @flow(i32 %a) {
entry:
  br label %head
tail:
  %square = mul i32 %late, %late
  %done = icmp eq i32 %square, 9
  br i1 %done, label %exit, label %head
head:
  %x = phi i32 [ poison, %entry ], [ %square, %tail ], [ %late, %head ]
  %late = add i32 %x, %a
  switch i32 %late, label %tail [ i32 -1, label %exit
                                  i32 4, label %head ]
exit:
  ret i32 %late
}

; CHECK-LABEL: define i1 @atomics(i32 %0)
; CHECK-NEXT: %2 = atomicrmw umin ptr addrspace(3) @shared, i32 %0 seq_cst
; CHECK-NEXT: %3 = atomicrmw volatile xchg ptr addrspace(3) @shared, i32 %2 seq_cst
; CHECK-NEXT: %4 = cmpxchg ptr addrspace(3) @shared, i32 %3, i32 5 seq_cst seq_cst
; CHECK-NEXT: %5 = extractvalue { i32, i1 } %4, 1
define i1 @atomics(i32 %a) {
  %b = atomicrmw umin ptr addrspace(3) @shared, i32 %a monotonic
  %c = atomicrmw volatile xchg ptr addrspace(3) @shared, i32 %b syncscope("workgroup") acquire
  %d = cmpxchg weak ptr addrspace(3) @shared, i32 %c, i32 5 acq_rel monotonic
  %e = extractvalue { i32, i1 } %d, 1
  ret i1 %e
}

; CHECK-LABEL: define <3 x float> @vectors(<2 x float> %0)
; CHECK-NEXT: %2 = extractelement <2 x float> %0, i32 1
; CHECK-NEXT: %3 = insertelement <2 x float> undef, float %2, i32 0
; CHECK-NEXT: %4 = shufflevector <2 x float> %3, <2 x float> %0, <3 x i32> <i32 3, i32 0, i32 2>
define <3 x float> @vectors(<2 x float> %a) {
  %b = extractelement <2 x float> %a, i32 1
  %c = insertelement <2 x float> poison, float %b, i32 0
  %d = shufflevector <2 x float> %c, <2 x float> %a, <3 x i32> <i32 3, i32 poison, i32 2>
  ret <3 x float> %d
}

; Undefined behaviour is no error, as it may never run, and is hidden from the validator.
; CHECK-LABEL: define i32 @undefined(i32 %0)
; CHECK-NEXT: %2 = alloca [2 x i32]
; CHECK-NEXT: %3 = or i32 2, 2
; CHECK-NEXT: %4 = getelementptr [2 x i32], ptr %2, i32 0, i32 %3
; CHECK-NEXT: %5 = or i32 %0, -1
define i32 @undefined(i32 %a) {
  %array = alloca [2 x i32]
  %past = getelementptr i32, ptr %array, i32 2
  %quotient = udiv exact i32 %a, 0
  ret i32 %quotient
}
