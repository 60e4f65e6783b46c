; Structs, arrays and vectors of bits in registers become scalars.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 int32: 3 5
; BUFFER u0 RWStructuredBuffer stride=4 count=3 int32: 0
; EXPECT u0 int32: 3 13 1
target triple = "dxil-pc-shadermodel6.6-compute"

%State = type { i32, [2 x <2 x i32>] }

define void @main() #0 {
entry:
  %three = call i32 @in(i32 0)
  %five = call i32 @in(i32 1)
  br label %loop
loop:
  %state = phi %State [ zeroinitializer, %entry ], [ %next, %loop ]
  %count = extractvalue %State %state, 0
  %more = add i32 %count, 1
  %pair = extractvalue %State %state, 1, 1
  %grown = add <2 x i32> %pair, <i32 1, i32 4>
  %counted = insertvalue %State %state, i32 %more, 0
  %next = insertvalue %State %counted, <2 x i32> %grown, 1, 1
  %again = icmp ult i32 %more, %three
  br i1 %again, label %loop, label %done
done:
  %chosen = select i1 %again, %State zeroinitializer, %State %next
  %frozen = freeze %State %chosen
  %r0 = extractvalue %State %frozen, 0
  call void @out(i32 0, i32 %r0)
  %rows = extractvalue %State %frozen, 1
  %row = extractvalue [2 x <2 x i32>] %rows, 1
  %lane = extractelement <2 x i32> %row, i32 1
  %r1 = add i32 %lane, 1
  call void @out(i32 1, i32 %r1)

  %nibble = trunc i32 %five to i4
  %bits = bitcast i4 %nibble to <4 x i1>
  %bit = extractelement <4 x i1> %bits, i32 2
  %r2 = zext i1 %bit to i32
  call void @out(i32 2, i32 %r2)
  ret void
}
