// BUFFER u0 RWByteAddressBuffer float32: 0.5 -8 3 4 7.5 2 0 0 0 0 0 0 0 0 0 0
// BUFFER u1 RWByteAddressBuffer uint32: 5 6 7 0 5 6 9 0 0 0 0 0 0 0 0 0
// BUFFER b0 ConstantBuffer hex32: 1 0xfffffffe 0 0x40040000 12 0 0 3
// EXPECT u0 float32 abs=0.001: 0.5 -8 3 4 7.5 2 0.479426 -2 5 1.5 5.5 24 0.643501 2.5 0 6
// EXPECT u1 uint32: 5 6 7 0 5 6 9 0 3 4294967294 0 4294967294 3 5 6 1
float sinf(float), cbrtf(float), hypotf(float, float), fmodf(float, float), fdimf(float, float);
float ldexpf(float, int), atan2f(float, float);
int memcmp(const void *, const void *, unsigned long);
void *memcpy(void *, const void *, unsigned long);
_Noreturn void abort(void);
unsigned dxil_thread_index(void);
void dxil_barrier(void);

__attribute__((section("dxil.groupshared"))) static float shared;

__attribute__((section("dxil.kernel(4, 1, 1)")))
void library(float *f, _Bool flag, signed char small, unsigned *u, double real, unsigned size, long long wide) {
  unsigned own = dxil_thread_index();
  if (own == 0)
    shared = 0;
  dxil_barrier();
  __atomic_fetch_add(&shared, (float)own, __ATOMIC_RELAXED);
  dxil_barrier();
  if (own != 0)
    return;
  f[6] = sinf(f[0]), f[7] = cbrtf(f[1]), f[8] = hypotf(f[2], f[3]), f[9] = fmodf(f[4], f[5]);
  f[10] = fdimf(f[4], f[5]), f[11] = ldexpf(f[2], 3), f[12] = atan2f(f[2], f[3]), f[13] = real;
  f[15] = shared;

  const unsigned *end = u;
  while (*end)
    ++end;
  u[8] = end - u, u[9] = memcmp(u, u + 4, size), u[10] = memcmp(u, u + 4, size - 4);
  u[11] = small, u[12] = wide >> 32;
  memcpy(u + 13, u, size - 4);
  u[15] = flag;
  if (flag)
    abort();
  u[15] = 99;
}
