; RUN: not %opt -passes=dxil-op-lower -S %s 2>&1 | FileCheck %s --implicit-check-not=error:

target triple = "dxil-pc-shadermodel6.2-vertex"
declare void @llvm.dx.no.such.op()
declare i32 @llvm.dxil.wave.prefix.bit.count(float)

; CHECK: error: in function escapes: a resource handle is used by something other than a resource intrinsic
define void @escapes() {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 9, i32 1, i32 0, ptr null)
  %cast = insertvalue { target("dx.RawBuffer", i32, 1, 0) } poison, target("dx.RawBuffer", i32, 1, 0) %h, 0
  ret void
}

define { i32, i1 } @plain(double %x) {
  ; CHECK: error: in function plain: Cannot create Sin operation: Invalid overload type: got double, expected half, float
  ; CHECK-NEXT: %sine = call double @llvm.sin.f64(double %x)
  %sine = call double @llvm.sin(double %x)
  ; CHECK: error: in function plain: Cannot create Dot4AddU8Packed operation: No valid overloads for DXIL version 1.2: it needs shader model 6.4
  %dot = call i32 @llvm.dx.dot4add.u8packed(i32 0, i32 0, i32 0)
  ; CHECK: error: in function plain: Cannot create Discard operation: Invalid stage: got vertex at shader model 6.2, expected pixel
  call void @llvm.dx.discard(i1 true)
  ; CHECK: error: in function plain: Cannot create Barrier operation: Invalid stage
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  ; CHECK: error: Unsupported intrinsic llvm.dx.no.such.op for DXIL lowering (in function plain)
  call void @llvm.dx.no.such.op()
  ; CHECK: error: Unsupported intrinsic llvm.exp.f32 for DXIL lowering: run dxil-intrinsic-expansion first
  %early = call float @llvm.exp(float 1.0)
  ; CHECK: error: in function plain: Type mismatch between intrinsic and DXIL op: got (float), expected (i1)
  %count = call i32 @llvm.dxil.wave.prefix.bit.count(float 1.0)
  ; CHECK: error: in function plain: DXIL ops that return structs may only be used by insert- and extractvalue
  %sum = call { i32, i1 } @llvm.uadd.with.overflow(i32 1, i32 %count)
  ret { i32, i1 } %sum
}

define void @resources(ptr %handles) {
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %table = call target("dx.RawBuffer", double, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %typed = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  ; CHECK: error: in function resources: Element index of raw buffer must be poison
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 0, i32 0, i32 1)
  ; CHECK: error: in function resources: Element index of structured buffer may not be poison
  %a = call { i32, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", double, 0, 0) %table, i32 0, i32 poison)
  ; CHECK: error: in function resources: Cannot create RawBufferLoad operation: Invalid overload type: got double
  %b = call { double, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", double, 0, 0) %table, i32 0, i32 0)
  ; CHECK: error: in function resources: the resource at t1, space 0 is not writable: it is read-only
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", double, 0, 0) %table, i32 0, i32 0, i32 1)
  ; CHECK: error: in function resources: the resource at u0, space 0 is not a typed buffer
  call void @llvm.dx.resource.store.typedbuffer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 0, i32 1)
  ; CHECK: error: in function resources: Buffer store data must have at most 4 elements, got <5 x float>
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", float, 1, 0, 0) %typed, i32 0, <5 x float> zeroinitializer)
  ; CHECK: error: in function resources: the handle does not come straight from a binding
  %loaded = load target("dx.RawBuffer", i8, 1, 0), ptr %handles
  %length = call i32 @llvm.dx.resource.getdimensions.x(target("dx.RawBuffer", i8, 1, 0) %loaded)
  ret void
}
