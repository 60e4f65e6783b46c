; What never runs may be out of range.
; RUN: %values
; RUN: %opt -passes=dxil-backend -S %joined | FileCheck %s
; CHECK: @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %{{.*}}, i32 0)
; BUFFER t0 StructuredBuffer stride=4 int32: 1
; BUFFER b0 ConstantBuffer int32: 1 2 3 4
; BUFFER u0 RWStructuredBuffer stride=4 int32: 9
; EXPECT u0 int32: 1
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %one = call i32 @in(i32 0)
  %never = icmp eq i32 %one, 0
  br i1 %never, label %outside, label %done
outside:
  %lanes = insertelement <2 x i32> <i32 100000000, i32 0>, i32 %one, i32 1
  %far = extractelement <2 x i32> %lanes, i32 0
  %constant = extractelement <2 x i32> %lanes, i32 100000000
  %folded = extractelement <2 x i32> %lanes, i32 %far
  call void @out(i32 %constant, i32 %folded)
  %cb = call target("dx.CBuffer", <{ <4 x i32> }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %past = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", <{ <4 x i32> }>) %cb, i32 48)
  %row = load i32, ptr addrspace(2) %past
  call void @out(i32 0, i32 %row)
  br label %done
done:
  call void @out(i32 0, i32 %one)
  ret void
}
