//! All that stands outside functions: types, globals, declarations and metadata.

use std::fmt::{Display, Write};

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Listed, Operand, POINTER, Ty, Value};
use crate::dxil::{op::Effects, ops};

#[derive(Default)]
pub struct Module {
    text: String,
    interned: FxHashSet<&'static str>,
    symbols: FxHashSet<String>,
    /// The types of the handles of UAVs.
    writable: FxHashSet<Ty>,
    /// The symbol of each intrinsic, by its name and its types.
    intrinsics: FxHashMap<(&'static str, Vec<Ty>), Intrinsic>,
    wrappers: FxHashMap<Ty, Ty>,
    constants: FxHashMap<String, Value>,
    lists: IndexMap<&'static str, Vec<String>>,
    nodes: u32,
}

#[derive(Clone, Copy)]
pub struct Intrinsic {
    pub symbol: &'static str,
    pub crosses_lanes: bool,
}

/// Whether a call can see a change in the resources that it reads.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    MayChange,
    Constant,
}

/// Text in LLVM's quotes.
pub fn quoted(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// Resources are memory that no pointer reaches, so ops on them leave variables alone.
fn attributes(name: &str, source: Source, takes_pointer: bool) -> String {
    let Some((op, _)) = ops::lowering(name) else {
        return "nounwind willreturn memory(none)".into();
    };
    let effects = match op.class.effects {
        Effects::NoReturn => return "nounwind noreturn".into(),
        Effects::Synchronizes | Effects::Arguments => "",
        _ if takes_pointer => "",
        Effects::Pure => " memory(none)",
        Effects::Reads if source == Source::Constant => " memory(none)",
        Effects::Reads => " memory(inaccessiblemem: read)",
        Effects::Any => " memory(inaccessiblemem: readwrite)",
    };
    format!("nounwind willreturn{effects}{}", if op.is_convergent { " convergent" } else { "" })
}

/// Whether only read-only resources are among the handles.
fn source_of(types: &[Ty], writable: &FxHashSet<Ty>) -> Source {
    let mut handles = types
        .iter()
        .filter(|ty| matches!(ty, Ty::Other(text) if text.starts_with("target")))
        .peekable();
    let is_constant = handles.peek().is_some() && !handles.any(|handle| writable.contains(handle));
    if is_constant { Source::Constant } else { Source::MayChange }
}

impl Module {
    /// The text lives as long as the compiler runs, so that values can be copied freely.
    pub fn intern(&mut self, text: String) -> &'static str {
        self.interned.get(text.as_str()).copied().unwrap_or_else(|| {
            let kept: &'static str = text.leak();
            self.interned.insert(kept);
            kept
        })
    }

    pub fn ty(&mut self, text: String) -> Ty {
        Ty::Other(self.intern(text))
    }

    pub fn structure(&mut self, fields: &[Ty]) -> Ty {
        self.ty(format!("{{ {} }}", Listed(fields)))
    }

    /// A struct of one field. Equal fields share one.
    pub fn named_structure(&mut self, name: &str, field: Ty) -> Ty {
        if let Some(&known) = self.wrappers.get(&field) {
            return known;
        }
        let symbol = self.symbol('%', name);
        self.add(format_args!("{symbol} = type {{ {field} }}"));
        *self.wrappers.entry(field).or_insert(Ty::Other(symbol))
    }

    pub fn handle_type(&mut self, text: String, is_writable: bool) -> Ty {
        let ty = self.ty(text);
        if is_writable {
            self.writable.insert(ty);
        }
        ty
    }

    pub fn add(&mut self, line: impl Display) {
        let _ = writeln!(self.text, "{line}");
    }

    /// A name in quotes that nothing else has, after its `@` or `%`.
    pub fn symbol(&mut self, sigil: char, wanted: &str) -> &'static str {
        let mut name = format!("{sigil}{}", quoted(wanted));
        if self.symbols.contains(&name) {
            name = format!("{sigil}{}", quoted(&format!("{wanted}.{}", self.symbols.len())));
        }
        self.symbols.insert(name.clone());
        self.intern(name)
    }

    /// `definition` is all after the `=`.
    pub fn global(&mut self, name: &str, pointer: Ty, definition: impl Display) -> Value {
        let symbol = self.symbol('@', name);
        self.add(format_args!("{symbol} = {definition}"));
        Value { ty: pointer, operand: Operand::Global(symbol) }
    }

    /// Equal constants share one global.
    pub fn constant(&mut self, contents: String) -> Value {
        if let Some(&known) = self.constants.get(&contents) {
            return known;
        }
        let global = self.global(
            ".constant",
            POINTER,
            format_args!("internal unnamed_addr constant {contents}"),
        );
        *self.constants.entry(contents).or_insert(global)
    }

    pub fn string(&mut self, text: &str) -> Value {
        self.constant(format!("[{} x i8] c{}", text.len() + 1, quoted(&format!("{text}\0"))))
    }

    /// Declares `llvm.NAME`. The types start with the result's. Those of DirectX are spelled so that
    /// they mean the same whichever of them the host knows.
    pub(super) fn intrinsic(&mut self, name: &'static str, types: Vec<Ty>) -> Intrinsic {
        let key = (name, types);
        if let Some(&known) = self.intrinsics.get(&key) {
            return known;
        }
        let (result, parameters) = (key.1[0], &key.1[1..]);
        let (symbol, attributes) = match name.strip_prefix("dx.") {
            Some(own) => {
                let takes_pointer = parameters
                    .iter()
                    .any(|ty| matches!(ty, Ty::Other(text) if text.contains("byref")));
                let attributes =
                    attributes(name, source_of(parameters, &self.writable), takes_pointer);
                (format!("@llvm.dxil.{own}.s_{}", self.intrinsics.len()), attributes)
            }
            None => (
                format!(
                    "@llvm.{name}.{}{}",
                    if result.is_float() { 'f' } else { 'i' },
                    result.bits()
                ),
                String::new(),
            ),
        };
        self.add(format_args!("declare {result} {symbol}({}) {attributes}", Listed(parameters)));
        let crosses_lanes = name.starts_with("dx.wave.") || name.starts_with("dx.quad.");
        let intrinsic = Intrinsic { symbol: self.intern(symbol), crosses_lanes };
        *self.intrinsics.entry(key).or_insert(intrinsic)
    }

    /// Numbers a node of metadata. Its text is made from its number, as it may name itself.
    pub fn node(&mut self, text: impl FnOnce(&str) -> String) -> String {
        let own = format!("!{}", self.nodes);
        self.nodes += 1;
        self.add(format_args!("{own} = {}", text(&own)));
        own
    }

    /// Adds a node with these operands to named metadata.
    pub fn list(&mut self, name: &'static str, operands: impl Display) {
        let node = self.node(|_| format!("!{{{operands}}}"));
        self.lists.entry(name).or_default().push(node);
    }

    pub fn finish(mut self) -> String {
        for (name, nodes) in std::mem::take(&mut self.lists) {
            self.add(format_args!("!{name} = !{{{}}}", Listed(&nodes)));
        }
        self.text
    }
}
