//! What kind of thing each name is, as far as the grammar depends on it.

use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Variable,
    /// It may be the width of a bit-field, where another name is a semantic.
    Constant,
    FunctionTemplate,
    Type,
    TypeTemplate,
    Namespace,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub meaning: Meaning,
    /// The scope of its members, if that is known.
    pub scope: Option<usize>,
}

#[derive(Default)]
struct Scope<'s> {
    parent: Option<usize>,
    entries: FxHashMap<&'s str, Entry>,
    /// Base classes, and namespaces that are used.
    included: Vec<usize>,
    /// It holds a template's parameters, and the template is declared outside it.
    is_template: bool,
}

pub struct Names<'s> {
    scopes: Vec<Scope<'s>>,
    pub current: usize,
    /// The type of an object is not known here, so a `<` after any of these starts arguments.
    pub method_templates: FxHashSet<&'s str>,
}

pub const GLOBAL: usize = 0;

impl Default for Names<'_> {
    fn default() -> Self {
        let method_templates = ["Load", "Store"].into_iter().collect();
        Names { scopes: vec![Scope::default()], current: GLOBAL, method_templates }
    }
}

impl<'s> Names<'s> {
    pub fn open(&mut self) -> usize {
        self.scopes.push(Scope { parent: Some(self.current), ..Scope::default() });
        self.current = self.scopes.len() - 1;
        self.current
    }

    pub fn open_template(&mut self) {
        let scope = self.open();
        self.scopes[scope].is_template = true;
    }

    pub fn include(&mut self, scope: usize) {
        self.scopes[self.current].included.push(scope);
    }

    pub fn declare_parameter(&mut self, name: &'s str, meaning: Meaning) {
        self.scopes[self.current].entries.insert(name, Entry { meaning, scope: None });
    }

    /// Directly after `template<...>`, it declares a template of that meaning.
    pub fn declare(&mut self, name: &'s str, mut entry: Entry) {
        let mut scope = self.current;
        while let Scope { is_template: true, parent: Some(parent), .. } = self.scopes[scope] {
            scope = parent;
            entry.meaning = match entry.meaning {
                Meaning::Type | Meaning::TypeTemplate => Meaning::TypeTemplate,
                _ => Meaning::FunctionTemplate,
            };
        }
        if entry.meaning == Meaning::FunctionTemplate {
            self.method_templates.insert(name);
        }
        let known = self.scopes[scope].entries.entry(name).or_insert(entry);
        if known.meaning != Meaning::FunctionTemplate {
            *known = entry;
        }
    }

    pub fn find_here(&self, name: &str) -> Option<Entry> {
        self.scopes[self.current].entries.get(name).copied()
    }

    pub fn find_in(&self, scope: usize, name: &str) -> Option<Entry> {
        let own = &self.scopes[scope];
        if own.included.is_empty() {
            return own.entries.get(name).copied();
        }
        let (mut work, mut seen) = (vec![scope], FxHashSet::default());
        while let Some(next) = work.pop() {
            if let Some(&entry) = self.scopes[next].entries.get(name) {
                return Some(entry);
            }
            work.extend(self.scopes[next].included.iter().filter(|&&other| seen.insert(other)));
        }
        None
    }

    pub fn find(&self, name: &str) -> Option<Entry> {
        let mut outward = std::iter::successors(Some(self.current), |&at| self.scopes[at].parent);
        outward.find_map(|scope| self.find_in(scope, name))
    }
}

impl From<Meaning> for Entry {
    fn from(meaning: Meaning) -> Entry {
        Entry { meaning, scope: None }
    }
}
