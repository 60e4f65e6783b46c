; Integer expansions at their edges. Each result is in the comment beside it.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=4 int32: -2147483648 -5 0 1 0 0 4 -1 6 1 258 3 -1 32 3 7 0 1 -1 26 -1 1 -1 1 -1 3 2147483647 1 -2 2147483647 -2 5 2 5 -3 30 -1 1 32767 1 1 1 -65536 32768 65536 65536 -1 2 -1 2 -9 -2 2 -9 1 2 -9
; BUFFER u0 RWStructuredBuffer stride=4 count=32 int32: 77
; EXPECT u0 int32: -2147483648 5 32 15 19 64 93 8 96 16777216 513 3 7 7 -1 1 3 2147483647 -2147483648 -1 0 -2147483648 1 1 0 0 1 1 0 -2 2 -1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x0 = call i32 @read(i32 0)
  %r0 = call i32 @llvm.abs(i32 %x0, i1 false)
  call void @write(i32 0, i32 %r0) ; -2147483648
  %x1 = call i32 @read(i32 1)
  %x1.cast = trunc i32 %x1 to i8
  %r1 = call i8 @llvm.abs(i8 %x1.cast, i1 false)
  %r1.cast = sext i8 %r1 to i32
  call void @write(i32 1, i32 %r1.cast) ; 5
  %x2 = call i32 @read(i32 2)
  %r2 = call i32 @llvm.ctlz(i32 %x2, i1 false)
  call void @write(i32 2, i32 %r2) ; 32
  %x3 = call i32 @read(i32 3)
  %x3.cast = trunc i32 %x3 to i16
  %r3 = call i16 @llvm.ctlz(i16 %x3.cast, i1 false)
  %r3.cast = sext i16 %r3 to i32
  call void @write(i32 3, i32 %r3.cast) ; 15
  %x4 = call i32 @read(i32 4)
  %x4.cast = trunc i32 %x4 to i19
  %r4 = call i19 @llvm.ctlz(i19 %x4.cast, i1 false)
  %r4.cast = sext i19 %r4 to i32
  call void @write(i32 4, i32 %r4.cast) ; 19
  %x5 = call i32 @read(i32 5)
  %x5.cast = sext i32 %x5 to i64
  %r5 = call i64 @llvm.cttz(i64 %x5.cast, i1 false)
  %r5.cast = trunc i64 %r5 to i32
  call void @write(i32 5, i32 %r5.cast) ; 64
  %x6 = call i32 @read(i32 6)
  %x6.cast = sext i32 %x6 to i96
  %r6 = call i96 @llvm.ctlz(i96 %x6.cast, i1 false)
  %r6.cast = trunc i96 %r6 to i32
  call void @write(i32 6, i32 %r6.cast) ; 93
  %x7 = call i32 @read(i32 7)
  %x7.cast = trunc i32 %x7 to i8
  %r7 = call i8 @llvm.ctpop(i8 %x7.cast)
  %r7.cast = sext i8 %r7 to i32
  call void @write(i32 7, i32 %r7.cast) ; 8
  %x8 = call i32 @read(i32 8)
  %x8.cast = trunc i32 %x8 to i8
  %r8 = call i8 @llvm.bitreverse(i8 %x8.cast)
  %r8.cast = sext i8 %r8 to i32
  call void @write(i32 8, i32 %r8.cast) ; 96
  %x9 = call i32 @read(i32 9)
  %r9 = call i32 @llvm.bswap(i32 %x9)
  call void @write(i32 9, i32 %r9) ; 16777216
  %x10 = call i32 @read(i32 10)
  %x10.cast = trunc i32 %x10 to i16
  %r10 = call i16 @llvm.bswap(i16 %x10.cast)
  %r10.cast = sext i16 %r10 to i32
  call void @write(i32 10, i32 %r10.cast) ; 513
  %x11 = call i32 @read(i32 11)
  %x12 = call i32 @read(i32 12)
  %x13 = call i32 @read(i32 13)
  %r11 = call i32 @llvm.fshl(i32 %x11, i32 %x12, i32 %x13)
  call void @write(i32 11, i32 %r11) ; 3
  %x14 = call i32 @read(i32 14)
  %x15 = call i32 @read(i32 15)
  %x16 = call i32 @read(i32 16)
  %r12 = call i32 @llvm.fshr(i32 %x14, i32 %x15, i32 %x16)
  call void @write(i32 12, i32 %r12) ; 7
  %x17 = call i32 @read(i32 17)
  %x17.cast = trunc i32 %x17 to i24
  %x18 = call i32 @read(i32 18)
  %x18.cast = trunc i32 %x18 to i24
  %x19 = call i32 @read(i32 19)
  %x19.cast = trunc i32 %x19 to i24
  %r13 = call i24 @llvm.fshl(i24 %x17.cast, i24 %x18.cast, i24 %x19.cast)
  %r13.cast = sext i24 %r13 to i32
  call void @write(i32 13, i32 %r13.cast) ; 7
  %x20 = call i32 @read(i32 20)
  %x21 = call i32 @read(i32 21)
  %r14 = call i32 @llvm.scmp(i32 %x20, i32 %x21)
  call void @write(i32 14, i32 %r14) ; -1
  %x22 = call i32 @read(i32 22)
  %x23 = call i32 @read(i32 23)
  %r15 = call i8 @llvm.ucmp(i32 %x22, i32 %x23)
  %r15.cast = sext i8 %r15 to i32
  call void @write(i32 15, i32 %r15.cast) ; 1
  %x24 = call i32 @read(i32 24)
  %x24.cast = trunc i32 %x24 to i8
  %x25 = call i32 @read(i32 25)
  %x25.cast = trunc i32 %x25 to i8
  %r16 = call i8 @llvm.umin(i8 %x24.cast, i8 %x25.cast)
  %r16.cast = sext i8 %r16 to i32
  call void @write(i32 16, i32 %r16.cast) ; 3
  %x26 = call i32 @read(i32 26)
  %x27 = call i32 @read(i32 27)
  %r17 = call i32 @llvm.sadd.sat(i32 %x26, i32 %x27)
  call void @write(i32 17, i32 %r17) ; 2147483647
  %x28 = call i32 @read(i32 28)
  %x29 = call i32 @read(i32 29)
  %r18 = call i32 @llvm.ssub.sat(i32 %x28, i32 %x29)
  call void @write(i32 18, i32 %r18) ; -2147483648
  %x30 = call i32 @read(i32 30)
  %x31 = call i32 @read(i32 31)
  %r19 = call i32 @llvm.uadd.sat(i32 %x30, i32 %x31)
  call void @write(i32 19, i32 %r19) ; -1
  %x32 = call i32 @read(i32 32)
  %x33 = call i32 @read(i32 33)
  %r20 = call i32 @llvm.usub.sat(i32 %x32, i32 %x33)
  call void @write(i32 20, i32 %r20) ; 0
  %x34 = call i32 @read(i32 34)
  %x35 = call i32 @read(i32 35)
  %r21 = call i32 @llvm.sshl.sat(i32 %x34, i32 %x35)
  call void @write(i32 21, i32 %r21) ; -2147483648
  %x36 = call i32 @read(i32 36)
  %x37 = call i32 @read(i32 37)
  %r22 = call { i32, i1 } @llvm.uadd.with.overflow(i32 %x36, i32 %x37)
  %r22.flag = extractvalue { i32, i1 } %r22, 1
  %r22.flag.cast = zext i1 %r22.flag to i32
  call void @write(i32 22, i32 %r22.flag.cast) ; 1
  %x38 = call i32 @read(i32 38)
  %x38.cast = trunc i32 %x38 to i16
  %x39 = call i32 @read(i32 39)
  %x39.cast = trunc i32 %x39 to i16
  %r23 = call { i16, i1 } @llvm.sadd.with.overflow(i16 %x38.cast, i16 %x39.cast)
  %r23.flag = extractvalue { i16, i1 } %r23, 1
  %r23.flag.cast = zext i1 %r23.flag to i32
  call void @write(i32 23, i32 %r23.flag.cast) ; 1
  %x40 = call i32 @read(i32 40)
  %x41 = call i32 @read(i32 41)
  %r24 = call { i32, i1 } @llvm.usub.with.overflow(i32 %x40, i32 %x41)
  %r24.flag = extractvalue { i32, i1 } %r24, 1
  %r24.flag.cast = zext i1 %r24.flag to i32
  call void @write(i32 24, i32 %r24.flag.cast) ; 0
  %x42 = call i32 @read(i32 42)
  %x43 = call i32 @read(i32 43)
  %r25 = call { i32, i1 } @llvm.smul.with.overflow(i32 %x42, i32 %x43)
  %r25.flag = extractvalue { i32, i1 } %r25, 1
  %r25.flag.cast = zext i1 %r25.flag to i32
  call void @write(i32 25, i32 %r25.flag.cast) ; 0
  %x44 = call i32 @read(i32 44)
  %x45 = call i32 @read(i32 45)
  %r26 = call { i32, i1 } @llvm.umul.with.overflow(i32 %x44, i32 %x45)
  %r26.flag = extractvalue { i32, i1 } %r26, 1
  %r26.flag.cast = zext i1 %r26.flag to i32
  call void @write(i32 26, i32 %r26.flag.cast) ; 1
  %x46 = call i32 @read(i32 46)
  %x46.cast = sext i32 %x46 to i64
  %x47 = call i32 @read(i32 47)
  %x47.cast = sext i32 %x47 to i64
  %r27 = call { i64, i1 } @llvm.umul.with.overflow(i64 %x46.cast, i64 %x47.cast)
  %r27.flag = extractvalue { i64, i1 } %r27, 1
  %r27.flag.cast = zext i1 %r27.flag to i32
  call void @write(i32 27, i32 %r27.flag.cast) ; 1
  %x48 = call i32 @read(i32 48)
  %x48.cast = sext i32 %x48 to i64
  %x49 = call i32 @read(i32 49)
  %x49.cast = sext i32 %x49 to i64
  %r28 = call { i64, i1 } @llvm.smul.with.overflow(i64 %x48.cast, i64 %x49.cast)
  %r28.flag = extractvalue { i64, i1 } %r28, 1
  %r28.flag.cast = zext i1 %r28.flag to i32
  call void @write(i32 28, i32 %r28.flag.cast) ; 0
  %x50 = call i32 @read(i32 50)
  %x51 = call i32 @read(i32 51)
  %x52 = call i32 @read(i32 52)
  %r29 = call i32 @llvm.dx.sclamp(i32 %x50, i32 %x51, i32 %x52)
  call void @write(i32 29, i32 %r29) ; -2
  %x53 = call i32 @read(i32 53)
  %x54 = call i32 @read(i32 54)
  %x55 = call i32 @read(i32 55)
  %r30 = call i32 @llvm.dx.uclamp(i32 %x53, i32 %x54, i32 %x55)
  call void @write(i32 30, i32 %r30) ; 2
  %x56 = call i32 @read(i32 56)
  %r31 = call i32 @llvm.dx.sign(i32 %x56)
  call void @write(i32 31, i32 %r31) ; -1
  ret void
}

define internal i32 @read(i32 %index) {
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %index)
  %value = load i32, ptr %p
  ret i32 %value
}

define internal void @write(i32 %index, i32 %value) {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %index)
  store i32 %value, ptr %p
  ret void
}
