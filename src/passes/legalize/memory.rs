//! Gives each local, static and group-shared variable one scalar type, as typed pointers need.
//!
//! Needs: accesses move scalars.
//! Guarantees: a variable is a scalar, or arrays and vectors of one without padding. Each access
//! has that type and reaches it through GEPs alone, by whole elements.
//!
//! Any other variable becomes an array of [`Cells`], and its pointers become byte offsets.
//! Variables that meet in a phi, select or comparison share one array.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{cells::Cells, values::erase_unused};
use crate::{
    ir::{
        address::Address,
        variables::{self, access, held_type},
    },
    llvm::{Module, Opcode, Type, Value},
    validate::limits,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the address of a variable is kept in memory, which DXIL does not allow")]
    Stored,
    #[error("a local variable needs a constant size")]
    Dynamic,
    #[error("a pointer may be to group-shared or to private memory, and DXIL must know which")]
    Mixed,
}

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let mut all = variables::all(module);
    variables::expand_addresses(module, &all);
    let mut seen = FxHashSet::default();
    all.extract_if(.., |v| !v.is_used() && !v.is_constant()).for_each(Value::erase);
    for variable in all {
        if let Some(web) = Web::around(module, variable, &mut seen)
            && !web.is_plain(module)
        {
            web.rebuild(module);
        }
    }
    if !module.has_errors() {
        rebuild_offsets_from_null(module);
    }
}

/// Pointers that come from null alone have no variable to be found from.
fn rebuild_offsets_from_null(module: &Module) {
    let code = module.definitions().into_iter().flat_map(|function| function.instructions());
    let readers: Vec<Value> = code
        .filter(|&i| {
            matches!(i.opcode(), Some(Opcode::ICmp | Opcode::PtrToInt))
                && i.operand(0).ty().is_pointer()
        })
        .collect();
    let mut seen = FxHashSet::default();
    let webs = readers.into_iter().filter_map(|reader| Web::around(module, reader, &mut seen));
    let webs: Vec<Web> = webs.filter(|web| web.variables.is_empty()).collect();
    webs.iter().for_each(|web| web.rebuild(module));
}

/// Variables, and all that is done with their addresses.
#[derive(Default)]
struct Web {
    variables: Vec<Value>,
    geps: Vec<Value>,
    /// The phis, selects and casts of pointers.
    merges: Vec<Value>,
    /// Comparisons and `ptrtoint`.
    readers: Vec<Value>,
    accesses: Vec<Value>,
}

fn pointers(instruction: Value) -> impl Iterator<Item = Value> {
    instruction.operands().filter(|operand| operand.ty().is_pointer())
}

fn scalar_of(ty: Type) -> (Type, u64) {
    let (element, count) = variables::innermost(ty);
    (element.scalar(), count * u64::from(element.lanes()))
}

impl Web {
    /// `None` if it was seen before, or if an address comes from or goes to other code.
    fn around(module: &Module, start: Value, seen: &mut FxHashSet<Value>) -> Option<Web> {
        use Opcode::*;
        let (mut web, mut work, mut is_closed) = (Web::default(), vec![start], true);
        while let Some(value) = work.pop() {
            if value.is_undef() || value.is_zero() || !seen.insert(value) {
                continue;
            }
            let list = match value.opcode() {
                _ if held_type(value).is_some_and(Type::is_sized) => &mut web.variables,
                Some(ICmp | PtrToInt) => &mut web.readers,
                Some(GetElementPtr) if value.gep_steps(module).is_some() => &mut web.geps,
                Some(Phi | Select | BitCast | AddrSpaceCast | Freeze) => &mut web.merges,
                _ => {
                    // Another variable may meet it too.
                    seen.remove(&value);
                    is_closed = false;
                    continue;
                }
            };
            list.push(value);
            if !value.is_constant() {
                work.extend(pointers(value));
            }
            for user in value.users().into_iter().filter(|_| value.ty().is_pointer()) {
                match access(user) {
                    Some((_, ty)) if ty.is_pointer() => module.error(user, Problem::Stored),
                    Some(_) if user.is(Load) && !user.is_used() => user.erase(),
                    Some((_, ty)) if ty.bits() > 0 && !ty.is_vector() => web.accesses.push(user),
                    _ if user.is_constant() => is_closed = false,
                    _ => work.push(user),
                }
            }
        }
        let has_work =
            !web.variables.is_empty() || !web.readers.is_empty() && web.accesses.is_empty();
        (is_closed && has_work && !module.has_errors()).then_some(web)
    }

    fn is_plain(&self, module: &Module) -> bool {
        let ([variable], [], []) = (&self.variables[..], &self.merges[..], &self.readers[..])
        else {
            return false;
        };
        let Some(ty) = held_type(*variable) else { return false };
        let (scalar, count) = scalar_of(ty);
        let size = u64::from(scalar.bits() / 8);
        let fits = |&instruction: &Value| {
            access(instruction).is_some_and(|(at, moved)| {
                moved == scalar
                    && Address::of(module, instruction.operand(at)).alignment(module) >= size
            })
        };
        let is_plain = matches!(scalar.bits(), 16 | 32 | 64)
            && (count > 0 && module.size_of(ty) == count * size)
            && (ty != scalar || self.geps.is_empty())
            && (variable.is_constant() || variable.operand(0).as_uint() == Some(1))
            && self.accesses.iter().all(fits);
        if is_plain {
            for &access in &self.accesses {
                access.with_alignment(access.alignment().max(size as u32));
                if access.is(Opcode::Load) || access.is(Opcode::Store) {
                    access.drop_ordering();
                }
            }
            erase_unused(&self.geps);
            variable.is(Opcode::Alloca).then(|| hoist(*variable));
        }
        is_plain
    }

    /// Where each variable starts in the shared array, and the array's size in bytes.
    fn layout(&self, module: &Module) -> Option<(Vec<(Value, u64)>, u64)> {
        let (mut starts, mut end) = (Vec::new(), 0u64);
        for &variable in &self.variables {
            let copies =
                if variable.is_constant() { Some(1) } else { variable.operand(0).as_uint() };
            let problem = match copies {
                None => Problem::Dynamic,
                Some(_) if variable.ty() != self.variables[0].ty() => Problem::Mixed,
                Some(copies) => {
                    starts.push((variable, end.next_multiple_of(8)));
                    end = end.next_multiple_of(8) + module.size_of(held_type(variable)?) * copies;
                    continue;
                }
            };
            module.error(self.merges.first().copied().unwrap_or(variable), problem);
            return None;
        }
        Some((starts, end))
    }

    fn rebuild(&self, module: &Module) {
        let Some((starts, size)) = self.layout(module) else { return };
        let cx = module.context();
        // Null is far below every variable.
        let null = cx.i32(1 << 31);
        let mut offsets: FxHashMap<Value, Value> =
            starts.iter().map(|&(variable, start)| (variable, cx.i32(start as u32))).collect();
        offsets.extend(self.merges.iter().map(|&m| (m, module.after(m).stand_in(cx.int(32)))));
        let offset_before = |place: Value, pointer: Value| {
            let (b, address) = (module.before(place), Address::of(module, pointer));
            match offsets.get(&address.root).copied().unwrap_or(null) {
                start if start.is_zero() => address.offset(&b),
                start => b.add(start, address.offset(&b)),
            }
        };

        // Every merged pointer is at least as aligned as the least aligned step towards one.
        let alignment = |pointer| Address::of(module, pointer).alignment(module);
        let merged = self.merges.iter().flat_map(|&merge| pointers(merge)).map(alignment).min();
        let claimed = self.variables.iter().map(|variable| variable.alignment()).min();
        let mut held = self.variables.iter().filter_map(|&variable| held_type(variable));
        let has_bools = held.any(|ty| variables::holds(ty, variables::is_bool));
        let located = self.accesses.iter().filter_map(|&instruction| {
            let (at, ty) = access(instruction)?;
            let pointer = instruction.operand(at);
            let proved = alignment(pointer).min(merged.unwrap_or(8));
            let known = proved.max(instruction.alignment().min(claimed?).into());
            // A bool's word is its own, and is written whole.
            let ty = match has_bools && known >= 4 && variables::is_bool(ty) && at == 1 {
                true => widen_store(module, instruction),
                false => ty,
            };
            Some((instruction, ty, offset_before(instruction, pointer), known))
        });
        let located: Vec<_> = located.collect();
        if !starts.is_empty() {
            let Some(cells) = Cells::new(module, &starts, size, &located) else { return };
            located.into_iter().for_each(|access| cells.replace(module, access));
        }
        for &reader in &self.readers {
            let (b, offset) =
                (module.before(reader), |at| offset_before(reader, reader.operand(at)));
            reader.replace_and_erase(match reader.is(Opcode::ICmp) {
                // A pointer may lie before its variable.
                true => b.icmp(reader.signed_predicate(), offset(0), offset(1)),
                false => b.resize(b.sub(offset(0), null), reader.ty(), false),
            });
        }
        let merge = |&old: &Value| {
            let (b, offset) = (module.before(old), |at| offset_before(old, old.operand(at)));
            match old.opcode() {
                Some(Opcode::Select) => b.select(old.operand(0), offset(1), offset(2)),
                Some(Opcode::Phi) => {
                    let (phi, mut made) = (b.phi(cx.int(32)), FxHashMap::default());
                    for (pointer, from) in old.incoming() {
                        let offset = || offset_before(from.terminator(), pointer);
                        phi.add_incoming(*made.entry(from).or_insert_with(offset), from);
                    }
                    phi
                }
                _ => offset(0),
            }
        };
        // A stand-in keeps its place as a `freeze` of the real offset, until `dxil-instructions`.
        self.merges.iter().for_each(|old| offsets[old].set_operand(0, merge(old)));
        self.geps.iter().chain(&self.merges).for_each(|pointer| pointer.erase());
        for variable in &self.variables {
            variable.as_global().map_or_else(|| variable.erase(), |global| global.erase());
        }
    }
}

fn widen_store(module: &Module, store: Value) -> Type {
    let word = module.context().int(32);
    store.set_operand(0, module.before(store).zext(store.operand(0), word));
    word
}

/// Drivers expect every `alloca` at the start of its function.
fn hoist(local: Value) {
    let first = local.function().instructions().next().unwrap_or(local);
    if first.block() != local.block() {
        local.move_before(first);
    }
}
