; Exact floating-point expansions at their edges. Each result is in the comment beside it.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=4 float32: 2 -0.0 0.0 -0.0 -0.0 0.0 nan 1 nan 1 -2.5 0.49999997 3 4 1 1000 1.2676506e30 -200 1 -3 1e9 nan -4 -inf 0.0 -1 nan 2 4 0.5 2 2 5 0 1 4097 4097 -16785408
; BUFFER u0 RWStructuredBuffer stride=4 count=22 float32: 77
; EXPECT u0 float32: -2 -0.0 0.0 nan 1 -3 0 48 inf 7.888609e-31 0.125 32767 0 0 1 0 1 1 3 1 1 1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x0 = call float @read(i32 0)
  %x1 = call float @read(i32 1)
  %r0 = call float @llvm.copysign(float %x0, float %x1)
  call void @write(i32 0, float %r0) ; -2
  %x2 = call float @read(i32 2)
  %x3 = call float @read(i32 3)
  %r1 = call float @llvm.minimum(float %x2, float %x3)
  call void @write(i32 1, float %r1) ; -0.0
  %x4 = call float @read(i32 4)
  %x5 = call float @read(i32 5)
  %r2 = call float @llvm.maximum(float %x4, float %x5)
  call void @write(i32 2, float %r2) ; 0.0
  %x6 = call float @read(i32 6)
  %x7 = call float @read(i32 7)
  %r3 = call float @llvm.maximum(float %x6, float %x7)
  call void @write(i32 3, float %r3) ; nan
  %x8 = call float @read(i32 8)
  %x9 = call float @read(i32 9)
  %r4 = call float @llvm.minimumnum(float %x8, float %x9)
  call void @write(i32 4, float %r4) ; 1
  %x10 = call float @read(i32 10)
  %r5 = call float @llvm.round(float %x10)
  call void @write(i32 5, float %r5) ; -3
  %x11 = call float @read(i32 11)
  %r6 = call float @llvm.round(float %x11)
  call void @write(i32 6, float %r6) ; 0
  %x12 = call float @read(i32 12)
  %x13 = call float @read(i32 13)
  %x13.cast = fptosi float %x13 to i32
  %r7 = call float @llvm.ldexp(float %x12, i32 %x13.cast)
  call void @write(i32 7, float %r7) ; 48
  %x14 = call float @read(i32 14)
  %x15 = call float @read(i32 15)
  %x15.cast = fptosi float %x15 to i32
  %r8 = call float @llvm.ldexp(float %x14, i32 %x15.cast)
  call void @write(i32 8, float %r8) ; inf
  %x16 = call float @read(i32 16)
  %x17 = call float @read(i32 17)
  %x17.cast = fptosi float %x17 to i32
  %r9 = call float @llvm.ldexp(float %x16, i32 %x17.cast)
  call void @write(i32 9, float %r9) ; 7.888609e-31
  %x18 = call float @read(i32 18)
  %x18.cast = fptrunc float %x18 to half
  %x19 = call float @read(i32 19)
  %x19.cast = fptosi float %x19 to i32
  %r10 = call half @llvm.ldexp(half %x18.cast, i32 %x19.cast)
  %r10.cast = fpext half %r10 to float
  call void @write(i32 10, float %r10.cast) ; 0.125
  %x20 = call float @read(i32 20)
  %r11 = call i16 @llvm.fptosi.sat(float %x20)
  %r11.cast = sitofp i16 %r11 to float
  call void @write(i32 11, float %r11.cast) ; 32767
  %x21 = call float @read(i32 21)
  %r12 = call i16 @llvm.fptosi.sat(float %x21)
  %r12.cast = sitofp i16 %r12 to float
  call void @write(i32 12, float %r12.cast) ; 0
  %x22 = call float @read(i32 22)
  %r13 = call i16 @llvm.fptoui.sat(float %x22)
  %r13.cast = sitofp i16 %r13 to float
  call void @write(i32 13, float %r13.cast) ; 0
  %x23 = call float @read(i32 23)
  %r14 = call i1 @llvm.is.fpclass(float %x23, i32 4)
  %r14.cast = uitofp i1 %r14 to float
  call void @write(i32 14, float %r14.cast) ; 1
  %x24 = call float @read(i32 24)
  %r15 = call i1 @llvm.is.fpclass(float %x24, i32 56)
  %r15.cast = uitofp i1 %r15 to float
  call void @write(i32 15, float %r15.cast) ; 0
  %x25 = call float @read(i32 25)
  %x25.cast = fpext float %x25 to double
  %r16 = call i1 @llvm.is.fpclass(double %x25.cast, i32 264)
  %r16.cast = uitofp i1 %r16 to float
  call void @write(i32 16, float %r16.cast) ; 1
  %x26 = call float @read(i32 26)
  %x26.cast = fptrunc float %x26 to half
  %r17 = call i1 @llvm.dx.isnan(half %x26.cast)
  %r17.cast = uitofp i1 %r17 to float
  call void @write(i32 17, float %r17.cast) ; 1
  %x27 = call float @read(i32 27)
  %x28 = call float @read(i32 28)
  %x29 = call float @read(i32 29)
  %r18 = call float @llvm.dx.lerp(float %x27, float %x28, float %x29)
  call void @write(i32 18, float %r18) ; 3
  %x30 = call float @read(i32 30)
  %x31 = call float @read(i32 31)
  %r19 = call float @llvm.dx.step(float %x30, float %x31)
  call void @write(i32 19, float %r19) ; 1
  %x32 = call float @read(i32 32)
  %x33 = call float @read(i32 33)
  %x34 = call float @read(i32 34)
  %r20 = call float @llvm.dx.nclamp(float %x32, float %x33, float %x34)
  call void @write(i32 20, float %r20) ; 1
  %x35 = call float @read(i32 35)
  %x36 = call float @read(i32 36)
  %x37 = call float @read(i32 37)
  %r21 = call float @llvm.fma(float %x35, float %x36, float %x37)
  call void @write(i32 21, float %r21) ; 1
  ret void
}

define internal float @read(i32 %index) {
  %in = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %in, i32 %index)
  %value = load float, ptr %p
  ret float %value
}

define internal void @write(i32 %index, float %value) {
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %index)
  store float %value, ptr %p
  ret void
}
