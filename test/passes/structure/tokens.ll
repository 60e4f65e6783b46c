; A wave op before a `break` has the loop's token, and sees only the lanes of that iteration.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.2.dxil
; RUN: %root/scripts/lavapipe %s %t.2.dxil
; RUN: %opt -passes=dxil-intrinsic-expansion -S %s | FileCheck %s --implicit-check-not=convergence
; CHECK: call fastcc i32 @lanes_here()

; BUFFER t0 StructuredBuffer stride=4 int32: 5 6 5 5
; BUFFER u0 RWStructuredBuffer stride=4 int32: 0 0 0 0
; EXPECT u0 int32: 3 1 3 3
target triple = "dxil-pc-shadermodel6.6-compute"

define internal fastcc i32 @lanes_here() convergent {
  %start = call token @llvm.experimental.convergence.entry()
  %count = call i32 @llvm.dx.wave.active.countbits(i1 true) [ "convergencectrl"(token %start) ]
  ret i32 %count
}

define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %start = call token @llvm.experimental.convergence.entry()
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %loaded = call { i32, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %lane, i32 0)
  %key = extractvalue { i32, i1 } %loaded, 0
  br label %loop
loop:
  %wanted = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %start) ]
  %next = add i32 %wanted, 1
  %is_mine = icmp eq i32 %wanted, %key
  br i1 %is_mine, label %mine, label %loop
mine:
  %count = call fastcc i32 @lanes_here() [ "convergencectrl"(token %turn) ]
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %lane, i32 0, i32 %count)
  ret void
}
