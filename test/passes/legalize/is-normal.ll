; A test for normal floats is done on their bits, because the translator in Proton lacks the op.
; RUN: %values
; RUN: %opt -passes=dxil-backend -S %joined | FileCheck %s --implicit-check-not=isSpecialFloat
; CHECK: @main
; BUFFER t0 StructuredBuffer stride=4 hex32: 0xbf800000 0x00000001 0x7f800000 0x00800000
; BUFFER u0 RWStructuredBuffer stride=4 int32: 7 7 7 7
; EXPECT u0 int32: 1 0 0 1
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %bits = call i32 @in(i32 %i)
  %x = bitcast i32 %bits to float
  %normal = call i1 @llvm.is.fpclass.f32(float %x, i32 264)
  %word = zext i1 %normal to i32
  call void @out(i32 %i, i32 %word)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}
