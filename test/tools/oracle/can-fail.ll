; The oracle tells right values from wrong ones, and refusals from their absence.
; RUN: oracle -passes=instcombine %s
; RUN: sed 's/int32: 7 21/int32: 7 22/' %s > %t.wrong.ll
; RUN: not oracle -passes=instcombine %t.wrong.ll | FileCheck %s --check-prefix=WRONG
; RUN: sed 's/^; EXPECT.*/; ERROR: any cause/' %s > %t.error.ll
; RUN: not oracle -passes=instcombine %t.error.ll | FileCheck %s --check-prefix=KEPT
; With a false promise in the source, an optimiser changes the result.
; RUN: sed -e '/^; EXPECT/d' -e 's/icmp ult i32 %%sum/icmp ult i32 %%lie/' %s > %t.lie.ll
; RUN: not oracle -passes=instcombine %t.lie.ll | FileCheck %s --check-prefix=CHANGED

; WRONG: against EXPECT: u0 has 0x00000015 at byte 4, expected 0x00000016
; KEPT: accepted, but it must be refused
; CHANGED: against the source: u0 has 0x00000000 at byte 4, expected 0x00000015

; BUFFER u0 RWStructuredBuffer stride=4 int32: 7 0
; EXPECT u0 int32: 7 21

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 0)
  %x = load i32, ptr %from
  %sum = add i32 %x, -1
  %lie = add nuw i32 %x, -1
  %wrapped = icmp ult i32 %sum, %x
  %triple = mul i32 %x, 3
  %y = select i1 %wrapped, i32 %triple, i32 0
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 1)
  store i32 %y, ptr %to
  ret void
}
