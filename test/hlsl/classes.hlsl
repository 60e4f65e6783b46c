// Methods, bases, bit-fields, enums, namespaces, templates and operators.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer int32: 2 5
// BUFFER u0 RWStructuredBuffer count=11 int32: 0
// EXPECT u0 int32: 7 12 -3 2 17 120 14 1 9 25 5

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct Counter {
  int count;
  void add(int step = 5) { count += step; }
};
struct Doubled : Counter {
  int extra;
  int total() { return count + extra; }
};
struct Packed { int low : 3; uint high : 2; };
enum class Side { Left = 16, Right };

namespace math {
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T> struct Pair {
  T first, second;
  Pair operator+(Pair other) { Pair sum = {first + other.first, second + other.second}; return sum; }
  T operator[](int i) { return i ? second : first; }
};
template <typename T> int size(T x) { return 0; }
template <> int size<float>(float x) { return 1; }
}

// The argument is copied in, so the function does not see its own write through the global.
static int global;
void bump(inout int x) { x += 4; Out[10] = global; }

[numthreads(1, 1, 1)] void main() {
  Doubled d = {In[0], In[1]};
  d.add();
  Out[0] = d.count;
  Out[1] = d.total();
  Packed p = (Packed)0;
  p.low = In[1];
  p.high = In[1] + 1;
  Out[2] = p.low;
  Out[3] = p.high;
  Out[4] = (int)Side::Right;
  Out[5] = math::Factorial<5>::value;
  math::Pair<int> a = {In[0], In[1]};
  Out[6] = (a + a)[0] + (a + a)[1];
  Out[7] = math::size(1.0f) + math::size(1);
  global = In[1];
  bump(global);
  Out[8] = global;
  int flat[2] = (int[2])a;
  Out[9] = flat[0] * 10 + flat[1];
}
