// What a library exports, and whether its payloads' qualifiers count.
// DEFINE: %{compile} = dxil-clang %s -Fo %t
// DEFINE: %{shows} = && dxil-raise %t | grep '^define\|^!hlsl.payloads' | sort -t@ -k2 | FileCheck %s --implicit-check-not=define --implicit-check-not=payloads --check-prefixes

// RUN: %{compile} -T lib_6_6 %{shows}=EXPORTED,SHADER
// RUN: %{compile} -T lib_6_6 -default-linkage external %{shows}=EXPORTED,PLAIN,SHADER
// RUN: %{compile} -T lib_6_6 -export-shaders-only %{shows}=SHADER
// RUN: %{compile} -T lib_6_6 -exports 'exported;first,second=shader' %{shows}=EXPORTED,RENAMED
// RUN: %{compile} -T lib_6_6 -enable-payload-qualifiers %{shows}=PAYLOADS,EXPORTED,SHADER
// RUN: %{compile} -T lib_6_7 %{shows}=PAYLOADS,EXPORTED,SHADER
// RUN: %{compile} -T lib_6_7 -disable-payload-qualifiers %{shows}=EXPORTED,SHADER
// RUN: not %{compile} -T lib_6_6 -exports absent 2>&1 | grep 'error: .*absent'

// PAYLOADS-DAG: !hlsl.payloads
// EXPORTED-DAG: define {{.*}}exported
// PLAIN-DAG: define {{.*}}plain
// SHADER-DAG: define {{.*}}shader
// RENAMED-DAG: define {{.*}}first
// RENAMED-DAG: define {{.*}}second

struct [raypayload] Payload { float shade : write(miss) : read(caller); };

export float exported(float x) { return x + 1; }
float plain(float x) { return x + 2; }
static float hidden(float x) { return x + 3; }
[shader("miss")] void shader(inout Payload payload) { payload.shade = hidden(1); }
