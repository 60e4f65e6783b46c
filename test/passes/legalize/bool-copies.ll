; A bool that is copied from a variable into a buffer fills its word there.
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=4 int32: 1
; BUFFER u0 RWStructuredBuffer stride=8 count=8 hex32: 0x55555555
; EXPECT u0 int32: 0 7 1 7 0 7 1 7

target triple = "dxil-pc-shadermodel6.6-compute"

%Item = type { i1, i32 }

@shared = internal addrspace(3) global %Item undef
@static = internal global %Item undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca %Item
  %array = alloca [2 x %Item]
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %one.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %one = load i32, ptr %one.at
  %true = icmp eq i32 %one, 1
  %false = icmp ne i32 %one, 1
  %yes = insertvalue %Item { i1 poison, i32 7 }, i1 %true, 0
  %no = insertvalue %Item { i1 poison, i32 7 }, i1 %false, 0
  %out = call target("dx.RawBuffer", %Item, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)

  store %Item %no, ptr %local
  %o0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %out, i32 0)
  call void @llvm.memcpy(ptr align 4 %o0, ptr align 4 %local, i32 8, i1 false)

  %element = getelementptr %Item, ptr %array, i32 %one
  store %Item %yes, ptr %element
  %o1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %out, i32 1)
  call void @llvm.memcpy(ptr align 4 %o1, ptr align 4 %element, i32 8, i1 false)

  store %Item %no, ptr addrspace(3) @shared
  %o2 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %out, i32 2)
  call void @llvm.memcpy(ptr align 4 %o2, ptr addrspace(3) align 4 @shared, i32 8, i1 false)

  store %Item %yes, ptr @static
  %o3 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %out, i32 3)
  call void @llvm.memcpy(ptr align 4 %o3, ptr align 4 @static, i32 8, i1 false)
  ret void
}
