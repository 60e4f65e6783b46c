// Finds the sum of some points' lengths, and how many are longer than a limit. Each group adds its
// lengths in group-shared memory, and each wave counts its own long ones.
//
// BUFFER u0 RWByteAddressBuffer count=512 float32: 3 4 5 12 8 15 0 1
// BUFFER u1 RWByteAddressBuffer uint32: 0 0
// BUFFER b0 ConstantBuffer hex32: 0xfa 0x41200000 0 0
// GROUPS 4 1 1
// EXPECT u1 hex32: 0x450ca000 0x7d

#define THREADS 64

unsigned dxil_thread_id(unsigned axis);
unsigned dxil_thread_index(void);
void dxil_barrier(void);
unsigned dxil_wave_active_countbits(_Bool bit);
_Bool dxil_wave_is_first_lane(void);
float sqrtf(float);

struct Point { float x, y; };
struct Totals { float length; unsigned long_ones; };

__attribute__((section("dxil.groupshared"))) static float lengths[THREADS];

static float length_of(const struct Point *p) { return sqrtf(p->x * p->x + p->y * p->y); }

__attribute__((section("dxil.kernel(64,1,1)")))
void statistics(const struct Point *points, struct Totals *totals, unsigned count, float limit) {
  unsigned id = dxil_thread_id(0), own = dxil_thread_index();
  lengths[own] = id < count ? length_of(&points[id]) : 0;

  unsigned long_ones = dxil_wave_active_countbits(lengths[own] > limit);
  if (dxil_wave_is_first_lane())
    __atomic_fetch_add(&totals->long_ones, long_ones, __ATOMIC_RELAXED);

  for (unsigned active = THREADS / 2; active > 0; active /= 2) {
    dxil_barrier();
    if (own < active)
      lengths[own] += lengths[own + active];
  }
  if (own == 0)
    __atomic_fetch_add(&totals->length, lengths[0], __ATOMIC_RELAXED);
}
