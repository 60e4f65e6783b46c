//! Runs DXIL containers on lavapipe and checks their results. `scripts/lavapipe` builds and starts
//! it, and docs/running.md is its manual.
#![deny(unsafe_code)]

mod container;
mod picture;
mod program;
mod spec;
mod spirv;
#[allow(unsafe_code)]
mod translate;
#[allow(unsafe_code)]
mod vulkan;

use anyhow::{Context, Result, bail};
use container::Container;
use picture::Picture;
use program::Program;
use spec::Pipeline;
use std::{env, fs, io, process::ExitCode};
use vulkan::Device;

const USAGE: &str = "\
usage: dxil-run SPEC CONTAINER... [--print] [--dump NAME FILE] [--save NAME PNG] [--like NAME PNG]
       dxil-run --batch";

const WRONG_VALUE: u8 = 1;
const CANNOT_RUN: u8 = 2;

/// Runs the containers, and returns the pipeline with the results in its buffers.
fn run(device: &Device, paths: &[&str]) -> Result<Pipeline> {
    let [spec, containers @ ..] = paths else { bail!(USAGE) };
    let mut pipeline = Pipeline::read(spec)?;
    let containers: Vec<_> =
        containers.iter().map(|path| Container::read(path)).collect::<Result<_>>()?;
    let program = Program::link(&containers, &mut pipeline, device.wave_size)?;
    vulkan::run(device, &program, &mut pipeline)?;
    Ok(pipeline)
}

/// Answers each line of `SPEC<tab>CONTAINER...` on one device.
fn batch(device: &Device) -> Result<ExitCode> {
    for line in io::stdin().lines() {
        match run(device, &line?.split('\t').collect::<Vec<_>>()) {
            Err(error) => println!("error {}", format!("{error:#}").replace('\n', " ")),
            Ok(pipeline) => match pipeline.mismatches().first() {
                Some(mismatch) => println!("wrong {mismatch}"),
                None => {
                    let buffers = pipeline.buffers.iter();
                    let listed: String = buffers
                        .map(|it| format!(" {}={}", it.name, hex::encode(it.slots.concat())))
                        .collect();
                    println!("ok{listed}");
                }
            },
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn single(device: &Device, paths: &[&str], mut options: &[&str]) -> Result<ExitCode> {
    let pipeline = run(device, paths)?;
    let named = |name: &str| pipeline.find(name).map(|index| &pipeline.buffers[index]);
    let mut mismatches = pipeline.mismatches();
    loop {
        options = match options {
            [] => break,
            ["--print", rest @ ..] => {
                pipeline.buffers.iter().for_each(|buffer| print!("{buffer}"));
                rest
            }
            ["--dump", name, path, rest @ ..] => {
                let bytes = named(name)?.slots.concat();
                fs::write(path, bytes).with_context(|| format!("cannot write {path}"))?;
                rest
            }
            ["--save", name, path, rest @ ..] => {
                let picture = Picture::of(named(name)?)?;
                picture.save(path).with_context(|| format!("cannot write {path}"))?;
                rest
            }
            ["--like", name, path, rest @ ..] => {
                let reference =
                    Picture::load(path).with_context(|| format!("cannot read {path}"))?;
                let mismatch = Picture::of(named(name)?)?.mismatch(&reference);
                mismatches.extend(mismatch.map(|how| format!("{name} is not like {path}: {how}")));
                rest
            }
            [other, ..] => bail!("unknown or incomplete option {other}"),
        };
    }
    mismatches.iter().for_each(|mismatch| eprintln!("dxil-run: wrong value: {mismatch}"));
    Ok(if mismatches.is_empty() { ExitCode::SUCCESS } else { WRONG_VALUE.into() })
}

fn start() -> Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let path_count = arguments.iter().take_while(|word| !word.starts_with("--")).count();
    match arguments.split_at(path_count) {
        ([], ["--batch"]) => batch(&Device::open()?),
        (paths @ [_, _, ..], options) => single(&Device::open()?, paths, options),
        _ => bail!(USAGE),
    }
}

fn main() -> ExitCode {
    start().unwrap_or_else(|error| {
        eprintln!("dxil-run: error: {error:#}");
        CANNOT_RUN.into()
    })
}
