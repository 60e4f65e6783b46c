; A trap ends its thread, from inside an external helper too. The helper's own copy is dropped.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; RUN: %decode %t.dxil | FileCheck %s --implicit-check-not=define
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.2.dxil
; RUN: %root/scripts/lavapipe %s %t.2.dxil
; CHECK: define void @main

; BUFFER u0 RWStructuredBuffer stride=4 int32: 0 0 0 0
; EXPECT u0 int32: 2 1 1 1
target triple = "dxil-pc-shadermodel6.6-compute"

define void @check(i32 %lane) noinline {
  switch i32 %lane, label %fine [ i32 1, label %plain
                                  i32 2, label %sanitizer
                                  i32 3, label %debugger ]
plain:
  call void @llvm.trap()
  unreachable
sanitizer:
  call void @llvm.ubsantrap(i8 3)
  br label %sanitizer
debugger:
  call void @llvm.debugtrap()
  br label %fine
fine:
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %lane)
  store i32 1, ptr %to
  call void @check(i32 %lane)
  store i32 2, ptr %to
  ret void
}
