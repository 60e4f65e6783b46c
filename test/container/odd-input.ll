; Valid IR that the validator would not take as it stands.
; RUN: %llc %s -o - | FileCheck %s --implicit-check-not='bitcast i1'
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: sed 's/nonuniformindex(i32 2)/nonuniformindex(i32 3)/' %s | not %llc --filetype=obj -o %t.dxil 2>&1 | FileCheck %s --check-prefix=INDEX
; RUN: sed 's/(3) @shared,/(3) poison,/' %s | not %llc --filetype=obj -o %t.dxil 2>&1 | FileCheck %s --check-prefix=SHARED
; RUN: sed -e 's/6.6-/6.0-/' -e 's/i32 0, i32 3, i32 %%slot/i32 5, i32 1, i32 %%old/' %s | %llc --filetype=obj -o %t.dxil
; RUN: llvm-objcopy --dump-section=DXIL=%t.bc %t.dxil && llvm-dis %t.bc -o - | FileCheck %s --check-prefix=SINGLE

; CHECK: @shared = {{.*}}addrspace(3) global
; SHARED: in function main: a pointer to group-shared memory must come from a variable
; SINGLE: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 5, i1 false)
; INDEX: in function main: index 3 is outside an array of 3 resources

target triple = "dxil-pc-shadermodel6.6-compute"

@shared = internal addrspace(3) constant i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %old = atomicrmw add ptr addrspace(3) @shared, i32 1 monotonic
  %is.zero = icmp eq i32 %old, 0
  %same = bitcast i1 %is.zero to i1
  %word = zext i1 %same to i32
  %slot = call i32 @llvm.dx.resource.nonuniformindex(i32 2)
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 3, i32 %slot, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  store i32 %word, ptr %p
  ret void
}
