; Puts each corner on the screen, and hands its place in the texture on to the pixel shader.
target triple = "dxil-pc-shadermodel6.0-vertex"

define void @main() "hlsl.shader"="vertex" {
  ; The second operand is the element's id, and the fourth is its first column.
  %xy = call <2 x float> @llvm.dx.load.input(i32 0, i32 0, i32 0, i8 0, i32 poison)
  %uv = call <2 x float> @llvm.dx.load.input(i32 0, i32 1, i32 0, i8 0, i32 poison)
  %position = shufflevector <2 x float> %xy, <2 x float> <float 0.0, float 1.0>, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 0, i32 poison, <4 x float> %position)
  call void @llvm.dx.store.output(i32 0, i32 1, i32 0, i8 0, i32 poison, <2 x float> %uv)
  ret void
}

; The inputs, then the outputs. docs/stages.md explains an element's fields.
!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2}, !{!3, !4}}
!1 = !{i32 0, !"POSITION", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"TEXCOORD", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 1, !"TEXCOORD", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
