// Each result near zero is divided by its argument, so that the tolerance is a relative one.
// BUFFER u0 RWByteAddressBuffer float32: 0.000001 -0.050000 0.070000 0.500000 -0.900000
// BUFFER u1 RWByteAddressBuffer count=25 float32: 0
// EXPECT u1 float32 abs=0.00002: 1.000001 1.000000 1.000000 1.000000 1.316958 0.975412 1.025866 0.999584 1.000835 1.287597 1.035831 0.966552 0.999185 1.001638 1.356461 1.297443 0.810930 0.962424 1.098612 1.566799 0.659367 2.558428 0.898741 1.635799 0.443568
float expm1f(float), log1pf(float), asinhf(float), acoshf(float), atanhf(float);
unsigned dxil_thread_id(unsigned);

__attribute__((section("dxil.kernel(5,1,1)")))
void formulas(const float *arguments, float (*results)[5]) {
  float x = arguments[dxil_thread_id(0)], *own = results[dxil_thread_id(0)];
  own[0] = expm1f(x) / x, own[1] = log1pf(x) / x, own[2] = asinhf(x) / x, own[3] = atanhf(x) / x;
  own[4] = acoshf(2 + x);
}
