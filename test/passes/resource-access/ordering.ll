; Ordered and volatile accesses get barriers on the right side, and coherent resources.
; RUN: split-file %s %t
; DEFINE: %{check} = %llc --filetype=obj -o %t/out.dxil && %decode %t/out.dxil | FileCheck --implicit-check-not='call void @dx.op.barrier'
; RUN: cat %t/ordered.ll %t/buffers.ll | %{check} %t/ordered.ll
; RUN: cat %t/ordered.ll %t/buffers.ll | %opt -O2 | %{check} %t/ordered.ll
; RUN: cat %t/volatile.ll %t/buffers.ll | %{check} %t/volatile.ll
; RUN: cat %t/relaxed.ll %t/buffers.ll | %{check} %t/relaxed.ll
; RUN: cat %t/group.ll %t/buffers.ll | %{check} %t/group.ll
; RUN: cat %t/pixel.ll %t/buffers.ll | %{check} %t/pixel.ll

; In a UAV's node, the first flag after its kind says that it is globally coherent.

;--- buffers.ll
define internal ptr @data() {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pointer = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 0)
  ret ptr %pointer
}

define internal ptr @flag() {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %pointer = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 0)
  ret ptr %pointer
}

;--- ordered.ll
; CHECK: call void @dx.op.rawBufferStore{{.*}} i32 5,
; CHECK: call void @dx.op.barrier(i32 80, i32 10)
; CHECK: call void @dx.op.rawBufferStore{{.*}} i32 1, i32 undef
; CHECK: call {{.*}} @dx.op.rawBufferLoad
; CHECK: call void @dx.op.barrier(i32 80, i32 10)
; CHECK: call void @dx.op.rawBufferStore
; CHECK: call void @dx.op.barrier(i32 80, i32 10)
; CHECK: call i32 @dx.op.atomicCompareExchange
; CHECK: call void @dx.op.barrier(i32 80, i32 10)
; CHECK: i32 0, i32 0, i32 1, i32 12, i1 true,
; CHECK: i32 0, i32 1, i32 1, i32 12, i1 true,
target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %data = call ptr @data()
  %flag = call ptr @flag()
  store i32 5, ptr %data
  store atomic i32 1, ptr %flag release, align 4
  %seen = load atomic i32, ptr %flag acquire, align 4
  store i32 %seen, ptr %data
  %old = cmpxchg ptr %flag, i32 1, i32 2 release acquire
  ret void
}

;--- volatile.ll
; CHECK: call void @dx.op.barrier(i32 80, i32 10)
; CHECK: call {{.*}} @dx.op.rawBufferLoad
; CHECK: i32 0, i32 0, i32 1, i32 12, i1 false,
; CHECK: i32 0, i32 1, i32 1, i32 12, i1 true,
target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %data = call ptr @data()
  %flag = call ptr @flag()
  %seen = load volatile i32, ptr %flag
  store i32 %seen, ptr %data
  ret void
}

;--- relaxed.ll
; CHECK: i32 0, i32 0, i32 1, i32 12, i1 false,
; CHECK: i32 0, i32 1, i32 1, i32 12, i1 true,
target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca i32
  %data = call ptr @data()
  %flag = call ptr @flag()
  %old = atomicrmw add ptr %data, i32 1 monotonic
  fence syncscope("singlethread") seq_cst
  store volatile i32 %old, ptr %local
  store atomic i32 %old, ptr %flag monotonic, align 4
  ret void
}

;--- group.ll
; CHECK: call void @dx.op.barrier(i32 80, i32 10)
; CHECK-NEXT: atomicrmw add
; CHECK-NEXT: call void @dx.op.barrier(i32 80, i32 10)
; CHECK: i32 0, i32 0, i32 1, i32 12, i1 false,
target triple = "dxil-pc-shadermodel6.6-compute"
@count = internal addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %old = atomicrmw add ptr addrspace(3) @count, i32 1 seq_cst
  %data = call ptr @data()
  store i32 %old, ptr %data
  ret void
}

;--- pixel.ll
; CHECK: call void @dx.op.rawBufferStore
; CHECK: call void @dx.op.barrier(i32 80, i32 2)
; CHECK: i32 0, i32 0, i32 1, i32 12, i1 true,
target triple = "dxil-pc-shadermodel6.6-pixel"
define void @main() "hlsl.shader"="pixel" {
  %data = call ptr @data()
  store i32 5, ptr %data
  fence release
  ret void
}
