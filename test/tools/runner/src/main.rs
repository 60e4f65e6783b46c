//! Runs a DXIL container on lavapipe and checks its buffers. `scripts/lavapipe` builds and starts it.
//!
//! ```text
//! dxil-run SPEC CONTAINER [--print] [--dump NAME FILE]...
//! dxil-run --batch
//! ```
//!
//! SPEC is a `.yaml` pipeline of llvm/offload-test-suite, or any other file with `BUFFER` and
//! `EXPECT` comments (see `comments.rs`). `--print` lists the buffers after the run, and `--dump`
//! writes one buffer's bytes. The exit status is 0 if all checks hold, 1 for a wrong value, and 2
//! if the shader could not be run.
//!
//! `--batch` keeps the device. It reads lines of `SPEC<tab>CONTAINER`, and answers each with
//! `ok NAME=HEX...`, `wrong MESSAGE` or `error MESSAGE`.
//!
//! The translator takes a structured buffer's stride from the shader, so strides are not checked.
#![deny(unsafe_code)]

mod comments;
mod format;
mod pipeline;
#[allow(unsafe_code)]
mod translate;
#[allow(unsafe_code)]
mod vulkan;
mod yaml;

use anyhow::{Context, Result, bail};
use pipeline::Pipeline;
use std::{env, fs, io, process::ExitCode};
use vulkan::Device;

fn run(device: &Device, spec: &str, container: &str) -> Result<Pipeline> {
    let read = |path: &str| fs::read(path).with_context(|| format!("cannot read {path}"));
    let bytes = read(spec)?;
    let text = String::from_utf8_lossy(&bytes);
    let parse = if spec.ends_with(".yaml") { yaml::parse } else { comments::parse };
    let mut pipeline = parse(&text).with_context(|| format!("in {spec}"))?;
    let shader = translate::translate(&read(container)?, device.wave_size)?;
    device.dispatch(&shader, &mut pipeline)?;
    Ok(pipeline)
}

fn batch(device: &Device) -> Result<ExitCode> {
    for line in io::stdin().lines() {
        let line = line?;
        let (spec, container) = line.split_once('\t').context("expected SPEC<tab>CONTAINER")?;
        match run(device, spec, container) {
            Err(error) => println!("error {}", format!("{error:#}").replace('\n', " ")),
            Ok(pipeline) => match pipeline.mismatches().first() {
                Some(mismatch) => println!("wrong {mismatch}"),
                None => {
                    let buffers = pipeline.buffers.iter();
                    let listed: String = buffers
                        .map(|buffer| {
                            format!(" {}={}", buffer.name, hex::encode(buffer.slots.concat()))
                        })
                        .collect();
                    println!("ok{listed}");
                }
            },
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn single(device: &Device, spec: &str, container: &str, mut options: &[&str]) -> Result<ExitCode> {
    let pipeline = run(device, spec, container)?;
    loop {
        options = match options {
            [] => break,
            ["--print", rest @ ..] => {
                pipeline.buffers.iter().for_each(|buffer| print!("{buffer}"));
                rest
            }
            ["--dump", name, path, rest @ ..] => {
                let bytes = pipeline.buffers[pipeline.find(name)?].slots.concat();
                fs::write(path, bytes).with_context(|| format!("cannot write {path}"))?;
                rest
            }
            [other, ..] => bail!("unknown or incomplete option {other}"),
        };
    }
    let mismatches = pipeline.mismatches();
    mismatches.iter().for_each(|mismatch| eprintln!("dxil-run: wrong value: {mismatch}"));
    Ok(ExitCode::from(u8::from(!mismatches.is_empty())))
}

fn start() -> Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--batch"] => batch(&Device::open()?),
        [spec, container, options @ ..] => single(&Device::open()?, spec, container, options),
        _ => bail!("usage: dxil-run SPEC CONTAINER [--print] [--dump NAME FILE]... | --batch"),
    }
}

fn main() -> ExitCode {
    start().unwrap_or_else(|error| {
        eprintln!("dxil-run: error: {error:#}");
        ExitCode::from(2)
    })
}
