; A library lists its functions in RDAT, and makes handles from symbols.
; RUN: %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.4-library %s -o %t.64
; RUN: %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.6-library %s -o %t.66
; RUN: %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.8-library %s -o %t.68
; RUN: sed 's/i32 1, i32 8/i32 1, i32 6/' %s | %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.6-library -o %t.v6
; RUN: sed 's/i32 1, i32 8/i32 1, i32 7/' %s | %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.7-library -o %t.v7
; RUN: obj2yaml %t.66 | FileCheck %s --implicit-check-not=PSV0 --implicit-check-not=ISG1
; RUN: llvm-objcopy --dump-section=DXIL=%t.bc %t.66 %t.copy && rm %t.copy
; RUN: llvm-dis %t.bc -o - | FileCheck %s --check-prefix=CODE

; With no entry point and no export, there is nothing to load and nothing is signed.
; RUN: echo 'define void @f() { ret void }' | %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.6-library -o %t.plain
; RUN: obj2yaml %t.plain | FileCheck %s --check-prefix=PLAIN

; CHECK-NOT: Hash: [ 0x0, 0x0, 0x0, 0x0
; CHECK: Name: RDAT
; PLAIN: Hash: [ 0x0, 0x0, 0x0, 0x0

@name = private constant [4 x i8] c"Out\00"
@shared = internal addrspace(3) global i32 undef

declare i32 @second(i32)
declare i32 @first(i32)

; CODE: @Out = external constant [9 x %"RWBuffer<float2>"]
; CODE: [[INDEX:%.*]] = sub i32 %{{.*}}, 3
; CODE: [[AT:%.*]] = getelementptr {{.*}} @Out, i32 0, i32 [[INDEX]], !dx.nonuniform
; CODE: [[RESOURCE:%.*]] = load %"RWBuffer<float2>", ptr [[AT]]
; CODE: call %dx.types.Handle @"dx.op.createHandleForLib.RWBuffer<float2>"(i32 160, %"RWBuffer<float2>" [[RESOURCE]])
define float @"\01?fetch@@YAMI@Z"(i32 %i) "hlsl.export" {
  %j = call i32 @first(i32 %i)
  %k = call i32 @llvm.dx.resource.nonuniformindex(i32 %j)
  %h = call target("dx.TypedBuffer", <2 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 9, i32 %k, ptr @name)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <2 x float>, 1, 0, 0) %h, i32 0)
  %x = load float, ptr %p
  %y = call float @llvm.dx.ddx.fine(float %x)
  ret float %y
}

define i32 @wait(i32 %x) noinline "hlsl.export" {
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %a = call i32 @second(i32 %x)
  %b = call i32 @first(i32 %a)
  %c = call i32 @llvm.dx.dot4add.u8packed(i32 %a, i32 %b, i32 %x)
  ret i32 %c
}

define void @kernel() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %x = call i32 @wait(i32 %id)
  %old = atomicrmw add ptr addrspace(3) @shared, i32 %x monotonic
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 %id)
  store i32 %old, ptr %p
  ret void
}

define void @shade() "hlsl.shader"="pixel" {
  %h = call target("dx.CBuffer", <{ i32 }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", <{ i32 }>) %h, i32 0)
  %x = load i32, ptr addrspace(2) %p
  %c = icmp eq i32 %x, 0
  call void @llvm.dx.discard(i1 %c)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
