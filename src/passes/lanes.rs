//! Which `llvm.dx.*` intrinsics work lane by lane, as LLVM's scalarizer asks.

pub fn splits_by_lane(name: &str) -> bool {
    name == "llvm.dx.frac"
}

/// Whether an operand is the same scalar for every lane.
pub fn keeps_scalar(name: &str, operand: u32) -> bool {
    name == "llvm.dx.wave.readlane" && operand == 1
}

/// Whether the intrinsic's name is mangled with this operand's type. `None` is the result.
pub fn overloads_on(_name: &str, operand: Option<u32>) -> bool {
    operand.is_none()
}
