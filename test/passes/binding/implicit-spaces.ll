; Each class and space is filled on its own, in order of declaration and around taken registers.
; RUN: %opt -passes=dxil-resource-implicit-binding -S %s | FileCheck %s --implicit-check-not=implicitbinding
; RUN: sed 's/i32 9, i32 0, i32 1,/i32 9, i32 0, i32 2,/' %s | not %opt -passes=dxil-resource-implicit-binding -S 2>&1 | FileCheck %s --check-prefix=FULL
; FULL: error: in function f: resource cannot be allocated: space 0 has no free range
target triple = "dxil-pc-shadermodel6.6-compute"

define void @f() {
  %taken = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
; CHECK: %late = {{.*}}handlefrombinding{{.*}}(i32 0, i32 0, i32 1,
  %late = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 9, i32 0, i32 1, i32 0, ptr null)
; CHECK: %unbounded = {{.*}}handlefrombinding{{.*}}(i32 0, i32 4, i32 -1,
  %unbounded = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 2, i32 0, i32 -1, i32 0, ptr null)
; CHECK: %pair = {{.*}}handlefrombinding{{.*}}(i32 0, i32 2, i32 2,
  %pair = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 0, i32 2, i32 0, ptr null)
; CHECK: %again = {{.*}}handlefrombinding{{.*}}(i32 0, i32 2, i32 2,
  %again = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 0, i32 2, i32 0, ptr null)
; CHECK: %spaced = {{.*}}handlefrombinding{{.*}}(i32 5, i32 0, i32 2,
  %spaced = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 3, i32 5, i32 2, i32 0, ptr null)
; CHECK: %view = {{.*}}handlefrombinding{{.*}}(i32 0, i32 0, i32 2,
  %view = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 4, i32 0, i32 2, i32 0, ptr null)
  ret void
}
