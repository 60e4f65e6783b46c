; What DXIL cannot express is an error at its instruction, and no file is left.
; RUN: split-file %s %t
; RUN: not %opt -passes=dxil-embed -mtriple=dxil-pc-shadermodel6.5-compute %t/values.ll -o %t/out 2>&1 | FileCheck %t/values.ll
; RUN: not %opt -passes=dxil-embed -mtriple=dxil-pc-shadermodel6.5-compute %t/memory.ll -o %t/out 2>&1 | FileCheck %t/memory.ll
; RUN: not test -e %t/out

;--- values.ll
%dx.types.Handle = type { ptr }
declare void @missing()

; CHECK: in function variadic: DXIL does not allow the type void (...) here
define void @variadic(...) {
  ret void
}

define void @f(i32 %x, i1 %c, %dx.types.Handle %h, { i32 } %s, <2 x i32> %v, ptr %code) {
; CHECK: in function f: DXIL has no such instruction
; CHECK-NEXT: fence
  fence seq_cst
; CHECK: in function f: DXIL does not allow the type i8 here
  %byte = trunc i32 %x to i8
; CHECK: in function f: DXIL does not allow the type i24 here
  %odd = trunc i32 %x to i24
; CHECK: in function f: DXIL does not allow the type <2 x i32> here
  %lanes = add <2 x i32> %v, %v
; CHECK: in function f: DXIL does not allow the type { i32 } here
  %member = extractvalue { i32 } %s, 0
; CHECK: in function f: DXIL cannot choose between values of type %dx.types.Handle
  %handle = select i1 %c, %dx.types.Handle %h, %dx.types.Handle %h
; CHECK: in function f: DXIL has no such constant
  %sum = add i32 %x, ptrtoint (ptr @f to i32)
; CHECK: in function f: missing has no definition, and is no DXIL operation
  call void @missing()
; CHECK: in function f: DXIL has only direct calls
  call void %code()
; CHECK: in function f: DXIL has no such instruction
; CHECK-NEXT: unreachable
  unreachable
}

;--- memory.ll
@shared = external addrspace(3) global [2 x i64]
@outside = external global i32
@nested = internal global [2 x [2 x i32]] zeroinitializer

define void @f(i32 %x, i1 %c) {
entry:
  %word = alloca i32
  %words = alloca [2 x i32]
; CHECK: in function f: DXIL has no variables whose size is not constant
  %dynamic = alloca i32, i32 %x
; CHECK: in function f: DXIL cannot keep ptr in memory
  %pointer = alloca ptr
; CHECK: in function f: DXIL cannot keep [2 x [2 x i32]] in memory
  store i32 0, ptr @nested
; CHECK: in function f: outside is neither group-shared nor a variable that the shader defines
  store i32 0, ptr @outside
; CHECK: in function f: DXIL cannot use a pointer to i32 as a pointer to i16
  store i16 0, ptr %word
; CHECK: in function f: DXIL has no byte offsets
  %bytes = getelementptr i8, ptr %words, i32 4
; CHECK: in function f: the constant address is outside its i32
  %past = getelementptr i32, ptr %word, i32 2
; CHECK: in function f: DXIL cannot choose between pointers to group-shared memory
  %either = select i1 %c, ptr addrspace(3) @shared, ptr addrspace(3) @shared
; CHECK: in function f: DXIL cannot choose between pointers unless an access shows
  %nowhere = select i1 %c, ptr null, ptr undef
; CHECK-COUNT-3: in function f: DXIL has no such atomic operation
  %local = atomicrmw add ptr %word, i32 1 seq_cst
  %wide = atomicrmw add ptr addrspace(3) @shared, i64 1 seq_cst
  %plain = load atomic i32, ptr %word seq_cst, align 4
  br i1 %c, label %other, label %exit
other:
  br label %exit
exit:
; CHECK: in function f: DXIL cannot merge pointers to different types
  %merged = phi ptr [ %word, %entry ], [ %words, %other ]
  ret void
}
