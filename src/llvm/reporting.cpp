// The host's diagnostics, remarks and command-line options. shim.rs declares these.

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

static cl::Option *findOption(StringRef Name) { return cl::getRegisteredOptions().lookup(Name); }

extern "C" {

void dxil_diagnose(Module *M, const char *Text, size_t Length, bool IsError) {
  Twine Message = StringRef(Text, Length);
  DiagnosticInfoGeneric D(Message, IsError ? DS_Error : DS_Warning);
  auto *Handler = const_cast<DiagnosticHandler *>(M->getContext().getDiagHandlerPtr());
  Handler->HasErrors |= IsError;
  if (Handler->handleDiagnostics(D))
    return;
  // Without a handler LLVM exits at an error, and would leave the output file behind.
  if (IsError)
    sys::RunInterruptHandlers();
  M->getContext().diagnose(D);
}

bool dxil_wants_remarks(Module *M, const char *Pass) {
  return OptimizationRemarkEmitter::allowExtraAnalysis(M->getContext(), Pass);
}

void dxil_remark(const char *Pass, Instruction *I, const char *Text, size_t Length) {
  OptimizationRemark Remark(Pass, "Rewritten", I);
  Remark << StringRef(Text, Length);
  I->getContext().diagnose(Remark);
}

// The option lives as long as the process, as do the two strings.
void dxil_add_flag(const char *Name, const char *Help) {
  if (!findOption(Name))
    new cl::opt<bool>(StringRef(Name), cl::desc(Help));
}

// One that the host has under this name may hold another type, and so gives way.
void dxil_add_text_flag(const char *Name, const char *Help) {
  if (cl::Option *Old = findOption(Name))
    Old->removeArgument();
  new cl::opt<std::string>(StringRef(Name), cl::desc(Help));
}

bool dxil_flag_is_set(const char *Name) {
  auto *Flag = static_cast<cl::opt<bool> *>(findOption(Name));
  return Flag && Flag->getValue();
}

const char *dxil_text_option(const char *Name, size_t NameLength, size_t *Length) {
  auto *Option = static_cast<cl::opt<std::string> *>(findOption(StringRef(Name, NameLength)));
  *Length = Option ? Option->size() : 0;
  return Option ? Option->data() : nullptr;
}

} // extern "C"
