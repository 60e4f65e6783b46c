; The parts of a shader with no !dx.valver, for each model and stage. The bytes repeat.
; DEFINE: %{compile} = %llc --filetype=obj -disable-dxil-remove-unused-resources
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.0-compute -o %t.60
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.1-compute -o %t.61
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.2-compute -o %t.62
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.3-compute -o %t.63
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.4-compute -o %t.64
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.5-compute -o %t.65
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.6-compute -o %t.66
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.7-compute -o %t.67
; RUN: %{compile} %s -mtriple=dxil-pc-shadermodel6.8-compute -o %t.68
; RUN: llvm-as %s -o - | %{compile} -mtriple=dxil-pc-shadermodel6.6-compute -o %t.again
; RUN: cmp %t.66 %t.again
; RUN: obj2yaml %t.66 | FileCheck %s
; RUN: sed 's/"compute"/"pixel"/' %s | %{compile} -mtriple=dxil-pc-shadermodel6.0-pixel -o %t.pixel
; RUN: sed 's/"compute"/"vertex"/' %s | %{compile} -mtriple=dxil-pc-shadermodel6.7-vertex -o %t.vertex
; RUN: obj2yaml %t.vertex | FileCheck %s --check-prefix=VERTEX

; CHECK-NOT: Hash: [ 0x0, 0x0, 0x0, 0x0
; CHECK: PartCount: 6
; CHECK: Name: DXIL
; CHECK: MinorVersion: 6
; CHECK-NEXT: ShaderKind: 5
; CHECK: Name: SFI0
; CHECK: Name: HASH
; CHECK: Name: ISG1
; CHECK: Name: OSG1
; CHECK: Name: PSV0
; CHECK: NumThreadsX: 16
; CHECK-NEXT: NumThreadsY: 2
; CHECK-NEXT: NumThreadsZ: 3
; CHECK-NEXT: EntryName: copy
; CHECK: Type: CBV
; CHECK: Type: Sampler
; CHECK: Type: SRVTyped
; CHECK-NEXT: Space: 2
; CHECK-NEXT: LowerBound: 4
; CHECK-NEXT: UpperBound: 8
; CHECK: Type: UAVStructuredWithCounter

; VERTEX: UAVsAtEveryStage: true
; VERTEX: ShaderStage: 1
; VERTEX: NumThreadsX: 0

define void @copy() "hlsl.shader"="compute" "hlsl.numthreads"="16,2,3" {
  %in = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 4, i32 5, i32 1, ptr null)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call target("dx.CBuffer", <{ float }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 2, i32 0, ptr null)
  call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %i = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", float, 1, 0) %out, i8 1)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", float, 0, 0, 0) %in, i32 %i)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  %x = load float, ptr %from
  store float %x, ptr %to
  ret void
}
