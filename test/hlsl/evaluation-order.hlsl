// Side effects happen in DXC's order: a call's object, and then its arguments from right to left.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer int32: 0
// BUFFER u0 RWStructuredBuffer count=11 int32: 0
// EXPECT u0 int32: 21 132 21 21 12 12 22 2 7 20 1

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static int count;
int next() { return ++count; }
int digits(int tens, int ones = next()) { return tens * 10 + ones; }
int step_on(inout int x) { return ++x; }
void both(out int first, out int second) { first = 1, second = 2; }

struct Hundreds {
  int value;
  int add(int tens, int ones) { return value * 100 + digits(tens, ones); }
};
Hundreds hundreds() { return (Hundreds)next(); }

#define FROM_ZERO(expression) (count = In[0], expression)

[numthreads(1, 1, 1)]
void main() {
  Out[0] = FROM_ZERO(digits(next(), next()));
  Out[1] = FROM_ZERO(hundreds().add(next(), next()));
  Out[2] = FROM_ZERO(digits(next()));
  Out[3] = FROM_ZERO(mad(next(), 10, next()));
  Out[4] = FROM_ZERO(dot(int2(next(), next()), int2(10, 1)));
  Out[5] = FROM_ZERO(next() * 10 + next());
  int x = In[0] + 1;
  Out[6] = digits(x, step_on(x));
  // Results are copied out from left to right.
  both(x, x);
  Out[7] = x;

  int grid[3][3] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  Out[8] = FROM_ZERO(grid[next()][next()]);
  Hundreds structs[3] = {0, 0, 0};
  FROM_ZERO(structs[next()] = hundreds());
  Out[9] = digits(structs[1].value, structs[2].value);
  int numbers[3] = {0, 0, 0};
  FROM_ZERO(numbers[next()] = next());
  Out[10] = digits(numbers[1], numbers[2]);
}
