// What threads do together: barriers, wave and quad ops, and derivatives.
//
// The `dxil.` names are the `llvm.dx.` intrinsics under a name that the optimiser does not
// know. So it takes them to touch any memory, and neither moves them nor moves accesses past them.

namespace hlsl {

void GroupMemoryBarrier() __asm("dxil.group.memory.barrier");
void GroupMemoryBarrierWithGroupSync() __asm("dxil.group.memory.barrier.with.group.sync");
void DeviceMemoryBarrier() __asm("dxil.device.memory.barrier");
void DeviceMemoryBarrierWithGroupSync() __asm("dxil.device.memory.barrier.with.group.sync");
void AllMemoryBarrier() __asm("dxil.all.memory.barrier");
void AllMemoryBarrierWithGroupSync() __asm("dxil.all.memory.barrier.with.group.sync");

bool WaveIsFirstLane() __asm("dxil.wave.is.first.lane");
uint WaveGetLaneIndex() __asm("dxil.wave.getlaneindex");
uint WaveGetLaneCount() __asm("dxil.wave.get.lane.count");
bool WaveActiveAnyTrue(bool condition) __asm("dxil.wave.any");
bool WaveActiveAllTrue(bool condition) __asm("dxil.wave.all");
uint4 WaveActiveBallot(bool condition) __asm("dxil.wave.ballot");
uint WaveActiveCountBits(bool condition) __asm("dxil.wave.active.countbits");
uint WavePrefixCountBits(bool condition) __asm("dxil.wave.prefix.bit.count");

#define __HLSL_SIGNED(group, op) (__is_unsigned(__element<_T>) ? +group "u" op : +group op)
#define __HLSL_WAVE(name, group, op) __HLSL_OP1(name, number, __HLSL_SIGNED(group, op))
__HLSL_WAVE(WaveActiveSum, "dxil.wave.reduce.", "sum")
__HLSL_WAVE(WaveActiveMin, "dxil.wave.reduce.", "min")
__HLSL_WAVE(WaveActiveMax, "dxil.wave.reduce.", "max")
__HLSL_WAVE(WaveActiveProduct, "dxil.wave.", "product")
__HLSL_WAVE(WavePrefixSum, "dxil.wave.prefix.", "sum")
__HLSL_WAVE(WavePrefixProduct, "dxil.wave.prefix.", "product")

__HLSL_OP1(WaveActiveBitAnd, integer, "dxil.wave.reduce.and")
__HLSL_OP1(WaveActiveBitOr, integer, "dxil.wave.reduce.or")
__HLSL_OP1(WaveActiveBitXor, integer, "dxil.wave.reduce.xor")
__HLSL_OP1_TO(WaveActiveAllEqual, any, bools, "dxil.wave.all.equal")
__HLSL_OP1(WaveReadLaneFirst, any, "dxil.wave.readfirstlane")
template <class _T> _T WaveReadLaneAt(_T value, uint lane) {
  return __dxil_op<_T>("dxil.wave.readlane", value, lane);
}

__HLSL_1(number) uint4 WaveMatch(_A value) { return __dxil_op<uint4>("match", (_T)value); }
#define __HLSL_MULTI_PREFIX(name, kind, op) \
  __HLSL_1(kind) _T name(_A value, uint4 lanes) { return __dxil_op<_T>(op, (_T)value, lanes.x, lanes.y, lanes.z, lanes.w); }
__HLSL_MULTI_PREFIX(WaveMultiPrefixSum, number, __HLSL_SIGNED("dxil.wave.multi.prefix.", "sum"))
__HLSL_MULTI_PREFIX(WaveMultiPrefixProduct, number, __HLSL_SIGNED("dxil.wave.multi.prefix.", "product"))
__HLSL_MULTI_PREFIX(WaveMultiPrefixBitAnd, integer, "dxil.wave.multi.prefix.and")
__HLSL_MULTI_PREFIX(WaveMultiPrefixBitOr, integer, "dxil.wave.multi.prefix.or")
__HLSL_MULTI_PREFIX(WaveMultiPrefixBitXor, integer, "dxil.wave.multi.prefix.xor")
template <class _T = uint> _T WaveMultiPrefixCountBits(bool condition, uint4 lanes) {
  return __dxil_op<_T>("dxil.wave.multi.prefix.bit.count", condition, lanes.x, lanes.y, lanes.z, lanes.w);
}
// Only pixel shaders have helper lanes.
template <class = void> bool IsHelperLane() { return false; }

__HLSL_OP1(QuadReadAcrossX, number, "dxil.quad.read.across.x")
__HLSL_OP1(QuadReadAcrossY, number, "dxil.quad.read.across.y")
__HLSL_OP1(QuadReadAcrossDiagonal, number, "dxil.quad.read.across.diagonal")
__HLSL_1(number) _T QuadReadLaneAt(_A value, uint lane) {
  return __dxil_op<_T>("dxil.quad.read.lane.at", (_T)value, lane);
}
template <class _T = uint> bool QuadAny(bool condition) {
  _T own = condition;
  return own | QuadReadAcrossX(own) | QuadReadAcrossY(own) | QuadReadAcrossDiagonal(own);
}
template <class _T = uint> bool QuadAll(bool condition) { return !QuadAny<_T>(!condition); }

__HLSL_OP1(ddx, single, "dxil.ddx.coarse")
__HLSL_OP1(ddy, single, "dxil.ddy.coarse")
__HLSL_OP1(ddx_coarse, single, "dxil.ddx.coarse")
__HLSL_OP1(ddy_coarse, single, "dxil.ddy.coarse")
__HLSL_OP1(ddx_fine, single, "dxil.ddx.fine")
__HLSL_OP1(ddy_fine, single, "dxil.ddy.fine")
__HLSL_1(single) _T fwidth(_A a) { return hlsl::abs(hlsl::ddx(a)) + hlsl::abs(hlsl::ddy(a)); }

uint NonUniformResourceIndex(uint index) __asm("llvm.dx.resource.nonuniformindex");
// Clang's loads give the answer itself as their status.
template <class _A> bool CheckAccessFullyMapped(_A status) { return status != 0; }

} // namespace hlsl
