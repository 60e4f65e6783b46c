//! The symbols of a library's functions, in the scheme of Microsoft's C++ compiler, which DXC uses.

use crate::{
    program::Function,
    types::{Modifiers, Scalar, Shape, Type},
};

/// The first ten names, and the first ten types of parameters, are later written as digits.
const MOST_REMEMBERED: usize = 10;

#[derive(Default)]
struct Mangler {
    names: Vec<String>,
}

fn remembered(known: &mut Vec<String>, text: &str) -> Option<String> {
    let position = known.iter().position(|it| it == text);
    if position.is_none() && known.len() < MOST_REMEMBERED {
        known.push(text.into());
    }
    position.map(|position| position.to_string())
}

/// 1 to 10 are a digit, and the others hexadecimal with the letters A to P.
fn number(value: u32) -> String {
    let letter = |digit: char| char::from(b'A' + digit.to_digit(16).unwrap_or(0) as u8);
    match value {
        1..=10 => (value - 1).to_string(),
        _ => format!("{value:x}").chars().map(letter).chain(['@']).collect(),
    }
}

fn scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "_N",
        Scalar::Int | Scalar::LiteralInt => "H",
        Scalar::Uint => "I",
        Scalar::Int16 => "F",
        Scalar::Uint16 => "G",
        Scalar::Int64 => "_J",
        Scalar::Uint64 => "_K",
        Scalar::Float | Scalar::LiteralFloat => "M",
        Scalar::Double => "N",
        Scalar::Float16 => "$f16@",
        Scalar::WideHalf => "$halff@",
        Scalar::Min10Float | Scalar::ExactMin10Float => "$min10f@",
        Scalar::Min12Int | Scalar::ExactMin12Int => "$min12i@",
        Scalar::Min16Float | Scalar::ExactMin16Float => "$min16f@",
        Scalar::Min16Int | Scalar::ExactMin16Int => "$min16i@",
        Scalar::Min16Uint | Scalar::ExactMin16Uint => "$min16ui@",
        Scalar::PackedInt8 => "$i8_4pk@",
        Scalar::PackedUint8 => "$ui8_4pk@",
    }
}

impl Mangler {
    fn name(&mut self, text: &str) -> String {
        remembered(&mut self.names, text).unwrap_or_else(|| format!("{text}@"))
    }

    fn ty(&mut self, ty: &Type) -> String {
        match ty {
            Type::Numeric(numeric) => {
                let instance = match (scalar(numeric.scalar), numeric.shape) {
                    (lane, Shape::Scalar) => return lane.into(),
                    (lane, Shape::Vector(lanes)) => format!("?$vector@{lane}$0{}", number(lanes)),
                    (lane, Shape::Matrix { rows, columns }) => {
                        format!("?$matrix@{lane}$0{}$0{}", number(rows), number(columns))
                    }
                };
                format!("V{}@", self.name(&instance))
            }
            Type::Array(_) => {
                let lengths = ty.lengths();
                let each: String = lengths.iter().map(|&length| number(length)).collect();
                format!("Y{}{each}{}", number(lengths.len() as u32), self.ty(ty.innermost()))
            }
            Type::Enum(declared) => format!("W4{}@", self.name(&declared.name)),
            Type::Void => "X".into(),
            other => format!("U{}@", self.name(&other.to_string())),
        }
    }
}

/// `name` is the function's own, or the one that it is exported under.
pub fn name(function: &Function, name: &str) -> String {
    let mut mangler = Mangler::default();
    let path: String = [name]
        .into_iter()
        .chain(function.owners.iter().rev().map(String::as_str))
        .map(|it| mangler.name(it))
        .collect();
    let is_class = function.result != Type::Void
        && !matches!(&function.result, Type::Numeric(it) if it.shape == Shape::Scalar);
    let mark = match function.result {
        Type::Array(_) => "$$B",
        _ if is_class => "?A",
        _ => "",
    };
    let result = format!("{mark}{}", mangler.ty(&function.result));
    let (mut known_types, mut parameters) = (Vec::new(), String::new());
    for parameter in &function.parameters[usize::from(function.is_method)..] {
        let reference = if parameter.has(Modifiers::OUT) && parameter.ty.numeric().is_some() {
            "AIA"
        } else {
            ""
        };
        let plain = format!("{reference}{}", Mangler::default().ty(&parameter.ty));
        let earlier = (plain.len() > 1).then(|| remembered(&mut known_types, &plain)).flatten();
        parameters +=
            &earlier.unwrap_or_else(|| format!("{reference}{}", mangler.ty(&parameter.ty)));
    }
    let (kind, end) = (
        if function.is_method { "QAA" } else { "YA" },
        if parameters.is_empty() { "X" } else { "@" },
    );
    format!("\u{1}?{path}@{kind}{result}{parameters}{end}Z")
}
