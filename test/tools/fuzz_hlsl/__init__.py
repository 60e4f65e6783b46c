"""Random HLSL programs, and the comparison of their values between compilers."""
