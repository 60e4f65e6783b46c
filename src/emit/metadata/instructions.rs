//! Translates the metadata on instructions, and strips what DXIL lacks.

use rustc_hash::FxHashMap;

use super::Phase;
use crate::llvm::{Context, Metadata, Module, Opcode, Value};

#[derive(Debug, Clone, Copy, thiserror::Error)]
enum Problem {
    #[error("Provided conflicting hints")]
    Conflict,
    #[error(
        "\"llvm.loop.unroll.count\" must have 2 operands and the second must be a constant integer"
    )]
    Count,
    #[error(
        "\"llvm.loop.unroll.disable\" and \"llvm.loop.unroll.full\" must be provided as a \
         single operand"
    )]
    Switch,
}

/// A node that starts with itself, so that it never merges with another.
fn unique_node(cx: Context, rest: impl IntoIterator<Item = Option<Metadata>>) -> Metadata {
    let node = cx.distinct_node(&[None].into_iter().chain(rest).collect::<Vec<_>>());
    node.set_operand(0, node);
    node
}

/// What follows the first operand of a [`unique_node`].
fn unique_contents(node: Metadata) -> Option<Vec<Option<Metadata>>> {
    let operands = node.as_node()?;
    (operands.first() == Some(&Some(node))).then(|| operands[1..].to_vec())
}

/// A loop's node with its one unrolling hint, if any, and nothing else.
fn translate_loop(cx: Context, node: Metadata) -> Result<Option<Metadata>, Problem> {
    let Some(mut hints) = unique_contents(node) else { return Ok(None) };
    // Hints may sit at the end of a short chain of such nodes. A cycle has none.
    for _ in 0..16 {
        let [Some(inner)] = hints[..] else { break };
        hints = unique_contents(inner).unwrap_or(hints);
    }
    let mut kept = None;
    for hint in hints.into_iter().flatten() {
        let operands = hint.as_node().unwrap_or_default();
        let [Some(name), rest @ ..] = &operands[..] else { continue };
        match (name.as_string().unwrap_or_default().strip_prefix("llvm.loop.unroll."), rest) {
            (Some("count"), [Some(count)]) if count.as_uint().is_some() => {}
            (Some("disable" | "full"), []) => {}
            (Some("count"), _) => return Err(Problem::Count),
            (Some("disable" | "full"), _) => return Err(Problem::Switch),
            _ => continue,
        }
        if kept.replace(hint).is_some_and(|other| other != hint) {
            return Err(Problem::Conflict);
        }
    }
    Ok(Some(unique_node(cx, kept.map(Some))))
}

/// Drivers read DXC's form, and LLVM's tests pin another.
fn translate_hint(cx: Context, node: Metadata, phase: Phase) -> Option<Metadata> {
    let [_, hint] = node.as_node()?[..] else { return None };
    let operands = [Some(cx.metadata_string("dx.controlflow.hints")), hint];
    matches!(hint?.as_uint()?, BRANCH | FLATTEN).then(|| match phase {
        Phase::Intrinsics => cx.node(&operands),
        Phase::Lowered => unique_node(cx, operands),
    })
}

/// The numbers of DXIL's hints on control flow.
const BRANCH: u64 = 1;
const FLATTEN: u64 = 2;
const FORCE_CASE: u64 = 5;

/// Whether the validator takes a hint that is in DXC's form already.
fn is_valid_hint(instruction: Value, node: Metadata) -> bool {
    let operands = node.as_node().unwrap_or_default();
    let hints: Vec<_> = operands.iter().skip(2).map(|&hint| hint?.as_uint()).collect();
    let fits = |hint: &Option<u64>| match *hint {
        Some(BRANCH) => !hints.contains(&Some(FLATTEN)),
        Some(FORCE_CASE) => instruction.is(Opcode::Switch),
        other => other == Some(FLATTEN),
    };
    instruction.next().is_none() && hints.iter().all(fits)
}

pub fn translate(module: &Module, phase: Phase) {
    let cx = module.context();
    let [loops, hlsl_hints, hints] =
        ["llvm.loop", "hlsl.controlflow.hint", "dx.controlflow.hints"].map(|n| cx.metadata_kind(n));
    let kept =
        ["dx.controlflow.hints", "dx.nonuniform", "dx.precise", "range", "alias.scope", "noalias"];
    let kept = kept.map(|name| cx.metadata_kind(name));
    // Only a library has non-uniform marks, which it gets when its handles are bound.
    let non_uniform = cx.metadata_kind("dx.nonuniform");
    let is_misplaced = |instruction, kind, node| {
        kind == non_uniform || kind == hints && !is_valid_hint(instruction, node)
    };
    // The latches of one loop share a node.
    let mut new_loops = FxHashMap::default();
    for instruction in module.definitions().into_iter().flat_map(|f| f.instructions()) {
        for (kind, node) in instruction.attachments() {
            if kind == loops {
                match *new_loops.entry(node).or_insert_with(|| translate_loop(cx, node)) {
                    Ok(new) => instruction.set_attachment(kind, new),
                    Err(why) => {
                        module.error(instruction, format!("Invalid \"llvm.loop\" metadata: {why}"))
                    }
                }
            } else if phase == Phase::Lowered && is_misplaced(instruction, kind, node) {
                instruction.set_attachment(kind, None);
            } else if !kept.contains(&kind) {
                instruction.set_attachment(kind, None);
                if kind == hlsl_hints && instruction.next().is_none() {
                    instruction.set_attachment(hints, translate_hint(cx, node, phase));
                }
            }
        }
    }
}
