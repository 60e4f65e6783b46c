; Each spelling of an atomic gives the same op.
; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-compute"

%Records = type target("dx.RawBuffer", {i32, i32}, 1, 0)
%Volume = type target("dx.Texture", i32, 1, 0, 0, 4)

; CHECK: @dx.op.atomicBinOp.i32(i32 78, {{.*}}, i32 7, i32 1, i32 4, i32 undef, i32 10)
; CHECK: @dx.op.atomicBinOp.i32(i32 78, {{.*}}, i32 7, i32 1, i32 2, i32 3, i32 11)
; CHECK: @dx.op.atomicCompareExchange.i32(i32 79, {{.*}}, i32 1, i32 4, i32 undef, i32 20, i32 12)
; CHECK: @dx.op.atomicCompareExchange.i32(i32 79, {{.*}}, i32 1, i32 4, i32 undef, i32 20, i32 13)
; CHECK: @dx.op.atomicCompareExchange.i32(i32 79, {{.*}}, i32 1, i32 2, i32 3, i32 20, i32 14)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %records = call %Records @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %volume = call %Volume @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  call i32 @llvm.dxil.resource.atomic.binop.tdx.Records(%Records %records, i32 1, i32 4, i32 7, i32 10)
  call i32 @llvm.dxil.resource.atomic.binop.tdx.Volume(%Volume %volume, i32 7, i32 1, i32 2, i32 3, i32 11)
  call i32 @llvm.dxil.resource.atomic.cmpxchg(%Records %records, i32 1, i32 4, i32 20, i32 12)
  call i32 @llvm.dxil.resource.atomic.compare.exchange(%Records %records, i32 1, i32 4, i32 20, i32 13)
  call i32 @llvm.dxil.atomic.compare.exchange(%Volume %volume, i32 1, i32 2, i32 3, i32 20, i32 14)
  ret void
}

declare i32 @llvm.dxil.resource.atomic.binop.tdx.Records(%Records, i32, i32, i32, i32)
declare i32 @llvm.dxil.resource.atomic.binop.tdx.Volume(%Volume, i32, i32, i32, i32, i32)
declare i32 @llvm.dxil.resource.atomic.cmpxchg(%Records, i32, i32, i32, i32)
declare i32 @llvm.dxil.resource.atomic.compare.exchange(%Records, i32, i32, i32, i32)
declare i32 @llvm.dxil.atomic.compare.exchange(%Volume, i32, i32, i32, i32, i32)
