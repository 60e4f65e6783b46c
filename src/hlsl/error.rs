//! How a step of the front end gives up, and where its messages gather.

use rustc_hash::FxHashSet;

use crate::input::{Diagnostic, Location, Severity};

#[derive(Debug)]
pub enum Error {
    At(Location, String),
    /// What failed is the result of an error that has been reported.
    Reported,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

/// Returns an error at a location, with a message as `format!` takes it.
macro_rules! fail {
    ($location:expr, $($message:tt)*) => {
        return Err($crate::error::Error::At($location, format!($($message)*)))
    };
}

pub(crate) use fail;

#[derive(Default)]
pub struct Messages {
    pub all: Vec<Diagnostic>,
    pub errors: usize,
    /// A template or an inlined function would give the same message for each of its copies.
    seen: FxHashSet<(Location, String)>,
}

impl Messages {
    pub fn add(&mut self, severity: Severity, location: Location, message: String) {
        self.errors += usize::from(severity == Severity::Error);
        if self.seen.insert((location, message.clone())) {
            self.all.push(Diagnostic { severity, location, message });
        }
    }

    pub fn warn(&mut self, location: Location, message: impl Into<String>) {
        self.add(Severity::Warning, location, message.into());
    }

    /// Reports the error of a step, so that the next one can be tried.
    pub fn recover<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(Error::At(location, message)) => self.add(Severity::Error, location, message),
            Err(Error::Reported) => {}
        }
        None
    }
}
