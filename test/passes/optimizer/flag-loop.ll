; A wave op in a loop that lanes leave by a flag sees only the lanes of its own iteration.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.2.dxil
; RUN: %root/scripts/lavapipe %s %t.2.dxil
; RUN: %opt -passes='lto<O3>' %s | %llc --filetype=obj -o %t.lto.dxil
; RUN: %root/scripts/lavapipe %s %t.lto.dxil
; RUN: %opt -O2 -S %s | FileCheck %s --implicit-check-not=dxil.optimizer
; CHECK: define void @main

; BUFFER t0 StructuredBuffer stride=4 int32: 5 6 5 5
; BUFFER u0 RWStructuredBuffer stride=4 int32: 0 0 0 0
; EXPECT u0 int32: 3 1 3 3
target triple = "dxil-pc-shadermodel6.6-compute"

define internal i32 @lanes_here() {
  %count = call i32 @llvm.dx.wave.active.countbits(i1 true)
  ret i32 %count
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %waiting = alloca i1
  %peers = alloca i32
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %lane)
  %key = load i32, ptr %from
  store i1 true, ptr %waiting
  store i32 0, ptr %peers
  br label %test
test:
  %goes_on = load i1, ptr %waiting
  br i1 %goes_on, label %body, label %exit
body:
  %least = call i32 @llvm.dx.wave.reduce.umin(i32 %key)
  %is_mine = icmp eq i32 %least, %key
  br i1 %is_mine, label %mine, label %next
mine:
  %count = call i32 @lanes_here()
  store i32 %count, ptr %peers
  store i1 false, ptr %waiting
  br label %next
next:
  br label %test
exit:
  %result = load i32, ptr %peers
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %lane)
  store i32 %result, ptr %to
  ret void
}
