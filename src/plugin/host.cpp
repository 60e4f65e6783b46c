// Registers the Rust passes with both pass managers, and a `dxil` target that
// hands its modules to Rust. LLVM offers none of this through its C API.

#include "../llvm/version.h"

#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

struct PassDescription {
  const char *Name;
  size_t Length;
  bool HasFlag;
  bool PerFunction;
  bool AtPipelineStart;
  bool AtPipelineEnd;
};

// Defined in host.rs.
extern "C" {
bool dxil_describe_pass(unsigned Index, PassDescription *Out);
void dxil_run_pass(unsigned Index, Module *M, Function *Only);
void dxil_emit(Module *M, bool Text, bool Verified, raw_ostream *Out);
bool dxil_splits_by_lane(const char *Name, size_t Length);
bool dxil_keeps_scalar(const char *Name, size_t Length, unsigned Operand);
bool dxil_overloads_on(const char *Name, size_t Length, int Operand);
unsigned dxil_narrowest_table_entry(const Module *M);
unsigned dxil_most_unrolled_cost(const Module *M, unsigned Usual);
}

namespace {

// Instrumentation tells passes apart by class, so each gets its own.
constexpr unsigned Slots = 64;

StringRef passName(unsigned Index) {
  PassDescription D;
  return dxil_describe_pass(Index, &D) ? StringRef(D.Name, D.Length) : "";
}

template <unsigned I> struct NewPass : PassInfoMixin<NewPass<I>> {
  static StringRef name() { return passName(I); }
  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    dxil_run_pass(I, &M, nullptr);
    return PreservedAnalyses::none();
  }
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    dxil_run_pass(I, F.getParent(), &F);
    return PreservedAnalyses::none();
  }
};

char LegacyIds[Slots + 1];

struct LegacyPass : ModulePass {
  unsigned Index;
  explicit LegacyPass(unsigned I) : ModulePass(LegacyIds[I]), Index(I) {}
  bool runOnModule(Module &M) override {
    dxil_run_pass(Index, &M, nullptr);
    return true;
  }
};

struct Slot {
  void (*AddToModule)(ModulePassManager &);
  void (*AddToFunction)(FunctionPassManager &);
  Pass *(*CreateLegacy)();
};

template <unsigned... I>
constexpr std::array<Slot, Slots> makeSlots(std::integer_sequence<unsigned, I...>) {
  return {Slot{[](ModulePassManager &PM) { PM.addPass(NewPass<I>()); },
               [](FunctionPassManager &PM) { PM.addPass(NewPass<I>()); },
               []() -> Pass * { return new LegacyPass(I); }}...};
}
constexpr auto AllSlots = makeSlots(std::make_integer_sequence<unsigned, Slots>());

template <typename Visit> bool anyPass(Visit V) {
  PassDescription D;
  for (unsigned I = 0; I < Slots && dxil_describe_pass(I, &D); ++I)
    if (V(I, StringRef(D.Name, D.Length), D))
      return true;
  return false;
}

void registerNames(PassBuilder &PB) {
  using Elements = ArrayRef<PassBuilder::PipelineElement>;
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    anyPass([&](unsigned, StringRef Name, auto &) {
      return Callbacks->addClassToPassName(Name, Name), false;
    });
  PB.registerPipelineParsingCallback([](StringRef Wanted, ModulePassManager &PM, Elements) {
    return anyPass([&](unsigned I, StringRef Name, auto &) {
      return Name == Wanted && (AllSlots[I].AddToModule(PM), true);
    });
  });
  PB.registerPipelineParsingCallback([](StringRef Wanted, FunctionPassManager &PM, Elements) {
    return anyPass([&](unsigned I, StringRef Name, auto &D) {
      return Name == Wanted && D.PerFunction && (AllSlots[I].AddToFunction(PM), true);
    });
  });
}

void addPasses(ModulePassManager &PM, bool PassDescription::*IsWanted) {
  anyPass([&](unsigned I, StringRef, auto &D) {
    return D.*IsWanted && (AllSlots[I].AddToModule(PM), false);
  });
}

// Each kind of -O pipeline has its own hooks for its start and its end.
void extendPipelines(PassBuilder &PB) {
  auto Start = [](ModulePassManager &PM, auto...) { addPasses(PM, &PassDescription::AtPipelineStart); };
  auto End = [](ModulePassManager &PM, auto...) { addPasses(PM, &PassDescription::AtPipelineEnd); };
  PB.registerPipelineStartEPCallback(Start);
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(Start);
  PB.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &PM, OptimizationLevel, ThinOrFullLTOPhase Phase) {
        if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          Start(PM);
      });
  PB.registerOptimizerLastEPCallback(End);
  PB.registerFullLinkTimeOptimizationLastEPCallback(End);
}

struct CostModel final : version::CostModel<CostModel> {
  const Module *M;
  explicit CostModel(const Module *M) : version::CostModel<CostModel>(M->getDataLayout()), M(M) {}
  unsigned narrowestTableEntry() const { return dxil_narrowest_table_entry(M); }
  bool hasBranchDivergence(const Function *) const override { return true; }
  unsigned getMinVectorRegisterBitWidth() const override { return 32; }
  void getPeelingPreferences(Loop *, ScalarEvolution &, TTI::PeelingPreferences &P) const override {
    P.AllowPeeling = false;
  }
  void getUnrollingPreferences(Loop *, ScalarEvolution &, TTI::UnrollingPreferences &P,
                               OptimizationRemarkEmitter *) const override {
    P.Threshold = dxil_most_unrolled_cost(M, P.Threshold);
  }
  static bool splitsByLane(Intrinsic::ID ID) {
    StringRef Name = Intrinsic::getBaseName(ID);
    return dxil_splits_by_lane(Name.data(), Name.size());
  }
  bool isTargetIntrinsicWithScalarOpAtArg(Intrinsic::ID ID, unsigned Operand) const override {
    StringRef Name = Intrinsic::getBaseName(ID);
    return dxil_keeps_scalar(Name.data(), Name.size(), Operand);
  }
  bool isTargetIntrinsicWithOverloadTypeAtArg(Intrinsic::ID ID, int Operand) const override {
    StringRef Name = Intrinsic::getBaseName(ID);
    return dxil_overloads_on(Name.data(), Name.size(), Operand);
  }
};

struct EmitPass : ModulePass {
  raw_ostream &Out;
  bool Text, Verified;
  EmitPass(raw_ostream &Out, bool Text, bool Verified)
      : ModulePass(LegacyIds[Slots]), Out(Out), Text(Text), Verified(Verified) {}
  StringRef getPassName() const override { return "dxil-emit"; }
  bool runOnModule(Module &M) override {
    dxil_emit(&M, Text, Verified, &Out);
    return true;
  }
};

struct NoObjectFile : TargetLoweringObjectFile {
  MCSection *getExplicitSectionGlobal(const GlobalObject *, SectionKind,
                                      const TargetMachine &) const override {
    return nullptr;
  }
  MCSection *SelectSectionForGlobal(const GlobalObject *, SectionKind,
                                    const TargetMachine &) const override {
    return nullptr;
  }
};

struct Machine : TargetMachine {
  mutable NoObjectFile ObjectFile;
  Machine(const Target &T, const Triple &TT, StringRef CPU, StringRef Features,
          const TargetOptions &Options, std::optional<Reloc::Model>,
          std::optional<CodeModel::Model>, CodeGenOptLevel Level, bool)
      : TargetMachine(T, TT.computeDataLayout(), TT, CPU, Features, Options) {
    AsmInfo = version::makeAsmInfo(this->Options.MCOptions);
    setOptLevel(Level);
  }
  TargetLoweringObjectFile *getObjFileLowering() const override { return &ObjectFile; }
  TargetPassConfig *createPassConfig(PassManagerBase &PM) override {
    return new TargetPassConfig(*this, PM);
  }
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override {
    return TargetTransformInfo(std::make_unique<CostModel>(F.getParent()));
  }
  void registerPassBuilderCallbacks(PassBuilder &PB) override {
    registerNames(PB);
    extendPipelines(PB);
  }
  bool addPassesToEmitFile(PassManagerBase &PM, raw_pwrite_stream &Out, raw_pwrite_stream *,
                           CodeGenFileType Type, bool DisableVerify,
                           MachineModuleInfoWrapperPass *MMI) override {
    if (MMI)
      PM.add(MMI); // The manager owns it from here.
    PM.add(new EmitPass(Type == CodeGenFileType::Null ? nulls() : Out,
                        Type == CodeGenFileType::AssemblyFile, !DisableVerify));
    return false;
  }
};

} // namespace

extern "C" void dxil_register_passes(PassBuilder &PB) { registerNames(PB); }

// Runs when the library is loaded. A host with its own DirectX target keeps it.
extern "C" void dxil_register_target() {
  for (const Target &Known : TargetRegistry::targets())
    if (StringRef(Known.getName()) == "dxil")
      return;
  static Target Dxil;
  RegisterTarget<Triple::dxil>(Dxil, "dxil", "DirectX Intermediate Language", "DXIL");
  RegisterTargetMachine<Machine> Registration(Dxil);
  anyPass([](unsigned I, StringRef Name, auto &D) {
    if (!D.HasFlag)
      return false;
    static std::string Terminated[Slots]; // opt reads these names as C strings.
    Name = Terminated[I] = Name.str();
    auto *Info = new PassInfo(Name, Name, &LegacyIds[I], AllSlots[I].CreateLegacy, false, false);
    return PassRegistry::getPassRegistry()->registerPass(*Info, true), false;
  });
}
