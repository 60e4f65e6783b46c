//! Writes a module as DXIL: the bitcode of LLVM 3.7, with typed pointers.
//!
//! Needs: lowered and legalized IR. Whatever DXIL cannot express is an error at its instruction.
//! Guarantees: the module is unchanged, and the same module gives the same bytes. Lifetime
//! markers and the names of locals are left out. Debug information changes no instruction.

mod addresses;
mod attributes;
mod bodies;
pub mod codes;
mod constants;
mod debug;
mod instructions;
mod metadata;
mod operators;
mod pointees;
mod records;
mod rules;
pub mod stream;
mod symbols;
mod table;
mod types;

pub use self::{
    attributes::{has_attribute, sites},
    debug::Sources,
    pointees::{access, declared},
};
use self::{
    codes::block,
    records::{Field, Numbering, Operand},
    stream::Stream,
    types::TypeId,
};
use crate::{
    analysis::target,
    dxil::shader_model::Stage,
    llvm::{AddressMap, Function, Linkage, Module, Place, Type, Value},
};

/// The version of bitcode in which operands are relative to their instruction.
const RELATIVE_OPERANDS: u64 = 1;

/// DXC's layouts, with and without native 16-bit types. In the second DXC has `i8:32`, which
/// today's LLVM refuses to read and which changes nothing, as DXIL keeps no `i8` in memory.
const NATIVE_LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";
const LEGACY_LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:8-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";

/// How deep types, constants and metadata may nest.
const MOST_NESTING: u32 = 256;

#[derive(Clone, Debug, thiserror::Error)]
enum Problem {
    #[error("DXIL has no such instruction")]
    Instruction,
    #[error("DXIL does not allow the type {0} here")]
    Type(Type),
    #[error("DXIL cannot keep {0} in memory")]
    Memory(Type),
    #[error("DXIL has no such constant: only numbers, aggregates and addresses in variables")]
    Constant,
    #[error("DXIL cannot keep a pointer in a constant")]
    StoredPointer,
    #[error("a type, constant or metadata node nests more than {MOST_NESTING} deep")]
    Nesting,
    #[error("DXIL cannot use a pointer to {found} as a pointer to {wanted}")]
    Pointee { found: Type, wanted: Type },
    #[error("DXIL has no byte offsets, and the type behind this pointer is not known")]
    ByteOffset,
    #[error("the constant address is outside its {0}")]
    Bounds(Type),
    #[error("DXIL cannot merge pointers to different types")]
    MixedPhi,
    #[error("DXIL cannot choose between pointers unless an access shows what they point to")]
    Untyped,
    #[error("DXIL cannot choose between pointers to group-shared memory")]
    SharedPointer,
    #[error("a pointer to group-shared memory must come from a variable")]
    SharedNowhere,
    #[error("an address is an offset from null, expected one into a variable")]
    OffsetFromNull,
    #[error("DXIL cannot choose between values of type {0}")]
    Choice(Type),
    #[error("DXIL has no variables whose size is not constant")]
    DynamicAlloca,
    #[error(
        "DXIL has no such atomic operation: it has exchanges and integer arithmetic on \
         group-shared i32, and on i64 from shader model 6.6"
    )]
    Atomic,
    #[error("DXIL has only direct calls that match the type of their function")]
    IndirectCall,
    #[error("{0} has no definition, and is no DXIL operation")]
    ExternalFunction(String),
    #[error("{0} is neither group-shared nor a variable that the shader defines")]
    ExternalVariable(String),
}

type Result<T> = std::result::Result<T, Problem>;

/// Everything that has been numbered so far.
struct Writer<'m> {
    module: &'m Module,
    experimental: bool,
    /// LLVM's tests read them back, under a triple that no front end writes.
    names_parameters: bool,
    rules: rules::Rules,
    pointees: pointees::Pointees,
    types: types::Types,
    attributes: attributes::Attributes,
    variables: Vec<symbols::Variable>,
    /// The symbols of resources, which only a library's code uses.
    resources: rustc_hash::FxHashSet<Value>,
    prototypes: Vec<symbols::Prototype>,
    callees: AddressMap<Function, (Operand, TypeId)>,
    /// Each constant's type, code and fields.
    constants: table::Table<(TypeId, u32, Vec<Field>)>,
    /// The constants and variables of the IR.
    known: AddressMap<Value, Operand>,
    /// How many constants are being added, one inside another.
    depth: u32,
    nodes: metadata::Nodes,
    scope: bodies::Scope,
    /// `None` if debug information is left out.
    sources: Option<Sources>,
    debug: debug::State,
}

fn is_lifetime_marker(instruction: Value) -> bool {
    // The first tests only spare most calls the look at a name.
    instruction.operand_count() == 2
        && instruction.operand(0).ty().is_pointer()
        && instruction.callee().is_some_and(|f| f.name().starts_with("llvm.lifetime."))
}

/// The module's bitcode. It is empty if there were errors, which are reported to the module.
pub fn write(module: &Module) -> Vec<u8> {
    write_either(module, None)
}

/// The same code with debug information, which the validator allows only in the ILDB part.
pub fn write_with_debug_info(module: &Module, sources: Sources) -> Vec<u8> {
    write_either(module, Some(sources))
}

fn write_either(module: &Module, sources: Option<Sources>) -> Vec<u8> {
    // A module that holds only a root signature has no shader model.
    let model = target::shader_model_if_any(module);
    let is_library = model.is_some_and(|model| model.stage == Stage::Library);
    let mut writer = Writer {
        module,
        experimental: target::is_experimental(module),
        names_parameters: target::has_bare_triple(module),
        rules: rules::Rules::new(is_library, model.map_or(0, |model| model.minor)),
        pointees: Default::default(),
        types: Default::default(),
        attributes: Default::default(),
        variables: Vec::new(),
        resources: symbols::resources(module),
        prototypes: Vec::new(),
        callees: Default::default(),
        constants: Default::default(),
        known: Default::default(),
        depth: 0,
        nodes: metadata::Nodes::new(module.context()),
        scope: Default::default(),
        sources,
        debug: Default::default(),
    };
    let bodies = writer.read_module();
    if module.has_errors() { Vec::new() } else { writer.write_module(&bodies) }
}

impl Writer<'_> {
    fn report<T>(&self, place: impl Into<Place>, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.module.error(place, problem)).ok()
    }

    fn read_module(&mut self) -> Vec<bodies::Body> {
        // Bodies are matched to functions by order, so these are numbered before any call is seen.
        let mut definitions = self.module.definitions();
        definitions.retain(|&function| {
            let added = self.function(function);
            self.report(function, added).is_some()
        });
        let bodies = definitions.into_iter().map(|function| self.body(function)).collect();
        for name in ["llvm.global_ctors", "llvm.global_dtors"] {
            if let Some(list) = self.module.find_global(name) {
                let added = self.structors(list);
                self.report(*list, added);
            }
        }
        for global in self.module.globals() {
            if global.linkage() == Linkage::Common && !global.is_used() {
                let added = self.common(global);
                self.report(*global, added);
            }
        }
        let added = self.add_named_metadata();
        self.report(Place::Module, added);
        let added = self.sources.map_or(Ok(()), |sources| self.add_debug_metadata(sources));
        self.report(Place::Module, added);
        bodies
    }

    fn write_module(&self, bodies: &[bodies::Body]) -> Vec<u8> {
        let functions = self.variables.len() as u32;
        let constants = functions + self.prototypes.len() as u32;
        let locals = constants + self.constants.len() as u32;
        let debug_nodes = self.nodes.count();
        let units = debug_nodes + self.debug.nodes.len() as u64;
        let local_metadata = units + self.debug.units.len() as u64;
        let numbering =
            Numbering { functions, constants, locals, debug_nodes, units, local_metadata };
        let is_native = crate::analysis::target::has_native_16_bits(self.module);

        let mut out = Stream::new(*b"BC\xC0\xDE");
        out.block(block::MODULE, |out| {
            out.record(codes::module::VERSION, &[RELATIVE_OPERANDS]);
            self.attributes.write(out);
            self.types.write(out);
            out.text_record(codes::module::TRIPLE, &[], "dxil-ms-dx");
            out.text_record(
                codes::module::DATA_LAYOUT,
                &[],
                if is_native { NATIVE_LAYOUT } else { LEGACY_LAYOUT },
            );
            self.write_symbols(out, constants);
            self.write_constants(out, numbering);
            self.nodes.write(out, numbering, &self.debug.records());
            self.write_names(out);
            for body in bodies {
                out.block(block::FUNCTION, |out| body.write(out, numbering));
            }
        });
        out.finish()
    }
}
