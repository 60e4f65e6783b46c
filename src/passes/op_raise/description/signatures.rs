//! Turns an entry point's DXIL signatures into a node of `!dx.semantic.signatures`.

use super::fields::{Fields, Malformed};
use crate::{
    analysis::signatures::METADATA,
    dxil::signature::{Side, tag},
    llvm::{Context, Function, Metadata, Module},
};

const WHAT: &str = "a signature";

/// The first ten operands are DXIL's, some of them wider. The last three are tagged in DXIL.
fn element(cx: Context, node: Option<Metadata>) -> Result<Option<Metadata>, Malformed> {
    let fields = Fields::of(node, WHAT)?;
    let [id, name, _, _, indices, _, rows, columns, row, column, extras] = fields.all[..] else {
        return Err(fields.malformed());
    };
    let widened = |index| fields.word(index).map(|word| Some(cx.i32(word).as_metadata()));
    let (scalar, kind, mode) = (widened(2)?, widened(3)?, widened(5)?);

    let extras = Fields::of(extras, WHAT)?.tagged()?;
    let extra = |wanted, bits| {
        let value = extras.iter().find(|(tag, _)| *tag == wanted).and_then(|it| it.1?.as_uint());
        Some(cx.int(bits).const_int(value.unwrap_or(0) as i64).as_metadata())
    };
    let (used, indexed, stream) =
        (extra(tag::USED, 8), extra(tag::INDEXED, 8), extra(tag::STREAM, 32));
    let fields =
        [id, name, scalar, kind, indices, mode, rows, columns, row, column, used, indexed, stream];
    Ok(Some(cx.node(&fields)))
}

fn signature(cx: Context, list: Option<Metadata>) -> Result<Option<Metadata>, Malformed> {
    let nodes = Fields::of(list, WHAT)?.all.into_iter().map(|node| element(cx, node));
    let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
    Ok((!nodes.is_empty()).then(|| cx.node(&nodes)))
}

pub fn raise(module: &Module, function: Function, node: Metadata) -> Result<(), Malformed> {
    let (cx, lists) = (module.context(), Fields::of(Some(node), WHAT)?);
    let mut fields = vec![Some(function.as_metadata())];
    for side in Side::ALL {
        let list = signature(cx, lists.get(side as usize))?;
        if list.is_some() || side != Side::Patch {
            fields.push(list);
        }
    }
    module.add_named_metadata(METADATA, cx.node(&fields));
    Ok(())
}
