; Exported functions get the handles that a constructor binds, and structs by byte offsets.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %opt -passes=dxil-backend -S %s | FileCheck %s --implicit-check-not='getelementptr i8'
target triple = "dxil-pc-shadermodel6.3-library"

%Item = type { float, [2 x i32] }
@buffer = internal global target("dx.RawBuffer", i32, 1, 0) poison
@name = private constant [2 x i8] c"b\00"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @bind, ptr null }]

define internal void @bind() {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, ptr @name)
  store target("dx.RawBuffer", i32, 1, 0) %h, ptr @buffer
  ret void
}

; CHECK-LABEL: define void @copy(
; CHECK-DAG: getelementptr inbounds %Item, ptr {{%.*}}, i32 0, i32 1
; CHECK-DAG: @dx.op.createHandle
; CHECK: @dx.op.rawBufferStore.i32
define void @copy(ptr sret(%Item) %to, ptr byval(%Item) %from, i32 %i) {
  %array = getelementptr i8, ptr %from, i32 4
  %element = getelementptr i32, ptr %array, i32 %i
  %x = load i32, ptr %element
  %last = getelementptr i8, ptr %to, i32 8
  store i32 %x, ptr %last
  %h = load target("dx.RawBuffer", i32, 1, 0), ptr @buffer
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  store i32 %x, ptr %p
  ret void
}
