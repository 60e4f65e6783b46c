//! The front end inside clang: from the arguments and the preprocessor's tokens to an output file.

mod backend_errors;
mod files;
mod host;
mod job;
mod macros;
mod module;
mod tokens;
mod warnings;

use std::{fs, panic::PanicHookInfo, path::Path, sync::OnceLock};

use self::{
    host::{Host, Product, SourceLocation},
    job::{Action, Job},
    warnings::Warnings,
};
use crate::{
    compile::compile,
    input::{Diagnostic, Options, Output, Severity, Token},
    limits,
};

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

    let mut warnings = Warnings::new(&job.warning_flags);
    let tokens = stream.tokens(host, &mut warnings);
    let show = |mut diagnostics: Vec<Diagnostic>| {
        warnings.apply(&mut diagnostics);
        for found in diagnostics {
            host.report(found.severity, stream.source_location(found.location), &found.message);
        }
    };
    if job.wants_debug_information {
        job.options.places = Some(stream.places(host, &job.shader));
    }
    let output = translate(host, &mut job, &tokens)?;
    show(output.diagnostics);
    let (Some(ir), Action::Write(product), false) = (output.ir, job.action, host.has_errors())
    else {
        return Ok(());
    };

    let passes = job.passes();
    let mut said = host.emit(&ir, passes, product, None);
    // Lines cost time in every pass, so only a shader that the backend refuses gets them unasked.
    if has_error(&said) && job.options.places.is_none() && !job.is_root_signature {
        job.options.places = Some(stream.places(host, &job.shader));
        let with_lines = translate(host, &mut job, &tokens)?.ir;
        let again =
            with_lines.map(|ir| host.emit(&ir, passes, product, Some(Path::new("/dev/null"))));
        said = again.filter(|again| has_error(again)).unwrap_or(said);
    }
    if let Some(places) = &job.options.places {
        said.iter_mut().for_each(|message| backend_errors::locate(message, places));
    }
    show(said);
    if job.listing.is_some() && !host.has_errors() {
        let said = host.emit(&ir, passes, Product::Listing, job.listing.as_deref());
        show(said.into_iter().filter(|message| message.severity == Severity::Error).collect());
    }
    Ok(())
}

fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

fn list_sources(host: Host, job: &Job) -> Result<(), Failure> {
    let Some(path) = &job.list_of_sources else { return Ok(()) };
    let files = host.opened_files().into_iter();
    let list: Vec<u8> = files.flat_map(|file| file.path.into_iter().chain([0])).collect();
    Ok(fs::write(path, list).map_err(|why| format!("cannot write {}: {why}", path.display()))?)
}

fn string_macro(host: Host, name: &str) -> Result<(String, SourceLocation), String> {
    let stream = host.expand(name);
    let stream =
        stream.ok_or_else(|| format!("the root signature's macro {name} is not defined"))?;
    stream
        .as_string()
        .ok_or_else(|| format!("the root signature's macro {name} has a broken string"))
}

fn translate(host: Host, job: &mut Job, tokens: &[Token]) -> Result<Output, Failure> {
    if let (Some(name), None) = (&job.root_signature_macro, &job.options.root_signature) {
        let (text, place) = string_macro(host, name)?;
        let alone = module::of_root_signature(&text, job.options.root_signature_version);
        let alone = alone.map_err(|why| Failure(place, why.to_string()))?;
        if job.is_root_signature {
            return Ok(Output { ir: Some(alone), diagnostics: Vec::new() });
        }
        job.options.root_signature = Some(text);
    }
    let output = compile_on_big_stack(tokens, &job.options);
    let mut more = module::settings(job);
    if job.wants_debug_information {
        more += &module::sources(job, &host.opened_files());
    }
    Ok(Output { ir: output.ir.map(|ir| ir + &more), ..output })
}

/// A thread of its own would be slower, as the C library grows its heap a page at a time.
fn compile_on_big_stack(tokens: &[Token], options: &Options) -> Output {
    stacker::grow(limits::STACK_BYTES, || compile(tokens, options))
}
