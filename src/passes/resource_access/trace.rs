//! Follows resource pointers forward, from the calls that make them to the accesses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{HandleTypes, Problem, Result, location::Location};
use crate::{
    analysis::{handle_type::HandleType, handles, target},
    dxil::resource::{Description, Kind},
    ir::{address::Address, interlocked, intrinsics},
    llvm::{Builder, Module, Opcode, Type, TypeKind, Value},
    passes::transfers::{self, Memory},
};

/// A pointer or handle as numbers.
#[derive(Clone, Copy)]
pub struct Parts {
    pub index: Value,
    pub slot: Value,
    pub resource: Value,
    pub offset: Value,
}

impl Parts {
    pub fn all(self) -> [Value; 4] {
        [self.index, self.slot, self.resource, self.offset]
    }

    fn from([index, slot, resource, offset]: [Value; 4]) -> Parts {
        Parts { index, slot, resource, offset }
    }

    pub fn zeros(self) -> Parts {
        Parts::from(self.all().map(|part| part.ty().zero()))
    }
}

/// A select or phi of resource pointers or handles, and its like for each of their parts.
pub struct Merge {
    pub original: Value,
    pub parts: Parts,
}

#[derive(Default)]
pub struct Trace {
    pub locations: FxHashMap<Value, Location>,
    /// The keys of `locations`, each after the one that it comes from.
    pub pointers: Vec<Value>,
    pub merges: Vec<Merge>,
    /// Loads, stores and atomics.
    pub accesses: Vec<(Value, Location)>,
    /// And each `ptrtoint`.
    pub comparisons: Vec<Value>,
    work: Vec<(Value, Value)>,
    seen_comparisons: FxHashSet<Value>,
}

/// The operands of a select or phi that it chooses between.
pub fn choosable(merge: Value) -> impl Iterator<Item = Value> {
    merge.operands().skip(merge.is(Opcode::Select).into())
}

/// A select or phi like `original`, of another type, whose operands are set later.
fn blank(b: &Builder, original: Value, ty: Type) -> Value {
    let phi = b.phi(ty);
    if original.is(Opcode::Phi) {
        return phi;
    }
    // The phi only keeps the builder from folding the select.
    let select = b.select(original.operand(0), phi, phi);
    phi.erase();
    select
}

impl Trace {
    pub fn follow(
        module: &Module,
        roots: &[Value],
        handle_merges: &[Value],
        types: &mut HandleTypes,
    ) -> Trace {
        let (mut trace, b) = (Trace::default(), module.builder());
        trace.locations.reserve(2 * roots.len());
        for &merge in handle_merges {
            trace.merge(&b, merge, b.cx.int(32));
        }
        for &root in roots {
            match Trace::root(module, root, types) {
                Ok(location) => trace.add(root, location),
                Err(problem) => module.error(root, problem),
            }
            while let Some((user, pointer)) = trace.work.pop() {
                if let Err(problem) = trace.visit(&b, user, pointer) {
                    module.error(user, problem);
                }
            }
        }
        trace
    }

    fn root(module: &Module, call: Value, types: &mut HandleTypes) -> Result<Location> {
        let (handle, index) = match call.arguments()[..] {
            [handle] => (handle, module.context().i32(0)),
            [handle, index] => (handle, index),
            _ => return Err(Problem::Signature),
        };
        let ty = types.of(module, handle.ty())?;
        let Description { kind, .. } = ty.description;
        let fits = index.ty().scalar().kind() == TypeKind::Int(32)
            && index.ty().lanes() == kind.coordinates();
        let unit = match kind {
            _ if !fits || !call.ty().is_pointer() => return Err(Problem::Signature),
            Kind::Sampler => return Err(Problem::Signature),
            Kind::CBuffer => super::rows::ROW as u32,
            _ if kind.is_typed() => super::view::lane_size(ty.element),
            _ => 1,
        };
        Ok(Location::new(handle, index, unit))
    }

    fn add(&mut self, pointer: Value, location: Location) {
        self.locations.insert(pointer, location);
        self.pointers.push(pointer);
        self.work.extend(pointer.users().into_iter().map(|user| (user, pointer)));
    }

    /// Takes a run of GEPs, each the only user of the one before, as one step.
    fn follow_geps(&mut self, b: &Builder, first: Value, base: Location) {
        let (mut last, mut count) = (first, 1);
        while let [next] = last.users()[..]
            && next.is(Opcode::GetElementPtr)
            && next.gep_steps(b.module).is_some()
        {
            // Nothing reads this location but for its handle.
            self.locations.insert(last, base);
            self.pointers.push(last);
            (last, count) = (next, count + 1);
        }
        b.move_before(last);
        self.add(last, base.advance(b, &Address::of_last(b.module, last, count)));
    }

    fn merge(&mut self, b: &Builder, original: Value, index_type: Type) -> Location {
        b.move_before(original);
        let word = b.cx.int(32);
        let parts = Parts::from([index_type, word, word, word].map(|ty| blank(b, original, ty)));
        self.merges.push(Merge { original, parts });
        Location { bytes: Some(parts.offset), ..Location::new(original, parts.index, 1) }
    }

    fn visit(&mut self, b: &Builder, user: Value, pointer: Value) -> Result {
        if user.is_erased() || self.locations.contains_key(&user) {
            return Ok(());
        }
        let location = self.locations[&pointer];
        let escapes = || {
            let class =
                HandleType::of(b.module, location.handle.ty()).map(|ty| ty.description.class);
            Problem::Escapes(
                class
                    .map_or("a resource".into(), |class| handles::describe(location.handle, class)),
            )
        };
        match user.opcode().ok_or_else(escapes)? {
            Opcode::GetElementPtr => {
                user.gep_steps(b.module).ok_or_else(escapes)?;
                self.follow_geps(b, user, location);
            }
            Opcode::AddrSpaceCast | Opcode::BitCast | Opcode::Freeze if user.ty().is_pointer() => {
                self.add(user, location)
            }
            Opcode::Phi | Opcode::Select => {
                let merged = self.merge(b, user, location.index.ty());
                self.add(user, merged);
            }
            Opcode::Load => self.accesses.push((user, location)),
            Opcode::Store if user.operand(0) != pointer => self.accesses.push((user, location)),
            Opcode::AtomicRMW | Opcode::AtomicCmpXchg if !user.operand(1).ty().is_pointer() => {
                self.accesses.push((user, location))
            }
            Opcode::ICmp => {
                self.comparisons.extend(self.seen_comparisons.insert(user).then_some(user))
            }
            Opcode::PtrToInt if target::is_set(b.module, target::RESOURCE_ADDRESSES) => {
                self.comparisons.push(user)
            }
            Opcode::Call if interlocked::operation(user).is_some() => {
                self.accesses.push((user, location))
            }
            Opcode::Call => match intrinsics::called(user).unwrap_or_default().as_str() {
                "assume" | "invariant.start" | "invariant.end" => user.erase(),
                name if transfers::is_transfer(name) => {
                    // A choice between pointers has no one element type.
                    let element = HandleType::of(b.module, location.handle.ty())
                        .map_or(b.cx.int(32), |ty| ty.element);
                    let memory = Memory::Resource(element, location.constant as u64);
                    let uses =
                        transfers::expand(b.module, user, name, memory, transfers::repeat_byte)
                            .uses
                            .into_iter();
                    // The other side of a copy may have been traced already.
                    self.work.extend(uses.filter(|(_, used)| self.locations.contains_key(used)));
                }
                _ => return Err(escapes()),
            },
            _ => return Err(escapes()),
        }
        Ok(())
    }
}
