; Arrays of outputs, empty outputs, a choice of handles, and atomics on a record.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: dxil-raise %t.dxil -o %t.ll && %opt -O2 %t.ll | %llc --filetype=obj -o %t.again.dxil
; RUN: %runtime-data %t.dxil | FileCheck %s
; RUN: %runtime-data %t.again.dxil | FileCheck %s
; RUN: %decode %t.dxil | FileCheck %s --check-prefix=CODE
; RUN: %decode %t.again.dxil | FileCheck %s --check-prefix=CODE
target triple = "dxil-pc-shadermodel6.8-library"

; CHECK: waves=0x2020 entry=0
; CHECK-NEXT: node launch=1 shared=4 1='tiles'[2] 2=[8, 8, 1] 6=3 3='other'[1] 4=[2, 2, 1] 5=4
; CHECK-NEXT: input 0x365 4=20 8=4
; CHECK-NEXT: output 0x1a 1='bins'[0] 6=4294967295 2=64 7=1
; CHECK-NEXT: output 0xa 1='rest'[0] 6=0 3=0

%Counts = type { i32, [4 x i32] }
@total = internal addrspace(3) global i32 undef

declare !dx.pointee !{%Counts poison} ptr addrspace(6) @llvm.dx.get.node.record.ptr(target("dx.NodeRecordHandle"), i32)

; CODE-DAG: @dx.op.annotateNodeRecordHandle({{.*}} { i32 869, i32 20 })
; CODE-DAG: atomicrmw add ptr addrspace(6)
; CODE-DAG: @dx.op.barrierByNodeRecordHandle(i32 246,
; CODE-DAG: @dx.op.finishedCrossGroupSharing(i32 243,
; CODE-DAG: [[ARRAY:%[0-9]+]] = call %dx.types.NodeHandle @dx.op.annotateNodeHandle({{.*}} { i32 26, i32 0 })
; CODE-DAG: [[BIN:%[0-9]+]] = call %dx.types.NodeHandle @dx.op.indexNodeHandle(i32 248, %dx.types.NodeHandle [[ARRAY]],
; CODE-DAG: @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle [[BIN]], %dx.types.NodeInfo { i32 10, i32 0 })
; CODE-DAG: [[CHOSEN:%[0-9]+]] = {{phi|select i1 .*,}} %dx.types.NodeHandle
; CODE-DAG: @dx.op.incrementOutputCount(i32 240, %dx.types.NodeHandle [[CHOSEN]],
define void @main() #0 !hlsl.node.inputs !{!0} !hlsl.node.outputs !{!1, !2} {
entry:
  %output = alloca target("dx.NodeHandle")
  %input = call target("dx.NodeRecordHandle") @llvm.dx.create.node.input.record.handle(i32 0)
  %counts = call ptr addrspace(6) @llvm.dx.get.node.record.ptr(target("dx.NodeRecordHandle") %input, i32 0)
  %bin = atomicrmw add ptr addrspace(3) @total, i32 1 monotonic
  %count = getelementptr %Counts, ptr addrspace(6) %counts, i32 0, i32 1, i32 %bin
  %old = atomicrmw add ptr addrspace(6) %count, i32 1 monotonic
  call void @llvm.dx.barrier.by.node.record.handle(target("dx.NodeRecordHandle") %input, i32 4)
  %is.last = call i1 @llvm.dx.finished.cross.group.sharing(target("dx.NodeRecordHandle") %input)
  %rest = call target("dx.NodeHandle") @llvm.dx.create.node.output.handle(i32 1)
  store target("dx.NodeHandle") %rest, ptr %output
  br i1 %is.last, label %pick, label %send
pick:
  %bins = call target("dx.NodeHandle") @llvm.dx.create.node.output.handle(i32 0)
  %one = call target("dx.NodeHandle") @llvm.dx.index.node.handle(target("dx.NodeHandle") %bins, i32 %old)
  store target("dx.NodeHandle") %one, ptr %output
  br label %send
send:
  %chosen = load target("dx.NodeHandle"), ptr %output
  call void @llvm.dx.increment.output.count(target("dx.NodeHandle") %chosen, i32 1, i1 true)
  ret void
}

attributes #0 = { "hlsl.shader"="node" "hlsl.numthreads"="8,8,1" "hlsl.wavesize"="32,0,0"
  "hlsl.nodeid"="tiles,2" "hlsl.nodedispatchgrid"="2,2,1" "hlsl.nodeshareinputof"="other,1"
  "hlsl.nodemaxrecursiondepth"="4" "hlsl.nodelocalrootargumentstableindex"="3" }

!0 = !{!"RWDispatchNodeInputRecord", !"size", i32 20, !"alignment", i32 4, !"trackrwinputsharing", !"globallycoherent"}
!1 = !{!"EmptyNodeOutputArray", !"nodeid", !"bins", !"arraysize", i32 -1, !"allowsparsenodes", !"maxrecords", i32 64}
!2 = !{!"EmptyNodeOutput", !"nodeid", !"rest", !"maxrecordssharedwith", i32 0}

declare target("dx.NodeRecordHandle") @llvm.dx.create.node.input.record.handle(i32)
declare void @llvm.dx.barrier.by.node.record.handle(target("dx.NodeRecordHandle"), i32)
declare i1 @llvm.dx.finished.cross.group.sharing(target("dx.NodeRecordHandle"))
declare target("dx.NodeHandle") @llvm.dx.create.node.output.handle(i32)
declare target("dx.NodeHandle") @llvm.dx.index.node.handle(target("dx.NodeHandle"), i32)
declare void @llvm.dx.increment.output.count(target("dx.NodeHandle"), i32, i1)
