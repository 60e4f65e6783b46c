//! The bindings of global resources and constant buffers.
//!
//! A handle is made where it is used. The backend drops the resources that have none left, and then
//! gives registers to those that lack one.

use std::{cell::OnceCell, rc::Rc};

use rustc_hash::FxHashMap;

use super::{
    Lowering,
    handle_types::constants_type,
    members,
    places::{Address, Part, Parts, Place, Storage},
    reflection::Described,
};
use crate::{
    dxil::{
        resource::{Class, Kind},
        shader_model::Stage,
    },
    error::{Result, fail},
    ir::{Listed, Ty, Value, word},
    program::{self, Register, Variable},
    types::{
        Modifiers, Object,
        layout::{self, Layout},
    },
};

/// DXIL's limit on a constant buffer.
const MOST_CONSTANT_BYTES: u32 = 4096 * layout::ROW;

/// The space or the register of a library's resource that has none.
const OPEN: u32 = u32::MAX;

pub struct Binding {
    pub name: String,
    ty: Ty,
    coherence: Modifiers,
    space: u32,
    register: Option<u32>,
    /// Zero if it is unbounded.
    count: u32,
    /// Registers that are left open are given in this order.
    pub order: u32,
    pub described: Described,
    /// Made at its first use.
    name_constant: OnceCell<Value>,
}

/// A space, and the first register in it if one is given.
type Start = (u32, Option<u32>);

impl Binding {
    fn new(
        name: &str,
        ty: Ty,
        (space, register): Start,
        order: u32,
        described: Described,
    ) -> Binding {
        let (name, coherence, name_constant) = (name.into(), Modifiers::empty(), OnceCell::new());
        Binding { name, ty, coherence, space, register, count: 1, order, described, name_constant }
    }
}

#[derive(Default)]
pub struct Bindings {
    /// One for each of the program's buffers, with its size.
    buffers: Vec<(Rc<Binding>, u32)>,
    /// By variable: its offset in its buffer, and its resources.
    uniforms: FxHashMap<usize, (u32, Option<Parts>)>,
    count: u32,
}

/// The space and the first register that a declaration gives the resources of a class.
fn start_of(registers: &[Register], class: Class, default_space: u32) -> Start {
    let own = registers.iter().rfind(|it| it.slot.is_some_and(|(found, _)| found == class));
    match own.or(registers.iter().rfind(|it| it.slot.is_none())) {
        Some(register) => (register.space, register.slot.map(|(_, number)| number)),
        None => (default_space, None),
    }
}

impl Lowering<'_> {
    fn next_order(&mut self) -> u32 {
        self.bindings.count += 1;
        self.bindings.count
    }

    pub(super) fn bind_resources(&mut self) -> Result {
        let mut buffers = self.program.buffers.iter().enumerate().peekable();
        let mut holders = Vec::new();
        for variable in &self.program.globals {
            while let Some((index, buffer)) = buffers.next_if(|(_, it)| it.order < variable.id) {
                self.bind_buffer(index, buffer)?;
            }
            let program::Storage::Uniform { registers, buffer, .. } = &variable.storage else {
                continue;
            };
            let is_alone = *buffer == 0 || variable.ty.lengths().contains(&0);
            match variable.ty.innermost().object().filter(|_| is_alone) {
                Some(object) => self.bind_resource(variable, object, registers),
                None if variable.ty.contents().has_objects => {
                    holders.push((*buffer, variable, registers))
                }
                None => {}
            }
        }
        holders.sort_by_key(|&(buffer, ..)| buffer);
        for (rank, (_, variable, registers)) in (0..).zip(holders) {
            if variable.ty.lengths().contains(&0) {
                fail!(variable.annotations.location, "an array of structs needs a length");
            }
            let parts = Parts::new(members::parts(variable, registers, rank)?);
            self.bindings.uniforms.entry(variable.id).or_default().1 = Some(parts);
        }
        Ok(())
    }

    fn bind_resource(&mut self, variable: &Variable, object: &Rc<Object>, registers: &[Register]) {
        let Some(class) = object.class() else { return };
        let (start, order) = (self.start_of(registers, class), self.next_order());
        let binding =
            self.resource_binding(&variable.name, object, variable.ty.lengths(), start, order);
        self.reserve(class, start, binding.count);
        let parts = Parts::new(vec![Part::Resource(Rc::new(binding))]);
        self.bindings.uniforms.entry(variable.id).or_default().1 = Some(parts);
    }

    pub(super) fn resource_binding(
        &mut self,
        name: &str,
        object: &Rc<Object>,
        lengths: Vec<u32>,
        start: Start,
        order: u32,
    ) -> Binding {
        let count = lengths.iter().copied().fold(1, u32::saturating_mul);
        let (ty, described) =
            (self.handle_type(object), Described::Resource(object.clone(), lengths));
        Binding {
            count,
            coherence: object.coherence,
            ..Binding::new(name, ty, start, order, described)
        }
    }

    fn bind_buffer(&mut self, index: usize, buffer: &program::Buffer) -> Result {
        let given = |variable: &Variable| {
            if let program::Storage::Uniform { offset, .. } = variable.storage {
                offset
            } else {
                None
            }
        };
        let variables: Vec<_> = buffer
            .variables
            .iter()
            .filter(|it| !it.ty.contents().has_objects || it.ty.contents().has_numbers)
            .collect();
        let (offsets, size) = layout::place_variables(
            &variables.iter().map(|it| (&it.ty, given(it))).collect::<Vec<_>>(),
        );
        let mut spans: Vec<_> =
            variables.iter().zip(&offsets).map(|(&it, &offset)| (offset, it)).collect();
        let described =
            Described::Buffer(spans.iter().map(|&(offset, it)| (it.clone(), offset)).collect());
        spans.retain(|(_, it)| Layout::Constant.size(&it.ty) > 0);
        spans.sort_by_key(|&(offset, _)| offset);
        if let Some([(_, first), (_, second)]) =
            spans.array_windows().find(|[(start, it), (next, _)]| {
                start.saturating_add(Layout::Constant.size(&it.ty)) > *next
            })
        {
            fail!(
                second.annotations.location,
                "'{}' overlaps '{}' in their constant buffer",
                second.name,
                first.name
            );
        }
        for (variable, offset) in variables.iter().zip(offsets) {
            self.bindings.uniforms.entry(variable.id).or_default().0 = offset;
        }
        let (kind, class) = if buffer.is_texture {
            (Kind::TBuffer, Class::Srv)
        } else {
            (Kind::CBuffer, Class::CBuffer)
        };
        let ty = self.b.module.ty(constants_type(kind, size));
        // `$Globals` is in space 0 whatever the flags say.
        let start = if index == 0 { (0, None) } else { self.start_of(&buffer.registers, class) };
        self.reserve(class, start, 1);
        let binding = Binding::new(&buffer.name, ty, start, self.next_order(), described);
        self.bindings.buffers.insert(index, (Rc::new(binding), size));
        Ok(())
    }

    /// A library leaves its open registers to whoever links it, unless it is given a space for them.
    fn leaves_registers_open(&self) -> bool {
        self.options.model.stage == Stage::Library && self.options.binding_space.is_none()
    }

    pub(super) fn start_of(&self, registers: &[Register], class: Class) -> Start {
        let space = if self.leaves_registers_open() {
            OPEN
        } else {
            self.options.binding_space.unwrap_or(0)
        };
        start_of(registers, class, space)
    }

    fn reserve(&mut self, class: Class, (space, register): Start, count: u32) {
        if let Some(register) = register.filter(|_| self.options.reserves_unused_registers) {
            let range = [class as u32, space, register, count].map(word);
            self.b.module.list("dx.reservedregisters", Listed(range));
        }
    }

    pub(super) fn handle(&mut self, binding: &Binding, index: Value) -> Value {
        let name = *binding.name_constant.get_or_init(|| {
            self.describe(binding);
            self.b.module.string(&binding.name)
        });
        let (space, count) = (word(binding.space), word(binding.count));
        let handle = match binding.register.or(self.leaves_registers_open().then_some(OPEN)) {
            Some(register) => self.b.call(
                "dx.resource.handlefrombinding",
                binding.ty,
                &[space, word(register), count, index, name],
            ),
            None => self.b.call(
                "dx.resource.handlefromimplicitbinding",
                binding.ty,
                &[word(binding.order), space, count, index, name],
            ),
        };
        self.make_coherent(handle, binding.coherence)
    }

    pub(super) fn make_coherent(&mut self, handle: Value, coherence: Modifiers) -> Value {
        if coherence.is_empty() {
            return handle;
        }
        let is_for_reordering = !coherence.contains(Modifiers::GLOBALLY_COHERENT);
        self.b.call("dx.resource.annotatecoherence", handle.ty, &[handle, word(is_for_reordering)])
    }

    pub(super) fn uniform(&mut self, variable: &Variable, buffer: usize) -> Result<Place> {
        let (bytes, resources) =
            self.bindings.uniforms.get(&variable.id).cloned().unwrap_or_default();
        if !variable.ty.contents().has_numbers {
            return Ok(Place::new(
                &variable.ty,
                Storage::Parts(resources.unwrap_or_else(|| Parts::new(Vec::new()))),
            ));
        }
        let (binding, size) = self.bindings.buffers[buffer].clone();
        let kind =
            if self.program.buffers[buffer].is_texture { Kind::TBuffer } else { Kind::CBuffer };
        if kind == Kind::CBuffer && size > MOST_CONSTANT_BYTES {
            fail!(
                self.location,
                "'{}' has {size} bytes, and a constant buffer at most {MOST_CONSTANT_BYTES}",
                binding.name
            );
        }
        let address =
            Address { bytes, ..Address::new(self.handle(&binding, word(0)), kind, false) };
        Ok(Place::new(&variable.ty, Storage::Buffer(address, resources)))
    }
}
