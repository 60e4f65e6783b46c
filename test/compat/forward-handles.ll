; RUN: %opt -passes=dxil-forward-handle-accesses -S %s | FileCheck %s --implicit-check-not='load target'
; RUN: sed 's/^; wrong //' %s | not %opt -passes=dxil-forward-handle-accesses -S 2>&1 | FileCheck %s --check-prefix=WRONG
target triple = "dxil-pc-shadermodel6.6-compute"

@buffer = internal global target("dx.RawBuffer", i32, 1, 0) poison
@other = internal global target("dx.RawBuffer", i32, 1, 0) poison

define i32 @f() {
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
; WRONG-DAG: error: Load at "early" is not dominated by handle creation at "c" (in function f)
; wrong %early = load target("dx.RawBuffer", i32, 1, 0), ptr @other
; wrong %c = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
; wrong store target("dx.RawBuffer", i32, 1, 0) %c, ptr @other
; WRONG-DAG: error: Handle at "a" overwrites handle at "b" (in function f)
; wrong store target("dx.RawBuffer", i32, 1, 0) %b, ptr @buffer
  store target("dx.RawBuffer", i32, 1, 0) %a, ptr @buffer
  %local = alloca ptr
  store ptr @buffer, ptr %local
  %this = load ptr, ptr %local
  %loaded = load target("dx.RawBuffer", i32, 1, 0), ptr %this
; WRONG-DAG: error: Load of "local" is not a global resource handle (in function f)
; wrong %lost = load target("dx.RawBuffer", i32, 1, 0), ptr %local
; CHECK: updatecounter{{.*}} %a, i8 1)
  %count = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %loaded, i8 1)
  ret i32 %count
}
