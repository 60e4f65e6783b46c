//! Which variables of its constant buffers a lowered shader reads.
//!
//! An engine may leave an unused variable unset, so in doubt a variable is used.

use rustc_hash::FxHashMap;

use super::Buffers;
use crate::{
    analysis::op_calls::{self, OpCall},
    dxil::{
        ops,
        reflection::{Member, Precision, ROW, Type},
        resource::Kind,
        shader::Shader,
    },
    llvm::{Opcode, Value},
};

/// For each constant buffer that is read, by its place among the resources: whether each variable is.
pub type Usage = FxHashMap<usize, Vec<bool>>;

/// How many instructions are followed back from an index.
const MOST_STEPS: u32 = 6;
/// How many alternatives are kept for an index.
const MOST_STARTS: usize = 16;

/// The constant part of an index. Unless it is exact, a number that is not known is added.
#[derive(Clone, Copy, PartialEq)]
struct Start {
    value: i64,
    is_exact: bool,
}

const UNKNOWN: Start = Start { value: 0, is_exact: false };

/// One start for each way through the selects and phis that lead to an index. `None` for too many.
fn starts(index: Value, steps: u32) -> Option<Vec<Start>> {
    if let Some(value) = index.as_int() {
        return Some(vec![Start { value, is_exact: true }]);
    }
    let Some(opcode) = index.opcode().filter(|_| steps < MOST_STEPS) else {
        return Some(vec![UNKNOWN]);
    };
    let combine: fn(i64, i64) -> i64 = match opcode {
        Opcode::Add | Opcode::Or => i64::wrapping_add,
        Opcode::Sub => i64::wrapping_sub,
        Opcode::Mul => i64::wrapping_mul,
        Opcode::Shl => |x, by| x.wrapping_shl(by as u32),
        Opcode::LShr | Opcode::AShr => |x, by| x.wrapping_shr(by as u32),
        Opcode::Select | Opcode::Phi => return alternatives(index, steps),
        _ => return Some(vec![UNKNOWN]),
    };
    let (left, right) =
        (starts(index.operand(0), steps + 1)?, starts(index.operand(1), steps + 1)?);
    let pairs = left.iter().flat_map(|x| right.iter().map(move |y| (x.value, y.value)));
    distinct(pairs.map(|(x, y)| Start { value: combine(x, y), is_exact: false }))
}

fn alternatives(choice: Value, steps: u32) -> Option<Vec<Start>> {
    // A loop's counter starts where its first value does.
    let is_step = |value: &Value| value.is(Opcode::Add) && value.operands().any(|it| it == choice);
    let values = choice.operands().skip(usize::from(choice.is(Opcode::Select)));
    let (steps_of_loop, values): (Vec<Value>, Vec<Value>) = values.partition(is_step);
    (values.len() <= MOST_STARTS).then_some(())?;
    let all: Option<Vec<_>> = values.into_iter().map(|value| starts(value, steps + 1)).collect();
    let is_fixed = steps_of_loop.is_empty();
    distinct(all?.into_iter().flatten().map(|it| Start { is_exact: it.is_exact && is_fixed, ..it }))
}

fn distinct(starts: impl Iterator<Item = Start>) -> Option<Vec<Start>> {
    let mut all: Vec<Start> = starts.collect();
    all.sort_by_key(|start| (start.value, start.is_exact));
    all.dedup();
    (all.len() <= MOST_STARTS).then_some(all)
}

/// Where a variable lies.
struct Span {
    position: usize,
    start: i64,
    end: i64,
    /// The end of an array's first element or a matrix's first row, or else of all of it.
    first_end: i64,
}

struct Variables {
    /// In the order of their offsets.
    spans: Vec<Span>,
    is_used: Vec<bool>,
    /// Every variable of several rows that ends after this offset may be read.
    doubtful_from: i64,
}

impl Variables {
    fn new(members: &[Member], precision: Precision) -> Variables {
        let span = |(position, member): (usize, &Member)| {
            let end = |ty: &Type| i64::from(member.offset) + i64::from(ty.size_in_rows(precision));
            let start = i64::from(member.offset);
            let first_end = match member.ty {
                Type::Matrix(_) => start + i64::from(ROW),
                _ => end(member.ty.innermost().0),
            };
            Span { position, start, end: end(&member.ty), first_end }
        };
        let mut spans: Vec<Span> = members.iter().enumerate().map(span).collect();
        spans.sort_by_key(|span| span.start);
        Variables { spans, is_used: vec![false; members.len()], doubtful_from: i64::MAX }
    }

    fn note(&mut self, start: Start, offset: i64, size: i64) {
        let first = self.spans.partition_point(|span| span.end <= offset);
        let read = self.spans[first..].iter().take_while(|span| span.start < offset + size);
        let mut is_certain = start.is_exact;
        for span in read {
            self.is_used[span.position] = true;
            is_certain |= span.is_indexable() && offset < span.first_end;
        }
        // It may be `later[i - 1]`, whose constant part is in an earlier variable.
        if !is_certain {
            self.doubtful_from = self.doubtful_from.min(offset);
        }
    }

    fn finish(mut self) -> Vec<bool> {
        for span in self.spans.iter().filter(|it| it.is_indexable() && it.end > self.doubtful_from)
        {
            self.is_used[span.position] = true;
        }
        self.is_used
    }
}

impl Span {
    fn is_indexable(&self) -> bool {
        self.end - self.start > ROW.into()
    }
}

/// The offset and size of each member of a loaded row that is taken out of it.
fn pieces(load: Value, precision: Precision) -> Vec<(i64, i64)> {
    let piece = |user: Value| {
        if !user.is(Opcode::ExtractValue) {
            return (0, ROW.into());
        }
        let size = (user.ty().bits() / 8).max(if precision.is_native { 2 } else { 4 });
        (i64::from(user.indices()[0] * size), size.into())
    };
    let is_read = |user: &Value| user.is_used() || !user.is(Opcode::ExtractValue);
    let pieces = load.users().into_iter().filter(is_read).map(piece);
    // The status of a load follows its values.
    pieces.filter(|&(offset, _)| offset < ROW.into()).collect()
}

pub fn collect(shader: &Shader, buffers: &Buffers, calls: &[OpCall]) -> Usage {
    let precision = Precision { is_native: shader.has_native_16_bits() };
    let mut all = FxHashMap::<usize, Variables>::default();
    for &(op, load) in calls {
        let loads_row = op == &ops::CBUFFER_LOAD || op == &ops::BUFFER_LOAD;
        if !loads_row && op != &ops::CBUFFER_LOAD_BYTES {
            continue;
        }
        let Some(index) = op_calls::resource_of(load.operand(1), shader) else { continue };
        let resource = &shader.resources[index];
        let is_constants = matches!(resource.description.kind, Kind::CBuffer | Kind::TBuffer);
        let Some(contents) = buffers.get(&resource.name).filter(|_| is_constants) else { continue };
        let variables =
            all.entry(index).or_insert_with(|| Variables::new(contents.ty.members(), precision));
        let Some(starts) = starts(load.operand(2), 0) else {
            variables.is_used.fill(true);
            continue;
        };
        let (unit, pieces) = match loads_row {
            true => (ROW.into(), pieces(load, precision)),
            false => (1, vec![(0, i64::from(load.ty().bits() / 8))]),
        };
        for start in starts {
            for &(offset, size) in &pieces {
                variables.note(start, i64::from(start.value as i32) * unit + offset, size);
            }
        }
    }
    all.into_iter().map(|(index, variables)| (index, variables.finish())).collect()
}
