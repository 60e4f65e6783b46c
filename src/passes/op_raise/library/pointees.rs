//! Reads what the parameters of functions point to from a container's bitcode. LLVM reads its typed
//! pointers as opaque ones, and a parameter that is never used shows its type nowhere else.

use crate::{
    emit::bitcode::codes::{block, module, symbol, types},
    llvm::{BitcodeBlock, Context, Type},
};

/// An entry of the bitcode's table of types.
enum Entry {
    Plain(Type),
    Pointer(Option<Type>),
    /// What each parameter points to.
    Function(Vec<Option<Type>>),
    Other,
}

/// The name of each function, and what each of its parameters points to. LLVM must have read the
/// same bitcode into `cx`.
pub fn read(cx: Context, bitcode: &[u8]) -> Option<Vec<(String, Vec<Option<Type>>)>> {
    let module = BitcodeBlock::read(bitcode, block::MODULE)?;
    let table = type_table(cx, module.blocks(block::TYPES).next()?);
    let symbols =
        module.records().filter(|(code, _)| [module::GLOBAL, module::FUNCTION].contains(code));
    let symbol_types: Vec<_> =
        symbols.map(|(_, fields)| table.get(*fields.first()? as usize)).collect();
    let function = |(code, fields): (u32, Vec<u64>)| {
        let (&id, name) = fields.split_first().filter(|_| code == symbol::NAME)?;
        let Entry::Function(pointees) = (*symbol_types.get(id as usize)?)? else { return None };
        Some((BitcodeBlock::text(name), pointees.clone()))
    };
    Some(module.blocks(block::SYMBOLS).next()?.records().filter_map(function).collect())
}

fn type_table(cx: Context, block: &BitcodeBlock) -> Vec<Entry> {
    let (mut table, mut name) = (Vec::new(), String::new());
    for (code, fields) in block.records() {
        match code {
            types::COUNT => {}
            types::STRUCT_NAME => name = BitcodeBlock::text(&fields),
            _ => table.push(entry(cx, &table, code, &fields, &name).unwrap_or(Entry::Other)),
        }
    }
    table
}

fn entry(cx: Context, table: &[Entry], code: u32, fields: &[u64], name: &str) -> Option<Entry> {
    let plain = |id: u64| match table.get(id as usize)? {
        Entry::Plain(ty) => Some(*ty),
        _ => None,
    };
    let pointee = |&id: &u64| match table.get(id as usize)? {
        Entry::Pointer(pointee) => *pointee,
        _ => None,
    };
    Some(Entry::Plain(match (code, fields) {
        (types::POINTER, &[pointee, ..]) => return Some(Entry::Pointer(plain(pointee))),
        (types::FUNCTION, [_is_variadic, _result, parameters @ ..]) => {
            return Some(Entry::Function(parameters.iter().map(pointee).collect()));
        }
        (types::HALF, _) => cx.float(16),
        (types::FLOAT, _) => cx.float(32),
        (types::DOUBLE, _) => cx.float(64),
        (types::INTEGER, &[bits @ 1..=64]) => cx.int(bits as u32),
        (types::ARRAY, &[length, element]) => plain(element)?.array(length),
        (types::VECTOR, &[lanes, lane]) => plain(lane)?.vector(lanes as u32),
        (types::NAMED_STRUCT, _) => cx.find_struct(name)?,
        (types::LITERAL_STRUCT, [is_packed, members @ ..]) => {
            let members: Option<Vec<Type>> = members.iter().map(|&id| plain(id)).collect();
            cx.literal_struct(&members?, *is_packed != 0)
        }
        _ => return None,
    }))
}
