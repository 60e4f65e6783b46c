; Pointers may be chosen, compared, cast and stepped in loops.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 int32: 1 3
; BUFFER u0 RWStructuredBuffer stride=4 count=3 int32: 0
; EXPECT u0 int32: 6 20 8
target triple = "dxil-pc-shadermodel6.6-compute"

@table = private constant [3 x i32] [i32 1, i32 2, i32 3]
@left = internal addrspace(3) global [2 x i32] undef
@right = internal addrspace(3) global i32 undef

define void @main() #0 {
entry:
  %local = alloca [2 x i32]
  store <2 x i32> <i32 10, i32 20>, ptr %local
  %one = call i32 @in(i32 0)
  %three = call i32 @in(i32 1)
  %end = getelementptr i32, ptr @table, i32 %three
  br label %loop
loop:
  %at = phi ptr [ @table, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %x = load i32, ptr %at
  %more = add i32 %sum, %x
  %next = getelementptr i8, ptr %at, i32 4
  %is.end = icmp eq ptr %next, %end
  br i1 %is.end, label %done, label %loop
done:
  call void @out(i32 0, i32 %more)
  %yes = icmp eq i32 %one, 1
  %array = select i1 %yes, ptr %local, ptr @table
  %element = getelementptr i32, ptr %array, i32 %one
  %r1 = load i32, ptr %element
  call void @out(i32 1, i32 %r1)

  store i32 5, ptr addrspace(3) @right
  %shared = select i1 %yes, ptr addrspace(3) @right, ptr addrspace(3) @left
  %old = atomicrmw add ptr addrspace(3) %shared, i32 %three monotonic
  %r2 = load i32, ptr addrspacecast (ptr addrspace(3) @right to ptr)
  call void @out(i32 2, i32 %r2)
  ret void
}
