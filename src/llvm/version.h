// All that differs between the C++ APIs of LLVM 22 and 23, under one spelling.

#pragma once

#include "llvm-c/Core.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCAsmInfo.h"

namespace version {

using namespace llvm;

#if LLVM_VERSION_MAJOR >= 23

// Rust knows LLVM 22's opcodes, which have one number for both kinds of branch.
constexpr unsigned opcode(LLVMOpcode Code) {
  constexpr unsigned Branch = 2;
  return Code == LLVMUncondBr || Code == LLVMCondBr ? Branch : Code;
}

// Nor does it know `fmaximumnum` and `fminimumnum`. DXIL has neither these nor their stand-ins.
inline LLVMAtomicRMWBinOp atomicOperation(LLVMAtomicRMWBinOp Operation) {
  if (Operation == LLVMAtomicRMWBinOpFMaximumNum)
    return LLVMAtomicRMWBinOpFMaximum;
  return Operation == LLVMAtomicRMWBinOpFMinimumNum ? LLVMAtomicRMWBinOpFMinimum : Operation;
}

inline unsigned byteWidth(Type *T) { return T->isByteTy() ? T->getByteBitWidth() : 0; }

inline bool findOverloads(Intrinsic::ID ID, FunctionType *T, SmallVectorImpl<Type *> &Overloads) {
  return Intrinsic::isSignatureValid(ID, T, Overloads);
}

inline auto makeAsmInfo(const MCTargetOptions &Options) {
  return std::make_unique<MCAsmInfo>(Options);
}

// LLVM 23 asks the target how narrow a table may be, and 22 which intrinsics work lane by lane.
template <typename Self> struct CostModel : TargetTransformInfoImplCRTPBase<Self> {
  explicit CostModel(const DataLayout &DL) : TargetTransformInfoImplCRTPBase<Self>(DL) {}
  unsigned getMinimumLookupTableEntryBitWidth() const override {
    return static_cast<const Self *>(this)->narrowestTableEntry();
  }
};

#else

constexpr unsigned opcode(LLVMOpcode Code) { return Code; }

inline LLVMAtomicRMWBinOp atomicOperation(LLVMAtomicRMWBinOp Operation) { return Operation; }

inline unsigned byteWidth(Type *) { return 0; }

inline bool findOverloads(Intrinsic::ID ID, FunctionType *T, SmallVectorImpl<Type *> &Overloads) {
  return Intrinsic::getIntrinsicSignature(ID, T, Overloads);
}

inline auto makeAsmInfo(const MCTargetOptions &) { return std::make_unique<MCAsmInfo>(); }

template <typename Self> struct CostModel : TargetTransformInfoImplCRTPBase<Self> {
  explicit CostModel(const DataLayout &DL) : TargetTransformInfoImplCRTPBase<Self>(DL) {}
  bool isTargetIntrinsicTriviallyScalarizable(Intrinsic::ID ID) const override {
    return Self::splitsByLane(ID);
  }
};

#endif

} // namespace version
