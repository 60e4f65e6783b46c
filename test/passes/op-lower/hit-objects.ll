; Hit objects pass through local variables and arrays, in both directions.
; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s
; RUN: dxil-raise %t.dxil -o %t.ll && FileCheck %s --check-prefix=RAISED --implicit-check-not=dx.types < %t.ll
; RUN: %opt -O2 %t.ll | %llc --filetype=obj -o %t.again.dxil && %decode %t.again.dxil | FileCheck %s
; RAISED: alloca [2 x target("dx.HitObject")]

; RUN: sed '/store .* %miss, ptr %hit/d; /store .* %nop, ptr %hit/d' %s \
; RUN:   | not %llc --filetype=obj -o %t.bad 2>&1 | FileCheck %s --check-prefix=UNSET
; UNSET: in function main: {{.*}}"dx.HitObject"{{.*}} does not come from an op
target triple = "dxil-pc-shadermodel6.9-library"

%Payload = type { float }
declare void @llvm.dx.hit.object.invoke(target("dx.HitObject"), ptr byref(%Payload))

; CHECK-DAG: [[ARRAY:%[0-9]+]] = alloca [2 x %dx.types.HitObject]
; CHECK-DAG: [[NOP:%[0-9]+]] = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)
; CHECK-DAG: [[HIT:%[0-9]+]] = {{phi|select i1 .*,}} %dx.types.HitObject {{.*}}[[NOP]]
; CHECK-DAG: call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject [[HIT]], i32 0, i32 0)
; CHECK-DAG: store %dx.types.HitObject [[HIT]], ptr
; CHECK: [[PICKED:%[0-9]+]] = load %dx.types.HitObject, ptr
; CHECK: call void @dx.op.hitObject_Invoke.Payload(i32 267, %dx.types.HitObject [[PICKED]], ptr
define void @main() "hlsl.shader"="raygeneration" {
entry:
  %hit = alloca target("dx.HitObject")
  %pair = alloca [2 x target("dx.HitObject")]
  %payload = alloca %Payload
  %x = call i32 @llvm.dx.dispatch.rays.index(i8 0)
  %nop = call target("dx.HitObject") @llvm.dx.hit.object.make.nop()
  store target("dx.HitObject") %nop, ptr %hit
  %is.first = icmp eq i32 %x, 0
  br i1 %is.first, label %first, label %all
first:
  %miss = call target("dx.HitObject") @llvm.dx.hit.object.make.miss(i32 0, i32 0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 9.0)
  store target("dx.HitObject") %miss, ptr %hit
  br label %all
all:
  %chosen = load target("dx.HitObject"), ptr %hit
  call void @llvm.dx.maybe.reorder.thread(target("dx.HitObject") %chosen, i32 0, i32 0)
  store target("dx.HitObject") %nop, ptr %pair
  %second = getelementptr target("dx.HitObject"), ptr %pair, i32 1
  store target("dx.HitObject") %chosen, ptr %second
  %y = call i32 @llvm.dx.dispatch.rays.index(i8 1)
  %element = getelementptr target("dx.HitObject"), ptr %pair, i32 %y
  %picked = load target("dx.HitObject"), ptr %element
  call void @llvm.dx.hit.object.invoke(target("dx.HitObject") %picked, ptr %payload)
  ret void
}

declare i32 @llvm.dx.dispatch.rays.index(i8)
declare target("dx.HitObject") @llvm.dx.hit.object.make.nop()
declare target("dx.HitObject") @llvm.dx.hit.object.make.miss(i32, i32, float, float, float, float, float, float, float, float)
declare void @llvm.dx.maybe.reorder.thread(target("dx.HitObject"), i32, i32)
