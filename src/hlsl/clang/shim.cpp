// Takes over clang's compile and hands it to Rust, which calls back for tokens,
// diagnostics and output. host.rs declares these functions.

#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
namespace vfs = llvm::vfs;

struct Text {
  const char *Data;
  size_t Length;
  operator StringRef() const { return {Data, Length}; }
};

enum class Kind : uint8_t { Word, Number, Character, String, Other, PragmaStart, PragmaEnd };
enum class Level : uint8_t { Error, Warning, Note };
enum class Product : uint8_t { Container, Listing, Ir, Bitcode };

// Defined in host.rs.
extern "C" {
void dxil_hlsl_run(CompilerInstance *CI);
void dxil_hlsl_take_token(void *Tokens, Kind, Text Spelling, uint32_t Place, bool FollowsSpace);
void dxil_hlsl_take_message(void *Messages, bool IsError, Text Message);
bool dxil_hlsl_find_file(Text Path, std::string *Found);
}

namespace {

Text text(StringRef S) { return {S.data(), S.size()}; }

void report(CompilerInstance &CI, Level L, SourceLocation Place, StringRef Message) {
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  if (L == Level::Warning && Diags.getIgnoreAllWarnings())
    return Diags.setLastDiagnosticIgnored(true);
  bool IsError = L == Level::Error || (L == Level::Warning && Diags.getWarningsAsErrors());
  auto Shown = IsError            ? DiagnosticsEngine::Error
               : L == Level::Note ? DiagnosticsEngine::Note
                                  : DiagnosticsEngine::Warning;
  Diags.Report(Place, Diags.getCustomDiagID(Shown, "%0")) << Message;
}

struct BackendDiagnostics : llvm::DiagnosticHandler {
  void *Messages;
  explicit BackendDiagnostics(void *Messages) : Messages(Messages) {}
  bool handleDiagnostics(const llvm::DiagnosticInfo &Info) override {
    bool IsError = Info.getSeverity() == llvm::DS_Error;
    if (!IsError && Info.getSeverity() != llvm::DS_Warning)
      return true;
    std::string Message;
    llvm::raw_string_ostream Stream(Message);
    llvm::DiagnosticPrinterRawOStream Printer(Stream);
    Info.print(Printer);
    dxil_hlsl_take_message(Messages, IsError, text(Message));
    return true;
  }
};

Kind kindOf(const Token &T) {
  if (T.is(tok::numeric_constant))
    return Kind::Number;
  if (tok::isStringLiteral(T.getKind()))
    return Kind::String;
  if (T.isLiteral())
    return Kind::Character;
  return T.getIdentifierInfo() ? Kind::Word : Kind::Other;
}

void give(Preprocessor &PP, void *Tokens, Kind K, const Token &T) {
  SmallString<64> Buffer;
  dxil_hlsl_take_token(Tokens, K, text(PP.getSpelling(T, Buffer)), T.getLocation().getRawEncoding(),
                       T.hasLeadingSpace() || T.isAtStartOfLine());
}

// Gives Rust the tokens before the end of a file or a directive, and returns that end.
Token giveAll(Preprocessor &PP, void *Tokens) {
  Token T;
  for (PP.Lex(T); !T.isOneOf(tok::eof, tok::eod); PP.Lex(T))
    if (!T.isAnnotation())
      give(PP, Tokens, kindOf(T), T);
  return T;
}

// Passes on each pragma that clang does not know.
struct OtherPragmas : PragmaHandler {
  void *Tokens;
  explicit OtherPragmas(void *Tokens) : Tokens(Tokens) {}
  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    if (Name.is(tok::eod))
      return;
    give(PP, Tokens, Kind::PragmaStart, Name);
    giveAll(PP, Tokens);
    give(PP, Tokens, Kind::PragmaEnd, Name);
  }
};

struct ReadFile : vfs::File {
  vfs::Status Status;
  std::string Contents;
  llvm::ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine &Name, int64_t, bool,
                                                               bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(Contents, Name);
  }
};

struct Ambiguity : std::error_category {
  const char *name() const noexcept override { return "dxil"; }
  std::string message(int) const override { return "several names differ from it only in letter case"; }
} const Ambiguous;

// Files by the paths that Rust finds for them, with UTF-16 read as UTF-8.
struct Sources : vfs::ProxyFileSystem {
  // For each file that was read: the name that was asked for, its path, and its text.
  std::vector<std::string> Opened;
  using ProxyFileSystem::ProxyFileSystem;

  static llvm::ErrorOr<std::string> find(const Twine &Path) {
    std::string Asked = Path.str(), Found = Asked;
    if (!dxil_hlsl_find_file(text(Asked), &Found))
      return std::error_code(1, Ambiguous);
    return Found;
  }
  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    auto Found = find(Path);
    auto Status = Found ? ProxyFileSystem::status(*Found) : Found.getError();
    return Status ? vfs::Status::copyWithNewName(*Status, Path) : Status;
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &Path) override {
    auto Found = find(Path);
    auto Status = Found ? ProxyFileSystem::status(*Found) : Found.getError();
    if (!Status)
      return Status.getError();
    if (!Status->isRegularFile())
      return ProxyFileSystem::openFileForRead(Path);
    auto Buffer = getUnderlyingFS().getBufferForFile(*Found);
    if (!Buffer)
      return Buffer.getError();

    StringRef Bytes = (*Buffer)->getBuffer();
    ArrayRef<char> Array(Bytes.data(), Bytes.size());
    bool IsWide = llvm::hasUTF16ByteOrderMark(Array) || (Bytes.size() > 1 && !Bytes[1]);
    auto Read = std::make_unique<ReadFile>();
    if (!IsWide || !llvm::convertUTF16ToUTF8String(Array, Read->Contents))
      Read->Contents = Bytes;
    Opened.insert(Opened.end(), {Path.str(), *Found, Read->Contents});
    Read->Status = vfs::Status::copyWithNewName(*Status, Path);
    Read->Status = vfs::Status::copyWithNewSize(Read->Status, Read->Contents.size());
    return std::unique_ptr<vfs::File>(std::move(Read));
  }
};

struct Action : PluginASTAction {
  ActionType getActionType() override { return ReplaceAction; }
  bool usesPreprocessorOnly() const override { return true; }
  // Clang's driver takes a name such as `a.h` or `a.i` for C, so `shader=` may replace its input.
  bool ParseArgs(const CompilerInstance &CI, const std::vector<std::string> &Flags) override {
    FrontendInputFile &Input = const_cast<CompilerInstance &>(CI).getFrontendOpts().Inputs[0];
    for (StringRef Flag : Flags)
      if (Flag.consume_front("shader="))
        Input = FrontendInputFile(Flag, Input.getKind());
    return true;
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return nullptr;
  }
  bool BeginInvocation(CompilerInstance &CI) override {
    CI.setVirtualFileSystem(llvm::makeIntrusiveRefCnt<Sources>(CI.getVirtualFileSystemPtr()));
    return true;
  }
  void ExecuteAction() override { dxil_hlsl_run(&getCompilerInstance()); }
};

FrontendPluginRegistry::Add<Action> Registration("dxil-hlsl", "Compiles HLSL to DXIL");

std::unique_ptr<llvm::raw_pwrite_stream> openOutput(CompilerInstance &CI, StringRef Path) {
  if (Path.empty())
    return CI.createDefaultOutputFile();
  return CI.createOutputFile(Path, /*Binary=*/true, /*RemoveFileOnSignal=*/true, /*UseTemporary=*/true);
}

void runPasses(llvm::Module &M, const std::string &Pipeline) {
  LLVMTargetRef Target;
  const char *Triple = M.getTargetTriple().str().c_str();
  if (Pipeline.empty() || LLVMGetTargetFromTriple(Triple, &Target, nullptr))
    return;
  auto *MachineOptions = LLVMCreateTargetMachineOptions();
  auto *Machine = LLVMCreateTargetMachineWithOptions(Target, Triple, MachineOptions);
  auto *Options = LLVMCreatePassBuilderOptions();
  llvm::cantFail(llvm::unwrap(LLVMRunPasses(llvm::wrap(&M), Pipeline.c_str(), Machine, Options)));
  LLVMDisposePassBuilderOptions(Options);
  LLVMDisposeTargetMachine(Machine);
  LLVMDisposeTargetMachineOptions(MachineOptions);
}

bool element(const std::vector<std::string> &List, size_t Index, Text *Out) {
  return Index < List.size() && (*Out = text(List[Index]), true);
}

} // namespace

extern "C" {

void dxil_clang_assign(std::string *To, Text From) { *To = StringRef(From).str(); }

// Clang forgets which output was asked for when a plugin takes over, but keeps its arguments.
bool dxil_clang_argument(CompilerInstance *CI, size_t Index, Text *Out) {
  return element(CI->getCodeGenOpts().CommandLineArgs, Index, Out);
}

bool dxil_clang_opened_file(CompilerInstance *CI, size_t Index, Text *Out) {
  return element(static_cast<Sources &>(CI->getVirtualFileSystem()).Opened, Index, Out);
}

// Replaces clang's own macros, and keeps those of the command line.
void dxil_clang_predefine(CompilerInstance *CI, Text Macros) {
  Preprocessor &PP = CI->getPreprocessor();
  StringRef All = PP.getPredefines();
  PP.setPredefines((StringRef(Macros) + All.substr(All.find("# 1 \"<command line>\""))).str());
}

void dxil_clang_lex(CompilerInstance *CI, void *Tokens) {
  Preprocessor &PP = CI->getPreprocessor();
  OtherPragmas Pragmas(Tokens);
  PP.AddPragmaHandler(&Pragmas);
  PP.EnterMainSourceFile();
  giveAll(PP, Tokens);
  PP.RemovePragmaHandler(&Pragmas);
}

// Expands a macro as it stands at the end of the file. Returns whether there is one.
bool dxil_clang_expand(CompilerInstance *CI, Text Name, void *Tokens) {
  Preprocessor &PP = CI->getPreprocessor();
  IdentifierInfo *Identifier = PP.getIdentifierInfo(Name);
  const MacroInfo *Macro = PP.getMacroInfo(Identifier);
  if (!Macro)
    return false;
  auto Stream = std::make_unique<Token[]>(2);
  for (unsigned I : {0, 1}) {
    Stream[I].startToken();
    Stream[I].setKind(I ? tok::eof : tok::identifier);
    Stream[I].setLocation(Macro->getDefinitionLoc());
  }
  Stream[0].setIdentifierInfo(Identifier);
  PP.EnterTokenStream(std::move(Stream), 2, /*DisableMacroExpansion=*/false, /*IsReinject=*/false);
  giveAll(PP, Tokens);
  return true;
}

// The file, line and column where a token, or the macro that gave it, is written.
void dxil_clang_locate(CompilerInstance *CI, uint32_t Place, Text *File, uint32_t *Line, uint32_t *Column) {
  PresumedLoc Found = CI->getSourceManager().getPresumedLoc(SourceLocation::getFromRawEncoding(Place));
  if (Found.isValid())
    *File = text(Found.getFilename()), *Line = Found.getLine(), *Column = Found.getColumn();
}

void dxil_clang_report(CompilerInstance *CI, Level L, uint32_t Place, Text Message) {
  report(*CI, L, SourceLocation::getFromRawEncoding(Place), Message);
}

bool dxil_clang_has_errors(CompilerInstance *CI) { return CI->getDiagnostics().hasErrorOccurred(); }

void dxil_clang_print_preprocessed(CompilerInstance *CI) {
  PreprocessorOutputOptions Options = CI->getPreprocessorOutputOpts();
  Options.ShowCPP = true;
  if (auto Out = openOutput(*CI, ""))
    DoPrintPreprocessedInput(CI->getPreprocessor(), Out.get(), Options);
}

// Runs passes in place of clang's, and writes the module: to clang's own output if the path is empty.
void dxil_clang_emit(CompilerInstance *CI, const char *Ir, size_t Length, Text Passes, Product P,
                     Text Path, void *Messages) {
  static constexpr BackendAction Actions[] = {Backend_EmitObj, Backend_EmitAssembly, Backend_EmitLL,
                                              Backend_EmitBC};
  llvm::LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<BackendDiagnostics>(Messages));
  std::string Layout = CI->getTarget().getTriple().computeDataLayout(), Problems;
  llvm::raw_string_ostream Stream(Problems);
  llvm::SMDiagnostic Problem;
  llvm::Module M(CI->getFrontendOpts().Inputs[0].getFile(), Context);
  M.setDataLayout(Layout);
  M.setTargetTriple(CI->getTarget().getTriple());
  if (llvm::parseAssemblyInto(llvm::MemoryBufferRef({Ir, Length}, "IR"), &M, nullptr, Problem))
    Problem.print(nullptr, Stream, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  else
    llvm::verifyModule(M, &Stream);
  if (!Problems.empty())
    return report(*CI, Level::Error, {}, "internal error: the front end wrote invalid IR: " + Problems);
  runPasses(M, StringRef(Passes).str());
  CI->getCodeGenOpts().DisableLLVMPasses = true;
  if (auto Out = openOutput(*CI, Path))
    emitBackendOutput(*CI, CI->getCodeGenOpts(), M.getDataLayoutStr(), &M, Actions[unsigned(P)],
                      CI->getVirtualFileSystemPtr(), std::move(Out));
}

} // extern "C"
