//! Follows resource pointers forward, from the calls that make them to the accesses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{HandleTypes, Problem, Result, address::Address};
use crate::{
    analysis::resources::{self, HandleType},
    dxil::resource::{Description, Kind},
    ir::intrinsics,
    llvm::{Builder, Module, Opcode, Type, TypeKind, Value},
    passes::{
        intrinsic_expansion,
        legalize::mem_intrinsics::{self, Mode},
    },
};

/// A select or phi of resource pointers or handles, and its like for each of their parts.
pub struct Merge {
    pub original: Value,
    /// Which resource it is, and which slot of that resource's array.
    pub which: Value,
    pub slot: Value,
    pub index: Value,
    pub offset: Value,
}

#[derive(Default)]
pub struct Trace {
    pub addresses: FxHashMap<Value, Address>,
    /// The keys of `addresses`, each after the one that it comes from.
    pub pointers: Vec<Value>,
    pub merges: Vec<Merge>,
    /// Loads, stores and atomics.
    pub accesses: Vec<(Value, Address)>,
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
        trace.addresses.reserve(2 * roots.len());
        for &merge in handle_merges {
            trace.merge(&b, merge, b.cx.int(32));
        }
        for &root in roots {
            match Trace::root(module, root, types) {
                Ok(address) => trace.add(root, address),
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

    fn root(module: &Module, call: Value, types: &mut HandleTypes) -> Result<Address> {
        let (handle, index) = match call.arguments()[..] {
            [handle] => (handle, module.context().i32(0)),
            [handle, index] => (handle, index),
            _ => return Err(Problem::Signature),
        };
        let ty = types.of(module, handle.ty())?;
        let Description { kind, .. } = ty.description;
        let fits = index.ty().scalar().kind() == TypeKind::Int(32)
            && index.ty().lanes() == kind.dimensions().0;
        let unit = match kind {
            _ if !fits || !call.ty().is_pointer() => return Err(Problem::Signature),
            Kind::Sampler => return Err(Problem::Signature),
            Kind::CBuffer => super::rows::ROW as u32,
            _ if kind.is_typed() => super::view::lane_size(ty.element),
            _ => 1,
        };
        Ok(Address::new(handle, index, unit))
    }

    fn add(&mut self, pointer: Value, address: Address) {
        self.addresses.insert(pointer, address);
        self.pointers.push(pointer);
        self.work.extend(pointer.users().into_iter().map(|user| (user, pointer)));
    }

    fn merge(&mut self, b: &Builder, original: Value, index_type: Type) -> Address {
        b.move_before(original);
        let word = b.cx.int(32);
        let [which, slot, index, offset] =
            [word, word, index_type, word].map(|ty| blank(b, original, ty));
        self.merges.push(Merge { original, which, slot, index, offset });
        Address { bytes: Some(offset), ..Address::new(original, index, 1) }
    }

    fn visit(&mut self, b: &Builder, user: Value, pointer: Value) -> Result {
        if user.is_erased() || self.addresses.contains_key(&user) {
            return Ok(());
        }
        let address = self.addresses[&pointer];
        let escapes =
            || {
                let class =
                    HandleType::of(b.module, address.handle.ty()).map(|ty| ty.description.class);
                Problem::Escapes(class.map_or("a resource".into(), |class| {
                    resources::describe(address.handle, class)
                }))
            };
        match user.opcode().ok_or_else(escapes)? {
            Opcode::GetElementPtr => {
                let steps = user.gep_steps(b.module).ok_or_else(escapes)?;
                b.move_before(user);
                self.add(user, address.advance(b, &steps));
            }
            Opcode::AddrSpaceCast | Opcode::BitCast | Opcode::Freeze if user.ty().is_pointer() => {
                self.add(user, address)
            }
            Opcode::Phi | Opcode::Select => {
                let merged = self.merge(b, user, address.index.ty());
                self.add(user, merged);
            }
            Opcode::Load => self.accesses.push((user, address)),
            Opcode::Store if user.operand(0) != pointer => self.accesses.push((user, address)),
            Opcode::AtomicRMW | Opcode::AtomicCmpXchg if !user.operand(1).ty().is_pointer() => {
                self.accesses.push((user, address))
            }
            Opcode::ICmp => {
                self.comparisons.extend(self.seen_comparisons.insert(user).then_some(user))
            }
            Opcode::Call if intrinsic_expansion::interlocked_operation(user).is_some() => {
                self.accesses.push((user, address))
            }
            Opcode::Call => match intrinsics::called(user).unwrap_or_default().as_str() {
                "assume" | "invariant.start" | "invariant.end" => user.erase(),
                name if mem_intrinsics::is_transfer(name) => {
                    // A choice between pointers has no one element type.
                    let element = HandleType::of(b.module, address.handle.ty())
                        .map_or(b.cx.int(32), |ty| ty.element);
                    let mode = Mode::Resource(element, address.constant as u64);
                    let uses = mem_intrinsics::expand(b.module, user, name, mode).into_iter();
                    // The other side of a copy may have been traced already.
                    self.work.extend(uses.filter(|(_, used)| self.addresses.contains_key(used)));
                }
                _ => return Err(escapes()),
            },
            _ => return Err(escapes()),
        }
        Ok(())
    }
}
