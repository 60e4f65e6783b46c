; Narrow integers wrap, and keep their sign, in every operation.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 int32: 200 100 40000 -3
; BUFFER u0 RWStructuredBuffer stride=4 count=9 int32: 0
; EXPECT u0 int32: 44 -28 1 14464 -25536 -2 3 -56 7
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %a = call i32 @in(i32 0)
  %b = call i32 @in(i32 1)
  %c = call i32 @in(i32 2)
  %d = call i32 @in(i32 3)
  %a8 = trunc i32 %a to i8
  %b8 = trunc i32 %b to i8
  %sum = add i8 %a8, %b8
  %r0 = zext i8 %sum to i32
  call void @out(i32 0, i32 %r0)
  %half = sdiv i8 %a8, 2
  %r1 = sext i8 %half to i32
  call void @out(i32 1, i32 %r1)
  %less = icmp slt i8 %a8, %b8
  %r2 = zext i1 %less to i32
  call void @out(i32 2, i32 %r2)
  %c16 = trunc i32 %c to i16
  %twice = shl i16 %c16, 1
  %r3 = zext i16 %twice to i32
  call void @out(i32 3, i32 %r3)
  %least = call i16 @llvm.smin.i16(i16 %c16, i16 5)
  %r4 = sext i16 %least to i32
  call void @out(i32 4, i32 %r4)
  %d33 = sext i32 %d to i33
  %shifted = ashr i33 %d33, 1
  %r5 = trunc i33 %shifted to i32
  call void @out(i32 5, i32 %r5)
  br label %loop
loop:
  %turns = phi i32 [ 0, %entry ], [ %more, %loop ]
  %byte = phi i8 [ %a8, %entry ], [ %next, %loop ]
  %next = add i8 %byte, 20
  %more = add i32 %turns, 1
  %wrapped = icmp ult i8 %next, %byte
  br i1 %wrapped, label %done, label %loop
done:
  call void @out(i32 6, i32 %more)
  %real = sitofp i8 %a8 to float
  %r7 = fptosi float %real to i32
  call void @out(i32 7, i32 %r7)
  switch i8 %a8, label %end [ i8 -56, label %match ]
match:
  call void @out(i32 8, i32 7)
  br label %end
end:
  ret void
}
