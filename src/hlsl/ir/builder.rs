//! The instructions and blocks of the function that is being written.

use std::fmt::{self, Arguments, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lines, Listed, Module, Operand, POINTER, Ty, VOID, Value, lines::Scope};
use crate::input::{Location, Options, Version};

/// All but `nnan` and `ninf`, which the optimiser would take as promises. The backend adds those.
const FAST: &str = " reassoc nsz arcp contract afn";

#[derive(Clone, Copy, PartialEq)]
pub struct Block(u32);

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "label %b{}", self.0)
    }
}

/// What is `precise` is known only once all that depends on it has been written.
#[derive(Default)]
struct Precision {
    /// Where in the code each float instruction has room for flags, and its register.
    flag_places: Vec<(usize, u32)>,
    /// A register, and one that its value comes from. A variable's is that of its pointer.
    sources: Vec<(u32, u32)>,
    required: Vec<u32>,
    conditions: Vec<u32>,
}

#[derive(Default)]
pub struct Builder {
    pub module: Module,
    /// The `x` of shader model 6.x.
    pub minor: u32,
    /// Whether all arithmetic is precise.
    pub is_strict: bool,
    /// Whether `pow` with a whole exponent is a product.
    pub multiplies_out_powers: bool,
    /// How many wave ops have been written.
    pub wave_ops: u32,
    /// How many texture offsets have been written that must still become constants.
    pub variable_offsets: u32,
    pub registers: u32,
    /// `None` if there is to be no debug information.
    pub lines: Option<Lines>,
    /// That of the next instruction.
    pub location: Location,
    blocks: u32,
    pub(super) body: Body,
}

#[derive(Default)]
pub struct Body {
    /// Variables, and the first values of static ones.
    prologue: String,
    pub(super) code: String,
    pub(super) is_after_terminator: bool,
    /// From the outermost.
    pub(super) scopes: Vec<Scope>,
    precision: Precision,
}

fn register(value: Value) -> Option<u32> {
    if let Operand::Register(number) = value.operand { Some(number) } else { None }
}

impl Precision {
    fn precise_registers(&self) -> FxHashSet<u32> {
        let mut precise = FxHashSet::default();
        if self.required.is_empty() {
            return precise;
        }
        let mut sources: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        self.sources
            .iter()
            .for_each(|&(user, source)| sources.entry(user).or_default().push(source));
        let mut work = [&self.required[..], &self.conditions].concat();
        while let Some(next) = work.pop() {
            if precise.insert(next) {
                work.extend(sources.get(&next).into_iter().flatten());
            }
        }
        precise
    }
}

impl Builder {
    pub fn new(options: &Options) -> Builder {
        Builder {
            minor: options.model.minor,
            is_strict: options.is_strict_ieee,
            multiplies_out_powers: options.version == Version::V2016,
            ..Builder::default()
        }
    }

    pub fn fresh(&mut self, ty: Ty) -> Value {
        self.registers += 1;
        Value { ty, operand: Operand::Register(self.registers) }
    }

    fn depend(&mut self, user: Value, sources: &[Value]) {
        let pairs = sources.iter().filter_map(|&source| register(user).zip(register(source)));
        self.body.precision.sources.extend(pairs);
    }

    /// Keeps all that the values are computed from exactly as it is written.
    pub fn require_precise(&mut self, values: &[Value]) {
        self.body.precision.required.extend(values.iter().copied().filter_map(register));
    }

    /// An instruction that gives no value. After a terminator it starts a block that nothing reaches.
    pub fn effect(&mut self, text: Arguments) {
        self.start_line();
        let place = self.location_suffix();
        let _ = writeln!(self.body.code, "{text}{place}");
    }

    fn start_line(&mut self) {
        if self.body.is_after_terminator {
            let unreached = self.block();
            self.enter(unreached);
        }
        self.body.code += "  ";
    }

    /// `rest` is what follows the opcode and its flags, and `sources` are the values in it.
    pub fn instruction(
        &mut self,
        ty: Ty,
        opcode: &str,
        rest: Arguments,
        sources: &[Value],
    ) -> Value {
        let result = self.fresh(ty);
        self.start_line();
        let _ = write!(self.body.code, "{} = {opcode}", result.operand);
        let is_arithmetic =
            matches!(opcode, "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "fneg" | "fcmp");
        if is_arithmetic || opcode == "call" && ty.is_float() {
            self.body.precision.flag_places.push((self.body.code.len(), self.registers));
        }
        let place = self.location_suffix();
        let _ = writeln!(self.body.code, " {rest}{place}");
        self.depend(result, sources);
        result
    }

    pub fn call_symbol(&mut self, symbol: &str, result: Ty, arguments: &[Value]) -> Value {
        if result == VOID {
            self.effect(format_args!("call void {symbol}({})", Listed(arguments)));
            return VOID.undefined();
        }
        self.instruction(
            result,
            "call",
            format_args!("{result} {symbol}({})", Listed(arguments)),
            arguments,
        )
    }

    /// Calls `llvm.NAME`.
    pub fn call(&mut self, name: &'static str, result: Ty, arguments: &[Value]) -> Value {
        let types = std::iter::once(result).chain(arguments.iter().map(|argument| argument.ty));
        let intrinsic = self.module.intrinsic(name, types.collect());
        self.wave_ops += u32::from(intrinsic.crosses_lanes);
        self.call_symbol(intrinsic.symbol, result, arguments)
    }

    /// Calls an intrinsic that gives a struct, and takes that apart.
    pub fn call_for_fields(
        &mut self,
        name: &'static str,
        fields: &[Ty],
        arguments: &[Value],
    ) -> Vec<Value> {
        let ty = self.module.structure(fields);
        let whole = self.call(name, ty, arguments);
        (0..).zip(fields).map(|(index, &field)| self.extract(whole, field, &[index])).collect()
    }

    pub fn extract(&mut self, whole: Value, ty: Ty, path: &[u32]) -> Value {
        self.instruction(ty, "extractvalue", format_args!("{whole}, {}", Listed(path)), &[whole])
    }

    pub fn vector_type(&mut self, lane: Ty, count: usize) -> Ty {
        self.module.ty(format!("<{count} x {lane}>"))
    }

    pub fn vector(&mut self, lanes: &[Value]) -> Value {
        let ty = self.vector_type(lanes[0].ty, lanes.len());
        lanes.iter().enumerate().fold(ty.undefined(), |vector, (index, &lane)| {
            self.instruction(
                ty,
                "insertelement",
                format_args!("{vector}, {lane}, i32 {index}"),
                &[vector, lane],
            )
        })
    }

    pub fn lanes(&mut self, vector: Value, lane: Ty, count: usize) -> Vec<Value> {
        (0..count)
            .map(|index| {
                self.instruction(
                    lane,
                    "extractelement",
                    format_args!("{vector}, i32 {index}"),
                    &[vector],
                )
            })
            .collect()
    }

    pub fn variable(&mut self, ty: impl fmt::Display) -> Value {
        let pointer = self.fresh(POINTER);
        let _ = writeln!(self.body.prologue, "  {} = alloca {ty}", pointer.operand);
        pointer
    }

    /// Writes instructions that have no flags at the start of the function.
    pub fn in_prologue<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (code, was_after) = (
            std::mem::take(&mut self.body.code),
            std::mem::take(&mut self.body.is_after_terminator),
        );
        let result = write(self);
        let written = std::mem::replace(&mut self.body.code, code);
        self.body.prologue += &written;
        self.body.is_after_terminator = was_after;
        result
    }

    /// An index may be past the end, as long as what is read there is not used.
    pub fn address(&mut self, ty: impl fmt::Display, base: Value, indices: &[Value]) -> Value {
        if indices.iter().all(|index| index.as_int() == Some(0)) {
            return base;
        }
        self.instruction(
            base.ty,
            "getelementptr",
            format_args!("{ty}, {base}, {}", Listed(indices)),
            &[base],
        )
    }

    pub fn load(&mut self, ty: Ty, pointer: Value) -> Value {
        self.instruction(ty, "load", format_args!("{ty}, {pointer}"), &[pointer])
    }

    /// `variable` is what the pointer is into.
    pub fn store(&mut self, value: Value, pointer: Value, variable: Value) {
        self.depend(variable, &[value]);
        self.effect(format_args!("store {value}, {pointer}"));
    }

    pub fn block(&mut self) -> Block {
        self.blocks += 1;
        Block(self.blocks)
    }

    /// The block before it, unless it has ended, runs on into it.
    pub fn enter(&mut self, block: Block) {
        self.jump(block, "");
        let _ = writeln!(self.body.code, "b{}:", block.0);
        self.body.is_after_terminator = false;
    }

    pub fn terminate(&mut self, text: Arguments) {
        self.effect(text);
        self.body.is_after_terminator = true;
    }

    /// Does nothing after a terminator. `metadata` is empty, or starts with a comma.
    pub fn jump(&mut self, target: Block, metadata: &str) {
        if !self.body.is_after_terminator {
            self.terminate(format_args!("br {target}{metadata}"));
        }
    }

    pub fn branch(&mut self, condition: Value, [then, otherwise]: [Block; 2], metadata: &str) {
        self.body.precision.conditions.extend(register(condition));
        self.terminate(format_args!("br {condition}, {then}, {otherwise}{metadata}"));
    }

    /// Runs a step only where a condition holds.
    pub fn guarded<T>(&mut self, condition: Value, step: impl FnOnce(&mut Self) -> T) -> T {
        let [then, after] = [self.block(), self.block()];
        self.branch(condition, [then, after], "");
        self.enter(then);
        let result = step(self);
        self.enter(after);
        result
    }

    /// Sets the function aside, so that another can be written.
    pub fn take_function(&mut self) -> Body {
        std::mem::take(&mut self.body)
    }

    pub fn resume_function(&mut self, body: Body) {
        self.body = body;
    }

    /// Adds all that has been written to the module, as a function with this head.
    pub fn finish_function(&mut self, head: Arguments) {
        let subprogram = self.function_suffix();
        let Body { prologue, code, precision, .. } = self.take_function();
        let mut text = format!("define {head}{subprogram} {{\nb0:\n{prologue}");
        let (precise, mut copied) = (precision.precise_registers(), 0);
        for &(place, _) in
            precision.flag_places.iter().filter(|(_, it)| !self.is_strict && !precise.contains(it))
        {
            text.extend([&code[copied..place], FAST]);
            copied = place;
        }
        text.extend([&code[copied..], "}"]);
        self.module.add(text);
    }
}
