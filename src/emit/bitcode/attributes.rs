//! The attributes of functions. Calls are written without any, and so have their callee's.

use std::iter::once;

use super::{
    codes::block,
    stream::{Stream, chars},
    table::{Table, number},
};
use crate::llvm::{Attribute, AttributeSite, Value};

const LIST: u32 = 2;
const GROUP: u32 = 3;

const FLAG: u64 = 0;
const NUMBER: u64 = 1;
const KEY: u64 = 3;
const KEY_AND_VALUE: u64 = 4;

const READ_NONE: u64 = 20;
const READ_ONLY: u64 = 21;
/// The bits of `memory(...)` that allow a write.
const WRITES: u64 = 0xAAAA_AAAA;

/// LLVM 3.7's attributes that mean something to a shader, with their codes.
const KNOWN: &[(&str, u64)] = &[
    ("nounwind", 18),
    ("memory", READ_NONE),
    ("convergent", 43),
    ("noinline", 14),
    ("alwaysinline", 2),
    ("inlinehint", 4),
    ("noduplicate", 12),
    ("noreturn", 17),
    ("optnone", 37),
    ("optsize", 19),
    ("minsize", 6),
    ("align", 1),
    ("byval", 3),
    ("noalias", 9),
    ("readnone", READ_NONE),
    ("readonly", READ_ONLY),
    ("returned", 22),
    ("signext", 24),
    ("sret", 29),
    ("zeroext", 34),
    ("nonnull", 39),
    ("dereferenceable", 41),
    ("dereferenceable_or_null", 42),
];

/// The string attributes that the validator allows.
const KNOWN_KEYS: &[&str] = &["fp32-denorm-mode", "waveops-include-helper-lanes"];

fn code(attribute: Attribute) -> Option<u64> {
    KNOWN.iter().find(|(name, _)| attribute.is(name)).map(|&(_, code)| code)
}

/// Whether DXIL has this attribute. Those named `exp-...` need a module that skips validation.
pub fn has_attribute(attribute: Attribute, experimental: bool) -> bool {
    match attribute.as_string() {
        Some((key, _)) => KNOWN_KEYS.contains(&&*key) || experimental && key.starts_with("exp-"),
        None => code(attribute).is_some(),
    }
}

/// The places where a function or call with this many parameters has attributes.
pub fn sites(parameters: usize) -> impl Iterator<Item = AttributeSite> {
    let parameters = (0..parameters as u32).map(AttributeSite::Parameter);
    once(AttributeSite::Return).chain(parameters).chain([AttributeSite::Function])
}

fn encode(attribute: Attribute) -> Vec<u64> {
    if let Some((key, value)) = attribute.as_string() {
        let terminated =
            |text: &str| chars(text).filter(|&c| c != 0).chain([0]).collect::<Vec<_>>();
        return match value.is_empty() {
            true => [vec![KEY], terminated(&key)].concat(),
            false => [vec![KEY_AND_VALUE], terminated(&key), terminated(&value)].concat(),
        };
    }
    if attribute.is("memory") {
        return match attribute.number() {
            0 => vec![FLAG, READ_NONE],
            effects if effects & WRITES == 0 => vec![FLAG, READ_ONLY],
            _ => Vec::new(),
        };
    }
    match (code(attribute), attribute.number()) {
        (Some(code), 0) => vec![FLAG, code],
        (Some(code), number) => vec![NUMBER, code, number],
        (None, _) => Vec::new(),
    }
}

#[derive(Default)]
pub struct Attributes {
    groups: Table<Vec<u64>>,
    lists: Table<Vec<u64>>,
}

impl Attributes {
    /// The number of a function's list of attributes, or 0 for none.
    pub fn of(&mut self, function: Value, parameters: usize, experimental: bool) -> u64 {
        let mut list = Vec::new();
        for site in sites(parameters) {
            let known = function.attributes(site).into_iter();
            let known = known.filter(|&attribute| has_attribute(attribute, experimental));
            let group: Vec<u64> = once(site.index().into()).chain(known.flat_map(encode)).collect();
            if group.len() > 1 {
                list.push(u64::from(number(&mut self.groups, group)) + 1);
            }
        }
        if list.is_empty() { 0 } else { u64::from(number(&mut self.lists, list)) + 1 }
    }

    pub fn write(&self, out: &mut Stream) {
        if self.lists.is_empty() {
            return;
        }
        out.block(block::ATTRIBUTE_GROUPS, |out| {
            for (id, group) in (1..).zip(&self.groups) {
                out.record(GROUP, &[&[id], &group[..]].concat());
            }
        });
        out.block(block::ATTRIBUTE_LISTS, |out| {
            self.lists.iter().for_each(|list| out.record(LIST, list))
        });
    }
}
