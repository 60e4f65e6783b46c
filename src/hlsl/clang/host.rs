//! The boundary with clang: a safe layer over `shim.cpp`, and the calls that it makes.
#![allow(unsafe_code)]

use std::{
    ffi::{CString, OsStr, c_char, c_void},
    os::unix::ffi::OsStrExt,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use super::{files, tokens::Stream};
use crate::input::{Diagnostic, Location, Severity};

/// Bytes that the other side of the boundary owns.
#[repr(C)]
#[derive(Clone, Copy)]
struct Text {
    data: *const u8,
    length: usize,
}

impl Text {
    fn of(bytes: &[u8]) -> Text {
        Text { data: bytes.as_ptr(), length: bytes.len() }
    }

    /// # Safety
    /// The owner keeps the bytes for as long as the result is used.
    unsafe fn bytes<'a>(self) -> &'a [u8] {
        match self.length {
            0 => &[],
            // SAFETY: the caller's promise.
            length => unsafe { std::slice::from_raw_parts(self.data, length) },
        }
    }
}

/// What clang's lexer says that a token is.
#[repr(u8)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "shim.cpp makes these")]
pub enum Kind {
    Word,
    Number,
    Character,
    String,
    Other,
    /// The first word of a pragma that clang does not know. Its other tokens follow.
    PragmaStart,
    PragmaEnd,
}

#[repr(u8)]
enum Level {
    Error,
    Warning,
    Note,
}

/// What clang's backend writes.
#[repr(u8)]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Product {
    Container,
    Listing,
    Ir,
    Bitcode,
}

/// Clang's own number for a place in the source. The default is no place.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct SourceLocation(u32);

pub struct SourceFile {
    /// As the shader asked for it, and as messages show it.
    pub name: Vec<u8>,
    pub path: Vec<u8>,
    pub text: Vec<u8>,
}

/// The running compile.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Host(*mut c_void);

unsafe extern "C" {
    fn dxil_clang_assign(string: *mut c_void, text: Text);
    fn dxil_clang_argument(host: Host, index: usize, out: &mut Text) -> bool;
    fn dxil_clang_opened_file(host: Host, index: usize, out: &mut Text) -> bool;
    fn dxil_clang_predefine(host: Host, macros: Text);
    fn dxil_clang_lex(host: Host, stream: *mut c_void);
    fn dxil_clang_expand(host: Host, name: Text, stream: *mut c_void) -> bool;
    fn dxil_clang_locate(
        host: Host,
        place: SourceLocation,
        file: &mut Text,
        line: &mut u32,
        column: &mut u32,
    );
    fn dxil_clang_report(host: Host, level: Level, place: SourceLocation, message: Text);
    fn dxil_clang_has_errors(host: Host) -> bool;
    fn dxil_clang_print_preprocessed(host: Host);
    fn dxil_clang_emit(
        host: Host,
        ir: *const c_char,
        length: usize,
        passes: Text,
        product: Product,
        path: Text,
        messages: *mut c_void,
    );
}

type Element = unsafe extern "C" fn(Host, usize, &mut Text) -> bool;

// Each block below is sound because a `Host` exists only while `dxil_hlsl_run` runs, on its thread,
// and the shim keeps no `Text` or stream after it returns.
impl Host {
    fn list(self, element: Element) -> Vec<Vec<u8>> {
        let get = |index| {
            let mut text = Text::of(&[]);
            unsafe { element(self, index, &mut text).then(|| text.bytes().to_vec()) }
        };
        (0..).map_while(get).collect()
    }

    /// The arguments of `clang -cc1`.
    pub fn arguments(self) -> Vec<Vec<u8>> {
        self.list(dxil_clang_argument)
    }

    pub fn opened_files(self) -> Vec<SourceFile> {
        let mut fields = self.list(dxil_clang_opened_file).into_iter();
        let next = || {
            Some(SourceFile { name: fields.next()?, path: fields.next()?, text: fields.next()? })
        };
        std::iter::from_fn(next).collect()
    }

    pub fn predefine(self, macros: &str) {
        unsafe { dxil_clang_predefine(self, Text::of(macros.as_bytes())) }
    }

    /// Preprocesses the shader.
    pub fn lex(self) -> Stream {
        let mut stream = Stream::default();
        unsafe { dxil_clang_lex(self, (&raw mut stream).cast()) };
        stream
    }

    /// What a macro expands to, after [`Host::lex`].
    pub fn expand(self, name: &str) -> Option<Stream> {
        let mut stream = Stream::default();
        unsafe { dxil_clang_expand(self, Text::of(name.as_bytes()), (&raw mut stream).cast()) }
            .then_some(stream)
    }

    /// The file, the line and the column.
    pub fn locate(&self, place: SourceLocation) -> (&[u8], u32, u32) {
        let (mut file, mut line, mut column) = (Text::of(&[]), 0, 0);
        unsafe {
            dxil_clang_locate(*self, place, &mut file, &mut line, &mut column);
            (file.bytes(), line, column)
        }
    }

    pub fn report(self, severity: Severity, place: SourceLocation, message: &str) {
        let level = match severity {
            Severity::Error => Level::Error,
            Severity::Warning => Level::Warning,
            Severity::Note => Level::Note,
        };
        unsafe { dxil_clang_report(self, level, place, Text::of(message.as_bytes())) }
    }

    pub fn has_errors(self) -> bool {
        unsafe { dxil_clang_has_errors(self) }
    }

    pub fn print_preprocessed(self) {
        unsafe { dxil_clang_print_preprocessed(self) }
    }

    /// Runs passes on a module and writes it, to clang's own output if there is no path. Returns
    /// what the passes said. Clang removes the file once an error is reported.
    pub fn emit(
        self,
        ir: &str,
        passes: &str,
        product: Product,
        path: Option<&Path>,
    ) -> Vec<Diagnostic> {
        // LLVM's parser reads up to a zero byte.
        let terminated = CString::new(ir).expect("IR text has no zero byte");
        let path = Text::of(path.map_or(&[], |path| path.as_os_str().as_bytes()));
        let mut messages = Vec::new();
        let out = (&raw mut messages).cast();
        let passes = Text::of(passes.as_bytes());
        unsafe { dxil_clang_emit(self, terminated.as_ptr(), ir.len(), passes, product, path, out) };
        messages
    }
}

// The unit tests are not linked with the shim.
#[cfg_attr(not(test), unsafe(no_mangle))]
#[cfg_attr(test, allow(dead_code))]
extern "C" fn dxil_hlsl_run(host: Host) {
    // The report below has the message, so the standard one is not wanted.
    std::panic::set_hook(Box::new(super::record_panic));
    if catch_unwind(AssertUnwindSafe(|| super::run(host))).is_err() {
        host.report(Severity::Error, SourceLocation::default(), &super::panic_message());
    }
}

#[unsafe(no_mangle)]
extern "C" fn dxil_hlsl_take_token(
    stream: &mut Stream,
    kind: Kind,
    spelling: Text,
    place: SourceLocation,
    follows_space: bool,
) {
    // SAFETY: the shim keeps the spelling until this returns.
    stream.push(kind, &String::from_utf8_lossy(unsafe { spelling.bytes() }), place, follows_space);
}

#[unsafe(no_mangle)]
extern "C" fn dxil_hlsl_take_message(messages: &mut Vec<Diagnostic>, is_error: bool, text: Text) {
    let severity = if is_error { Severity::Error } else { Severity::Warning };
    // SAFETY: the shim keeps the text until this returns.
    let text = String::from_utf8_lossy(unsafe { text.bytes() });
    // The backend sends all its errors as one.
    for message in text.split("\nerror: ").map(String::from) {
        messages.push(Diagnostic { severity, location: Location::default(), message });
    }
}

#[cfg_attr(not(test), unsafe(no_mangle))]
#[cfg_attr(test, allow(dead_code))]
extern "C" fn dxil_hlsl_find_file(path: Text, found: *mut c_void) -> bool {
    // SAFETY: the shim keeps the path until this returns.
    let path = Path::new(OsStr::from_bytes(unsafe { path.bytes() }));
    match &files::in_other_case(path)[..] {
        [] => {}
        // SAFETY: `found` is a `std::string`.
        [only] => unsafe { dxil_clang_assign(found, Text::of(only.as_os_str().as_bytes())) },
        _ => return false,
    }
    true
}
