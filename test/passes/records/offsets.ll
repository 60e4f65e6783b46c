; A record is reached by byte offsets, wide and narrow accesses and copies, and keeps its type.
; RUN: %values
; RUN: %decode %t.dxil | FileCheck %s --implicit-check-not='getelementptr {{.*}}i8'
; BUFFER t0 StructuredBuffer stride=4 int32: 1 0 6
; BUFFER u0 RWStructuredBuffer stride=4 count=9 int32: 0
; EXPECT u0 int32: 30 20 0x3f800000 7 9 0x3f80 0x01015501 40 0x01010101
target triple = "dxil-pc-shadermodel6.6-library"

%Pair = type { i32, [2 x i32] }
%Record = type { float, i32, <2 x i32>, [2 x i32], [2 x i32], [2 x %Pair] }

; CHECK: alloca %Record
; CHECK: getelementptr inbounds %Record, ptr %{{.*}}, i32 0, i32 2, i32 1
; CHECK: call void @import(ptr
define void @main() #0 {
  %record = alloca [56 x i8], align 8
  %one = call i32 @in(i32 0)
  %zero = call i32 @in(i32 1)
  %six = call i32 @in(i32 2)
  call void @llvm.memset(ptr %record, i8 1, i32 56, i1 false)
  store float 1.0, ptr %record
  %vector = getelementptr i8, ptr %record, i32 8
  store i64 u0x900000007, ptr %vector
  %arrays = getelementptr i8, ptr %record, i32 16
  store <4 x i32> <i32 10, i32 20, i32 30, i32 40>, ptr %arrays
  call void @escape(ptr %record)

  ; This is `second[i - 1]`, as the optimiser writes it.
  %before = getelementptr i8, ptr %record, i32 20
  %p0 = getelementptr i32, ptr %before, i32 %one
  %r0 = load i32, ptr %p0
  call void @out(i32 0, i32 %r0)
  %p1 = getelementptr i32, ptr %before, i32 %zero
  %r1 = load i32, ptr %p1
  call void @out(i32 1, i32 %r1)
  %r2 = load i32, ptr %record
  call void @out(i32 2, i32 %r2)
  %wide = load i64, ptr %vector
  %r3 = trunc i64 %wide to i32
  call void @out(i32 3, i32 %r3)
  %p4 = getelementptr %Record, ptr %record, i32 0, i32 2, i32 %one
  %r4 = load i32, ptr %p4
  call void @out(i32 4, i32 %r4)
  %p5 = getelementptr i16, ptr %record, i32 %one
  %half = load i16, ptr %p5
  %r5 = zext i16 %half to i32
  call void @out(i32 5, i32 %r5)

  %pair = getelementptr %Record, ptr %record, i32 0, i32 5, i32 %one
  %byte = getelementptr i8, ptr %pair, i32 %one
  store i8 85, ptr %byte
  %r6 = load i32, ptr %pair
  call void @out(i32 6, i32 %r6)
  %pairs = getelementptr i8, ptr %record, i32 32
  call void @llvm.memcpy(ptr %pairs, ptr %before, i32 12, i1 false)
  %p7 = getelementptr %Record, ptr %record, i32 0, i32 5, i32 %zero, i32 1, i32 %one
  %r7 = load i32, ptr %p7
  call void @out(i32 7, i32 %r7)
  %p8 = getelementptr i64, ptr %record, i32 %six
  %last = load i64, ptr %p8
  %r8 = trunc i64 %last to i32
  call void @out(i32 8, i32 %r8)
  ret void
}

; The call never runs. It makes the variable a record.
define internal void @escape(ptr %record) {
  %never = call i32 @in(i32 0)
  %is = icmp eq i32 %never, -1
  br i1 %is, label %call, label %end
call:
  call void @import(ptr %record)
  br label %end
end:
  ret void
}

declare void @import(ptr byref(%Record))
