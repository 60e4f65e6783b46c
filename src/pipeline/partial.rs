//! Runs the part of the pipeline that `llc`'s options ask for, which by default is all of it.

use super::{
    Compilation, Output, PIPELINE, Row, assembly, is_lowered, object,
    range::{End, Range},
};
use crate::{
    compat,
    emit::bitcode,
    llvm::{Module, Place},
};

pub fn emit(module: &Module, as_text: bool, is_verified: bool) -> Option<Vec<u8>> {
    let range = Range::from_options(PIPELINE.iter().map(|row| row.name));
    let mut range = range.map_err(|problem| module.error(Place::Module, problem)).ok()?;
    // Lowered IR is raised, and then needs every pass, wherever the start is.
    if range.start > 0 && is_lowered(&Compilation::new(module, Output::Listing, is_verified)) {
        range.start = 0;
    }
    let rows = rows_in(range);
    match range.end {
        End::Finished if as_text => assembly(module, &rows, is_verified),
        End::Finished => object(module, &rows, is_verified),
        End::Bitcode => compat::byte_interface::write(module).or_else(|| {
            Compilation::new(module, Output::Container, is_verified).run(&rows)?;
            Some(bitcode::write(module))
        }),
        End::Before(_) => {
            let output = if as_text { Output::Listing } else { Output::Container };
            Compilation::new(module, output, is_verified).run(&rows)?;
            Some(module.to_text().into_bytes())
        }
    }
}

/// Lowering takes the bindings out of the code. So a run that stops after it still writes them as
/// metadata. The steps before the start run too, as they check the input and read what later
/// rows need.
fn rows_in(range: Range) -> Vec<Row> {
    let position = |name| PIPELINE.iter().position(|row| row.name == name).expect("it has a row");
    let (lowering, metadata) = (position("dxil-op-lower"), position("dxil-translate-metadata"));
    let end = if let End::Before(end) = range.end { end } else { PIPELINE.len() };
    let is_wanted = |number: usize, row: &Row| match number < end {
        true => number >= range.start || row.step.is_some(),
        false => number == metadata && end > lowering,
    };
    let wanted = PIPELINE.iter().enumerate().filter(|&(number, row)| is_wanted(number, row));
    wanted.map(|(_, &row)| row).collect()
}
