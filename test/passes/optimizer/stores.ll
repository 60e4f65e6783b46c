; A load past a buffer's end gives zero, whatever was stored there. So loads stay, in helpers too.
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s
; CHECK-COUNT-2: call {{.*}} @dx.op.rawBufferLoad
target triple = "dxil-pc-shadermodel6.6-compute"

define internal ptr @element(i32 %index) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pointer = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  ret ptr %pointer
}

define internal i32 @store_and_load(ptr %pointer) {
  %saved = alloca ptr
  store ptr %pointer, ptr %saved
  %to = load ptr, ptr %saved
  store i32 5, ptr %to
  %value = load i32, ptr %to
  ret i32 %value
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %far = call ptr @element(i32 1000)
  store i32 5, ptr %far
  %direct = load i32, ptr %far
  %farther = call ptr @element(i32 2000)
  %indirect = call i32 @store_and_load(ptr %farther)
  %first = call ptr @element(i32 0)
  store i32 %direct, ptr %first
  %second = call ptr @element(i32 1)
  store i32 %indirect, ptr %second
  ret void
}
