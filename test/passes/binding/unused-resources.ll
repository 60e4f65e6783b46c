; Unused resources do not overlap the used one, take its register, or need the root signature.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s --implicit-check-not=Unused
; RUN: not %llc --filetype=obj -disable-dxil-remove-unused-resources %s -o %t.all 2>&1 | FileCheck %s --check-prefix=KEPT
; CHECK: !"Used", i32 0, i32 0, i32 1,
; KEPT: error: resource {{.*}} overlaps with resource
target triple = "dxil-pc-shadermodel6.6-compute"

@used = private constant [5 x i8] c"Used\00"
@bound = private constant [12 x i8] c"UnusedBound\00"
@stored = private constant [13 x i8] c"UnusedStored\00"
@loaded = private constant [13 x i8] c"UnusedLoaded\00"
@skipped = private constant [14 x i8] c"UnusedSkipped\00"
@earlier = private constant [14 x i8] c"UnusedEarlier\00"
@variable = internal global target("dx.RawBuffer", i32, 1, 0) poison

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %wanted = alloca i1
  store i1 false, ptr %wanted
  %bound = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @bound)
  %stored = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @stored)
  store target("dx.RawBuffer", i32, 1, 0) %stored, ptr @variable
  %loaded = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @loaded)
  %earlier = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @earlier)
  %used = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 0, i32 1, i32 0, ptr @used)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %loaded, i32 %i)
  %value = load i32, ptr %from
  %more = add i32 %sum, %value
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %used, i32 %i, i32 0, i32 1)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %after
after:
  %is_wanted = load i1, ptr %wanted
  br i1 %is_wanted, label %never, label %end
never:
  %skipped = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @skipped)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %skipped, i32 0, i32 0, i32 1)
  br label %end
end:
  ret void
}

; The root signature has one descriptor, for u0.
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2}
!2 = !{!"RootUAV", i32 0, i32 0, i32 0, i32 0}
