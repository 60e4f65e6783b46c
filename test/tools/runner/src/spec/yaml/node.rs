//! A YAML tree whose scalars stay text, so that `-0` and 64-bit values keep their meaning.

use anyhow::{Context, Result};
use libyaml_safer::{EventData, Parser};
use std::str::FromStr;

pub enum Node {
    Scalar(String),
    Sequence(Vec<Node>),
    /// Keys and values in turn.
    Mapping(Vec<Node>),
}

static EMPTY: Node = Node::Mapping(Vec::new());

impl Node {
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::new();
        parser.set_input(text.as_bytes());
        siblings(&mut parser)?.pop().context("the file is empty")
    }

    pub fn text(&self) -> &str {
        if let Self::Scalar(text) = self { text } else { "" }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Sequence(items) = self { items } else { &[] }
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        let Self::Mapping(entries) = self else {
            return None;
        };
        entries.chunks(2).find(|entry| entry[0].text() == key)?.get(1)
    }

    /// A mapping that may be left out.
    pub fn section(&self, key: &str) -> &Self {
        self.child(key).unwrap_or(&EMPTY)
    }

    pub fn list(&self, key: &str) -> &[Self] {
        self.section(key).items()
    }

    pub fn each<T>(&self, key: &str, read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.list(key).iter().map(read).collect::<Result<_>>().with_context(|| format!("in {key}"))
    }

    pub fn value<T: FromStr>(&self) -> Result<T> {
        self.text().parse().ok().with_context(|| format!("bad value {}", self.text()))
    }

    pub fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        self.child(key).map(Self::value).transpose().with_context(|| format!("in {key}"))
    }

    pub fn field<T: FromStr>(&self, key: &str) -> Result<T> {
        self.optional(key)?.with_context(|| format!("missing {key}"))
    }

    /// What this scalar names in a table.
    pub fn among<T: Copy>(&self, table: &[(&str, T)]) -> Result<T> {
        let found = table.iter().find(|(name, _)| *name == self.text());
        found.map(|&(_, meaning)| meaning).with_context(|| format!("unknown {}", self.text()))
    }

    /// What a field names in a table, whose first row is the default.
    pub fn choice<T: Copy>(&self, key: &str, table: &[(&str, T)]) -> Result<T> {
        let chosen = self.child(key).map_or(Ok(table[0].1), |node| node.among(table));
        chosen.with_context(|| format!("in {key}"))
    }
}

/// Reads nodes up to the end of the enclosing one.
fn siblings(parser: &mut Parser<&[u8]>) -> Result<Vec<Node>> {
    let mut found = Vec::new();
    loop {
        found.push(match parser.parse()?.data {
            EventData::Scalar { value, .. } => Node::Scalar(value),
            EventData::SequenceStart { .. } => Node::Sequence(siblings(parser)?),
            EventData::MappingStart { .. } => Node::Mapping(siblings(parser)?),
            EventData::StreamStart { .. } | EventData::DocumentStart { .. } => continue,
            _ => return Ok(found),
        });
    }
}
