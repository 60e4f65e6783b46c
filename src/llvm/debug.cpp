// Reads debug information, and edits the records of variables. debug.rs declares these.

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

// These three are as in Rust.
enum class DebugKind {
  Other, Location, File, Unit, Subprogram, Block, BlockFile, Namespace, CommonBlock,
  BasicType, DerivedType, CompositeType, SubroutineType, SubrangeType, Subrange, Enumerator,
  TemplateType, TemplateValue, GlobalVariable, GlobalExpression, LocalVariable
};

struct DebugNode {
  DebugKind Kind;
  bool IsDistinct, IsLocal, IsDefinition, IsOptimized;
  unsigned Tag, Line, Column, ScopeLine, Flags, Encoding, Language, Emission, Argument;
  uint64_t Size, Alignment, Offset;
  int64_t Number, LowerBound;
  Metadata *Name, *LinkageName, *Directory, *Options, *File, *Scope, *Type, *Elements, *Templates,
      *Enums, *Globals, *Unit, *Inner;
};

struct VariableRecord {
  Value *Held;
  Metadata *Variable, *Location;
  const uint64_t *Expression;
  size_t Length;
  bool IsAddress;
};

static int64_t numberIn(Metadata *M, int64_t Otherwise) {
  auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(M);
  return Number ? Number->getValue().trySExtValue().value_or(Otherwise) : Otherwise;
}

static DebugKind readType(DIType *T, DebugNode &N) {
  N.Name = T->getRawName(), N.Scope = T->getRawScope(), N.Line = T->getLine();
  N.Size = numberIn(T->getRawSizeInBits(), 0), N.Offset = numberIn(T->getRawOffsetInBits(), 0);
  N.Alignment = T->getAlignInBits(), N.Flags = T->getFlags();
  if (auto *D = dyn_cast<DIBasicType>(T))
    return N.Encoding = D->getEncoding(), DebugKind::BasicType;
  if (auto *D = dyn_cast<DIDerivedType>(T))
    return N.Type = D->getRawBaseType(), DebugKind::DerivedType;
  if (auto *D = dyn_cast<DISubrangeType>(T))
    return N.Type = D->getRawBaseType(), DebugKind::SubrangeType;
  if (auto *D = dyn_cast<DISubroutineType>(T))
    return N.Elements = D->getRawTypeArray(), DebugKind::SubroutineType;
  auto *D = dyn_cast<DICompositeType>(T);
  if (!D)
    return DebugKind::Other;
  N.Type = D->getRawBaseType(), N.Elements = D->getRawElements();
  N.Templates = D->getRawTemplateParams();
  return DebugKind::CompositeType;
}

static unsigned languageOf(DICompileUnit *Unit) {
  DISourceLanguageName Language = Unit->getSourceLanguage();
  if (!Language.hasVersionedName())
    return Language.getName();
  auto Name = static_cast<dwarf::SourceLanguageName>(Language.getName());
  return dwarf::toDW_LANG(Name, Language.getVersion()).value_or(dwarf::DW_LANG_C_plus_plus);
}

static DebugKind readScope(DIScope *S, DebugNode &N) {
  N.File = S->getRawFile();
  if (auto *T = dyn_cast<DIType>(S))
    return readType(T, N);
  if (auto *D = dyn_cast<DIFile>(S))
    return N.Name = D->getRawFilename(), N.Directory = D->getRawDirectory(), DebugKind::File;
  if (auto *D = dyn_cast<DICompileUnit>(S)) {
    N.Name = D->getRawProducer(), N.Options = D->getRawFlags(), N.IsOptimized = D->isOptimized();
    N.Language = languageOf(D), N.Emission = D->getEmissionKind();
    N.Enums = D->getRawEnumTypes(), N.Elements = D->getRawRetainedTypes();
    N.Globals = D->getRawGlobalVariables();
    return DebugKind::Unit;
  }
  N.Scope = S->getScope();
  if (auto *D = dyn_cast<DISubprogram>(S)) {
    N.Name = D->getRawName(), N.LinkageName = D->getRawLinkageName(), N.Type = D->getRawType();
    N.Line = D->getLine(), N.ScopeLine = D->getScopeLine(), N.Flags = D->getFlags();
    N.IsLocal = D->isLocalToUnit(), N.IsDefinition = D->isDefinition();
    N.IsOptimized = D->isOptimized(), N.Templates = D->getRawTemplateParams();
    N.Elements = D->getRawRetainedNodes(), N.Unit = D->getRawUnit();
    N.Inner = D->getRawDeclaration();
    return DebugKind::Subprogram;
  }
  if (auto *D = dyn_cast<DILexicalBlock>(S))
    return N.Line = D->getLine(), N.Column = D->getColumn(), DebugKind::Block;
  if (auto *D = dyn_cast<DINamespace>(S))
    return N.Name = D->getRawName(), DebugKind::Namespace;
  if (isa<DILexicalBlockFile>(S))
    return DebugKind::BlockFile;
  return isa<DICommonBlock>(S) ? DebugKind::CommonBlock : DebugKind::Other;
}

static DebugKind readVariable(DIVariable *V, DebugNode &N) {
  N.Name = V->getRawName(), N.Scope = V->getRawScope(), N.File = V->getRawFile();
  N.Line = V->getLine(), N.Type = V->getRawType(), N.Size = V->getSizeInBits().value_or(0);
  if (auto *D = dyn_cast<DILocalVariable>(V))
    return N.Argument = D->getArg(), N.Flags = D->getFlags(), DebugKind::LocalVariable;
  auto *D = cast<DIGlobalVariable>(V);
  N.LinkageName = D->getRawLinkageName();
  N.IsLocal = D->isLocalToUnit(), N.IsDefinition = D->isDefinition();
  return DebugKind::GlobalVariable;
}

static DebugKind readNode(MDNode *M, DebugNode &N) {
  N.IsDistinct = M->isDistinct(), N.Tag = isa<DINode>(M) ? cast<DINode>(M)->getTag() : 0;
  if (auto *D = dyn_cast<DIScope>(M))
    return readScope(D, N);
  if (auto *D = dyn_cast<DIVariable>(M))
    return readVariable(D, N);
  if (auto *D = dyn_cast<DILocation>(M)) {
    N.Line = D->getLine(), N.Column = D->getColumn();
    N.Scope = D->getRawScope(), N.Inner = D->getRawInlinedAt();
    return DebugKind::Location;
  }
  if (auto *D = dyn_cast<DISubrange>(M)) {
    N.Number = numberIn(D->getRawCountNode(), -1);
    N.LowerBound = numberIn(D->getRawLowerBound(), 0);
    return DebugKind::Subrange;
  }
  if (auto *D = dyn_cast<DIEnumerator>(M)) {
    const APInt &Number = D->getValue();
    N.Number = (D->isUnsigned() ? Number.zextOrTrunc(64) : Number.sextOrTrunc(64)).getSExtValue();
    return N.Name = D->getRawName(), DebugKind::Enumerator;
  }
  if (auto *D = dyn_cast<DITemplateParameter>(M)) {
    N.Name = D->getRawName(), N.Type = D->getRawType();
    auto *WithValue = dyn_cast<DITemplateValueParameter>(D);
    N.Inner = WithValue ? WithValue->getValue() : nullptr;
    return WithValue ? DebugKind::TemplateValue : DebugKind::TemplateType;
  }
  if (auto *D = dyn_cast<DIGlobalVariableExpression>(M))
    return N.Inner = D->getRawVariable(), DebugKind::GlobalExpression;
  return DebugKind::Other;
}

extern "C" {

void dxil_debug_node(Metadata *M, DebugNode *Out) {
  *Out = {};
  if (auto *Node = dyn_cast<MDNode>(M))
    Out->Kind = readNode(Node, *Out);
}

const char *dxil_language_name(unsigned Language, size_t *Length) {
  StringRef Name = dwarf::LanguageString(Language);
  return *Length = Name.size(), Name.data();
}

// The next three write no more items than there is room for, and return how many there are.
size_t dxil_compress(const uint8_t *Data, size_t Length, uint8_t *Out, size_t Room) {
  namespace zlib = compression::zlib;
  SmallVector<uint8_t, 0> Stream;
  if (zlib::isAvailable())
    zlib::compress(ArrayRef(Data, Length), Stream, zlib::BestSizeCompression);
  std::copy_n(Stream.begin(), std::min(Room, Stream.size()), Out);
  return Stream.size();
}

size_t dxil_global_descriptions(GlobalVariable *G, Metadata **Out, size_t Room) {
  SmallVector<DIGlobalVariableExpression *> All;
  G->getDebugInfo(All);
  std::copy_n(All.begin(), std::min(Room, All.size()), Out);
  return All.size();
}

size_t dxil_variable_records(Instruction *I, VariableRecord *Out, size_t Room) {
  size_t Count = 0;
  for (DbgVariableRecord &R : filterDbgVars(I->getDbgRecordRange())) {
    auto *Single = dyn_cast_or_null<ValueAsMetadata>(R.getRawLocation());
    ArrayRef<uint64_t> Expression = R.getExpression()->getElements();
    if (Count < Room)
      Out[Count] = {Single ? Single->getValue() : nullptr, R.getVariable(), R.getDebugLoc().get(),
                    Expression.data(), Expression.size(), R.isDbgDeclare()};
    ++Count;
  }
  return Count;
}

bool dxil_has_debug_records(Instruction *I) { return I->hasDbgRecords(); }
void dxil_drop_debug_records(Instruction *I) { I->dropDbgRecords(); }

void dxil_add_variable_record(Instruction *I, const VariableRecord *R) {
  using Kind = DbgVariableRecord::LocationType;
  auto *Expression = DIExpression::get(I->getContext(), ArrayRef(R->Expression, R->Length));
  auto *Record = new DbgVariableRecord(ValueAsMetadata::get(R->Held),
                                       cast<DILocalVariable>(R->Variable), Expression,
                                       cast<DILocation>(R->Location),
                                       R->IsAddress ? Kind::Declare : Kind::Value);
  I->getParent()->insertDbgRecordBefore(Record, I->getIterator());
}

} // extern "C"
