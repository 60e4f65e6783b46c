; Byte types hold their bits through variables, buffers, calls and merges.
; REQUIRES: llvm-23
; RUN: %opt -passes=dxil-bytes -S %s | FileCheck %s --implicit-check-not='{{[ (<]b[0-9]+[ ,>)]}}'
; RUN: %llc --filetype=obj %s -o %t.dxil && %root/scripts/lavapipe %s %t.dxil
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.fast.dxil && %root/scripts/lavapipe %s %t.fast.dxil

; BUFFER u0 RWStructuredBuffer stride=4 int32: 1 0x11223344 0x55667788 0 0 0 0 0
; EXPECT u0 int32: 1 0x11223344 0x55667788 0x55667788 0x11223344 0x08070605 0x40000000 9

target triple = "dxil-pc-shadermodel6.6-compute"

%Pair = type { b32, <2 x b32> }
; CHECK: @table = internal constant [8 x i8] c"\01\02\03\04\05\06\07\08"
@table = internal constant [8 x b8] [b8 1, b8 2, b8 3, b8 4, b8 5, b8 6, b8 7, b8 8], align 4
@pair = internal global %Pair { b32 7, <2 x b32> <b32 8, b32 9> }

; CHECK: define internal <2 x i32> @swap(i64 %both)
define internal <2 x b32> @swap(b64 %both) {
  %halves = bitcast b64 %both to <2 x b32>
  %swapped = shufflevector <2 x b32> %halves, <2 x b32> splat (b32 3), <2 x i32> <i32 1, i32 0>
  ret <2 x b32> %swapped
}

define internal ptr @word(i32 %index) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  ret ptr %p
}

define internal b32 @get(i32 %index) {
  %p = call ptr @word(i32 %index)
  %value = load b32, ptr %p
  ret b32 %value
}

define internal void @put(i32 %index, b32 %value) {
  %p = call ptr @word(i32 %index)
  store b32 %value, ptr %p
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %local = alloca [2 x b32], align 8
  %first = call b32 @get(i32 0)
  %one = bitcast b32 %first to i32
  %low = call b32 @get(i32 1)
  %high = call b32 @get(i32 2)
  store b32 %low, ptr %local
  %second = getelementptr [2 x b32], ptr %local, i32 0, i32 %one
  store b32 %high, ptr %second
  %both = load b64, ptr %local
  %swapped = call <2 x b32> @swap(b64 %both)
  %x = extractelement <2 x b32> %swapped, i32 0
  %y = extractelement <2 x b32> %swapped, i32 1
  call void @put(i32 3, b32 %x)
  call void @put(i32 4, b32 %y)

  %row = getelementptr b32, ptr @table, i32 %one
  %entry.bytes = load b32, ptr %row
  call void @put(i32 5, b32 %entry.bytes)

  %is.one = icmp eq i32 %one, 1
  br i1 %is.one, label %float, label %merge
float:
  %count = uitofp i32 %one to float
  %two = fadd float %count, %count
  %bits = bitcast float %two to b32
  br label %merge
merge:
  %chosen = phi b32 [ %bits, %float ], [ 5, %entry ]
  call void @put(i32 6, b32 %chosen)

  %lanes = getelementptr %Pair, ptr @pair, i32 0, i32 1
  %lane = getelementptr b32, ptr %lanes, i32 %one
  %last = load b32, ptr %lane
  call void @put(i32 7, b32 %last)
  ret void
}
