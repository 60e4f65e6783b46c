; Variables keep their bytes whatever the types of their members and accesses.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 int32: 1 2 0
; BUFFER u0 RWStructuredBuffer stride=4 count=8 int32: 0
; EXPECT u0 hex32: 0xfffffffe 0x40000000 0x00000006 0x1122aa44 0x00000001 0x40040000 0x00000009 0x00000005
target datalayout = "e-p:32:32-i1:32-i64:64"
target triple = "dxil-pc-shadermodel6.6-compute"

%Item = type <{ i32, double, i8, i1 }>
@table = private constant [3 x i8] c"\01\FE\03"
@points = internal global [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>]
@items = internal global [2 x %Item] [%Item zeroinitializer, %Item <{ i32 7, double 2.5, i8 9, i1 true }>]
@shared = external addrspace(3) global [4 x float]

define void @main() #0 {
  %one = call i32 @in(i32 0)
  %two = call i32 @in(i32 1)
  %zero = call i32 @in(i32 2)
  %entry = getelementptr [3 x i8], ptr @table, i32 0, i32 %one
  %byte = load i8, ptr %entry
  %r0 = sext i8 %byte to i32
  call void @out(i32 0, i32 %r0)

  %slot = getelementptr float, ptr addrspace(3) @shared, i32 %two
  store float 2.0, ptr addrspace(3) %slot
  %r1 = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 8)
  call void @out(i32 1, i32 %r1)

  ; With this data layout the second vector starts at byte 16, not 12.
  %lane = getelementptr i32, ptr getelementptr (i8, ptr @points, i32 16), i32 %two
  %r2 = load i32, ptr %lane
  call void @out(i32 2, i32 %r2)

  store i32 u0x11223344, ptr addrspace(3) @shared
  %part = getelementptr i8, ptr addrspace(3) @shared, i32 %one
  store i8 u0xaa, ptr addrspace(3) %part
  %r3 = load i32, ptr addrspace(3) @shared
  call void @out(i32 3, i32 %r3)

  %flag = getelementptr %Item, ptr @items, i32 %one, i32 3
  %set = load i1, ptr %flag, align 1
  %r4 = zext i1 %set to i32
  call void @out(i32 4, i32 %r4)
  %real = getelementptr %Item, ptr @items, i32 %one, i32 1
  %double = load double, ptr %real, align 1
  %halves = bitcast double %double to <2 x i32>
  %r5 = extractelement <2 x i32> %halves, i32 %one
  call void @out(i32 5, i32 %r5)
  %from = getelementptr %Item, ptr @items, i32 %one
  %whole = load %Item, ptr %from, align 1
  %to = getelementptr %Item, ptr @items, i32 %zero
  store %Item %whole, ptr %to, align 1
  %copied = load i8, ptr getelementptr (%Item, ptr @items, i32 0, i32 2)
  %r6 = zext i8 %copied to i32
  call void @out(i32 6, i32 %r6)

  %local = alloca [2 x [2 x i32]]
  store [2 x [2 x i32]] [[2 x i32] [i32 4, i32 5], [2 x i32] [i32 6, i32 7]], ptr %local
  %last = getelementptr inbounds i8, ptr %local, i32 12
  %back = mul i32 %two, -4
  %before = getelementptr inbounds i8, ptr %last, i32 %back
  %r7 = load i32, ptr %before
  call void @out(i32 7, i32 %r7)
  ret void
}
