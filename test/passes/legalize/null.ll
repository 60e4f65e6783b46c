; Null is the number 0, no variable is, and pointers that come from null alone are plain offsets.
; RUN: cat %s %S/../Inputs/io.ll | %llc --filetype=obj -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; BUFFER t0 StructuredBuffer stride=4 int32: 1 3
; BUFFER u0 RWStructuredBuffer stride=4 count=5 int32: 9
; EXPECT u0 int32: 12 0 1 1 0
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %local = alloca i32
  %one = call i32 @in(i32 0)
  %three = call i32 @in(i32 1)
  %yes = icmp eq i32 %one, 1

  %third = getelementptr i32, ptr null, i32 %three
  %offset = ptrtoint ptr %third to i32
  call void @out(i32 0, i32 %offset)
  %is.start = icmp eq ptr %third, null
  %r1 = zext i1 %is.start to i32
  call void @out(i32 1, i32 %r1)
  %nowhere = select i1 %yes, ptr null, ptr %third
  %is.below = icmp ult ptr %nowhere, %third
  %r2 = zext i1 %is.below to i32
  call void @out(i32 2, i32 %r2)

  %variable = select i1 %yes, ptr %local, ptr null
  %address = ptrtoint ptr %variable to i32
  %r3 = call i32 @llvm.umin(i32 %address, i32 1)
  call void @out(i32 3, i32 %r3)
  %null = select i1 %yes, ptr null, ptr %local
  %r4 = ptrtoint ptr %null to i32
  call void @out(i32 4, i32 %r4)
  ret void
}
