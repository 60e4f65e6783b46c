//! Turns the initial values of variables into that of the array that holds their bytes.

use crate::{
    llvm::{Builder, Type, TypeKind, Value},
    passes::legalize::values::regroup,
};

/// An array that has each value at its byte, and zeros elsewhere. `None` if one holds an address.
/// The builder only folds constants.
pub fn combine(b: &Builder, values: &[(Value, u64)], array: Type) -> Option<Value> {
    let element = array.member(0)?;
    let mut image = vec![0; b.module.size_of(array) as usize];
    values.iter().try_for_each(|&(value, start)| write_bits(b, value, start * 8, &mut image))?;
    let to_element = |bytes: &[u8]| {
        let bits = bytes.iter().rfold(0, |high, &byte| high << 8 | i64::from(byte));
        b.bitcast(b.cx.int(element.bits()).const_int(bits), element)
    };
    let elements = image.chunks(b.module.size_of(element) as usize).map(to_element);
    Some(array.const_aggregate(&elements.collect::<Vec<_>>()))
}

/// Writes a constant into zeroed bytes, from a bit on. `None` if it holds an address.
fn write_bits(b: &Builder, value: Value, start: u64, image: &mut [u8]) -> Option<()> {
    let ty = value.ty();
    if value.is_zero() || value.is_undef() || ty.kind() == TypeKind::Target {
        return Some(());
    }
    if ty.is_aggregate() || ty.is_vector() {
        return (0..).map_while(|i| Some((i, value.element(i)?))).try_for_each(|(i, member)| {
            let bit = match ty.kind() {
                TypeKind::Struct => b.module.field_offset(ty, i) * 8,
                TypeKind::Array(element, _) => u64::from(i) * b.module.size_of(element) * 8,
                _ => u64::from(i * ty.bits()),
            };
            write_bits(b, member, start + bit, image)
        });
    }
    let is_number = ty.bits() > 0 && value.operator().is_none();
    let bits = is_number.then(|| b.bitcast(value, b.cx.int(ty.bits())))?;
    for (i, byte) in (0..).zip(regroup(b, &[bits], b.cx.int(8), ty.bits().div_ceil(8))) {
        let spread = (byte.as_uint()? << (start % 8)).to_le_bytes();
        image[(start / 8 + i) as usize..].iter_mut().zip(spread).for_each(|(to, bits)| *to |= bits);
    }
    Some(())
}
