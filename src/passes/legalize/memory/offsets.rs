//! Turns the pointers of a web into byte offsets in one array.

use rustc_hash::FxHashMap;

use super::{
    Problem,
    flat_array::{Access, FlatArray, Layout},
    web::{Web, copies, pointer_operands},
};
use crate::{
    ir::{
        address::Address,
        variables::{self, access, held_type},
    },
    llvm::{Module, Opcode, Value},
};

/// The offset of null, far below every variable as a signed number.
const NULL: u32 = 1 << 31;

/// Each variable starts at a multiple of this, which suits every scalar.
const VARIABLE_ALIGNMENT: u64 = 8;

pub fn rebuild(module: &Module, web: &Web) {
    let Some(layout) = lay_out(module, web) else { return };
    let offsets = Offsets::new(module, web, &layout);
    if !web.variables.is_empty() {
        let accesses = offsets.locate_accesses(web);
        let Some(array) = FlatArray::new(module, &layout, &accesses) else { return };
        accesses.into_iter().for_each(|access| array.replace(module, access));
    }
    web.readers.iter().for_each(|&reader| offsets.replace_reader(reader));
    // A stand-in keeps its place as a `freeze` of the real offset, until `dxil-instructions`.
    web.merges.iter().for_each(|&old| offsets.of_roots[&old].set_operand(0, offsets.merge(old)));
    web.geps.iter().chain(&web.merges).for_each(|pointer| pointer.erase());
    for variable in &web.variables {
        variable.as_global().map_or_else(|| variable.erase(), |global| global.erase());
    }
}

fn lay_out(module: &Module, web: &Web) -> Option<Layout> {
    let mut layout = Layout::default();
    for &variable in &web.variables {
        let problem = match copies(variable) {
            None => Problem::Dynamic,
            Some(_) if variable.ty() != web.variables[0].ty() => Problem::Mixed,
            Some(copies) => {
                let start = layout.bytes.next_multiple_of(VARIABLE_ALIGNMENT);
                layout.starts.push((variable, start));
                layout.bytes = start + module.size_of(held_type(variable)?) * copies;
                continue;
            }
        };
        module.error(web.merges.first().copied().unwrap_or(variable), problem);
        return None;
    }
    Some(layout)
}

struct Offsets<'m> {
    module: &'m Module,
    /// For each variable a constant, and for each merge a stand-in.
    of_roots: FxHashMap<Value, Value>,
}

impl<'m> Offsets<'m> {
    fn new(module: &'m Module, web: &Web, layout: &Layout) -> Offsets<'m> {
        let cx = module.context();
        let variables = layout.starts.iter().map(|&(variable, at)| (variable, cx.i32(at as u32)));
        let merges = web.merges.iter().map(|&old| (old, module.after(old).stand_in(cx.int(32))));
        Offsets { module, of_roots: variables.chain(merges).collect() }
    }

    /// Computes a pointer's offset before an instruction.
    fn before(&self, place: Value, pointer: Value) -> Value {
        let (b, address) = (self.module.before(place), Address::of(self.module, pointer));
        match self.of_roots.get(&address.root).copied().unwrap_or(b.cx.i32(NULL)) {
            start if start.is_zero() => address.offset(&b),
            start => b.add(start, address.offset(&b)),
        }
    }

    fn locate_accesses(&self, web: &Web) -> Vec<Access> {
        let module = self.module;
        // Every merged pointer is at least as aligned as the least aligned step towards one.
        let alignment_of = |pointer| Address::of(module, pointer).alignment(module);
        let merged = web.merges.iter().flat_map(|&merge| pointer_operands(merge));
        let of_merges = merged.map(alignment_of).min().unwrap_or(VARIABLE_ALIGNMENT);
        let of_variables = web.variables.iter().map(|variable| variable.alignment()).min();
        let mut held = web.variables.iter().filter_map(|&variable| held_type(variable));
        let has_bools = held.any(|ty| variables::holds(ty, variables::is_bool));
        let locate = |&instruction: &Value| {
            let (position, mut ty) = access(instruction)?;
            let pointer = instruction.operand(position);
            let claimed = instruction.alignment().min(of_variables?);
            let alignment = alignment_of(pointer).min(of_merges).max(claimed.into());
            // A bool's word is its own, and is written whole.
            let stores_bool = instruction.is(Opcode::Store) && variables::is_bool(ty);
            if stores_bool && has_bools && alignment >= 4 {
                ty = module.context().int(32);
                let word = module.before(instruction).zext(instruction.operand(0), ty);
                instruction.set_operand(0, word);
            }
            Some(Access { instruction, ty, offset: self.before(instruction, pointer), alignment })
        };
        web.accesses.iter().filter_map(locate).collect()
    }

    fn replace_reader(&self, reader: Value) {
        let b = self.module.before(reader);
        let offset = |position| self.before(reader, reader.operand(position));
        reader.replace_and_erase(match reader.is(Opcode::ICmp) {
            // A pointer may lie before its variable.
            true => b.icmp(reader.signed_predicate(), offset(0), offset(1)),
            false => b.resize(b.sub(offset(0), b.cx.i32(NULL)), reader.ty(), false),
        });
    }

    /// The offset of a select, phi or cast.
    fn merge(&self, old: Value) -> Value {
        let b = self.module.before(old);
        let offset = |position| self.before(old, old.operand(position));
        match old.opcode() {
            Some(Opcode::Select) => b.select(old.operand(0), offset(1), offset(2)),
            Some(Opcode::Phi) => {
                let (phi, mut made) = (b.phi(b.cx.int(32)), FxHashMap::default());
                for (pointer, from) in old.incoming() {
                    let offset = || self.before(from.terminator(), pointer);
                    phi.add_incoming(*made.entry(from).or_insert_with(offset), from);
                }
                phi
            }
            _ => offset(0),
        }
    }
}
