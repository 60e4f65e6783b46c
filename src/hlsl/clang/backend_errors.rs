//! Puts the backend's messages at their tokens, so that clang shows the line and a caret.

use crate::input::{Diagnostic, Location, Places};

/// The first token at `file:line:column` or `file:line`.
fn token_at(place: &str, places: &Places) -> Option<Location> {
    let in_file = |(file, name): (usize, &String)| {
        Some((file as u32, place.strip_prefix(name.as_str())?.strip_prefix(':')?))
    };
    let (file, numbers) = places.files.iter().enumerate().find_map(in_file)?;
    let (line, column) = numbers.split_once(':').unwrap_or((numbers, "0"));
    let (line, column): (u32, u32) = (line.parse().ok()?, column.parse().ok()?);
    let mut tokens = places.of_tokens.iter();
    let index = tokens.position(|at| at.file == file && at.line == line && at.column >= column)?;
    Some(Location(index as u32))
}

/// Takes the place out of `PLACE: in function f: problem` or `problem (PLACE: in function f)`.
/// The instruction that follows on a line of its own is then left out.
pub fn locate(diagnostic: &mut Diagnostic, places: &Places) {
    let text = diagnostic.message.split("\n  ").next().unwrap_or_default();
    let Some((before, owner)) =
        text.rsplit_once(": in function ").or(text.rsplit_once(": in global "))
    else {
        return;
    };
    let leading = || Some((token_at(before, places)?, owner.split_once(": ")?.1));
    let trailing = || {
        let mut splits =
            before.rmatch_indices(" (").map(|(at, _)| (&before[..at], &before[at + 2..]));
        splits.find_map(|(problem, place)| Some((token_at(place, places)?, problem)))
    };
    if let Some((location, problem)) = leading().or_else(trailing) {
        (diagnostic.location, diagnostic.message) = (location, problem.into());
    }
}
