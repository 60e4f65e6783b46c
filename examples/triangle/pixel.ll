; Colours each pixel from the texture at t0, through the sampler at s0.
target triple = "dxil-pc-shadermodel6.0-pixel"

%Texture2D = type target("dx.Texture", <4 x float>, 0, 0, 0, 2)
%Sampler = type target("dx.Sampler", 0)

declare <4 x float> @llvm.dx.resource.sample(%Texture2D, %Sampler, <2 x float>, <2 x i32>)

define void @main() "hlsl.shader"="pixel" {
  ; The space, the register, the size of the array, the slot in it, and a name.
  %texture = call %Texture2D @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sampler = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %uv = call <2 x float> @llvm.dx.load.input(i32 0, i32 1, i32 0, i8 0, i32 poison)
  %colour = call <4 x float> @llvm.dx.resource.sample(
      %Texture2D %texture, %Sampler %sampler, <2 x float> %uv, <2 x i32> zeroinitializer)
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 0, i32 poison, <4 x float> %colour)
  ret void
}

; The inputs are the vertex shader's outputs, in the same order.
!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2}, !{!3}}
!1 = !{i32 0, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"TEXCOORD", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
