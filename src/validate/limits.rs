//! The limits on a module's size and depth. `docs/limits.md` explains them.
//!
//! Guarantees: passes may recurse over types and constants, and walk a GEP chain for each access.

use rustc_hash::FxHashMap;

use crate::{
    ir::address::GEP_DEPTH,
    llvm::{AddressMap, Function, Module, Opcode, Place, Type, TypeKind, Value, ValueKind},
};

pub const TYPE_NESTING: u32 = 64;
pub const INTEGER_BITS: u32 = 1024;
pub const SCALARS_IN_VALUE: u64 = 4096;
pub const SCALARS_IN_VARIABLE: u64 = 1 << 20;
pub const EXPANSION: u64 = 1 << 19;
/// A longer copy or fill of a variable becomes a loop.
pub const UNROLLED_BYTES: u64 = 1024;

const CHECKED: &str = "dxil.limits.checked";

/// Values up to this size, that of a 4x4 matrix, do not count as expansion.
const SMALL: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("types nest deeper than the limit of {TYPE_NESTING}")]
    Nesting,
    #[error("an integer is wider than the limit of {INTEGER_BITS} bits")]
    Width,
    #[error("a value holds more than the limit of {SCALARS_IN_VALUE} scalars")]
    Value,
    #[error(
        "variables or a buffer's element hold more than the limit of {SCALARS_IN_VARIABLE} scalars"
    )]
    Variable,
    #[error("GEPs or constant expressions chain deeper than the limit of {GEP_DEPTH}")]
    Depth,
    #[error("calls and large values expand to more than the limit of {EXPANSION} instructions")]
    Expansion,
}

#[derive(Clone, Copy)]
struct Measure {
    /// How many levels of members a type has.
    height: u32,
    scalars: u64,
}

#[derive(Default)]
pub struct Survey {
    types: FxHashMap<Type, Measure>,
    depths: AddressMap<Value, u32>,
    /// `memcpy`, `memmove` and `memset`.
    copiers: Vec<Function>,
    in_variables: u64,
    expansion: u64,
}

impl Survey {
    /// `depth` is how deep in another type this one stands.
    fn measure(&mut self, ty: Type, depth: u32) -> Result<Measure, Problem> {
        let kind = ty.kind();
        let flat =
            |scalars: u32| Measure { height: ty.is_vector().into(), scalars: scalars.into() };
        let copies = match kind {
            _ if depth > TYPE_NESTING => return Err(Problem::Nesting),
            TypeKind::Int(bits) if bits > INTEGER_BITS => return Err(Problem::Width),
            // A product takes a step for each pair of words.
            TypeKind::Int(bits @ 65..) => return Ok(flat(bits.div_ceil(32).pow(2))),
            TypeKind::Vector(lane, lanes) if lane.bits() <= 64 => return Ok(flat(lanes)),
            TypeKind::Vector(_, lanes) => lanes.into(),
            TypeKind::Array(_, length) => length.max(1),
            TypeKind::Struct | TypeKind::Target => 1,
            _ => return Ok(flat(1)),
        };
        if let Some(&known) = self.types.get(&ty) {
            return (known.height + depth <= TYPE_NESTING).then_some(known).ok_or(Problem::Nesting);
        }
        let members = match kind {
            TypeKind::Struct => ty.fields(),
            TypeKind::Target => ty.target_parameters().0,
            _ => ty.member(0).into_iter().collect(),
        };
        let mut whole = Measure { height: 0, scalars: 0 };
        for member in members {
            let Measure { height, scalars } = self.measure(member, depth + 1)?;
            whole.height = whole.height.max(height + 1);
            whole.scalars = whole.scalars.saturating_add(scalars.saturating_mul(copies));
        }
        if kind == TypeKind::Target && whole.scalars > SCALARS_IN_VARIABLE {
            return Err(Problem::Variable);
        }
        // An empty member is still a step of every walk over the type.
        whole.scalars = if kind == TypeKind::Target { 1 } else { whole.scalars.max(1) };
        self.types.insert(ty, whole);
        Ok(whole)
    }

    fn variable(&mut self, ty: Type, copies: u64) -> Result<(), Problem> {
        let scalars = self.measure(ty, 0)?.scalars.saturating_mul(copies);
        self.in_variables =
            self.in_variables.saturating_add(if scalars > SMALL { scalars } else { 0 });
        if self.in_variables > SCALARS_IN_VARIABLE { Err(Problem::Variable) } else { Ok(()) }
    }

    fn expand(&mut self, scalars: u64) -> Result<(), Problem> {
        self.expansion = self.expansion.saturating_add(scalars.saturating_sub(SMALL));
        if self.expansion > EXPANSION { Err(Problem::Expansion) } else { Ok(()) }
    }

    fn value(&mut self, ty: Type) -> Result<u64, Problem> {
        let scalars = self.measure(ty, 0)?.scalars;
        if scalars > SCALARS_IN_VALUE { Err(Problem::Value) } else { Ok(scalars) }
    }

    /// Counts a value that a pass is about to take apart. For passes that may run alone.
    pub fn take_apart(&mut self, ty: Type) -> Result<(), Problem> {
        let scalars = self.value(ty)?;
        self.expand(scalars)
    }

    /// The length of the chain that ends in a value. `above` links lead to it.
    fn chain(&mut self, value: Value, above: u32) -> Result<u32, Problem> {
        let is_expression = value.kind() == ValueKind::Expression;
        if !is_expression && !value.is(Opcode::GetElementPtr) {
            return Ok(0);
        } else if let Some(&known) = self.depths.get(&value) {
            return Ok(known);
        }
        let mut depth = if above < GEP_DEPTH { 1 } else { return Err(Problem::Depth) };
        // Unreachable code may hold a GEP of itself.
        self.depths.insert(value, depth);
        if value.operator() == Some(Opcode::GetElementPtr) {
            self.measure(value.gep_source_type(), 0)?;
        }
        for operand in value.operands().take(if is_expression { usize::MAX } else { 1 }) {
            depth = depth.max(self.chain(operand, above + 1)? + 1);
        }
        self.depths.insert(value, depth);
        if depth > GEP_DEPTH { Err(Problem::Depth) } else { Ok(depth) }
    }

    fn instruction(&mut self, instruction: Value) -> Result<(), Problem> {
        let mut scalars = self.value(instruction.ty())?;
        match instruction.opcode() {
            Some(Opcode::Alloca) => {
                let copies = instruction.operand(0).as_uint().unwrap_or(1);
                self.variable(instruction.allocated_type(), copies)?;
            }
            Some(Opcode::GetElementPtr) => _ = self.chain(instruction, 0)?,
            Some(Opcode::Store) => scalars = self.value(instruction.operand(0).ty())?,
            Some(Opcode::InsertValue) => scalars = 1,
            Some(Opcode::InsertElement | Opcode::ExtractElement) => {
                let is_fixed = instruction.operands().next_back().is_some_and(Value::is_constant);
                scalars = if is_fixed { 1 } else { instruction.operand(0).ty().lanes().into() };
            }
            Some(Opcode::Call)
                if instruction.callee().is_some_and(|f| self.copiers.contains(&f)) =>
            {
                let bytes = instruction.operands().nth(2).and_then(Value::as_uint).unwrap_or(0);
                scalars = bytes.min(UNROLLED_BYTES) / 4;
            }
            _ => {}
        }
        for operand in instruction.operands() {
            match operand.kind() {
                ValueKind::Instruction | ValueKind::Function | ValueKind::Block => {}
                _ => {
                    self.value(operand.ty())?;
                    self.chain(operand, 0)?;
                }
            }
        }
        self.expand(scalars)
    }
}

/// Whether the module is within the limits. If not, the first excess is reported.
pub fn check(module: &Module) -> bool {
    !module.named_metadata(CHECKED).is_empty() || recheck(module)
}

/// Spares the passes that `work` runs their own [`check`], for a module that has passed one.
pub fn within(module: &Module, work: impl FnOnce()) {
    module.add_named_metadata(CHECKED, module.context().node(&[]));
    work();
    module.erase_named_metadata(CHECKED);
}

/// Like [`check`], but also inside [`within`], for a pass that can lengthen chains.
pub fn recheck(module: &Module) -> bool {
    let mut copiers = if module.is_whole() { module.declarations() } else { Vec::new() };
    copiers.retain(|function| function.name().starts_with("llvm.mem"));
    let mut survey = Survey { copiers, ..Survey::default() };
    // Quoting the instruction would print the very type that is too large.
    let passes = |place: Value, result: Result<(), Problem>| {
        result.map_err(|problem| module.error(Place::At(place), problem)).is_ok()
    };
    let globals = if module.is_whole() { module.globals() } else { Vec::new() };
    globals.iter().all(|global| passes(**global, survey.variable(global.value_type(), 1)))
        && module.definitions().into_iter().all(|function| {
            passes(*function, function.instructions().try_for_each(|i| survey.instruction(i)))
        })
}
