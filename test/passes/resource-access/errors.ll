; All of a function's errors are reported, each with its function, instruction and cause.
; RUN: not %opt -passes=dxil-resource-access -S %s 2>&1 | FileCheck %s --implicit-check-not=error:

target triple = "dxil-pc-shadermodel6.6-compute"
@name = private constant [6 x i8] c"table\00"
declare void @use(ptr)

; CHECK: error: in function escapes: a pointer into the resource "table" at u3, space 0 escapes
; CHECK-NEXT: call void @use(ptr %p)
define void @escapes() {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @name)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  call void @use(ptr %p)
  ret void
}

; CHECK: error: in function stored: a pointer into the resource at u0, space 0 escapes
define void @stored(ptr %to) {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  store ptr %p, ptr %to
  ret void
}

; CHECK: error: in function constants: cannot write to the resource at b2, space 0: it is read-only
define void @constants() {
  %h = call target("dx.CBuffer", { i32 }) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", { i32 }) %h, i32 0)
  store i32 1, ptr addrspace(2) %p
  ret void
}

; CHECK: error: in function pointer_in_buffer: a resource cannot hold a value of type ptr
define ptr @pointer_in_buffer() {
  %h = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %h, i32 0)
  %loaded = load ptr, ptr %p
  ret ptr %loaded
}

; CHECK: error: in function outside: the access lies outside the element, which is a <2 x float>
define float @outside() {
  %h = call target("dx.TypedBuffer", <2 x float>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <2 x float>, 0, 0, 0) %h, i32 0)
  %q = getelementptr float, ptr %p, i32 2
  %loaded = load float, ptr %q
  ret float %loaded
}

; CHECK: error: in function float_atomic: DXIL has no such atomic operation
define void @float_atomic() {
  %h = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %h, i32 0)
  %old = atomicrmw fadd ptr %p, float 1.0 monotonic
  ret void
}

; CHECK: error: in function sampler: expected a handle of a buffer or texture
define void @sampler() {
  %h = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.Sampler", 0) %h, i32 0)
  ret void
}

; CHECK: error: in function no_handle: i32 is not a resource handle type
define void @no_handle() {
  %p = call ptr @llvm.dx.resource.getpointer(i32 0, i32 0)
  ret void
}

; CHECK: error: in function unknown_choice: a choice between resources needs handles that come from bindings
define void @unknown_choice(i1 %which, ptr %handles) {
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = load target("dx.RawBuffer", i32, 1, 0), ptr %handles
  %h = select i1 %which, target("dx.RawBuffer", i32, 1, 0) %a, target("dx.RawBuffer", i32, 1, 0) %b
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  store i32 1, ptr %p
  ret void
}
