//! The front end inside clang: from the arguments and the preprocessor's tokens to an output file.

mod files;
mod host;
mod job;
mod macros;
mod module;
mod tokens;
mod warnings;

use std::{fs, panic::PanicHookInfo, sync::OnceLock, thread};

use self::{
    host::{Host, Product, SourceLocation},
    job::{Action, Job},
    tokens::Stream,
    warnings::Warnings,
};
use crate::{compile::compile, input::Severity};

/// The front end recurses as deeply as the source nests. Only the part that it uses takes memory.
const STACK_BYTES: usize = 256 << 20;

static FIRST_PANIC: OnceLock<String> = OnceLock::new();

fn record_panic(panic: &PanicHookInfo) {
    FIRST_PANIC.get_or_init(|| panic.to_string().replace('\n', " "));
}

fn panic_message() -> String {
    let cause = FIRST_PANIC.get().map_or("", String::as_str);
    format!("internal error: the HLSL front end {cause}")
}

/// A problem that ends the compile, and its place.
struct Failure(SourceLocation, String);

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure(SourceLocation::default(), message)
    }
}

fn run(host: Host) {
    if let Err(Failure(place, message)) = run_job(host) {
        host.report(Severity::Error, place, &message);
    }
}

fn run_job(host: Host) -> Result<(), Failure> {
    let mut job = Job::read(&host.arguments())?;
    host.predefine(&macros::predefined(&job.options));
    if job.action == Action::Preprocess {
        host.print_preprocessed();
        return list_sources(host, &job);
    }
    let stream = host.lex();
    list_sources(host, &job)?;
    // After a missing include, the checker would only add confusion.
    if host.has_errors() {
        return Ok(());
    }

    let Some(mut ir) = translate(host, &mut job, &stream)? else { return Ok(()) };
    ir += &module::settings(&job);
    if let Action::Write(product) = job.action
        && !host.has_errors()
    {
        host.emit(&ir, product, None);
        if job.listing.is_some() && !host.has_errors() {
            host.ignore_warnings();
            host.emit(&ir, Product::Listing, job.listing.as_deref());
        }
    }
    Ok(())
}

fn list_sources(host: Host, job: &Job) -> Result<(), Failure> {
    let Some(path) = &job.list_of_sources else { return Ok(()) };
    let files = host.opened_files().into_iter();
    let list: Vec<u8> = files.flat_map(|file| file.into_iter().chain([0])).collect();
    Ok(fs::write(path, list).map_err(|why| format!("cannot write {}: {why}", path.display()))?)
}

fn string_macro(host: Host, name: &str) -> Result<(String, SourceLocation), String> {
    let stream = host.expand(name);
    let stream =
        stream.ok_or_else(|| format!("the root signature's macro {name} is not defined"))?;
    stream.as_string().ok_or_else(|| format!("the root signature's macro {name} is not a string"))
}

/// The module as text, unless an error has been reported.
fn translate(host: Host, job: &mut Job, stream: &Stream) -> Result<Option<String>, Failure> {
    if let Some(name) = &job.root_signature_macro {
        let (text, place) = string_macro(host, name)?;
        let alone = module::of_root_signature(&text, job.options.root_signature_version);
        let alone = alone.map_err(|why| Failure(place, why.to_string()))?;
        if job.is_root_signature {
            return Ok(Some(alone));
        }
        job.options.root_signature = Some(text);
    }
    if job.wants_debug_information {
        job.options.places = Some(stream.places(host, &job.shader));
    }

    let mut warnings = Warnings::new(&job.warning_flags);
    let tokens = stream.tokens(host, &mut warnings);
    let mut output = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = worker.spawn_scoped(scope, || compile(&tokens, &job.options));
        let worker = worker.map_err(|why| format!("cannot start the front end's thread: {why}"))?;
        worker.join().map_err(|_| panic_message())
    })?;
    warnings.apply(&mut output.diagnostics);
    for found in &output.diagnostics {
        host.report(found.severity, stream.source_location(found.location), &found.message);
    }
    Ok(output.ir)
}
