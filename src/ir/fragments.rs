//! The expressions in the records of variables. DXIL has only those that pick a fragment.

use crate::llvm::VariableRecord;

const FRAGMENT: u64 = 0x1000;
const STACK_VALUE: u64 = 0x9f;

/// Some of a variable's bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fragment {
    pub offset: u64,
    pub size: u64,
}

/// The fragment that a record is about. `None` for the whole variable.
pub fn of(record: &VariableRecord) -> Option<Fragment> {
    match record.expression[..] {
        [.., FRAGMENT, offset, size] => Some(Fragment { offset, size }),
        _ => None,
    }
}

/// Whether the record's value is the variable's as it stands, with nothing to compute.
pub fn is_plain(record: &VariableRecord) -> bool {
    matches!(
        record.expression[..],
        [] | [STACK_VALUE] | [FRAGMENT, _, _] | [STACK_VALUE, FRAGMENT, _, _]
    )
}

pub fn expression(fragment: Option<Fragment>) -> Vec<u64> {
    fragment.map_or(Vec::new(), |Fragment { offset, size }| vec![FRAGMENT, offset, size])
}
