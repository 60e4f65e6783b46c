; Members get their offsets from the layout, whose padding has no member.
; RUN: %opt -passes=dxil-cbuffer-access -S %s | FileCheck %s --implicit-check-not=hlsl.cbs
; RUN: sed 's/{ptr @cb,/{null,/' %s | not %opt -passes=dxil-cbuffer-access -S 2>&1 | FileCheck %s --check-prefix=PLACE
; RUN: sed 's/^; @kept/@kept/' %s | not %opt -passes=dxil-cbuffer-access -S 2>&1 | FileCheck %s --check-prefix=KEPT
; PLACE: error: in global b: !hlsl.cbs gives this member no place
; KEPT: error: in global b: a cbuffer member's address is used outside a function
target triple = "dxil-pc-shadermodel6.6-compute"

%Layout = type <{ float, target("dx.Padding", 12), float, float }>
@cb = global target("dx.CBuffer", %Layout) poison
@b = external addrspace(2) global float
@c = external addrspace(2) global float
; @kept = global ptr addrspace(2) @b

define float @f(i1 %which) {
; CHECK: entry:
; CHECK: [[B:%.*]] = call ptr addrspace(2) @llvm.dx.resource.getpointer{{.*}}, i32 16)
; CHECK: other:
; CHECK: [[C:%.*]] = call ptr addrspace(2) @llvm.dx.resource.getpointer{{.*}}, i32 20)
; CHECK: phi ptr addrspace(2) [ [[B]], %entry ], [ [[C]], %other ]
entry:
  br i1 %which, label %join, label %other
other:
  br label %join
join:
  %member = phi ptr addrspace(2) [ @b, %entry ], [ @c, %other ]
  %x = load float, ptr addrspace(2) %member
  ret float %x
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, null, ptr addrspace(2) @b, ptr addrspace(2) @c}
