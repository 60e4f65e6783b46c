// SAME(a, b) and NEAR(a, b) compare scalars or vectors. u0 gets the line of a failed comparison,
// then a count of the threads that reached DONE. `one` is 1, which the optimiser cannot know.

RWStructuredBuffer<uint> Verdict : register(u0);
StructuredBuffer<int> Input : register(t0);

#define one Input[0]
#define HOLDS(condition) if (!all(condition)) Verdict[0] = __LINE__
#define SAME(a, b) HOLDS((a) == (b))
#define NEAR(a, b) HOLDS(abs((a) - (b)) < 0.002)
#define DONE InterlockedAdd(Verdict[1], 1)
