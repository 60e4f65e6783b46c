; The pass turns a store to a read-only buffer into its intrinsic, and op lowering refuses that.
; RUN: %opt -passes=dxil-resource-access -S %s | FileCheck %s
; RUN: not %llc --filetype=obj %s -o %t.dxil 2>&1 | FileCheck %s --check-prefix=ERROR
; CHECK: call void @llvm.dx.resource.store.rawbuffer{{.*}} %h, i32 0, i32 0, i32 1)
; ERROR-COUNT-2: error: in function main: the resource "table" at t1, space 0 is not writable

target triple = "dxil-pc-shadermodel6.6-compute"
@name = private constant [6 x i8] c"table\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @name)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %h, i32 0)
  store i32 1, ptr %p
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}
