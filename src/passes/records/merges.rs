//! Phis and selects of pointers into records become phis and selects of numbers: which root the
//! pointer comes from, and its offset there.

use indexmap::IndexSet;
use num_integer::gcd;
use rustc_hash::FxHashMap;

use super::offset::Offset;
use crate::{
    ir::address::Address,
    llvm::{Builder, Module, Opcode, Type, Value},
};

pub fn is_merge(pointer: Value) -> bool {
    pointer.is(Opcode::Phi) || pointer.is(Opcode::Select)
}

pub fn is_cast(pointer: Value) -> bool {
    matches!(pointer.operator(), Some(Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::Freeze))
}

/// Like [`Address::of`], but also through casts.
fn trace(module: &Module, pointer: Value) -> Address {
    let mut address = Address::of(module, pointer);
    while is_cast(address.root) {
        let earlier = Address::of(module, address.root.operand(0));
        address.root = earlier.root;
        address.constant = address.constant.wrapping_add(earlier.constant);
        address.terms.extend(earlier.terms);
    }
    address
}

fn inputs(merge: Value) -> impl Iterator<Item = Value> {
    merge.operands().filter(|operand| operand.ty().is_pointer())
}

/// A root that a pointer may come from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub root: Value,
    pub number: u32,
    /// The root's value, which is `root` itself where that is in reach.
    pub pointer: Value,
}

/// A pointer, taken apart.
pub struct Traced {
    /// In the order of their numbers.
    pub origins: Vec<Origin>,
    /// The number of the origin that it does come from.
    pub number: Value,
    pub offset: Offset,
}

/// What stands for one merge.
struct Mirror {
    origins: Vec<Origin>,
    number: Value,
    offset: Option<(Value, u64)>,
}

#[derive(Default)]
pub struct Merges {
    /// Their places are their numbers.
    roots: IndexSet<Value>,
    mirrors: FxHashMap<Value, Mirror>,
}

impl Merges {
    pub fn trace(&mut self, module: &Module, pointer: Value, user: Value) -> Traced {
        let address = trace(module, pointer);
        let mut offset = Offset::of(&module.before(user), &address);
        let root = address.root;
        if !is_merge(root) {
            let number = self.roots.insert_full(root).0 as u32;
            let origins = vec![Origin { root, number, pointer: root }];
            return Traced { origins, number: module.context().i32(number), offset };
        }
        if !self.mirrors.contains_key(&root) {
            self.add_web(module, root);
        }
        let mirror = &self.mirrors[&root];
        offset.terms.extend(mirror.offset);
        Traced { origins: mirror.origins.clone(), number: mirror.number, offset }
    }

    /// Mirrors a merge, and all those that flow into it.
    fn add_web(&mut self, module: &Module, last: Value) {
        let (mut web, mut roots, mut unit) = (IndexSet::from([last]), IndexSet::new(), 0);
        let mut next = 0;
        while let Some(&merge) = web.get_index(next) {
            for address in inputs(merge).map(|input| trace(module, input)) {
                unit = gcd(unit, Offset::unit_of(module, &address));
                if is_merge(address.root) { &mut web } else { &mut roots }.insert(address.root);
            }
            next += 1;
        }
        self.roots.extend(&roots);
        let number_of = |root: Value| self.roots.get_index_of(&root).unwrap_or_default() as u32;
        roots.sort_by_key(|&root| number_of(root));

        let (cx, word) = (module.context(), module.context().int(32));
        let unchanged = |_: &Builder, value: Value, _: &Address| value;
        let has_choice = roots.len() > 1;
        let numbers = has_choice
            .then(|| mirror(module, &web, word, |root| cx.i32(number_of(root)), unchanged));
        let advance = |b: &Builder, start: Value, address: &Address| {
            let distance = Offset::of(b, address).in_units(b, unit);
            if start.is_zero() { distance } else { b.add(start, distance) }
        };
        let offsets = (unit != 0).then(|| mirror(module, &web, word, |_| word.zero(), advance));
        // One of several calls need not have run, so its result comes along by phis of its own.
        let carry = |&root: &Value| {
            let own = |other: Value| if other == root { root } else { root.ty().zero() };
            let is_in_reach = !has_choice || root.opcode().is_none() || root.is(Opcode::Alloca);
            (!is_in_reach).then(|| mirror(module, &web, root.ty(), own, unchanged))
        };
        let carried: Vec<_> = roots.iter().map(carry).collect();

        let mut mirrors = Vec::new();
        for (at, &merge) in web.iter().enumerate() {
            let origins = roots.iter().zip(&carried).map(|(&root, carried)| {
                let pointer = carried.as_ref().map_or(root, |mirrors| mirrors[at]);
                Origin { root, number: number_of(root), pointer }
            });
            let origins: Vec<Origin> = origins.collect();
            let only = cx.i32(origins.first().map_or(0, |origin| origin.number));
            let number = numbers.as_ref().map_or(only, |mirrors| mirrors[at]);
            let offset = offsets.as_ref().map(|mirrors| (mirrors[at], unit));
            mirrors.push((merge, Mirror { origins, number, offset }));
        }
        self.mirrors.extend(mirrors);
    }

    /// The phis and selects that were made, some of which nothing uses.
    pub fn made(&self) -> impl Iterator<Item = Value> {
        let all = self.mirrors.values().flat_map(|mirror| {
            let carried = mirror.origins.iter().map(|origin| origin.pointer);
            carried.chain([mirror.number]).chain(mirror.offset.map(|(offset, _)| offset))
        });
        all.filter(|&value| is_merge(value))
    }
}

/// Copies a web of merges, with values of another type for its pointers. `start` gives the value
/// for a root, and `advance` takes a value along the GEPs that lead to a merge.
fn mirror(
    module: &Module,
    web: &IndexSet<Value>,
    ty: Type,
    start: impl Fn(Value) -> Value,
    advance: impl Fn(&Builder, Value, &Address) -> Value,
) -> Vec<Value> {
    let empty = |&merge: &Value| {
        let b = module.before(merge);
        if merge.is(Opcode::Phi) {
            return b.phi(ty);
        }
        let stand_in = b.stand_in(ty);
        let select = b.select(merge.operand(0), stand_in, stand_in);
        stand_in.erase();
        select
    };
    let mirrors: Vec<Value> = web.iter().map(empty).collect();
    let value_before = |place: Value, pointer: Value| {
        let address = trace(module, pointer);
        let first =
            web.get_index_of(&address.root).map_or_else(|| start(address.root), |at| mirrors[at]);
        advance(&module.before(place), first, &address)
    };
    for (&merge, &new) in web.iter().zip(&mirrors) {
        if merge.is(Opcode::Select) {
            for arm in [1, 2] {
                new.set_operand(arm, value_before(new, merge.operand(arm)));
            }
            continue;
        }
        // Two edges from one block must bring one value.
        let mut by_block = FxHashMap::default();
        for (pointer, from) in merge.incoming() {
            let value = || value_before(from.terminator(), pointer);
            new.add_incoming(*by_block.entry(from).or_insert_with(value), from);
        }
    }
    mirrors
}
