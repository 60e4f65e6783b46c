; A loop that never runs may be left by the optimiser with assumptions in place of its exits.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil

; BUFFER u0 RWStructuredBuffer stride=4 int32: 0 1
; EXPECT u0 int32: 0 7

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %words = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %words, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %words, i32 1)
  %count = load i32, ptr %first
  %skips = icmp eq i32 %count, 0
  br i1 %skips, label %done, label %loop

loop:
  %left = phi i32 [ %count, %entry ], [ %next, %loop ]
  store i32 %left, ptr %second
  %next = add i32 %left, -1
  %goes_on = icmp ne i32 %next, 0
  call void @llvm.assume(i1 %goes_on)
  br label %loop

done:
  store i32 7, ptr %second
  ret void
}
