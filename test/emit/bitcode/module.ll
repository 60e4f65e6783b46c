; Symbols, constants, attributes and metadata.
; RUN: cat %s | %bitcode > %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s --implicit-check-not=unused
; RUN: llvm-bcanalyzer --dump %t.bc | FileCheck %s --check-prefix=RAW
target triple = "dxil-pc-shadermodel6.6-library"

; RAW: <TYPE_BLOCK_ID
; RAW: <INTEGER op0=8/>
; RAW-NEXT: <POINTER op0={{[0-9]+}} op1=0/>
; RAW-NEXT: <STRUCT_NAME
; RAW-NEXT: <STRUCT_NAMED
; RAW: <FUNCTION_BLOCK
; RAW-NOT: <METADATA_BLOCK
%dx.types.Handle = type { ptr }
%Buffer = type { float }
%mixed = type <{ i64, double, [2 x half], i1 }>

; CHECK: @table = internal constant [3 x float] [float -0.000000e+00, float {{0x7FF4000020000000|\+snan\(0x200001\)}}, float undef], align 4
; CHECK: @mixed = internal global %mixed <{ i64 -9223372036854775808, double 1.000000e-01, [2 x half] [half {{0xH3C00|1.0+e\+00}}, half {{0xH0000|0.0+e\+00}}], i1 true }>
; CHECK: @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @main, ptr null }]
@table = private unnamed_addr constant [3 x float] [float -0.0, float 0x7FF4000020000000, float poison], align 4
@mixed = global %mixed <{ i64 -9223372036854775808, double 0.1, [2 x half] [half 1.0, half 0.0], i1 true }>
@unused = internal global i32 0
@unused.symbol = external constant %Buffer
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @main, ptr null }]

declare void @unused.function()
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind willreturn memory(read)

; CHECK: define void @main() #[[#MAIN:]]
; CHECK: call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 undef, i1 false){{$}}
; CHECK: br i1 %{{.*}}, !llvm.loop ![[#LOOP:]], !dx.controlflow.hints ![[#HINT:]]
define void @main() norecurse nounwind "hlsl.shader"="compute" "fp32-denorm-mode"="ftz" "waveops-include-helper-lanes" {
  %handle = tail call noundef %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 poison, i1 false)
  br label %loop
loop:
  %x = load float, ptr @table, !unused !5
  %y = load i64, ptr @mixed
  %again = fcmp oeq float %x, 0.0
  br i1 %again, label %loop, label %exit, !llvm.loop !2, !dx.controlflow.hints !4
exit:
  ret void
}

; CHECK: define zeroext i1 @pure(ptr noalias byval([2 x i32]) align 8 dereferenceable(8) %0) #[[#PURE:]]
define noundef zeroext i1 @pure(ptr noalias noundef byval([2 x i32]) align 8 dereferenceable(8) %p) memory(none) {
  ret i1 true
}

; CHECK: declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #[[#OP:]]
; CHECK: attributes #[[#MAIN]] = { nounwind "fp32-denorm-mode"="ftz" "waveops-include-helper-lanes" }
; CHECK: attributes #[[#PURE]] = { memory(none) }
; CHECK: attributes #[[#OP]] = { nounwind memory(read) }

; CHECK: !dx.entryPoints = !{!0}
; CHECK: !0 = !{ptr @main, !"main", null, !1}
; CHECK: !1 = !{i32 0, ptr undef, !""}
; CHECK: ![[#LOOP]] = distinct !{![[#LOOP]], ![[#UNROLL:]]}
; CHECK: ![[#UNROLL]] = !{!"llvm.loop.unroll.disable"}
; CHECK: ![[#HINT]] = !{!"dx.controlflow.hints", i32 1}
!dx.entryPoints = !{!0}
!unused = !{!5}
!0 = !{ptr @main, !"main", null, !1}
!1 = !{i32 0, ptr @unused.symbol, !""}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = !{!"dx.controlflow.hints", i32 1}
!5 = !{!"unused"}
