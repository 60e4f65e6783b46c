; What DXC's code means on a device, it still means to LLVM's optimiser.
; RUN: %opt -passes=dxil-op-raise -S %s | FileCheck %s
; RUN: %opt -passes='dxil-op-raise,default<O2>' %s | %llc --filetype=obj -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s --check-prefix=KEPT

target triple = "dxil-pc-shadermodel6.0-compute"

%dx.types.Handle = type { ptr }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

@count = external addrspace(3) global i32
@dx.break.cond = internal constant [1 x i32] zeroinitializer

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  ; CHECK: %h = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding{{.*}}(i32 1, i32 2, i32 1, i32 0, ptr @.str)
  ; CHECK: @llvm.dx.resource.annotatecoherence{{.*}} %h, i32 0)
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)
  ; CHECK: call { <2 x i32>, i1 } @llvm.dx.resource.load.rawbuffer
  %both = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %h, i32 0, i32 undef)
  %x = extractvalue %dx.types.ResRet.i32 %both, 0
  %y = extractvalue %dx.types.ResRet.i32 %both, 1

  ; A test for zero after a division stays.
  ; CHECK: call i32 @llvm.dx.udiv.i32(i32 %x, i32 %y)
  ; KEPT-DAG: udiv i32 %{{.*}}, [[DIVISOR:%.*]]
  ; KEPT-DAG: icmp eq i32 [[DIVISOR]], 0
  %quotient = udiv i32 %x, %y
  %by_zero = icmp eq i32 %y, 0
  %a = select i1 %by_zero, i32 77, i32 %quotient

  ; So does one for overflow.
  ; CHECK: %next = add i32 %x, 1
  ; KEPT-DAG: icmp eq i32 %{{.*}}, 2147483647
  %next = add nsw i32 %x, 1
  %wrapped = icmp slt i32 %next, %x
  %b = zext i1 %wrapped to i32

  ; And one for a NaN, though the sum is fast again in the end.
  ; CHECK: fadd reassoc nsz arcp contract afn float
  ; KEPT-DAG: fadd fast float
  ; KEPT-DAG: fcmp uno float
  %float = bitcast i32 %x to float
  %sum = fadd fast float %float, 1.0
  %is_nan = fcmp uno float %sum, %sum
  %c = select i1 %is_nan, float 5.0, float %sum
  %bits = bitcast float %c to i32

  ; CHECK: atomicrmw add ptr addrspace(3) @count, i32 1 monotonic
  %d = atomicrmw add ptr addrspace(3) @count, i32 1 seq_cst
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 16, i32 undef, i32 %a, i32 %b, i32 %bits, i32 %d, i8 15)

  ; The wave op stays in its loop.
  ; CHECK: @llvm.dx.wave.get.lane.count
  %zero = load i32, ptr @dx.break.cond
  %always = icmp eq i32 %zero, 0
  br label %loop

; KEPT: @dx.op.waveReadLaneFirst.i32
; KEPT-NEXT: icmp
; KEPT-NEXT: br i1 %{{.*}}, label %{{.*}}, label %[[AGAIN:[0-9]+]]
; KEPT: @dx.op.waveActiveOp.i32
; KEPT-NEXT: br i1 {{.*}}label %[[AGAIN]]
loop:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %is_mine = icmp eq i32 %first, %x
  br i1 %is_mine, label %mine, label %loop

mine:
  %total = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %y, i8 0, i8 1)
  br i1 %always, label %done, label %loop

done:
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 32, i32 undef, i32 %total, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

; CHECK-NOT: dx.op.
; CHECK-NOT: !dx.resources
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)

!dx.resources = !{!0}
!0 = !{null, !1, null, null}
!1 = !{!2}
!2 = !{i32 0, ptr undef, !"data", i32 1, i32 2, i32 1, i32 11, i1 true, i1 false, i1 false, null}
