; A load of group-shared memory stays after the barrier, in each of the optimiser's pipelines.
; RUN: %opt -O2 -S %s | FileCheck %s
; RUN: %opt -passes='thinlto<O2>' -S %s | FileCheck %s
; RUN: %opt -passes='lto<O2>' -S %s | FileCheck %s
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; CHECK: @shared = internal
; CHECK: call void @llvm.dx.group.memory.barrier.with.group.sync
; CHECK: call void @llvm.dx.group.memory.barrier.with.group.sync
; CHECK-NEXT: load i32, ptr addrspace(3) @shared

; BUFFER u0 RWStructuredBuffer stride=4 int32: 0 0
; EXPECT u0 int32: 7 7
target triple = "dxil-pc-shadermodel6.6-compute"
@shared = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  store i32 1, ptr addrspace(3) @shared
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %is_last = icmp eq i32 %lane, 1
  br i1 %is_last, label %write, label %read
write:
  store i32 7, ptr addrspace(3) @shared
  br label %read
read:
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %value = load i32, ptr addrspace(3) @shared
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %lane)
  store i32 %value, ptr %to
  ret void
}
