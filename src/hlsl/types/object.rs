//! Resources, and the other built-in types that have methods.

use std::fmt;

use super::{Modifiers, Type, names};
use crate::dxil::resource::{Class, Kind};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Access {
    Read,
    Write,
    /// `RasterizerOrdered`.
    Ordered,
    Append,
    Consume,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ObjectKind {
    Resource(Kind, Access),
    Sampler,
    ComparisonSampler,
    RayQuery,
    /// A geometry shader's output, with its topology as the IR names it.
    Stream(&'static str),
    /// `ResourceDescriptorHeap[i]`, until it is given a type.
    ResourceSlot,
    SamplerSlot,
}

#[derive(Clone)]
pub struct Object {
    pub kind: ObjectKind,
    pub element: Option<Type>,
    /// A texture's samples, the kind of a feedback map, or a ray query's flags.
    pub number: u32,
    /// It makes no different type.
    pub coherence: Modifiers,
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        (self.kind, &self.element, self.number) == (other.kind, &other.element, other.number)
    }
}

impl Object {
    pub fn new(kind: ObjectKind) -> Object {
        Object { kind, element: None, number: 0, coherence: Modifiers::empty() }
    }

    pub fn resource_kind(&self) -> Option<Kind> {
        if let ObjectKind::Resource(kind, _) = self.kind { Some(kind) } else { None }
    }

    /// `None` if it takes no register.
    pub fn class(&self) -> Option<Class> {
        match self.kind {
            ObjectKind::Resource(Kind::CBuffer, _) => Some(Class::CBuffer),
            ObjectKind::Resource(_, Access::Read) => Some(Class::Srv),
            ObjectKind::Resource(..) => Some(Class::Uav),
            ObjectKind::Sampler | ObjectKind::ComparisonSampler => Some(Class::Sampler),
            _ => None,
        }
    }

    pub fn is_writable(&self) -> bool {
        self.class() == Some(Class::Uav)
    }

    /// The `T` of `ConstantBuffer<T>` or `TextureBuffer<T>`, which stand for their contents.
    pub fn constants(&self) -> Option<&Type> {
        let holds_constants = matches!(self.resource_kind(), Some(Kind::CBuffer | Kind::TBuffer));
        self.element.as_ref().filter(|_| holds_constants)
    }

    /// Whether a slot of a descriptor heap can be taken as this.
    pub fn can_be_in(&self, slot: &Object) -> bool {
        match self.class() {
            Some(Class::Sampler) => slot.kind == ObjectKind::SamplerSlot,
            class => class.is_some() && slot.kind == ObjectKind::ResourceSlot,
        }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(names::object_name(self.kind))?;
        self.element.iter().try_for_each(|element| write!(f, "<{element}>"))
    }
}
