; Each output lists the inputs that reach it through operands, branches and variables, and no more.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: obj2yaml %t.dxil | FileCheck %s
; RUN: %decode %t.dxil | FileCheck %s --check-prefix=STATE

; The inputs are a, b, c and d in row 0, and an array that is indexed in rows 1 and 2.
; CHECK: UsesViewID: 1
; CHECK: Name: ARRAY
; CHECK: DynamicMask: 0x2
; CHECK: OutputVectorMasks:
; CHECK-NEXT: - [ 0x10 ]
; CHECK: InputOutputMap:
; CHECK-NEXT: - [ 0x1, 0x2, 0x4, 0x2C, 0x0, 0x20, 0x0, 0x0, 0x0, 0x20, 0x0, 0x0 ]
; STATE: [i32 10, i32 7, i32 16, i32 1, i32 2, i32 4, i32 44, i32 0, i32 32, i32 0, i32 0, i32 0, i32 32]

target triple = "dxil-pc-shadermodel6.1-vertex"

declare i32 @llvm.dx.view.id()

define void @main() "hlsl.shader"="vertex" {
start:
  %variable = alloca [2 x i32]
  %a = call i32 @llvm.dx.load.input(i32 0, i32 0, i32 0, i8 0, i32 poison)
  %b = call i32 @llvm.dx.load.input(i32 0, i32 0, i32 0, i8 1, i32 poison)
  %c = call i32 @llvm.dx.load.input(i32 0, i32 0, i32 0, i8 2, i32 poison)
  %d = call i32 @llvm.dx.load.input(i32 0, i32 0, i32 0, i8 3, i32 poison)
  %by_b = icmp eq i32 %b, 0
  br i1 %by_b, label %side, label %join
side:
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 1, i32 poison, i32 1)
  br label %join
join:
  ; The branch on b has joined, so nothing from here on depends on it.
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 0, i32 poison, i32 %a)
  store i32 %c, ptr %variable
  %slot = getelementptr [2 x i32], ptr %variable, i32 0, i32 %d
  %loaded = load i32, ptr %slot
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 2, i32 poison, i32 %loaded)
  br label %loop
loop:
  %count = phi i32 [ 0, %join ], [ %next, %loop ]
  %next = add i32 %count, 3
  %is_done = icmp ugt i32 %next, %d
  br i1 %is_done, label %end, label %loop
end:
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 3, i32 poison, i32 %count)
  %view = call i32 @llvm.dx.view.id()
  call void @llvm.dx.store.output(i32 0, i32 1, i32 0, i8 0, i32 poison, i32 %view)
  %picked = call i32 @llvm.dx.load.input(i32 0, i32 1, i32 %d, i8 1, i32 poison)
  call void @llvm.dx.store.output(i32 0, i32 1, i32 0, i8 1, i32 poison, i32 %picked)
  call void @llvm.dx.store.output(i32 0, i32 1, i32 0, i8 2, i32 poison, i32 undef)
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2}, !{!1, !3}}
!1 = !{i32 0, !"ROW", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"ARRAY", i32 5, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 1, !"MORE", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 3, i32 -1, i8 -1, i8 0, i8 0, i32 0}
