//! Where handles come from. This is the only reader of the calls that make and mark them.

use crate::{
    dxil::resource::{Binding, Class, Coherence},
    ir::intrinsics,
    llvm::{Module, TypeKind, Value},
};

pub const FROM_BINDING: &str = "dx.resource.handlefrombinding";
pub const FROM_IMPLICIT_BINDING: &str = "dx.resource.handlefromimplicitbinding";
pub const FROM_HEAP: &str = "dx.resource.handlefromheap";
/// Converts between a typed handle and the `%dx.types.Handle` that library functions pass.
pub const CAST: &str = "dx.resource.casthandle";
pub const COHERENCE_MARK: &str = "dx.resource.annotatecoherence";
pub const NON_UNIFORM_MARK: &str = "dx.resource.nonuniformindex";

/// The kinds that a [`COHERENCE_MARK`] takes, by their numbers.
pub const COHERENCE_KINDS: [Coherence; 2] = [Coherence::Global, Coherence::Reorder];

/// In both kinds of binding, these follow three constants.
const SLOT_OPERAND: u32 = 3;
const NAME_OPERAND: usize = 4;

#[derive(Debug, thiserror::Error)]
#[error("a binding takes a constant space, register and size, then an i32 index")]
pub struct BadBinding;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Binding,
    /// A binding whose register is still to be chosen.
    ImplicitBinding,
    Heap,
    /// Another function of a library passed it.
    Passed,
}

impl Source {
    pub fn of_intrinsic(name: &str) -> Option<Source> {
        match name {
            FROM_BINDING => Some(Source::Binding),
            FROM_IMPLICIT_BINDING => Some(Source::ImplicitBinding),
            FROM_HEAP => Some(Source::Heap),
            CAST => Some(Source::Passed),
            _ => None,
        }
    }
}

/// A call that makes a handle.
#[derive(Clone, Copy)]
pub struct Origin {
    pub call: Value,
    pub source: Source,
}

/// What an implicit binding asks for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Request {
    /// Its place among the declarations.
    pub order: u32,
    pub space: u32,
    pub size: u32,
}

impl Origin {
    /// The origin, if the handle is the result of such a call. See [`unmarked`].
    pub fn of(handle: Value) -> Option<Origin> {
        let source = Source::of_intrinsic(&intrinsics::called(handle)?)?;
        Origin { call: handle, source }.if_it_makes_a_handle()
    }

    /// Every origin in the module.
    pub fn all(module: &Module) -> Vec<Origin> {
        let mut all = Vec::new();
        for (function, name) in intrinsics::declared(module) {
            if let Some(source) = Source::of_intrinsic(&name) {
                let origins = function.calls().into_iter().map(|call| Origin { call, source });
                all.extend(origins.filter_map(Origin::if_it_makes_a_handle));
            }
        }
        all
    }

    /// A cast may go the other way.
    fn if_it_makes_a_handle(self) -> Option<Origin> {
        let casts_back = self.source == Source::Passed && self.call.ty().kind() != TypeKind::Target;
        (!casts_back).then_some(self)
    }

    /// Which operand picks from the array or the heap. `None` if there is no such `i32`.
    pub fn slot_operand(self) -> Option<u32> {
        let position = match self.source {
            Source::Binding | Source::ImplicitBinding => SLOT_OPERAND,
            Source::Heap => 0,
            Source::Passed => return None,
        };
        let slot = self.call.operands().nth(position as usize)?;
        (slot.ty().kind() == TypeKind::Int(32)).then_some(position)
    }

    pub fn slot(self) -> Option<Value> {
        self.slot_operand().map(|position| self.call.operand(position))
    }

    /// The three constants that both kinds of binding start with.
    fn constants(self) -> Result<[u32; 3], BadBinding> {
        let word = |position| self.call.operand(position).as_uint()?.try_into().ok();
        let read = || Some([word(0)?, word(1)?, word(2)?]);
        let is_binding = self.slot_operand() == Some(SLOT_OPERAND);
        let [first, second, size] = is_binding.then(read).flatten().ok_or(BadBinding)?;
        // Later front ends write an unbounded size as 0.
        Ok([first, second, if size == 0 { Binding::UNBOUNDED } else { size }])
    }

    /// The range of a [`Source::Binding`].
    pub fn binding(self) -> Result<Binding, BadBinding> {
        self.constants().map(|[space, lower, size]| Binding { space, lower, size })
    }

    /// What a [`Source::ImplicitBinding`] asks for.
    pub fn request(self) -> Result<Request, BadBinding> {
        self.constants().map(|[order, space, size]| Request { order, space, size })
    }

    /// A binding's last operand: its name, or in the oldest spelling a non-uniform flag.
    pub fn name_operand(self) -> Option<Value> {
        self.call.operands().nth(NAME_OPERAND)
    }

    /// The name in the source. It is empty if the call gives none.
    pub fn name(self) -> String {
        let text = self.name_operand().and_then(|name| name.as_global()?.initializer()?.as_bytes());
        String::from_utf8_lossy(&text.unwrap_or_default()).trim_end_matches('\0').into()
    }
}

/// The handle that a coherence mark is on, and the coherence. `None` for any other value.
pub fn coherence_mark(call: Value) -> Option<(Value, Coherence)> {
    intrinsics::called(call).filter(|name| name == COHERENCE_MARK)?;
    let [handle, kind] = call.arguments()[..] else { return None };
    let coherence = *COHERENCE_KINDS.get(kind.as_uint()? as usize)?;
    (handle.ty() == call.ty() && handle != call).then_some((handle, coherence))
}

/// A handle without the coherence mark that it may have.
pub fn unmarked(handle: Value) -> Value {
    coherence_mark(handle).map_or(handle, |(inner, _)| inner)
}

/// Names a handle's resource for a message: `the resource "table" at t1, space 0`.
pub fn describe(handle: Value, class: Class) -> String {
    let mut text = String::from("the resource");
    let Some(origin) = Origin::of(unmarked(handle)) else { return text };
    let name = origin.name();
    if !name.is_empty() {
        text += &format!(" {name:?}");
    }
    match (origin.source, origin.binding()) {
        (Source::Binding, Ok(Binding { space, lower, .. })) => {
            let letter = ['t', 'u', 'b', 's'][class as usize];
            text + &format!(" at {letter}{lower}, space {space}")
        }
        (Source::Heap, _) => text + " from the heap",
        _ => text,
    }
}
