//! What the two build scripts share: the LLVM that `scripts/find-llvm` finds.

use std::process::Command;

const PREFIX_VARIABLES: [&str; 3] = ["LLVM_PREFIX", "LLVM_SYS_221_PREFIX", "LLVM_SYS_231_PREFIX"];

pub struct Llvm {
    pub major: String,
    prefix: String,
}

/// What a program prints, or its complaint.
fn ask(program: &str, flags: &[&str]) -> Result<String, String> {
    let output = Command::new(program).args(flags).output();
    let output = output.map_err(|error| format!("cannot run {program}: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

impl Llvm {
    fn find(script: &str) -> Result<Llvm, String> {
        Ok(Llvm { major: ask(script, &["--major"])?, prefix: ask(script, &[])? })
    }

    pub fn config(&self, flag: &str) -> Result<String, String> {
        ask(&format!("{}/bin/llvm-config", self.prefix), &[flag])
    }

    /// A compiler for C++ that includes this LLVM's headers.
    pub fn compiler(&self) -> Result<cc::Build, String> {
        let mut compiler = cc::Build::new();
        compiler
            .cpp(true)
            .std("c++17")
            .flags(["-fno-exceptions", "-fno-rtti", "-fvisibility=hidden", "-DNDEBUG"])
            .flags(["-isystem", &self.config("--includedir")?]);
        Ok(compiler)
    }
}

/// Runs `step` with the LLVM that `script` finds, and gives Cargo any complaint.
pub fn build(script: &str, step: fn(&Llvm) -> Result<(), String>) {
    for variable in PREFIX_VARIABLES {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    println!("cargo::rerun-if-changed={script}");
    // Looking up long C++ names is much of the time to load, and most go unused.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,lazy");
    if let Err(complaint) = Llvm::find(script).and_then(|llvm| step(&llvm)) {
        complaint.lines().for_each(|line| println!("cargo::error={line}"));
    }
}
