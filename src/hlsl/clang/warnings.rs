//! Which warnings are shown: `-Wno-GROUP`, `-Werror=GROUP` and `#pragma dxc diagnostic`.

use rustc_hash::FxHashMap;

use crate::input::{Diagnostic, Location, Severity};

/// What each group is shown as. `None` hides it.
type Settings = FxHashMap<String, Option<Severity>>;

pub struct Warnings {
    /// The settings from each place on, in order. The first are those of the command line.
    changes: Vec<(Location, Settings)>,
    pushed: Vec<Settings>,
}

impl Warnings {
    /// Takes each flag without its `-W`.
    pub fn new(flags: &[String]) -> Warnings {
        let setting = |flag: &String| match (flag.strip_prefix("no-"), flag.strip_prefix("error="))
        {
            (Some(group), _) => (group.to_owned(), None),
            (_, Some(group)) => (group.to_owned(), Some(Severity::Error)),
            _ => (flag.clone(), Some(Severity::Warning)),
        };
        let settings = flags.iter().map(setting).collect();
        Warnings { changes: vec![(Location::default(), settings)], pushed: Vec::new() }
    }

    fn at(&self, location: Location) -> &Settings {
        let after = self.changes.partition_point(|(start, _)| start.0 <= location.0);
        &self.changes[after - 1].1
    }

    /// Takes the words after `#pragma dxc diagnostic`.
    pub fn read_pragma(&mut self, location: Location, words: &[&str]) -> Result<(), &'static str> {
        const EXPECTED: &str =
            "expected push, pop, or ignored, warning or error with a \"-Wgroup\"";
        let mut settings = self.at(location).clone();
        match *words {
            ["push"] => self.pushed.push(settings.clone()),
            ["pop"] => settings = self.pushed.pop().ok_or("there is no push for this pop")?,
            [action, group] => {
                let severity = match action {
                    "ignored" => None,
                    "warning" => Some(Severity::Warning),
                    "error" | "fatal" => Some(Severity::Error),
                    _ => return Err(EXPECTED),
                };
                let group = group.trim_matches('"').strip_prefix("-W").ok_or(EXPECTED)?;
                settings.insert(group.into(), severity);
            }
            _ => return Err(EXPECTED),
        }
        self.changes.push((location, settings));
        Ok(())
    }

    fn severity(&self, warning: &Diagnostic) -> Option<Severity> {
        let settings = self.at(warning.location);
        let group = warning.message.strip_suffix(']').and_then(|text| text.rsplit_once(" [-W"));
        let setting = group.and_then(|(_, group)| settings.get(group));
        setting.or(settings.get("everything")).copied().unwrap_or(Some(Severity::Warning))
    }

    /// Drops the warnings that are off, with their notes, and makes errors of those that are.
    pub fn apply(&self, diagnostics: &mut Vec<Diagnostic>) {
        let mut is_shown = true;
        diagnostics.retain_mut(|diagnostic| {
            match diagnostic.severity {
                Severity::Note => {}
                Severity::Error => is_shown = true,
                Severity::Warning => {
                    let severity = self.severity(diagnostic);
                    diagnostic.severity = severity.unwrap_or(Severity::Warning);
                    is_shown = severity.is_some();
                }
            }
            is_shown
        });
    }
}
