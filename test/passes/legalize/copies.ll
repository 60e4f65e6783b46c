; Copies and fills cover every byte, whether their length is constant or not.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 int32: 1 3 171
; BUFFER u0 RWStructuredBuffer stride=4 count=5 int32: 0
; EXPECT u0 hex32: 0xabababab 0x00000002 0x00000003 0x00ababab 0x01010101
target triple = "dxil-pc-shadermodel6.6-compute"

@table = private constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@large = internal addrspace(3) global [1000 x float] undef

define internal void @show(i32 %at, ptr %array, i32 %index) {
  %p = getelementptr i32, ptr %array, i32 %index
  %x = load i32, ptr %p
  call void @out(i32 %at, i32 %x)
  ret void
}

define void @main() #0 {
  %local = alloca [4 x i32]
  %one = call i32 @in(i32 0)
  %three = call i32 @in(i32 1)
  %word = call i32 @in(i32 2)
  %byte = trunc i32 %word to i8
  call void @llvm.memset.p0.i32(ptr %local, i8 %byte, i32 16, i1 false)
  call void @show(i32 0, ptr %local, i32 %three)

  call void @llvm.memcpy.p0.p0.i32(ptr %local, ptr @table, i32 16, i1 false)
  call void @show(i32 1, ptr %local, i32 %one)
  %second = getelementptr i32, ptr %local, i32 %one
  %bytes = shl i32 %three, 2
  call void @llvm.memmove.p0.p0.i32(ptr %second, ptr %local, i32 %bytes, i1 false)
  call void @show(i32 2, ptr %local, i32 %three)

  call void @llvm.memset.p0.i32(ptr %second, i8 %byte, i32 %three, i1 false)
  call void @show(i32 3, ptr %local, i32 %one)

  call void @llvm.memset.p3.i32(ptr addrspace(3) @large, i8 1, i32 4000, i1 false)
  %last = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @large, i32 999)
  call void @out(i32 4, i32 %last)
  ret void
}
