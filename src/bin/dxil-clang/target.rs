//! What is compiled for, and the flags that do not go with it or with each other.

use anyhow::{Context, Result, bail, ensure};

use crate::arguments::Arguments;

/// Each kind of profile, and the first shader model, 6.x, that has it.
const STAGES: [(&str, u32); 9] = [
    ("vs", 0),
    ("ps", 0),
    ("gs", 0),
    ("hs", 0),
    ("ds", 0),
    ("cs", 0),
    ("lib", 3),
    ("ms", 5),
    ("as", 5),
];
const NEWEST_MINOR: u32 = 9;

const OPPOSITES: [(&str, &str); 4] = [
    ("Zpr", "Zpc"),
    ("Gfa", "Gfp"),
    ("pack-optimized", "pack-prefix-stable"),
    ("enable-payload-qualifiers", "disable-payload-qualifiers"),
];
const FOR_LIBRARIES: [&str; 3] = ["exports", "export-shaders-only", "default-linkage"];
/// Flags, and the first shader model that has them.
const SINCE: [(&str, u32); 3] =
    [("enable-16bit-types", 2), ("denorm", 2), ("enable-payload-qualifiers", 6)];

#[derive(Clone, Copy)]
pub enum Profile {
    Shader {
        stage: &'static str,
        minor: u32,
    },
    /// Version 1.`minor`.
    RootSignature {
        minor: u32,
    },
}

pub struct Target<'a> {
    pub profile: Profile,
    pub entry: &'a str,
    pub language: &'a str,
}

fn profile(text: &str) -> Result<Profile> {
    let parts: Vec<&str> = text.split('_').collect();
    let (name, minor) = match parts[..] {
        ["rootsig", "1", "0"] => return Ok(Profile::RootSignature { minor: 0 }),
        ["rootsig", "1", "1"] => return Ok(Profile::RootSignature { minor: 1 }),
        [name, "6", minor] => (name, minor.parse().ok()),
        [name, ..] => (name, None),
        [] => ("", None),
    };
    let Some((stage, first)) = STAGES.into_iter().find(|&(stage, _)| stage == name) else {
        bail!("unknown profile {text}: expected one such as ps_6_6, lib_6_6 or rootsig_1_1");
    };
    match minor {
        Some(minor) if (first..=NEWEST_MINOR).contains(&minor) => {
            Ok(Profile::Shader { stage, minor })
        }
        _ => {
            bail!("unknown profile {text}: expected {stage}_6_{first} to {stage}_6_{NEWEST_MINOR}")
        }
    }
}

impl<'a> Target<'a> {
    pub fn read(arguments: &'a Arguments) -> Result<Target<'a>> {
        let profile = match arguments.value("T") {
            Some(text) => profile(&text.to_string_lossy())?,
            None if arguments.has("P") => Profile::Shader { stage: "lib", minor: NEWEST_MINOR },
            None => bail!("no profile: give one, such as -T cs_6_6"),
        };
        let default_language = if arguments.has("Gec") { "2016" } else { "2021" };
        let language = arguments.value("HV").map_or(Some(default_language), |text| text.to_str());
        let language = language
            .filter(|text| ["2016", "2017", "2018", "2021", "202x"].contains(text))
            .context("-HV needs 2016, 2017, 2018, 2021 or 202x")?;
        let entry = arguments.identifier("E")?.unwrap_or("main");
        let target = Target { profile, entry, language };
        target.check(arguments)?;
        Ok(target)
    }

    fn check(&self, arguments: &Arguments) -> Result<()> {
        let has = |flag| arguments.has(flag);
        for (one, other) in OPPOSITES {
            ensure!(!(has(one) && has(other)), "-{one} and -{other} contradict each other");
        }
        ensure!(!has("Gec") || self.language == "2016", "-Gec needs -HV 2016");
        let is_old = ["2016", "2017"].contains(&self.language);
        ensure!(
            !(has("enable-16bit-types") && is_old),
            "-enable-16bit-types needs -HV 2018 or later"
        );

        let Profile::Shader { stage, minor } = self.profile else { return Ok(()) };
        for flag in FOR_LIBRARIES {
            ensure!(!has(flag) || stage == "lib", "-{flag} needs a lib profile");
        }
        for (flag, first) in SINCE {
            ensure!(!has(flag) || minor >= first, "-{flag} needs shader model 6.{first} or later");
        }
        Ok(())
    }
}
