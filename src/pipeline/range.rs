//! The part of the pipeline that `llc -start-after`, `-stop-before` and the like ask for.

use crate::llvm::Limit;

/// The name for the end of the pipeline, where the bitcode is written.
const WRITER: &str = "dxil-write-bitcode";

/// Passes that are no row of the pipeline, and the rows that do their work.
const DONE_BY: &[(&str, &str)] = &[
    ("dxil-edge-cases", "dxil-intrinsic-expansion"),
    ("dxil-forward-handle-accesses", "dxil-promote"),
    ("dxil-legalize", "dxil-instructions"),
    ("dxil-mem-intrinsics", "dxil-split-values"),
];

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("-{option}: \"{name}\" is no pass of the DXIL backend, which has: {known}")]
    Unknown { option: &'static str, name: String, known: String },
    #[error("-{0} and -{1} cannot both be given")]
    Both(&'static str, &'static str),
    #[error("the pass to stop at comes before the pass to start at")]
    Backwards,
}

/// Where a compilation ends.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// Before the row of this number, with IR as the output.
    Before(usize),
    /// With the bitcode, but no container around it.
    Bitcode,
    Finished,
}

#[derive(Clone, Copy)]
pub struct Range {
    /// The number of the first row whose pass runs.
    pub start: usize,
    pub end: End,
}

impl Range {
    /// Reads the host's options, given the names of the pipeline's rows.
    pub fn from_options<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Range, Problem> {
        let without_parameters = |name: &'a str| name.split('<').next().unwrap_or(name);
        let names: Vec<&str> = rows.map(without_parameters).chain([WRITER]).collect();
        let start = boundary(&names, Limit::StartBefore, Limit::StartAfter)?.unwrap_or(0);
        let end = match boundary(&names, Limit::StopBefore, Limit::StopAfter)? {
            None => End::Finished,
            Some(stop) if stop < start => return Err(Problem::Backwards),
            Some(stop) if stop == names.len() => End::Bitcode,
            Some(stop) => End::Before(stop),
        };
        Ok(Range { start, end })
    }
}

/// How many rows come before the place that one of two options names.
fn boundary(names: &[&str], before: Limit, after: Limit) -> Result<Option<usize>, Problem> {
    match (before.pass(), after.pass()) {
        (None, None) => Ok(None),
        (Some(name), None) => Ok(Some(position(names, before, name)?)),
        (None, Some(name)) => Ok(Some(position(names, after, name)? + 1)),
        (Some(_), Some(_)) => Err(Problem::Both(before.option(), after.option())),
    }
}

/// As in LLVM, `NAME,1` is the second time that a pass runs.
fn position(names: &[&str], limit: Limit, name: String) -> Result<usize, Problem> {
    let (wanted, instance) = name.split_once(',').unwrap_or((&name, "0"));
    let find = |wanted: &str| {
        let mut places = (0..names.len()).filter(|&row| names[row] == wanted);
        places.nth(instance.parse().ok()?)
    };
    let stand_in = || find(DONE_BY.iter().find(|(pass, _)| *pass == wanted)?.1);
    let found = find(wanted).or_else(stand_in);
    found.ok_or_else(|| Problem::Unknown { option: limit.option(), name, known: names.join(", ") })
}
