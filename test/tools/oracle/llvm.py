"""LLVM's C API: parsing, types, and running the plugin in this process."""

import ctypes
import functools
import os
import subprocess
from collections.abc import Callable, Iterator
from ctypes import byref, c_char_p, c_int, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

# The results that are not pointers. Integer arguments travel as pointers do.
INT = """IsUndef GetTypeKind GetVectorSize CountStructElementTypes GetValueKind
    GetInstructionOpcode GetConstOpcode GetNumOperands GetICmpPredicate GetFCmpPredicate
    GetNumIndices GetNumMaskElements GetMaskValue GetAtomicRMWBinOp GetDiagInfoSeverity
    GetTargetExtTypeNumTypeParams GetNamedMetadataNumOperands GetNumSuccessors ParseIRInContext2
    GetAlignment VerifyModule TypeIsSized GetTargetFromTriple TargetMachineEmitToMemoryBuffer
    GetEnumAttributeKindForName GetNumArgOperands IsGlobalConstant"""
WIDE = """ConstIntGetZExtValue ABISizeOfType OffsetOfElement GetArrayLength2 GetBufferSize
    GetEnumAttributeValue"""
TEXT = "GetValueName GetTargetExtTypeName GetTarget GetStringAttributeValue"
RESULTS: dict[str, Any] = {
    name: result
    for names, result in ((INT, c_int), (WIDE, ctypes.c_uint64), (TEXT, c_char_p))
    for name in names.split()
}
FIND_LLVM = Path(__file__).parents[3] / "scripts/find-llvm"
PREFIX = subprocess.check_output([FIND_LLVM], text=True).strip()
MAJOR = int(subprocess.check_output([FIND_LLVM, "--major"], text=True))
# What `opt` and `llc` give a module that names none.
VECTORS = {22: "v48:16:16-v96:32:32-v192:64:64", 23: "ve"}[MAJOR]
LAYOUT = (
    'target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64'
    f'-n8:16:32:64-{VECTORS}" '
)


class Api:
    """`api.Name(...)` calls `LLVMName`."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = ctypes.CDLL(f"{PREFIX}/lib/libLLVM-{MAJOR}.so")["LLVM" + name]
        function.restype = RESULTS.get(name, c_void_p)

        def first_call(*arguments: Any) -> Any:
            function.argtypes = [c_void_p] * len(arguments)
            setattr(self, name, function)
            return function(*arguments)

        return first_call


api = Api()
# Otherwise the parser aborts on a broken module that has debug information.
api.ParseCommandLineOptions(
    2, (c_char_p * 2)(b"", b"-disable-auto-upgrade-debug-info"), b""
)


class Refused(Exception):
    """LLVM or the plugin reported errors."""


def message(pointer: int | None) -> str:
    """Takes over a string that LLVM allocated."""
    text = ctypes.string_at(pointer).decode(errors="replace") if pointer else ""
    api.DisposeMessage(pointer)
    return text


def chain(item: int | None, following: Callable[[int], int | None]) -> Iterator[int]:
    while item:
        yield item
        item = following(item)


@dataclass(eq=False, slots=True)
class Type:
    """`kind` is int, float, ptr, vector, array, struct, target or other."""

    kind: str
    text: str
    size: int
    bits: int = 0
    # The offset and type of each lane, element or field.
    members: tuple[tuple[int, "Type"], ...] = ()
    # The element of a vector or array, or what a resource holds.
    element: "Type | None" = None

    @property
    def scalar(self) -> "Type":
        return self.members[0][1] if self.kind == "vector" else self


KINDS = {
    1: "float",
    2: "float",
    3: "float",
    8: "int",
    10: "struct",
    11: "array",
    12: "ptr",
}
BYTE_TYPE = 21
KINDS |= {13: "vector", 20: "target", BYTE_TYPE: "int"}
Handler = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)


class Module:
    """A verified module in a context of its own. Use it in a `with` statement."""

    def __init__(self, source: str | bytes) -> None:
        """Takes text or bitcode."""
        self.errors: list[str] = []
        self.types: dict[int, Type] = {}
        self.context = api.ContextCreate()
        self.handler: Any = Handler(self.diagnose)
        api.ContextSetDiagnosticHandler(self.context, self.handler, None)
        if isinstance(source, str):
            source = (
                source if "target datalayout" in source else LAYOUT + source
            ).encode()
        module, error = c_void_p(), c_void_p()
        buffer = api.CreateMemoryBufferWithMemoryRangeCopy(
            source, len(source), b"shader"
        )
        failed = api.ParseIRInContext2(
            self.context, buffer, byref(module), byref(error)
        )
        api.DisposeMemoryBuffer(buffer)
        self.module = module.value
        if problem := message(error.value) if failed else self.fault():
            self.__exit__()
            raise ValueError(problem)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        api.ContextDispose(self.context)
        self.handler = None

    def __str__(self) -> str:
        return message(api.PrintModuleToString(self.module))

    def diagnose(self, info: int, _: int) -> None:
        if api.GetDiagInfoSeverity(info) == 0:
            self.errors.append(message(api.GetDiagInfoDescription(info)))

    def fault(self) -> str:
        """What LLVM's verifier objects to."""
        error, return_status = c_void_p(), 2
        api.VerifyModule(self.module, return_status, byref(error))
        return message(error.value)

    def type(self, ref: int) -> Type:
        if ref not in self.types:
            self.types[ref] = self.read_type(ref)
        return self.types[ref]

    def read_type(self, ref: int) -> Type:
        layout = api.GetModuleDataLayout(self.module)
        kind = KINDS.get(api.GetTypeKind(ref), "other")
        size = api.ABISizeOfType(layout, ref) if api.TypeIsSized(ref) else 0
        made = Type(kind, message(api.PrintTypeToString(ref)).split(" = ")[0], size)
        if kind == "float":
            made.bits = {"half": 16, "float": 32, "double": 64}[made.text]
        elif kind in ("int", "ptr"):
            made.bits = int(made.text[1:]) if kind == "int" else size * 8
        elif kind == "struct" and api.TypeIsSized(ref):
            made.members = tuple(
                (
                    api.OffsetOfElement(layout, ref, i),
                    self.type(api.StructGetTypeAtIndex(ref, i)),
                )
                for i in range(api.CountStructElementTypes(ref))
            )
        elif kind in ("vector", "array"):
            made.element = element = self.type(api.GetElementType(ref))
            count = (
                api.GetVectorSize(ref) if kind == "vector" else api.GetArrayLength2(ref)
            )
            if size > 1 << 20 or count > 1 << 18:
                raise NotImplementedError(f"the size of {made.text}")
            made.members = tuple((i * element.size, element) for i in range(count))
        elif kind == "target" and api.GetTargetExtTypeNumTypeParams(ref):
            made.element = self.type(api.GetTargetExtTypeTypeParam(ref, 0))
        return made

    def run(self, passes: str) -> None:
        """Runs a pipeline, as `opt -passes=` does."""
        options = api.CreatePassBuilderOptions()
        machine = target_machine(api.GetTarget(self.module))
        if error := api.RunPasses(self.module, passes.encode(), machine, options):
            raise ValueError(ctypes.string_at(api.GetErrorMessage(error)).decode())
        api.DisposePassBuilderOptions(options)
        self.settle()

    def emit(self) -> bytes:
        """Runs the backend on this module, as `llc` does, and gives the container."""
        error, out, object_file = c_void_p(), c_void_p(), 1
        machine = target_machine(api.GetTarget(self.module))
        if api.TargetMachineEmitToMemoryBuffer(
            machine, self.module, object_file, byref(error), byref(out)
        ):
            raise ValueError(message(error.value))
        container = ctypes.string_at(api.GetBufferStart(out), api.GetBufferSize(out))
        api.DisposeMemoryBuffer(out)
        self.settle()
        return container

    def settle(self) -> None:
        self.types.clear()
        if self.errors:
            raise Refused("\n".join(self.errors))


@functools.cache
def target_machine(triple: bytes) -> int:
    """Loading the plugin, `$DXIL_PLUGIN`, registers the target, which brings the passes."""
    built = Path(__file__).parents[3] / "target/release/libdxil.so"
    ctypes.CDLL(str(Path(os.environ.get("DXIL_PLUGIN", built)).resolve()))
    target, error = c_void_p(), c_void_p()
    if api.GetTargetFromTriple(triple, byref(target), byref(error)):
        raise Refused(message(error.value))
    return int(api.CreateTargetMachine(target, triple, b"", b"", 2, 0, 0))
