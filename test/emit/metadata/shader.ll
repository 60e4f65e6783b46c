; A compute shader's entry point and resources. Running the pass again changes nothing that counts.
; RUN: %opt -passes=dxil-translate-metadata -S %s | FileCheck %s --implicit-check-not=hlsl.cbs
; RUN: %opt -passes=dxil-translate-metadata,dxil-op-lower,dxil-translate-metadata -S %s | FileCheck %s --check-prefix=TWICE
; RUN: %opt -passes=dxil-pretty-printer -disable-output %s 2>&1 | FileCheck %s --check-prefix=TABLE

target triple = "dxil-pc-shadermodel6.8-compute"

; CHECK-DAG: %"Texture2D<float4>" = type { <4 x float> }
; CHECK-DAG: %"RWStructuredBuffer<int32_t2>" = type { <2 x i32> }
; CHECK-DAG: %CBuffer.Knobs = type { { [3 x float], i32 } }
; CHECK: @Photos = external constant [0 x %"Texture2D<float4>"]
@photos = private constant [7 x i8] c"Photos\00"
@queue = private constant [6 x i8] c"Queue\00"
@knobs = private constant [6 x i8] c"Knobs\00"
%row = type <{ float, target("dx.Padding", 12) }>
%knobs = type <{ <{ [2 x %row], float }>, i32 }>

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,2" "hlsl.wavesize"="8,32,16" {
  call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 6, i32 1, i32 0, ptr null)
  call target("dx.CBuffer", %knobs) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @knobs)
  %q = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @queue)
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", <2 x i32>, 1, 0) %q, i8 1)
  call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 2, i32 5, i32 -1, i32 0, ptr @photos)
  ret void
}

!hlsl.cbs = !{}
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 1}

; CHECK-DAG: !{i32 2, !"PIC Level", i32 1}
; CHECK-DAG: !{i32 0, ptr @Photos, !"Photos", i32 2, i32 5, i32 -1, i32 2, i32 0, ![[#FLOAT:]]}
; CHECK-DAG: ![[#FLOAT]] = !{i32 0, i32 9}
; CHECK-DAG: !{i32 0, ptr @Queue, !"Queue", i32 0, i32 3, i32 1, i32 12, i1 false, i1 true, i1 false, ![[#STRIDE:]]}
; CHECK-DAG: ![[#STRIDE]] = !{i32 1, i32 8}
; CHECK-DAG: !{i32 0, ptr @Knobs, !"Knobs", i32 0, i32 1, i32 1, i32 40, null}
; CHECK-DAG: !{i32 0, ptr @0, !"", i32 0, i32 6, i32 1, i32 1, null}
; CHECK-DAG: !{!"cs", i32 6, i32 8}
; CHECK: !{ptr @main, !"main", null, ![[#]], ![[#PROPERTIES:]]}
; CHECK: ![[#PROPERTIES]] = !{i32 0, i64 8589934608, i32 4, ![[#THREADS:]], i32 23, ![[#WAVE:]]}
; CHECK: ![[#THREADS]] = !{i32 8, i32 4, i32 2}
; CHECK: ![[#WAVE]] = !{i32 8, i32 32, i32 16}

; TWICE: !dx.resources = !{![[#]]}
; TWICE: !dx.entryPoints = !{![[#]]}

; TABLE:      Photos texture    f32      2d  T0 t5,space2 unbounded
; TABLE-NEXT: Queue      UAV struct r/w+cnt  U0        u3         1
; TABLE-NEXT: Knobs  cbuffer     NA      NA CB0       cb1         1
; TABLE-NEXT: ;      sampler     NA      NA  S0        s6         1
