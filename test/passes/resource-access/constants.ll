; Loads from a constant buffer may straddle rows, and have a dynamic row or lane.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER b0 ConstantBuffer int32: 1 11 12 13 20 21 22 23 30 31 32 33
; BUFFER u0 RWStructuredBuffer stride=20 count=5 int32: 0
; EXPECT u0 int32: 12 13 20 22 31

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %constants = call target("dx.CBuffer", [3 x <4 x i32>]) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", [5 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %base = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", [3 x <4 x i32>]) %constants, i32 0)
  %one = load i32, ptr addrspace(2) %base
  %o = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [5 x i32], 1, 0) %out, i32 0)

  %third = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", [3 x <4 x i32>]) %constants, i32 8)
  %straddling = load <3 x i32>, ptr addrspace(2) %third, align 4
  store <3 x i32> %straddling, ptr %o, align 4

  %row = getelementptr <4 x i32>, ptr addrspace(2) %third, i32 %one
  %dynamic.row = load i32, ptr addrspace(2) %row
  %o3 = getelementptr i32, ptr %o, i32 3
  store i32 %dynamic.row, ptr %o3

  %lane = getelementptr [3 x i32], ptr addrspace(2) %row, i32 %one
  %dynamic.lane = load i32, ptr addrspace(2) %lane
  %o4 = getelementptr i32, ptr %o, i32 4
  store i32 %dynamic.lane, ptr %o4
  ret void
}
