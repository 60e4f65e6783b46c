; Functions at the edges where their usual expansions are wrong. Each name of the pass is right alone.
; RUN: oracle %s
; RUN: oracle -passes=dxil-intrinsic-expansion %s
; RUN: oracle -passes=dxil-edge-cases %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=4 float32: 0.0 0.0 -0.0 -1 0.0 -0.0 -inf -inf -2 3 -2 0.5 0 0 1 nan -1 inf -2 -3 0 0 -3 -2 -3
; BUFFER u0 RWStructuredBuffer stride=4 count=14 float32: 77
; EXPECT u0 float32 abs=0.001: 0 -3.14159 3.14159 -2.35619 -8 nan 1 1 1 -0.125 1 -243 0.25 -1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x0 = call float @read(i32 0)
  %x1 = call float @read(i32 1)
  %r0 = call float @llvm.atan2(float %x0, float %x1)
  call void @write(i32 0, float %r0) ; 0
  %x2 = call float @read(i32 2)
  %x3 = call float @read(i32 3)
  %r1 = call float @llvm.atan2(float %x2, float %x3)
  call void @write(i32 1, float %r1) ; -3.14159
  %x4 = call float @read(i32 4)
  %x5 = call float @read(i32 5)
  %r2 = call float @llvm.atan2(float %x4, float %x5)
  call void @write(i32 2, float %r2) ; 3.14159
  %x6 = call float @read(i32 6)
  %x7 = call float @read(i32 7)
  %r3 = call float @llvm.atan2(float %x6, float %x7)
  call void @write(i32 3, float %r3) ; -2.35619
  %x8 = call float @read(i32 8)
  %x9 = call float @read(i32 9)
  %r4 = call float @llvm.pow(float %x8, float %x9)
  call void @write(i32 4, float %r4) ; -8
  %x10 = call float @read(i32 10)
  %x11 = call float @read(i32 11)
  %r5 = call float @llvm.pow(float %x10, float %x11)
  call void @write(i32 5, float %r5) ; nan
  %x12 = call float @read(i32 12)
  %x13 = call float @read(i32 13)
  %r6 = call float @llvm.pow(float %x12, float %x13)
  call void @write(i32 6, float %r6) ; 1
  %x14 = call float @read(i32 14)
  %x15 = call float @read(i32 15)
  %r7 = call float @llvm.pow(float %x14, float %x15)
  call void @write(i32 7, float %r7) ; 1
  %x16 = call float @read(i32 16)
  %x17 = call float @read(i32 17)
  %r8 = call float @llvm.pow(float %x16, float %x17)
  call void @write(i32 8, float %r8) ; 1
  %x18 = call float @read(i32 18)
  %x19 = call float @read(i32 19)
  %x19.cast = fptosi float %x19 to i32
  %r9 = call float @llvm.powi(float %x18, i32 %x19.cast)
  call void @write(i32 9, float %r9) ; -0.125
  %x20 = call float @read(i32 20)
  %x21 = call float @read(i32 21)
  %x21.cast = fptosi float %x21 to i32
  %r10 = call float @llvm.powi(float %x20, i32 %x21.cast)
  call void @write(i32 10, float %r10) ; 1
  %x22 = call float @read(i32 22)
  %r11 = call fast float @llvm.powi(float %x22, i32 5)
  call void @write(i32 11, float %r11) ; -243
  %x23 = call float @read(i32 23)
  %x23.cast = fpext float %x23 to double
  %r12 = call double @llvm.powi(double %x23.cast, i32 -2)
  %r12.cast = fptrunc double %r12 to float
  call void @write(i32 12, float %r12.cast) ; 0.25
  %x24 = call float @read(i32 24)
  %r13 = call float @llvm.dx.normalize(float %x24)
  call void @write(i32 13, float %r13) ; -1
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
