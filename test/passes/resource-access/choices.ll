; Selects and phis choose between resources, slots, handles and ordinary memory.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=4 int32: 1
; BUFFER t1 Buffer channels=1 int32: 100
; BUFFER u0 RWStructuredBuffer stride=16 int32: 1 2 3 4
; BUFFER u1 RWStructuredBuffer stride=4 int32: 0 0 0
; BUFFER u2 RWStructuredBuffer stride=4 int32: 0 0 0
; EXPECT u0 int32: 101 102 103 104
; EXPECT u1 int32: 0 0 0
; EXPECT u2 int32: 55 1 9

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %local = alloca i32
  store i32 55, ptr %local
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %typed = call target("dx.TypedBuffer", i32, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %row = call target("dx.RawBuffer", [4 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 2, i32 0, ptr null)
  %second = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 2, i32 1, ptr null)
  %one.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %one = load i32, ptr %one.at
  %no = icmp eq i32 %one, 0

  %hundred.at = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i32, 0, 0, 0) %typed, i32 0)
  %either = select i1 %no, ptr %one.at, ptr %hundred.at
  %hundred = load i32, ptr %either

  %maybe.local = select i1 %no, ptr %one.at, ptr %local
  %from.local = load i32, ptr %maybe.local
  %a = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %first, i32 1)
  %b = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %second, i32 0)
  %slot = select i1 %no, ptr %a, ptr %b
  store i32 %from.local, ptr %slot

  %maybe.buffer = select i1 %no, ptr %local, ptr %one.at
  %from.buffer = load i32, ptr %maybe.buffer
  %handle = select i1 %no, target("dx.RawBuffer", i32, 1, 0) %first, target("dx.RawBuffer", i32, 1, 0) %second
  %c = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 1)
  store i32 %from.buffer, ptr %c
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 2, i32 0, i32 9)

  %start = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [4 x i32], 1, 0) %row, i32 0)
  %end = getelementptr i32, ptr %start, i32 4
  br label %loop

loop:
  %after = phi ptr [ %end, %entry ], [ %p, %loop ]
  %p = getelementptr i32, ptr %after, i32 -1
  %old = load i32, ptr %p
  %new = add i32 %old, %hundred
  store i32 %new, ptr %p
  %more = icmp ne ptr %p, %start
  br i1 %more, label %loop, label %done

done:
  ret void
}
