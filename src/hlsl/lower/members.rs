//! Resources inside a global struct or a `cbuffer`.
//!
//! Each is a binding of its own, even in an array, and is made when it is first used. They take
//! open registers after all other resources: by variable, and within one in the order of use.

use std::{cell::RefCell, rc::Rc};

use rustc_hash::FxHashMap;

use super::{Lowering, places::Part, resources::Binding};
use crate::{
    dxil::resource::Class,
    error::{Result, fail},
    ir::{Value, word},
    program::{Register, Variable},
    types::{Object, Type},
};

/// [`Binding::order`] has the variable's rank above this many bits, and the use below.
const USE_BITS: u32 = 16;
const FIRST_ORDER: u32 = 1 << 31;
/// The backend's limit on the resources that one access chooses among.
const MOST_CHOICES: u32 = 64;

/// What all the members of one variable share.
struct Owner {
    first_order: u32,
    registers: Vec<Register>,
    /// By name.
    used: RefCell<FxHashMap<String, Rc<Binding>>>,
}

#[derive(Clone)]
enum Step {
    Name(String),
    /// With the number of resources of each class in one element.
    Array {
        length: u32,
        strides: Counts,
    },
}

type Counts = [u32; Class::ALL.len()];

/// A resource at the end of a path of fields, in all the elements of the arrays on the way.
pub struct Member {
    owner: Rc<Owner>,
    path: Vec<Step>,
    object: Rc<Object>,
    /// How many resources of its class come before it in the first elements.
    offset: u32,
}

/// Gives each resource of a type its path and its offset, and returns how many there are.
fn walk(ty: &Type, owner: &Rc<Owner>, found: &mut Vec<Option<Member>>) -> Counts {
    let (mut counts, first) = (Counts::default(), found.len());
    match ty {
        Type::Object(object) if object.class().is_some() => {
            object.class().into_iter().for_each(|class| counts[class as usize] = 1);
            found.push(Some(Member {
                owner: owner.clone(),
                path: Vec::new(),
                object: object.clone(),
                offset: 0,
            }));
        }
        Type::Array(array) if ty.contents().has_objects => {
            let strides = walk(&array.element, owner, found);
            for member in found[first..].iter_mut().flatten() {
                member.path.insert(0, Step::Array { length: array.length, strides });
            }
            counts = strides.map(|stride| stride.saturating_mul(array.length));
        }
        Type::Struct(record) if ty.contents().has_objects => {
            for field in &record.members().fields {
                let first = found.len();
                let own = walk(&field.ty, owner, found);
                for member in found[first..].iter_mut().flatten() {
                    member.path.insert(0, Step::Name(field.name.clone()));
                    member.offset = member.offset.saturating_add(counts[member.class() as usize]);
                }
                counts = std::array::from_fn(|class| counts[class].saturating_add(own[class]));
            }
        }
        _ => found.extend((0..ty.contents().parts).map(|_| None)),
    }
    counts
}

/// The parts of a variable. `rank` is its place among those that have such members.
pub fn parts(variable: &Variable, registers: &[Register], rank: u32) -> Result<Vec<Part>> {
    if rank >= FIRST_ORDER >> USE_BITS {
        fail!(
            variable.annotations.location,
            "more than {rank} variables hold resources as members"
        );
    }
    let first_order = FIRST_ORDER + (rank << USE_BITS);
    let owner =
        Rc::new(Owner { first_order, registers: registers.into(), used: RefCell::default() });
    let mut found = Vec::new();
    walk(&variable.ty, &owner, &mut found);
    let named = |mut member: Member| {
        member.path.insert(0, Step::Name(variable.name.clone()));
        Part::Member(Rc::new(member))
    };
    Ok(found.into_iter().map(|member| member.map_or(Part::Elsewhere, named)).collect())
}

impl Member {
    fn class(&self) -> Class {
        self.object.class().unwrap_or(Class::Srv)
    }

    fn count(&self) -> u32 {
        let length = |step: &Step| if let Step::Array { length, .. } = step { *length } else { 1 };
        self.path.iter().map(length).fold(1, u32::saturating_mul)
    }

    /// The name and the offset of one element. The index counts through all the arrays.
    fn element(&self, mut index: u32) -> (String, u32) {
        let (mut words, mut offset) = (Vec::new(), self.offset);
        for step in self.path.iter().rev() {
            words.push(match step {
                Step::Name(name) => name.clone(),
                Step::Array { length, strides } => {
                    let own = index % length;
                    index /= length;
                    offset =
                        offset.saturating_add(own.saturating_mul(strides[self.class() as usize]));
                    own.to_string()
                }
            });
        }
        words.reverse();
        (words.join("."), offset)
    }
}

impl Lowering<'_> {
    fn element_handle(&mut self, member: &Member, index: u32) -> Result<Value> {
        let (name, offset) = member.element(index);
        let mut used = member.owner.used.borrow_mut();
        let order = member.owner.first_order + used.len() as u32;
        if used.len() >> USE_BITS > 0 {
            fail!(self.location, "more than {} resources of one variable are used", used.len());
        }
        let binding = used.entry(name).or_insert_with_key(|name| {
            let (space, first) = self.start_of(&member.owner.registers, member.class());
            let start = (space, first.map(|first| first.saturating_add(offset)));
            Rc::new(self.resource_binding(name, &member.object, Vec::new(), start, order))
        });
        Ok(self.handle(binding, word(0)))
    }

    /// An index that is no constant chooses among all the elements.
    pub(super) fn member_handle(&mut self, member: &Member, index: Value) -> Result<Value> {
        let count = member.count();
        if let Some(known) = index.as_int() {
            return self.element_handle(member, known as u32 % count);
        }
        if count > MOST_CHOICES {
            fail!(
                self.location,
                "in a struct or a cbuffer, an array of more than {MOST_CHOICES} resources needs a constant index"
            );
        }
        let first = self.element_handle(member, 0)?;
        let chosen = self.b.variable(first.ty);
        self.b.store(first, chosen, chosen);
        for position in 1..count {
            let (handle, is_this) =
                (self.element_handle(member, position)?, self.b.is_index(index, position as usize));
            self.b.guarded(is_this, |b| b.store(handle, chosen, chosen));
        }
        Ok(self.b.load(first.ty, chosen))
    }
}
