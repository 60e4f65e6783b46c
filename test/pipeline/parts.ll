; llc runs a part of the pipeline, and the parts together give the shader that the whole gives.
; RUN: %llc -stop-before=dxil-resource-access %s -o - | FileCheck %s --check-prefix=POINTER
; RUN: %llc -stop-after=dxil-resource-access %s -o - | FileCheck %s --check-prefix=LERP
; RUN: %llc -stop-before=dxil-op-lower %s -o - | FileCheck %s --check-prefix=EXPANDED
; RUN: %llc -stop-after=dxil-op-lower %s -o - | FileCheck %s --check-prefix=LOWERED
; RUN: %llc -stop-after=dxil-write-bitcode --filetype=obj %s -o - | llvm-dis | FileCheck %s --check-prefix=LOWERED

; RUN: %llc -stop-after=dxil-resource-access %s -o %t.early.ll
; RUN: %llc -start-after=dxil-resource-access --filetype=obj %t.early.ll -o %t.early.dxil
; RUN: %root/scripts/lavapipe %s %t.early.dxil
; RUN: %llc -stop-before=dxil-op-lower %s -o %t.late.ll
; RUN: %llc -start-before=dxil-op-lower --filetype=obj %t.late.ll -o %t.late.dxil
; RUN: %root/scripts/lavapipe %s %t.late.dxil
; RUN: %llc -stop-after=dxil-op-lower %s -o %t.lowered.ll
; RUN: %llc -start-after=dxil-op-lower --filetype=obj %t.lowered.ll -o %t.lowered.dxil
; RUN: %root/scripts/lavapipe %s %t.lowered.dxil

; The passes before the start do not run.
; RUN: %llc -start-after=dxil-resource-access -stop-before=dxil-verify %s -o - | FileCheck %s --check-prefix=SKIPPED
; RUN: not %llc -start-before=dxil-op-lower %s -o - 2>&1 | FileCheck %s --check-prefix=TOO-LATE

; RUN: not %llc -start-after=dxil-op-lower --filetype=obj %s -o %t.unlowered 2>&1 | grep error:

; RUN: rm -f %t.none && not %llc -stop-after=dxil-op-lover %s -o %t.none 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: not ls %t.none
; RUN: not %llc -start-after=dxil-op-lower,1 %s -o - 2>&1 | FileCheck %s --check-prefix=SECOND
; RUN: not %llc -stop-after=dxil-inline -stop-before=dxil-op-lower %s -o - 2>&1 | FileCheck %s --check-prefix=BOTH
; RUN: not %llc -start-after=dxil-op-lower -stop-after=dxil-inline %s -o - 2>&1 | FileCheck %s --check-prefix=BACKWARDS

; POINTER: call {{.*}} @llvm.dx.resource.getpointer
; LERP-NOT: call {{.*}} @llvm.dx.resource.getpointer
; LERP: call {{.*}} @llvm.dx.lerp
; EXPANDED-NOT: call {{.*}} @llvm.dx.lerp
; EXPANDED: call void @llvm.dx.resource.store.rawbuffer
; LOWERED: call void @dx.op.rawBufferStore.f32
; LOWERED: !dx.resources
; SKIPPED: call {{.*}} @llvm.dx.resource.getpointer
; SKIPPED-NOT: call {{.*}} @llvm.dx.lerp
; TOO-LATE: run dxil-resource-access first
; UNKNOWN: error: -stop-after: "dxil-op-lover" is no pass of the DXIL backend, which has: {{.*}}, dxil-op-lower,
; SECOND: error: -start-after: "dxil-op-lower,1" is no pass
; BOTH: error: -stop-before and -stop-after cannot both be given
; BACKWARDS: error: the pass to stop at comes before the pass to start at

; BUFFER u0 RWStructuredBuffer stride=4 float32: 2
; EXPECT u0 float32: 4

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %buffer, i32 0)
  %x = load float, ptr %p
  %y = call float @llvm.dx.lerp(float %x, float 10.0, float 0.25)
  store float %y, ptr %p
  ret void
}
