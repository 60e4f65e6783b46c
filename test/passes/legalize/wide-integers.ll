; Integers of more than 64 bits carry, shift and compare across their words.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 hex32: 0xfffffff1 0x89abcdef 0xffffffff 0x0000002b
; BUFFER u0 RWStructuredBuffer stride=4 count=36 int32: 0
target triple = "dxil-pc-shadermodel6.6-compute"

define internal void @show(i32 %at, i100 %x) {
  %wide = sext i100 %x to i128
  %words = bitcast i128 %wide to <4 x i32>
  %w0 = extractelement <4 x i32> %words, i32 0
  %at0 = add i32 %at, 0
  call void @out(i32 %at0, i32 %w0)
  %w1 = extractelement <4 x i32> %words, i32 1
  %at1 = add i32 %at, 1
  call void @out(i32 %at1, i32 %w1)
  %w2 = extractelement <4 x i32> %words, i32 2
  %at2 = add i32 %at, 2
  call void @out(i32 %at2, i32 %w2)
  %w3 = extractelement <4 x i32> %words, i32 3
  %at3 = add i32 %at, 3
  call void @out(i32 %at3, i32 %w3)
  ret void
}

define void @main() #0 {
  %in0 = call i32 @in(i32 0)
  %v0 = insertelement <4 x i32> poison, i32 %in0, i32 0
  %in1 = call i32 @in(i32 1)
  %v1 = insertelement <4 x i32> %v0, i32 %in1, i32 1
  %in2 = call i32 @in(i32 2)
  %v2 = insertelement <4 x i32> %v1, i32 %in2, i32 2
  %in3 = call i32 @in(i32 3)
  %v3 = insertelement <4 x i32> %v2, i32 %in3, i32 3
  %all = bitcast <4 x i32> %v3 to i128
  %x = trunc i128 %all to i100
  %y = sext i32 %in1 to i100
  %by = zext i32 %in3 to i100
  %add = add i100 %x, %y
  call void @show(i32 0, i100 %add)
  %sub = sub i100 %x, %y
  call void @show(i32 4, i100 %sub)
  %mul = mul i100 %x, %y
  call void @show(i32 8, i100 %mul)
  %and = and i100 %x, %y
  call void @show(i32 12, i100 %and)
  %xor = xor i100 %x, %y
  call void @show(i32 16, i100 %xor)
  %shl = shl i100 %x, %by
  call void @show(i32 20, i100 %shl)
  %lshr = lshr i100 %x, %by
  call void @show(i32 24, i100 %lshr)
  %ashr = ashr i100 %x, %by
  call void @show(i32 28, i100 %ashr)
  %less = icmp slt i100 %x, %lshr
  %least = select i1 %less, i100 %x, i100 %lshr
  call void @show(i32 32, i100 %least)
  ret void
}
