target triple = "dxil-pc-shadermodel6.6-compute"

@scene = private constant [6 x i8] c"Scene\00"
@others = private constant [7 x i8] c"others\00"
@out = private constant [4 x i8] c"out\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %scene = call target("dx.CBuffer", [48 x i32])
      @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @scene)
  %others = call target("dx.RawBuffer", [6 x i32], 0, 0)
      @llvm.dx.resource.handlefrombinding(i32 1, i32 3, i32 4, i32 1, ptr @others)
  %out = call target("dx.TypedBuffer", <2 x float>, 1, 0, 0)
      @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @out)

  %base = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", [48 x i32]) %scene, i32 0)
  %lights = getelementptr i8, ptr addrspace(2) %base, i32 64
  %light = getelementptr [32 x i8], ptr addrspace(2) %lights, i32 %id
  %colour = load <2 x float>, ptr addrspace(2) %light
  %count.at = getelementptr i8, ptr addrspace(2) %base, i32 120
  %count = load i32, ptr addrspace(2) %count.at
  %other.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [6 x i32], 0, 0) %others, i32 %count)
  %other = load <2 x float>, ptr %other.at
  %sum = fadd <2 x float> %colour, %other
  %out.at = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <2 x float>, 1, 0, 0) %out, i32 %id)
  store <2 x float> %sum, ptr %out.at
  ret void
}

!dx.reflection = !{!0, !1, !2}
!0 = !{!"Scene", !{!"struct", !"Scene",
  !{!"view", i32 0, !{!"float", i32 4, i32 4, !"column_major"}},
  !{!"lights", i32 64, !{!"array", i32 2, !3}},
  !{!"count", i32 120, !{!"uint"}},
  !{!"flag", i32 124, !{!"bool"}},
  !{!"rows", i32 128, !{!"array", i32 2, !{!"int", i32 2, i32 3, !"row_major"}}}}}
!1 = !{!"others", !4}
!2 = !{!"unused", !4}
; The same struct, in the two layouts.
!3 = !{!"struct", !"Light", !{!"colour", i32 0, !{!"float", i32 3}}, !{!"ends", i32 16, !{!"float", i32 2}}}
!4 = !{!"struct", !"Light", !{!"colour", i32 0, !{!"float", i32 3}}, !{!"ends", i32 12, !{!"float", i32 2}},
  !{!"", i32 20, !{!"uint"}, !{!"low", i32 5}, !{!"high", i32 27}}}
