// The types of literals and operators, and which overload is called.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer int32: 1 7 -3 33
// BUFFER u0 RWStructuredBuffer count=16 int32: 0
// EXPECT u0 int32: 3 3 4 1401181143 0 2 2 2 3 1 14 -1 0 2 1 31

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

int kind(bool x) { return 1; }
int kind(int x) { return 2; }
int kind(uint x) { return 3; }
int kind(int64_t x) { return 4; }

[numthreads(1, 1, 1)] void main() {
  bool yes = In[0];
  Out[0] = yes | (yes << 1);
  uint size = In[1];
  size *= 0.5;
  Out[1] = size;
  Out[2] = kind(1ll);
  Out[3] = (uint)In[1] * 2654435761;
  Out[4] = In[2] < 1u;
  Out[5] = kind(yes & yes);
  Out[6] = kind(1l);
  Out[7] = 1 << In[3];
  Out[8] = kind(In[0] + 1u);
  Out[9] = kind(!In[0]);
  int wraps = In[0];
  Out[10] = --(++(wraps += 13));
  Out[11] = In[2] / 2;
  Out[12] = 0x7fffffff + In[0] > 0x7fffffff - In[0];
  Out[13] = 2.5f32;
  Out[14] = 1.0 / 3 * 3;
  Out[15] = firstbithigh(0x80000000);
}
