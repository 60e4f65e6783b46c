; The oracle knows traps, fences, ordered accesses, tokens and each spelling of the atomics.
; The pass changes nothing, so both of its runs are held against values worked out beforehand.
; RUN: oracle -passes=verify %s

; Each of two threads adds 1 and then 10 to the first word, and stores what it found there last.
; A fence does not wait for the other thread. The second thread traps before it writes word 4.
; BUFFER u0 RWStructuredBuffer stride=4 int32: 100 0 0 0 0 5
; EXPECT u0 int32: 122 101 112 122 0 7

target triple = "dxil-pc-shadermodel6.6-compute"

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.annotatecoherence(target("dx.RawBuffer", i32, 1, 0), i32)
declare i32 @llvm.dx.resource.atomic.binop.main(target("dx.RawBuffer", i32, 1, 0), i32, i32, i32, i32, i32)
declare i32 @llvm.dx.resource.atomic.binop.short(target("dx.RawBuffer", i32, 1, 0), i32, i32, i32, i32)
declare i32 @llvm.dx.resource.atomic.compare.exchange(target("dx.RawBuffer", i32, 1, 0), i32, i32, i32, i32)
declare void @dx.op.barrier(i32, i32)
declare i32 @dx.op.binary.i32(i32, i32, i32)

define internal void @require(i1 %holds) {
  br i1 %holds, label %fine, label %fail
fail:
  call void @llvm.trap()
  unreachable
fine:
  ret void
}

define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %token = call token @llvm.experimental.convergence.entry()
  %plain = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.annotatecoherence(target("dx.RawBuffer", i32, 1, 0) %plain, i32 0)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  call i32 @llvm.dx.resource.atomic.binop.main(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 0, i32 0, i32 0, i32 poison, i32 1)
  fence acq_rel
  call void @dx.op.barrier(i32 80, i32 2)
  %found = call i32 @llvm.dx.resource.atomic.binop.short(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 0, i32 0, i32 0, i32 10)
  %slot = add i32 %id, 1
  %mine = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %slot) convergent [ "convergencectrl"(token %token) ]
  store atomic i32 %found, ptr %mine release, align 4

  ; Only the first thread finds the 5.
  %new = add i32 %id, 7
  call i32 @llvm.dx.resource.atomic.compare.exchange(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 5, i32 0, i32 5, i32 %new)

  call void @llvm.dx.group.memory.barrier.with.group.sync() [ "convergencectrl"(token %token) ]
  %is.first = icmp eq i32 %id, 0
  call void @require(i1 %is.first)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 0) convergent [ "convergencectrl"(token %token) ]
  %total = load atomic volatile i32, ptr %first acquire, align 4
  %larger = call i32 @dx.op.binary.i32(i32 37, i32 %total, i32 3), !dx.precise !0
  %late = add i32 %id, 3
  %last = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %late) convergent [ "convergencectrl"(token %token) ]
  store volatile i32 %larger, ptr %last
  ret void
}

!0 = !{i32 1}
