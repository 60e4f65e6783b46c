; Offsets stay those of the target that the kernel was compiled for, whose pointers take 8 bytes.
; RUN: %opt -mtriple=dxil-pc-shadermodel6.6-compute -O2 %s | %llc --filetype=obj -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; BUFFER u0 RWByteAddressBuffer uint32: 0 0 0 0 0 0 0 0
; EXPECT u0 uint32: 3 20 0 0 0 0 7 0
target datalayout = "e-m:e-p270:32:32-i64:64-i128:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@numbers = constant [3 x i32] [i32 10, i32 20, i32 30]
@slice = constant { ptr, i32 } { ptr @numbers, i32 3 }

define void @k(ptr %out) section "dxil.kernel(1,1,1)" {
  %length = load i32, ptr getelementptr (i8, ptr @slice, i64 8)
  store i32 %length, ptr %out
  %start = load ptr, ptr @slice
  %second.at = getelementptr i32, ptr %start, i64 1
  %second = load i32, ptr %second.at
  %out.1 = getelementptr i32, ptr %out, i64 1
  store i32 %second, ptr %out.1
  %out.6 = getelementptr { ptr, i32 }, ptr %out, i64 1, i32 1
  store i32 7, ptr %out.6
  ret void
}
