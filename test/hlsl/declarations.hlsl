// The rarer ways to declare something.
// RUN: %S/Inputs/check %s %t -T cs_6_0 -no-warnings
// BUFFER t0 StructuredBuffer int32: 2 5
// BUFFER b0 ConstantBuffer int32: 1 0 0 0 20 30 0 0
// BUFFER u0 RWStructuredBuffer count=7 int32: 0
// EXPECT u0 int32: 7 5 2 25 3 51 10

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

BlendState Opaque { BlendEnable[0] = false; };

texture Wood : DIFFUSE < string file = "wood.dds"; >;

int area(struct Box box);
struct Box { int width, height; };
int area(Box box) { return box.width * box.height; }

template <typename T> static const T Half = T(2.5);
template <typename T> T twice(T const x) { T const sum = x + x; return sum; }
template int twice<int>(int);

struct Nested {
  int before;
  struct { int inner; };
  int after;
  int sum() { return before + inner + after; }
};
cbuffer Constants : register(b0) { Nested nested; }

[numthreads(1, 1, 1)]
void main() {
  uint const sum = In[0] + In[1];
  Out[0] = sum;
  Out[1] = twice(Half<float>);
  Out[2] = Half<int> + ('\x41' - '\101') + ('\v' - 11) + ('\xff' + 1);
  __decltype(In[0] * 0.5f) fraction = 0x1.4p+1f;
  Out[3] = fraction * 10;
  Nested own = {1, 3, 5};
  Out[4] = own.inner;
  Out[5] = nested.sum();
  Box box = {In[0], In[1]};
  Out[6] = area(box);
}
