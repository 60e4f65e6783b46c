//! Shows in a listing what the bitcode writer makes of debug information, as LLVM's tests pin it.
//!
//! The records of variables become calls to intrinsics. All else is said in comments, so the listing
//! is still the same module.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::{analysis::debug::UNITS, llvm::Module};

/// The text of a field in a node, such as `!3` for `unit`. Texts in quotes are passed over.
fn field<'a>(node: &'a str, name: &str) -> Option<&'a str> {
    let labels = [format!("({name}: "), format!(" {name}: ")];
    let mut unquoted = node.split('"').step_by(2);
    let (_, rest) = unquoted.find_map(|piece| labels.iter().find_map(|it| piece.split_once(it)))?;
    rest.split([',', ')']).next()
}

/// The lines for a `#dbg_value` or `#dbg_declare`, whose value has no comma in it by now.
fn intrinsic_call(line: &str) -> Option<String> {
    let (kind, operands) = line.trim_start().strip_prefix("#dbg_")?.split_once('(')?;
    let (operands, location) = operands.strip_suffix(')')?.rsplit_once(", ")?;
    let (operands, expression) = operands.rsplit_once(", !DIExpression")?;
    let (value, variable) = operands.rsplit_once(", ")?;
    let rest = format!("metadata {variable}, metadata !DIExpression{expression}), !dbg {location}");
    let call = format!("  tail call void @llvm.dbg.{kind}(metadata {value}, {rest}");
    let old_call =
        format!("tail call addrspace(0) void @llvm.dbg.value(metadata {value}, i64 0, {rest}");
    Some(if kind == "value" {
        format!("  ; DXIL: to be replaced with: {old_call}\n{call}")
    } else {
        call
    })
}

/// What is said of the nodes, each of which is known by its text, such as `!3`.
#[derive(Default)]
struct Notes {
    before: FxHashMap<String, String>,
    /// The nodes that only the bitcode has.
    added: String,
    next_number: usize,
}

fn note(node: &str, what: &str, other: &str) -> String {
    format!("; DXIL: {node}: {what}: {other}\n")
}

impl Notes {
    fn replace(&mut self, node: &str, by: &str) {
        *self.before.entry(node.into()).or_default() += &note(node, "to be replaced by", by);
    }

    fn attach(&mut self, node: &str, data: &str) {
        *self.before.entry(node.into()).or_default() += &note(node, "additional data", data);
    }

    fn add_node(&mut self, text: &str, data: Option<&String>) -> String {
        let node = format!("!{}", self.next_number);
        self.next_number += 1;
        self.added.extend(data.map(|data| note(&node, "additional data", data)));
        _ = writeln!(self.added, "; {node} = {text}");
        node
    }
}

/// For each node that describes a function or a variable, the address of that.
fn symbols(text: &str) -> FxHashMap<&str, String> {
    let mut symbols = FxHashMap::default();
    for line in text.lines().filter(|line| line.starts_with('@') || line.starts_with("define ")) {
        let symbol = line.find('@').and_then(|start| line[start..].split(['(', ' ']).next());
        let nodes = line.split(" !dbg ").skip(1).filter_map(|rest| rest.split([',', ' ']).next());
        symbols
            .extend(nodes.zip(symbol.iter().cycle()).map(|(node, it)| (node, format!("ptr {it}"))));
    }
    symbols
}

/// The numbered node that a line defines, and its text.
fn definition(line: &str) -> Option<(&str, &str)> {
    let (node, text) = line.split_once(" = ")?;
    node.strip_prefix('!')?.parse::<usize>().is_ok().then_some((node, text))
}

fn notes(module: &Module, text: &str) -> Notes {
    let nodes: Vec<(&str, &str)> = text.lines().filter_map(definition).collect();
    let of_kind = |kind: &'static str| {
        nodes
            .iter()
            .copied()
            .filter(move |(_, it)| it.trim_start_matches("distinct ").starts_with(kind))
    };
    let (mut notes, symbols) =
        (Notes { next_number: nodes.len(), ..Notes::default() }, symbols(text));

    // The units are the first nodes of their kind to be printed, in the order of their list.
    for ((unit, text), read) in of_kind("!DICompileUnit(").zip(module.named_metadata(UNITS)) {
        let own = of_kind("!DISubprogram(").filter(|(_, it)| field(it, "unit") == Some(unit));
        let own: Vec<&str> = own.map(|(subprogram, _)| subprogram).collect();
        if !own.is_empty() {
            let list = notes.add_node(&format!("!{{{}}}", own.join(", ")), None);
            notes.attach(unit, &list);
        }
        if let Some((_, rest)) = field(text, "sourceLanguageName").and(text.split_once(" file: ")) {
            let language = read.as_debug_node().language_name();
            let new = format!("distinct !DICompileUnit(language: {language}, file: {rest}");
            let new = notes.add_node(&new, None);
            notes.replace(unit, &new);
        }
    }
    let mut new_subprograms = FxHashMap::default();
    for (subprogram, text) in of_kind("!DISubprogram(") {
        if let Some(text) = text.strip_prefix("distinct ") {
            let text = text.replace(" | DIFlagAllCallsDescribed", "");
            let new = notes.add_node(&text, symbols.get(subprogram));
            notes.replace(subprogram, &new);
            new_subprograms.insert(subprogram, new);
        }
    }
    let stand_ins = [
        ("!DIGlobalVariableExpression(", "var"),
        ("!DICommonBlock(", "scope"),
        ("!DISubrangeType(", "baseType"),
    ];
    for (kind, name) in stand_ins {
        for (node, other) in of_kind(kind).filter_map(|(node, it)| Some((node, field(it, name)?))) {
            notes.replace(node, new_subprograms.get(other).map_or(other, String::as_str));
            symbols.get(node).into_iter().for_each(|symbol| notes.attach(other, symbol));
        }
    }
    notes
}

pub fn annotate(module: &Module, text: &str) -> String {
    let (notes, mut out) = (notes(module, text), String::new());
    for line in text.lines() {
        out.extend(definition(line).and_then(|(node, _)| notes.before.get(node)).cloned());
        out += intrinsic_call(line).as_deref().unwrap_or(line);
        out.push('\n');
    }
    out + &notes.added
}
