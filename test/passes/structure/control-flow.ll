; A loop with two entries, a 64-bit switch and dead ends all get DXIL's forms.
; RUN: %values
; RUN: %opt -passes=dxil-backend -S %joined | FileCheck %s --implicit-check-not=unreachable --implicit-check-not='switch i64'
; CHECK: irr.guard
; BUFFER t0 StructuredBuffer stride=4 int32: 1
; BUFFER u0 RWStructuredBuffer stride=4 int32: 0
; EXPECT u0 int32: 23
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %one = call i32 @in(i32 0)
  %wide = zext i32 %one to i64
  switch i64 %wide, label %never [ i64 1, label %add i64 4294967297, label %double ]
never:
  unreachable
add:
  %a = phi i32 [ %one, %entry ], [ %twice, %double ]
  %sum = add i32 %a, 1
  br label %double
double:
  %b = phi i32 [ 100, %entry ], [ %sum, %add ]
  %twice = mul i32 %b, 2
  %again = icmp ult i32 %twice, 20
  br i1 %again, label %add, label %done
done:
  %r = add i32 %twice, %one
  call void @out(i32 0, i32 %r)
  ret void
orphan:
  %self = add i32 %self, 1
  br label %orphan
}
