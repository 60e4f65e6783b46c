//! Writes `docs/ops.md` from the tables, and checks that the file is current.

use std::{env, fmt::Write, fs};

use crate::{
    dxil::ops,
    passes::{intrinsic_expansion, op_lower},
};

fn names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn page() -> String {
    let mut page = String::from(
        "# Ops and intrinsics\n\n\
         Generated from the tables: `UPDATE_DOCS=1 cargo test` rewrites it. Intrinsics are named \
         without `llvm.` and type suffixes.\n\n\
         ## Ops\n\n\
         | Opcode | Op | Intrinsics | Overloads | From | Stages |\n|---|---|---|---|---|---|\n",
    );
    let mut all: Vec<_> = ops::all().collect();
    all.sort_by_key(|op| op.code);
    for op in all {
        let overloads: Vec<String> = op.overloads.iter().map(ToString::to_string).collect();
        let since = match op.since {
            (all, wide) if all == wide => format!("6.{all}"),
            (narrow, wide) => format!("6.{narrow}; 64-bit 6.{wide}"),
        };
        let intrinsics = names(op.intrinsics().map(|(name, _)| name));
        let (code, name, overloads, stages) = (op.code, op.name, overloads.join(" "), op.stages);
        writeln!(page, "| {code} | {name} | {intrinsics} | {overloads} | {since} | {stages} |")
            .unwrap();
    }
    let (special, expanded) =
        (names(op_lower::special_intrinsics()), names(intrinsic_expansion::intrinsics()));
    page + &format!(
        "\n## Intrinsics with a rule of their own\n\n\
         `dxil-op-lower` turns these into the ops above that list none. \
         [front-ends.md](front-ends.md) has their arguments.\n\n{special}\n\n\
         ## Expanded intrinsics\n\n\
         `dxil-intrinsic-expansion` rewrites these, for the types that no op takes.\n\n{expanded}\n"
    )
}

#[test]
fn list_of_ops_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/ops.md");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, page()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page(), "run UPDATE_DOCS=1 cargo test");
}
