//! What `llc -stop-after=dxil-write-bitcode` writes for an interface of byte types.
//!
//! LLVM's test of these types has functions such as `b128 f(b3)`, which no shader can have, and pins
//! the order and the abbreviations of LLVM's own writer. This writes such a module as LLVM does:
//! unchecked, with nothing removed. It takes zeroed variables and functions that only return, and
//! what it writes never goes into a container. All other modules go to the real writer.

use indexmap::IndexSet;

use crate::{
    emit::bitcode::stream::{Stream, chars, signed},
    llvm::{Function, Global, Module, Opcode, Type, TypeKind, Value},
};

mod block {
    pub const MODULE: u32 = 8;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const NAMES: u32 = 14;
    pub const TYPES: u32 = 17;
}

mod record {
    pub const VERSION: u32 = 1;
    pub const VARIABLE: u32 = 7;
    pub const PROTOTYPE: u32 = 8;
    pub const NAME: u32 = 1;

    pub const TYPE_COUNT: u32 = 1;
    pub const VOID: u32 = 2;
    pub const OPAQUE: u32 = 6;
    pub const INTEGER_TYPE: u32 = 7;
    pub const POINTER: u32 = 8;
    pub const ARRAY: u32 = 11;
    pub const VECTOR: u32 = 12;
    pub const METADATA: u32 = 16;
    pub const STRUCT_NAME: u32 = 19;
    pub const FUNCTION_TYPE: u32 = 21;

    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const INTEGER: u32 = 4;
    pub const WIDE_INTEGER: u32 = 5;

    pub const BLOCK_COUNT: u32 = 1;
    pub const RETURN: u32 = 10;
}

/// A row of the type table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Row {
    Plain(Type),
    PointerTo(Type),
    /// What LLVM's writer has its untyped pointers point to.
    Opaque,
    Metadata,
}

struct Interface {
    variables: Vec<Global>,
    /// Each function, and the number that it returns.
    functions: Vec<(Function, Option<(Type, i64)>)>,
    types: IndexSet<Row>,
}

/// The module's bitcode, if it is such an interface.
pub fn write(module: &Module) -> Option<Vec<u8>> {
    let interface = Interface::read(module)?;
    let mut out = Stream::with_abbreviations(*b"BC\xC0\xDE");
    out.block(block::MODULE, |out| {
        out.record(record::VERSION, &[1]);
        out.block(block::TYPES, |out| interface.write_types(out));
        interface.write_symbols(out);
        for &(_, result) in &interface.functions {
            out.block(block::FUNCTION, |out| interface.write_body(out, result));
        }
    });
    Some(out.finish())
}

fn returned_number(value: Value) -> Option<(Type, i64)> {
    let integer = value.ty().context().int(value.ty().byte_width()?);
    value.is_constant().then_some(())?;
    Some((value.ty(), value.const_bitcast(integer).as_int()?))
}

impl Interface {
    fn read(module: &Module) -> Option<Interface> {
        let cx = module.context();
        let mut types =
            IndexSet::from([Row::Plain(cx.int(8)), Row::PointerTo(cx.int(8)), Row::Opaque]);
        let (variables, mut functions) = (module.globals(), Vec::new());
        for variable in &variables {
            variable.initializer().filter(|it| it.is_zero() && variable.address_space() == 0)?;
            add_type(&mut types, variable.value_type())?;
        }
        for function in module.functions() {
            let only = function.instructions().next().filter(|first| first.is(Opcode::Return))?;
            let result = match only.operands().next() {
                Some(value) => Some(returned_number(value)?),
                None => None,
            };
            functions.push((function, result));
            add_type(&mut types, function.function_type())?;
            types.insert(Row::PointerTo(function.function_type()));
        }
        types.extend(variables.iter().map(|variable| Row::PointerTo(variable.value_type())));
        types.extend([Row::Metadata, Row::Plain(cx.int(32))]);
        let is_byte = |row: &Row| matches!(row, Row::Plain(ty) if ty.byte_width().is_some());
        types.iter().any(is_byte).then_some(Interface { variables, functions, types })
    }

    fn id(&self, ty: Type) -> u64 {
        self.types.get_index_of(&Row::Plain(ty)).expect("every type has a row") as u64
    }

    fn write_types(&self, out: &mut Stream) {
        out.record(record::TYPE_COUNT, &[self.types.len() as u64]);
        for &row in &self.types {
            match row {
                Row::Plain(ty) => self.write_type(out, ty),
                Row::PointerTo(ty) => out.abbreviated(record::POINTER, &[self.id(ty), 0], &[]),
                Row::Opaque => {
                    let name: Vec<u64> = chars("dxilOpaquePtrReservedName").collect();
                    out.abbreviated(record::STRUCT_NAME, &[], &name);
                    out.record(record::OPAQUE, &[0]);
                }
                Row::Metadata => out.record(record::METADATA, &[]),
            }
        }
    }

    fn write_type(&self, out: &mut Stream, ty: Type) {
        match ty.kind() {
            TypeKind::Void => out.record(record::VOID, &[]),
            TypeKind::Array(element, length) => {
                out.abbreviated(record::ARRAY, &[length, self.id(element)], &[]);
            }
            TypeKind::Vector(lane, lanes) => {
                out.record(record::VECTOR, &[lanes.into(), self.id(lane)]);
            }
            TypeKind::Function => {
                let members: Vec<u64> = members(ty).into_iter().map(|ty| self.id(ty)).collect();
                out.abbreviated(record::FUNCTION_TYPE, &[0], &members);
            }
            _ => out.record(record::INTEGER_TYPE, &[ty.byte_width().unwrap_or(ty.bits()).into()]),
        }
    }

    fn write_symbols(&self, out: &mut Stream) {
        const EXPLICIT_TYPE: u64 = 2;
        const PROTOTYPE_FIELDS: usize = 15;
        let symbols = self.variables.len() + self.functions.len();
        for (number, variable) in self.variables.iter().enumerate() {
            let initializer = (symbols + number + 1) as u64;
            let fields = [self.id(variable.value_type()), EXPLICIT_TYPE, initializer, 0, 0, 0];
            out.abbreviated(record::VARIABLE, &[], &fields);
        }
        for (function, _) in &self.functions {
            let mut fields = [0; PROTOTYPE_FIELDS];
            fields[0] = self.id(function.function_type());
            out.record(record::PROTOTYPE, &fields);
        }
        out.block(block::CONSTANTS, |out| {
            for variable in &self.variables {
                out.record(record::SET_TYPE, &[self.id(variable.value_type())]);
                out.record(record::NULL, &[]);
            }
        });

        let variables = self.variables.iter().map(|variable| variable.name());
        let functions = self.functions.iter().map(|(function, _)| function.name());
        let mut names: Vec<(String, u64)> = variables.chain(functions).zip(0..).collect();
        names.sort();
        out.block(block::NAMES, |out| {
            for (name, number) in &names {
                out.abbreviated(record::NAME, &[*number], &chars(name).collect::<Vec<_>>());
            }
        });
    }

    fn write_body(&self, out: &mut Stream, result: Option<(Type, i64)>) {
        out.record(record::BLOCK_COUNT, &[1]);
        let Some((ty, number)) = result else { return out.record(record::RETURN, &[]) };
        out.block(block::CONSTANTS, |out| {
            out.abbreviated(record::SET_TYPE, &[self.id(ty)], &[]);
            match ty.byte_width() {
                Some(..=64) => out.abbreviated(record::INTEGER, &[signed(number)], &[]),
                _ => out.record(record::WIDE_INTEGER, &[signed(number)]),
            }
        });
        // An operand is a distance back, and the constant is the last value.
        out.record(record::RETURN, &[1]);
    }
}

fn members(ty: Type) -> Vec<Type> {
    if ty.kind() == TypeKind::Function {
        let (result, parameters) = ty.signature();
        return [vec![result], parameters].concat();
    }
    ty.member(0).into_iter().collect()
}

/// Gives a type a row, after those that it is made of. `None` for a type that this cannot write.
fn add_type(types: &mut IndexSet<Row>, ty: Type) -> Option<()> {
    use TypeKind::*;
    let is_known = matches!(ty.kind(), Void | Int(_) | Array(..) | Vector(..) | Function);
    (is_known && !ty.is_variadic() || ty.byte_width().is_some()).then_some(())?;
    members(ty).into_iter().try_for_each(|member| add_type(types, member))?;
    types.insert(Row::Plain(ty));
    Some(())
}
