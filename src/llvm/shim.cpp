// Fills gaps in LLVM's C API. Each function forwards one request; shim.rs declares them.

#include "version.h"

#include "llvm-c/Core.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

// As in Rust.
enum class ValueKind {
  Instruction, Argument, Block, Function, Global,
  Int, Float, Zero, Aggregate, Expression, Undef, Poison, Metadata, Other
};
enum class MetadataKind { Tuple, String, Other };

// LLVM 23 gives a vector whose lanes are all the same the class of its lane.
static ValueKind kindOfNumber(Value *V, ValueKind Scalar) {
  if (!V->getType()->isVectorTy())
    return Scalar;
  return cast<Constant>(V)->isNullValue() ? ValueKind::Zero : ValueKind::Aggregate;
}

template <typename Node> static Node *prefetched(Node *N) {
  for (int Line : {-2, -1, 0, 1})
    __builtin_prefetch(reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(N) + 64 * Line));
  return N;
}

extern "C" {

// Every walk asks these of every instruction, and the C API takes several calls for each.
unsigned dxil_opcode(Value *V) {
  switch (V->getValueID() - Value::InstructionVal) {
#define HANDLE_INST(Number, Name, Class) case Number: return version::opcode(LLVM##Name);
#include "llvm/IR/Instruction.def"
  }
  return 0;
}
ValueKind dxil_value_kind(Value *V) {
  switch (V->getValueID()) {
  case Value::ArgumentVal: return ValueKind::Argument;
  case Value::BasicBlockVal: return ValueKind::Block;
  case Value::FunctionVal: return ValueKind::Function;
  case Value::GlobalVariableVal: return ValueKind::Global;
  case Value::ConstantIntVal: return kindOfNumber(V, ValueKind::Int);
  case Value::ConstantFPVal: return kindOfNumber(V, ValueKind::Float);
  case Value::ConstantAggregateZeroVal:
  case Value::ConstantPointerNullVal: return ValueKind::Zero;
  case Value::ConstantArrayVal:
  case Value::ConstantStructVal:
  case Value::ConstantVectorVal:
  case Value::ConstantDataArrayVal:
  case Value::ConstantDataVectorVal: return ValueKind::Aggregate;
  case Value::ConstantExprVal: return ValueKind::Expression;
  case Value::UndefValueVal: return ValueKind::Undef;
  case Value::PoisonValueVal: return ValueKind::Poison;
  case Value::MetadataAsValueVal: return ValueKind::Metadata;
  default: return isa<Instruction>(V) ? ValueKind::Instruction : ValueKind::Other;
  }
}
// Rust's enum has no byte type, so that takes the kind of another type that no shader has.
LLVMTypeKind dxil_type_kind(Type *T) {
  return version::byteWidth(T) ? LLVMX86_AMXTypeKind : LLVMGetTypeKind(wrap(T));
}
unsigned dxil_byte_width(Type *T) { return version::byteWidth(T); }
LLVMAtomicRMWBinOp dxil_atomic_operation(LLVMValueRef Atomic) {
  return version::atomicOperation(LLVMGetAtomicRMWBinOp(Atomic));
}
const char *dxil_opcode_name(Instruction *I) { return I->getOpcodeName(); }
unsigned dxil_operand_count(Value *V) { return isa<User>(V) ? cast<User>(V)->getNumOperands() : 0; }
Value *dxil_operand(Value *V, unsigned I) {
  return I < dxil_operand_count(V) ? cast<User>(V)->getOperand(I) : nullptr;
}
// A long list's nodes are scattered, so these start to fetch the next one and its operands.
Instruction *dxil_next_instruction(Instruction *I) { return prefetched(I->getNextNode()); }
Function *dxil_next_function(Function *F) {
  return prefetched(F->getParent()->getFunctionList().getNextNode(*F));
}
Function *dxil_callee(Value *V) {
  return isa<CallInst>(V) ? cast<CallInst>(V)->getCalledFunction() : nullptr;
}

void dxil_write(raw_ostream *Out, const char *Data, size_t Length) { Out->write(Data, Length); }

// The C API's verifier also refuses faults in debug information.
char *dxil_verify(Module *M) {
  std::string Faults;
  raw_string_ostream Out(Faults);
  bool InDebugInfo;
  return verifyModule(*M, &Out, &InDebugInfo) ? LLVMCreateMessage(Faults.c_str()) : nullptr;
}

void dxil_erase_named_metadata(NamedMDNode *N) { N->eraseFromParent(); }

MetadataKind dxil_metadata_kind(Metadata *M) {
  if (isa<MDTuple>(M))
    return MetadataKind::Tuple;
  return isa<MDString>(M) ? MetadataKind::String : MetadataKind::Other;
}
unsigned dxil_node_length(MDNode *N) { return N->getNumOperands(); }
Metadata *dxil_node_operand(MDNode *N, unsigned I) { return N->getOperand(I); }
void dxil_node_set_operand(MDNode *N, unsigned I, Metadata *M) { N->replaceOperandWith(I, M); }
bool dxil_node_is_distinct(MDNode *N) { return N->isDistinct(); }
MDNode *dxil_distinct_node(LLVMContext *C, Metadata **Operands, size_t Count) {
  return MDTuple::getDistinct(*C, ArrayRef(Operands, Count));
}
const char *dxil_metadata_string(MDString *S, size_t *Length) {
  *Length = S->getLength();
  return S->getString().data();
}
Value *dxil_metadata_value(Metadata *M) {
  return isa<ValueAsMetadata>(M) ? cast<ValueAsMetadata>(M)->getValue() : nullptr;
}

Instruction *dxil_constant_as_instruction(ConstantExpr *C) { return C->getAsInstruction(); }

GlobalVariable *dxil_sibling_global(GlobalVariable *G, Type *T) {
  auto *New = new GlobalVariable(*G->getParent(), T, G->isConstant(), G->getLinkage(), nullptr, "",
                                 G, G->getThreadLocalMode(), G->getAddressSpace());
  New->copyAttributesFrom(G);
  New->copyMetadata(G, 0);
  return New;
}
BasicBlock *dxil_split_block(Instruction *I) { return I->getParent()->splitBasicBlock(I); }
Instruction *dxil_idle_cast(Value *V) { return new BitCastInst(V, V->getType()); }
BasicBlock *dxil_split_off_head(Instruction *I) { return I->getParent()->splitBasicBlockBefore(I); }
void dxil_move_before(Instruction *I, Instruction *Next) { I->moveBefore(Next->getIterator()); }
bool dxil_remove_unreachable_blocks(Function *F) { return removeUnreachableBlocks(*F); }
bool dxil_is_trivially_dead(Instruction *I) { return isInstructionTriviallyDead(I); }
void dxil_take_name(Value *To, Value *From) { To->takeName(From); }
void dxil_copy_callee_attributes(CallInst *C, Function *F) { C->setAttributes(F->getAttributes()); }
void dxil_copy_flags(Instruction *To, Instruction *From) { To->copyIRFlags(From); }
void dxil_clear_fast_math(Instruction *I) { I->copyFastMathFlags(FastMathFlags()); }
// False once the instruction that the builder stands before is erased. Follows it if it has moved.
bool dxil_builder_is_at(IRBuilder<> *B, Value *Place) {
  auto *I = dyn_cast<Instruction>(Place);
  if (I && I->getParent() && I->getParent() != B->GetInsertBlock())
    B->SetInsertPoint(I);
  return !I || I->getParent();
}
void dxil_builder_copy_fast_math(IRBuilder<> *B, Value *From) {
  if (auto *Op = dyn_cast<FPMathOperator>(From))
    B->setFastMathFlags(Op->getFastMathFlags());
}
unsigned dxil_known_trailing_zeros(Value *V, Module *M) {
  return computeKnownBits(V, M->getDataLayout()).countMinTrailingZeros();
}

Function *dxil_intrinsic_of_type(Module *M, Intrinsic::ID ID, FunctionType *Signature) {
  SmallVector<Type *> Overloads;
  if (!ID || !version::findOverloads(ID, Signature, Overloads))
    return nullptr;
  return Intrinsic::getOrInsertDeclaration(M, ID, Overloads);
}

void dxil_set_type(Value *V, Type *T) { V->mutateType(T); }
void dxil_set_spelled_type(Instruction *I, Type *T) {
  if (auto *Alloca = dyn_cast<AllocaInst>(I)) {
    Alloca->setAllocatedType(T);
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(I)) {
    GEP->setSourceElementType(T);
    GEP->setResultElementType(GEP->getIndexedType(T, SmallVector<Value *>(GEP->indices())));
  } else {
    cast<CallInst>(I)->mutateFunctionType(cast<FunctionType>(T));
  }
}
Function *dxil_move_function(Function *Old, FunctionType *T) {
  Function *New = Function::Create(T, Old->getLinkage(), Old->getAddressSpace());
  Old->getParent()->getFunctionList().insert(Old->getIterator(), New);
  New->copyAttributesFrom(Old);
  New->copyMetadata(Old, 0);
  New->takeName(Old);
  New->splice(New->end(), Old);
  return New;
}

DominatorTree *dxil_dominators(Function *F) { return new DominatorTree(*F); }
bool dxil_dominates(DominatorTree *T, Value *Def, Instruction *User) {
  return T->dominates(Def, User);
}
void dxil_free_dominators(DominatorTree *T) { delete T; }
// Out has room for each block's nearest post-dominator, or null, in the order of the blocks.
void dxil_post_dominators(Function *F, BasicBlock **Out) {
  PostDominatorTree T(*F);
  for (BasicBlock &B : *F)
    *Out++ = T.getNode(&B)->getIDom()->getBlock();
}

} // extern "C"
