//! Global variables and functions. The validator refuses unused ones, so each is added on first use.

use rustc_hash::FxHashSet;

use super::{
    Problem, Result, Writer,
    codes::{
        block,
        module::{FUNCTION, GLOBAL},
        symbol::NAME,
    },
    constants,
    records::{Operand, ValueId},
    stream::Stream,
    types::TypeId,
};
use crate::{
    analysis::records,
    ir::variables::GROUP_SHARED,
    llvm::{Function, Global, Linkage, Metadata, Module, TypeKind, Value},
};

const EXTERNAL: u64 = 0;
const APPENDING: u64 = 2;
const INTERNAL: u64 = 3;
const COMMON: u64 = 8;

/// A variable's flags, above which its address space stands.
const READ_ONLY: u64 = 1 << 0;
const EXPLICIT_TYPE: u64 = 1 << 1;
const ADDRESS_SPACE_SHIFT: u32 = 2;

const C_CONVENTION: u64 = 0;
const NO_SECTION: u64 = 0;
/// A function's alignment, section, visibility and the like, which are all left out.
const DEFAULT_FUNCTION_FIELDS: [u64; 10] = [0; 10];
/// The logarithm of the greatest alignment that LLVM 3.7 reads.
const MOST_ALIGNMENT_BITS: u32 = 29;

pub struct Variable {
    name: String,
    ty: TypeId,
    flags: u64,
    /// The index of a constant.
    initializer: Option<u32>,
    linkage: u64,
    alignment: u64,
}

pub struct Prototype {
    pub function: Function,
    ty: TypeId,
    attributes: u64,
}

/// An alignment as its logarithm plus one, or 0 for none.
pub fn alignment(value: Value) -> u64 {
    value.alignment().checked_ilog2().map_or(0, |log| u64::from(log.min(MOST_ALIGNMENT_BITS)) + 1)
}

fn linkage(symbol: Value) -> u64 {
    if matches!(symbol.linkage(), Linkage::Internal | Linkage::Private) {
        INTERNAL
    } else {
        EXTERNAL
    }
}

fn index(constant: Operand) -> Option<u32> {
    if let ValueId::Constant(index) = constant.id { Some(index) } else { None }
}

/// The symbols that `!dx.resources` names.
pub fn resources(module: &Module) -> FxHashSet<Value> {
    let members = |node: Metadata| node.as_node().into_iter().flatten().flatten();
    // The table has a list for each class, and a resource's symbol follows its number.
    let records =
        module.named_metadata("dx.resources").into_iter().flat_map(members).flat_map(members);
    records.filter_map(|record| members(record).nth(1)?.as_constant()).collect()
}

impl Writer<'_> {
    pub fn global(&mut self, global: Global) -> Result<Operand> {
        let space = global.address_space();
        let is_resource = self.resources.contains(&global);
        let is_static = space == 0 && !is_resource && !global.is_declaration();
        if !(space == GROUP_SHARED || is_resource || is_static) {
            return Err(Problem::ExternalVariable(global.name()));
        }
        self.rules.check_memory(global.value_type())?;
        let initializer = global.initializer().map(|value| self.constant(value)).transpose()?;
        let ty = self.types.id(global.value_type())?;
        let read_only = if global.is_read_only() { READ_ONLY } else { 0 };
        self.variables.push(Variable {
            name: global.name(),
            ty,
            flags: read_only | EXPLICIT_TYPE | u64::from(space) << ADDRESS_SPACE_SHIFT,
            initializer: initializer.and_then(index),
            // The validator knows a thread's own variables by this linkage.
            linkage: if is_static { INTERNAL } else { linkage(*global) },
            alignment: alignment(*global),
        });
        let id = ValueId::Global(self.variables.len() as u32 - 1);
        Ok(Operand { id, ty: self.types.pointer(ty, space) })
    }

    /// A `common` variable that nothing uses. Only a module with no code has one left.
    pub fn common(&mut self, global: Global) -> Result<()> {
        let ty = self.types.id(global.value_type())?;
        let zero = self.add_constant(ty, constants::NULL, vec![]);
        self.variables.push(Variable {
            name: global.name(),
            ty,
            flags: EXPLICIT_TYPE | u64::from(global.address_space()) << ADDRESS_SPACE_SHIFT,
            initializer: index(zero),
            linkage: COMMON,
            alignment: alignment(*global),
        });
        Ok(())
    }

    /// The address of a function, and its type.
    pub fn function(&mut self, function: Function) -> Result<(Operand, TypeId)> {
        if let Some(&known) = self.callees.get(&function) {
            return Ok(known);
        }
        let (name, signature) = (function.name(), function.function_type());
        let is_linked = self.rules.is_library && !name.starts_with("llvm.");
        if function.is_declaration() && !is_linked && !name.starts_with("dx.op.") {
            return Err(Problem::ExternalFunction(name));
        }
        let (result, parameters) = signature.signature();
        let result = match (result.kind(), records::struct_of_op_function(function)) {
            _ if signature.is_variadic() => return Err(Problem::Type(signature)),
            (TypeKind::Pointer(space), Some(record)) => {
                let record = self.types.id(record)?;
                self.types.pointer(record, space)
            }
            (TypeKind::Pointer(_), None) => return Err(Problem::Type(signature)),
            _ => self.types.id(result)?,
        };
        let mut types = vec![result];
        for parameter in function.parameters() {
            types.push(self.type_of(parameter)?);
        }
        let (id, ty) =
            (ValueId::Function(self.prototypes.len() as u32), self.types.function(&types));
        let attributes = self.attributes.of(*function, parameters.len(), self.experimental);
        self.prototypes.push(Prototype { function, ty, attributes });
        let known = (Operand { id, ty: self.types.pointer(ty, 0) }, ty);
        self.callees.insert(function, known);
        Ok(known)
    }

    /// A library's list of constructors or destructors, `[N x { i32, void ()*, i8* }]`.
    pub fn structors(&mut self, list: Global) -> Result<()> {
        let mut entries = Vec::new();
        for entry in list.initializer().iter().flat_map(|all| all.operands()) {
            let function = entry.element(1).and_then(Value::as_function);
            let (priority, function) = entry.element(0).zip(function).ok_or(Problem::Constant)?;
            let data = self.types.id(self.module.context().pointer(0))?;
            let data = self.add_constant(data, constants::NULL, vec![]);
            let members = [self.constant(priority)?, self.function(function)?.0, data];
            let ty = self.types.literal_struct(&members.map(|member| member.ty));
            entries.push(self.aggregate(ty, &members));
        }
        let Some(first) = entries.first() else { return Ok(()) };
        let ty = self.types.array(first.ty, entries.len() as u64);
        let (name, initializer) = (list.name(), index(self.aggregate(ty, &entries)));
        let (flags, linkage) = (EXPLICIT_TYPE, APPENDING);
        self.variables.push(Variable { name, ty, flags, initializer, linkage, alignment: 0 });
        Ok(())
    }

    pub fn write_symbols(&self, out: &mut Stream, first_constant: u32) {
        for &Variable { ty, flags, initializer, linkage, alignment, .. } in &self.variables {
            let initializer = initializer.map_or(0, |index| first_constant + index + 1);
            out.record(
                GLOBAL,
                &[ty.into(), flags, initializer.into(), linkage, alignment, NO_SECTION],
            );
        }
        for &Prototype { function, ty, attributes } in &self.prototypes {
            let start = [
                ty.into(),
                C_CONVENTION,
                function.is_declaration().into(),
                linkage(*function),
                attributes,
            ];
            out.record(FUNCTION, &[&start[..], &DEFAULT_FUNCTION_FIELDS].concat());
        }
    }

    pub fn write_names(&self, out: &mut Stream) {
        let variables = self.variables.iter().map(|variable| variable.name.clone());
        let functions = self.prototypes.iter().map(|prototype| prototype.function.name());
        let named = (0..).zip(variables.chain(functions)).filter(|(_, name)| !name.is_empty());
        out.block(block::SYMBOLS, |out| {
            named.for_each(|(id, name)| out.text_record(NAME, &[id], &name))
        });
    }
}
