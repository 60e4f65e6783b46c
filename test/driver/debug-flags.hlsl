// Where debug information and reflection go.
// RUN: rm -rf %t && mkdir -p %t/symbols && cd %t
// DEFINE: %{compile} = dxil-clang -T ps_6_0 -I %S/Inputs/include -D GAIN=2 %s
// DEFINE: %{parts} = obj2yaml out.dxil | sed -nE '/Name: *(ILDB|ILDN|STAT)/p' | sort | FileCheck %s --implicit-check-not=Name --allow-empty --check-prefixes

// ILDB: Name: ILDB
// ILDN: Name: ILDN
// STAT: Name: STAT
// NONE-NOT: Name
// RUN: %{compile} -Fo out.dxil -Fre reflection && %{parts}=STAT
// RUN: dxil-raise --describe reflection | grep '"Tint"'
// RUN: %{compile} -Fo out.dxil -Qstrip_reflect -Fre same && %{parts}=NONE && cmp reflection same

// RUN: %{compile} -Fo out.dxil -Zi && %{parts}=ILDB,ILDN,STAT
// RUN: dxil-clang -dumpbin out.dxil | FileCheck %s --check-prefix=SOURCES
// SOURCES-DAG: value.hlsli", !"#define VALUE{{ }}617\0A"}
// SOURCES-DAG: = !{!"GAIN=2"}
// SOURCES-DAG: = !{!"-E", !"main", !"-T", !"ps_6_0",
// RUN: clang --driver-mode=dxc --no-default-config --config=%config -T ps_6_0 -I %S/Inputs/include -D GAIN=2 %s -Zi -Fo plain.dxil
// RUN: cmp out.dxil plain.dxil
// RUN: dxil-clang -dumpbin plain.dxil -Qstrip_debug -Qstrip_reflect -Fo out.dxil && %{parts}=ILDN
// RUN: %{compile} -Fo out.dxil -Zi -Qstrip_debug && %{parts}=ILDN,STAT

// RUN: %{compile} -Fo out.dxil -Zi -Fd named.pdb && %{parts}=ILDN,STAT
// RUN: grep -q named.pdb out.dxil && grep -q ILDB named.pdb && grep -q SRCI named.pdb
// RUN: %{compile} -Fo out.dxil -Zi -Fd named.pdb -Qembed_debug && %{parts}=ILDB,ILDN,STAT
// RUN: %{compile} -Zi -Fd old.pdb -Qsource_in_debug_module && not grep -q SRCI old.pdb
// RUN: %{compile} -Zs -Fd small.pdb && grep -q SRCI small.pdb && not grep -q ILDB small.pdb
// RUN: %{compile} -Fo out.dxil -Zi -Fd 'symbols\'
// RUN: ls symbols | grep -E '^[0-9a-f]{32}.pdb$' > name && grep -qf name out.dxil

// Only -Zss makes the hash depend on a macro that the code does not use.
// RUN: %{compile} -Fsh plain && %{compile} -Zi -Zsb -D UNUSED -Fsh code && cmp plain code
// RUN: %{compile} -Zi -Zss -Fsh first && %{compile} -Zi -Zss -D UNUSED -Fsh second && not cmp -s first second
// RUN: not %{compile} -Fd absent.pdb 2>&1 | grep 'needs -Zi or -Zs'

#include "value.hlsli"
float4 Tint;
float4 main() : SV_Target { return Tint * GAIN + VALUE; }
