; Pointers into records may be chosen, compared and stepped in loops, with other variables too.
; RUN: %values
; RUN: %decode %t.dxil | FileCheck %s --implicit-check-not='phi ptr' --implicit-check-not='select {{.*}}ptr'
; BUFFER t0 StructuredBuffer stride=4 int32: 1 0
; BUFFER u0 RWStructuredBuffer stride=4 count=4 int32: 0
; EXPECT u0 int32: 10 2 50 60
target triple = "dxil-pc-shadermodel6.6-library"

%Record = type { i32, [2 x i32], { i32 } }

; CHECK: alloca %Record
define void @main() #0 {
entry:
  %record = alloca %Record
  %plain = alloca [2 x i32]
  store <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr %record, align 4
  store <2 x i32> <i32 40, i32 50>, ptr %plain, align 4
  call void @escape(ptr %record)
  %end = getelementptr %Record, ptr %record, i32 1
  br label %loop
loop:
  %at = phi ptr [ %record, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %x = load i32, ptr %at
  %more = add i32 %sum, %x
  %next = getelementptr i8, ptr %at, i32 4
  %is.end = icmp eq ptr %next, %end
  br i1 %is.end, label %done, label %loop
done:
  call void @out(i32 0, i32 %more)
  %one = call i32 @in(i32 0)
  %yes = icmp eq i32 %one, 1
  %first = select i1 %yes, ptr %record, ptr %plain
  %second = select i1 %yes, ptr %plain, ptr %record
  %p1 = getelementptr i32, ptr %first, i32 %one
  %r1 = load i32, ptr %p1
  call void @out(i32 1, i32 %r1)
  %p2 = getelementptr i32, ptr %second, i32 %one
  %r2 = load i32, ptr %p2
  call void @out(i32 2, i32 %r2)
  store i32 60, ptr %first
  %r3 = load i32, ptr %record
  call void @out(i32 3, i32 %r3)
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
