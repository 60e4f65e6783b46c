// Every request that can make LLVM free a value, but those after which all handles end. Each
// reports what was freed to handle.rs, which then refuses handles to it.

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <forward_list>

using namespace llvm;

extern "C" void dxil_note_freed(Value *V);

namespace {

struct Reporter final : CallbackVH {
  explicit Reporter(Value *V) : CallbackVH(V) {}
  void deleted() override {
    dxil_note_freed(getValPtr());
    setValPtr(nullptr);
  }
};

// Reports those of its values that are freed while it lasts.
class Watch {
  std::forward_list<Reporter> Reporters;
  SmallPtrSet<Value *, 4> Constants;

public:
  // What LLVM rebuilds when V is replaced: the constants made of it, and its metadata form.
  void addDependents(Value *V) {
    SmallVector<Value *> Work = {V};
    while (!Work.empty()) {
      V = Work.pop_back_val();
      if (V->isUsedByMetadata())
        if (auto *Wrapper = MetadataAsValue::getIfExists(V->getContext(), ValueAsMetadata::get(V)))
          Reporters.emplace_front(Wrapper);
      if (!isa<Constant, BasicBlock>(V) || !V->hasUseList())
        continue;
      for (User *U : V->users())
        if (isa<Constant>(U) && !isa<GlobalValue>(U) && Constants.insert(U).second) {
          Reporters.emplace_front(U);
          Work.push_back(U);
        }
    }
  }
  void add(Value *V) {
    Reporters.emplace_front(V);
    addDependents(V);
  }
  void addBlock(BasicBlock &Block) {
    add(&Block);
    for (Instruction &I : Block)
      add(&I);
  }
  void addBody(Function *F) {
    for (BasicBlock &Block : *F)
      addBlock(Block);
  }
};

} // namespace

extern "C" {

void dxil_replace_uses(Value *Old, Value *New) {
  Watch W;
  W.addDependents(Old);
  Old->replaceAllUsesWith(New);
}

void dxil_unlink(Instruction *I) {
  if (!I->use_empty())
    dxil_replace_uses(I, PoisonValue::get(I->getType()));
  I->dropAllReferences();
  I->removeFromParent();
}

// For an unused value: an instruction in no block, or a block, function or global in its place.
void dxil_delete(Value *V) {
  Watch W;
  W.addDependents(V);
  dxil_note_freed(V);
  if (auto *F = dyn_cast<Function>(V)) {
    W.addBody(F);
    for (Argument &Parameter : F->args())
      W.add(&Parameter);
  }
  if (auto *Symbol = dyn_cast<GlobalValue>(V))
    Symbol->eraseFromParent();
  else if (auto *Block = dyn_cast<BasicBlock>(V))
    Block->eraseFromParent();
  else
    V->deleteValue();
}

void dxil_delete_body(Function *F) {
  Watch W;
  W.addBody(F);
  F->deleteBody();
}

void dxil_remove_dead_constant_users(Constant *C) {
  Watch W;
  W.addDependents(C);
  C->removeDeadConstantUsers();
}

bool dxil_inline(CallInst *Call) {
  Watch W;
  W.add(Call);
  if (Call->isMustTailCall()) // The `ret` after it may go too.
    W.addBlock(*Call->getParent());
  InlineFunctionInfo Info;
  return isInlineViable(*Call->getCalledFunction()).isSuccess() &&
         InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false).isSuccess();
}

void dxil_keep_global(GlobalValue *G) {
  Watch W;
  if (GlobalVariable *OldList = G->getParent()->getNamedGlobal("llvm.compiler.used"))
    W.add(OldList);
  appendToCompilerUsed(*G->getParent(), G);
}

std::vector<WeakVH> *dxil_start_watching(Value *const *Values, size_t Count) {
  return new std::vector<WeakVH>(Values, Values + Count);
}

// Writes the values again, with null for each that was freed.
void dxil_stop_watching(std::vector<WeakVH> *Watched, Value **Values) {
  std::copy(Watched->begin(), Watched->end(), Values);
  delete Watched;
}

} // extern "C"
