// scripts/run takes HLSL, with and without registers, then IR and bitcode.
// RUN: env DXIL_PLUGIN=%plugin %root/scripts/run %s '-DREGISTER(r)=:register(r)' | FileCheck %s --implicit-check-not=llvm.dx. --implicit-check-not="addrspace(2)"
// RUN: env DXIL_PLUGIN=%plugin %root/scripts/run %s '-DREGISTER(r)=' | FileCheck %s --implicit-check-not=llvm.dx. --implicit-check-not="addrspace(2)"
// RUN: env DXIL_PLUGIN=%plugin %root/scripts/run | FileCheck %s --check-prefix=ANY
// RUN: env DXIL_PLUGIN=%plugin %root/scripts/run %S/../passes/resource-access/typed.ll | FileCheck %s --check-prefix=ANY
// RUN: llvm-as %S/../passes/resource-access/typed.ll -o "%t with spaces.bc"
// RUN: env DXIL_PLUGIN=%plugin %root/scripts/run "%t with spaces.bc" -o %t.dxil
// RUN: obj2yaml %t.dxil | FileCheck %s --check-prefix=SIGNED
// RUN: env DXIL_PLUGIN=%plugin %root/scripts/run %s '-DREGISTER(r)=' -o %t.dxil
// RUN: obj2yaml %t.dxil | FileCheck %s --check-prefix=SIGNED
// RUN: not %root/scripts/run %t.missing.ll 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not %root/scripts/run shader.txt 2>&1 | FileCheck %s --check-prefix=KIND

// CHECK-DAG: call {{.*}} @dx.op.cbufferLoadLegacy
// CHECK-DAG: call {{.*}} @dx.op.rawBufferLoad
// CHECK-DAG: call {{.*}} @dx.op.bufferStore
// ANY: call {{.*}} @dx.op.
// SIGNED-NOT: Hash: [ 0x0, 0x0, 0x0, 0x0,
// SIGNED: Name: DXIL
// MISSING: missing.ll: no such file
// KIND: shader.txt: expected a .hlsl, .c, .rs, .ll or .bc file

struct Light {
  float4 colour;
  float power;
};

cbuffer Frame REGISTER(b0) { float Exposure; };
StructuredBuffer<Light> Lights REGISTER(t0);
RWBuffer<float4> Out REGISTER(u0);

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Out[id] = Lights[id].colour * Lights[id].power * Exposure;
}
