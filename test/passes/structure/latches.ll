; A loop with two edges back gets one, which the translator in Proton needs.
; RUN: %values
; RUN: %opt -passes=dxil-backend -S %joined | FileCheck %s
; CHECK: phi i32 [ 0, %entry ], [ %{{[^ ]*}}, %loop.backedge ]{{$}}
; BUFFER t0 StructuredBuffer stride=4 int32: 1
; BUFFER u0 RWStructuredBuffer stride=4 int32: 0
; EXPECT u0 int32: 12
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %one = call i32 @in(i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ], [ %twice, %rest ]
  %next = add i32 %i, %one
  %small = icmp ult i32 %next, 5
  br i1 %small, label %loop, label %rest
rest:
  %twice = add i32 %next, %next
  %again = icmp ult i32 %twice, 11
  br i1 %again, label %loop, label %done
done:
  %result = sub i32 %twice, 10
  call void @out(i32 0, i32 %result)
  ret void
}
