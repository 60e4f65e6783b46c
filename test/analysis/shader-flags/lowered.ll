; A container's flags come from the lowered ops.
; RUN: %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.6-compute %s -o %t.66
; RUN: %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.8-compute %s -o %t.68
; RUN: obj2yaml %t.68 | grep true | FileCheck %s --implicit-check-not=true
; RUN: %llc -mtriple=dxil-pc-shadermodel6.8-compute %s -o - | FileCheck %s --check-prefix=TEXT

; CHECK: Doubles: true
; CHECK: Max64UAVs: true
; CHECK: DX11_1_DoubleExtensions: true
; CHECK: TypedUAVLoadAdditionalFormats: true
; CHECK: WaveOps: true
; CHECK: Int64Ops: true
; CHECK: AtomicInt64OnTypedResource: true
; CHECK: AtomicInt64OnGroupShared: true
; CHECK: UsedByAtomic64: true

; TEXT: = !{i32 0, i32 5, i32 3, i32 1}

@shared = internal addrspace(3) global i64 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,2,1" {
  %wide = call target("dx.TypedBuffer", i64, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pairs = call target("dx.TypedBuffer", <2 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 8, i32 3, ptr null)
  %lane = call i32 @llvm.dx.wave.getlaneindex()
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <2 x float>, 1, 0, 0) %pairs, i32 %lane)
  %pair = load <2 x float>, ptr %p
  %x = extractelement <2 x float> %pair, i32 1
  %slope = call float @llvm.dx.ddx.coarse(float %x)
  %d = fpext float %slope to double
  %fused = call double @llvm.fma(double %d, double %d, double 1.0)
  %f = fptrunc double %fused to float
  %n = fptoui float %f to i64
  %old = atomicrmw add ptr addrspace(3) @shared, i64 %n monotonic
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i64, 1, 0, 0) %wide, i32 0)
  atomicrmw add ptr %q, i64 %old monotonic
  ret void
}
