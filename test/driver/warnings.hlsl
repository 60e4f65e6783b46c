// Flags and pragmas hide warnings, or make errors of them.
// DEFINE: %{compile} = dxil-clang -T ps_6_0 %s -Fo %t
// RUN: %{compile} -Fe %t.said 2>&1 | FileCheck %s -DKIND=warning --implicit-check-not=warning:
// RUN: FileCheck %s -DKIND=warning < %t.said
// RUN: %{compile} -no-warnings -opt-disable gvn 2>&1 | count 0
// RUN: %{compile} -Wno-conversion -WX 2>&1 | count 0
// RUN: rm %t && not %{compile} -WX 2>&1 | FileCheck %s -DKIND=error
// RUN: not %{compile} -Werror=conversion 2>&1 | FileCheck %s -DKIND=error
// RUN: not test -e %t
// RUN: %{compile} -opt-disable gvn 2>&1 | grep "warning: -opt-disable tunes DXC's own optimiser"

float2 main(float4 colour : COLOR) : SV_Target {
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
  float2 quiet = colour;
#pragma dxc diagnostic pop
  float2 loud = colour;
  // CHECK: warnings.hlsl:[[@LINE-1]]:{{[0-9]+}}: [[KIND]]: {{.*}}[-Wconversion]
  // CHECK-NEXT: float2 loud = colour;
  // CHECK-NEXT: ^
  return quiet + loud;
}
