//! The command line in `dxc`'s syntax: `-` or `/`, a value joined or apart, and `@file`.

use std::{
    collections::VecDeque,
    ffi::{OsStr, OsString},
    fs,
    os::unix::ffi::{OsStrExt, OsStringExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use crate::flags::{FLAGS, Flag, Takes};

/// Response files that name each other would never end.
const MOST_RESPONSE_FILES: usize = 100;

#[derive(Default)]
pub struct Arguments {
    /// In order, each with its value, which is empty if it takes none.
    pub flags: Vec<(&'static Flag, OsString)>,
    pub files: Vec<PathBuf>,
}

/// The flag that some text spells, and any value that is joined to it.
fn find(text: &[u8]) -> Option<(&'static Flag, &[u8])> {
    let dashed = |&byte: &u8| if byte == b'_' { b'-' } else { byte };
    let is_whole =
        |flag: &&Flag| flag.name.as_bytes().iter().map(dashed).eq(text.iter().map(dashed));
    let joined = |flag: &'static Flag| {
        let value = text.strip_prefix(flag.name.as_bytes())?;
        matches!(flag.takes, Takes::Rest(_)).then_some((flag, value))
    };
    let whole = FLAGS.iter().find(is_whole).map(|flag| (flag, &[][..]));
    whole.or_else(|| FLAGS.iter().find_map(joined))
}

/// Words, as Windows splits them: quotes group, and a backslash escapes only a quote.
fn split(text: &[u8]) -> Vec<OsString> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<Vec<u8>>, false);
    let mut bytes = text.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' if bytes.next_if_eq(&b'"').is_some() => word.get_or_insert_default().push(b'"'),
            b'"' => {
                word.get_or_insert_default();
                is_quoted = !is_quoted;
            }
            _ if byte.is_ascii_whitespace() && !is_quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}

fn read_response_file(path: &Path) -> Result<Vec<OsString>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(match &bytes[..] {
        [0xff, 0xfe, wide @ ..] => {
            let units: Vec<u16> =
                wide.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            split(String::from_utf16_lossy(&units).as_bytes())
        }
        [0xef, 0xbb, 0xbf, text @ ..] | text => split(text),
    })
}

impl Arguments {
    pub fn parse(words: impl Iterator<Item = OsString>) -> Result<Arguments> {
        let mut words: VecDeque<OsString> = words.collect();
        let (mut arguments, mut response_files) = (Arguments::default(), 0);
        while let Some(word) = words.pop_front() {
            let is_file = || Path::new(&word).is_file();
            let (flag, joined) = match word.as_bytes() {
                [b'@', path @ ..] if !is_file() => {
                    response_files += 1;
                    ensure!(response_files <= MOST_RESPONSE_FILES, "{word:?} includes itself");
                    let more = read_response_file(Path::new(OsStr::from_bytes(path)))?;
                    words = more.into_iter().chain(words).collect();
                    continue;
                }
                [sign @ (b'-' | b'/'), text @ ..] if *sign == b'-' || !is_file() => {
                    match find(text) {
                        Some(found) => found,
                        None if *sign == b'/' && (text.contains(&b'/') || text.contains(&b'.')) => {
                            bail!("cannot read {}: there is no such file", word.display())
                        }
                        None => bail!(
                            "unsupported flag {}; -help lists those that work",
                            word.display()
                        ),
                    }
                }
                _ => {
                    arguments.files.push(word.into());
                    continue;
                }
            };
            let value = match (flag.takes, joined) {
                (Takes::Next(_) | Takes::Rest(_), []) => {
                    let value = words.pop_front().filter(|value| !value.is_empty());
                    value.with_context(|| format!("-{} needs a value", flag.name))?
                }
                _ => OsStr::from_bytes(joined).into(),
            };
            arguments.flags.push((flag, value));
        }
        Ok(arguments)
    }

    /// The value that a flag was last given.
    pub fn value(&self, name: &str) -> Option<&OsStr> {
        debug_assert!(FLAGS.iter().any(|flag| flag.name == name), "no flag {name}");
        self.flags.iter().rfind(|(flag, _)| flag.name == name).map(|(_, value)| &**value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    pub fn path(&self, name: &str) -> Option<&Path> {
        self.value(name).map(Path::new)
    }

    pub fn identifier(&self, flag: &str) -> Result<Option<&str>> {
        let Some(value) = self.value(flag) else { return Ok(None) };
        let is_valid = |name: &&str| {
            name.starts_with(|c: char| !c.is_numeric())
                && name.chars().all(|c| c == '_' || c.is_alphanumeric())
        };
        let name = value.to_str().filter(is_valid);
        name.with_context(|| format!("-{flag} needs an identifier, not {value:?}")).map(Some)
    }
}
