; What cannot be made legal is refused, with its place and cause.
; RUN: split-file %s %t
; DEFINE: %{refuse} = not %opt -mtriple=dxil-pc-shadermodel6.6-compute -passes=dxil-backend -disable-output
; RUN: %{refuse} %t/recursion.ll 2>&1 | FileCheck %t/recursion.ll
; RUN: %{refuse} %t/indirect.ll 2>&1 | FileCheck %t/indirect.ll
; RUN: %{refuse} %t/not-inlined.ll 2>&1 | FileCheck %t/not-inlined.ll
; RUN: %{refuse} %t/terminator.ll 2>&1 | FileCheck %t/terminator.ll
; RUN: %{refuse} %t/endless.ll 2>&1 | FileCheck %t/endless.ll
; RUN: %{refuse} %t/unbound.ll 2>&1 | FileCheck %t/unbound.ll
; RUN: %{refuse} %t/stored.ll 2>&1 | FileCheck %t/stored.ll
; RUN: %{refuse} %t/dynamic.ll 2>&1 | FileCheck %t/dynamic.ll
; RUN: %{refuse} %t/mixed.ll 2>&1 | FileCheck %t/mixed.ll
; RUN: %{refuse} %t/atomic.ll 2>&1 | FileCheck %t/atomic.ll
; RUN: %{refuse} %t/initializer.ll 2>&1 | FileCheck %t/initializer.ll
; RUN: %{refuse} %t/width.ll 2>&1 | FileCheck %t/width.ll
; RUN: %{refuse} %t/shared.ll 2>&1 | FileCheck %t/shared.ll
; RUN: %{refuse} %t/constructors.ll 2>&1 | FileCheck %t/constructors.ll
; RUN: %{refuse} %t/undefined.ll 2>&1 | FileCheck %t/undefined.ll

;--- recursion.ll
; CHECK: error: in function {{up|down}}: the call is recursive
define internal void @down() {
  call void @up()
  ret void
}
define internal void @up() {
  call void @down()
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @up()
  ret void
}

;--- indirect.ll
; CHECK: error: in function main: a shader can call a function only directly
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  %f = inttoptr i32 %x to ptr
  call void %f()
  ret void
}

;--- not-inlined.ll
; CHECK: error: in function main: the call cannot be inlined
define internal void @f(...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void (...) @f()
  ret void
}

;--- terminator.ll
; CHECK: error: in function main: DXIL ends a block only with
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  callbr void asm "", ""() to label %next []
next:
  ret void
}

;--- endless.ll
; CHECK: error: in function main: a loop never ends
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  br label %loop
loop:
  br label %loop
never:
  ret void
}

;--- unbound.ll
; CHECK: error: in function main: a resource handle is used, but no binding
@h = internal global target("dx.RawBuffer", i32, 1, 0) poison
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = load target("dx.RawBuffer", i32, 1, 0), ptr @h
  %n = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %h, i8 1)
  ret void
}

;--- stored.ll
; CHECK: error: in function main: the address of a variable is kept in memory
@p = internal global ptr null
@n = internal global i32 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store ptr @n, ptr @p
  ret void
}

;--- dynamic.ll
; CHECK: error: in function main: a local variable needs a constant size
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  %a = alloca i32, i32 %x
  %last = getelementptr i32, ptr %a, i32 %x
  store i32 0, ptr %last
  ret void
}

;--- mixed.ll
; CHECK: error: in function main: a pointer may be to group-shared or to private
@a = internal global i32 0
@b = internal addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  %c = trunc i32 %x to i1
  %p = select i1 %c, ptr @a, ptr addrspacecast (ptr addrspace(3) @b to ptr)
  store i32 0, ptr %p
  ret void
}

;--- atomic.ll
; CHECK: error: in function main: the atomic operations on a variable must be aligned and of one
@a = internal addrspace(3) global i64 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %a = atomicrmw add ptr addrspace(3) @a, i32 1 monotonic
  %b = atomicrmw add ptr addrspace(3) @a, i64 1 monotonic
  ret void
}

;--- initializer.ll
; CHECK: error: in global a: an initial value must be made of numbers
@a = internal global { i32, ptr } { i32 1, ptr @main }
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  store i32 %x, ptr @a
  ret void
}

;--- width.ll
; CHECK: error: in function main: DXIL has no i128, and this use
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  %w = zext i32 %x to i128
  %q = udiv i128 %w, 7
  ret void
}

;--- shared.ll
; CHECK: error: in function main: the shader uses 32772 bytes of group-shared memory, and a compute shader has 32768
@a = internal addrspace(3) global [8192 x i32] undef
@b = internal addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  store i32 %x, ptr addrspace(3) @a
  store i32 %x, ptr addrspace(3) @b
  ret void
}

;--- undefined.ll
; CHECK: error: in global a: the variable is used but not defined
@a = external global i32
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  store i32 %x, ptr @a
  ret void
}

;--- constructors.ll
; CHECK: error: in global llvm.global_ctors: only a library can have constructors
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @main, ptr null }]
@a = internal global i32 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store i32 1, ptr @a
  ret void
}
