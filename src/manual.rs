//! Writes `docs/ops.md` from the tables, and checks that the file is current.

use std::{env, fmt::Write, fs};

use crate::{
    dxil::{
        op::{Op, Overloads},
        ops,
        slot::Slot,
    },
    passes::{intrinsic_expansion, op_lower},
};

fn names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn slot_text(slot: Slot) -> String {
    let with_type = |role: &str| match (slot.scalar(), slot.width()) {
        (Some(scalar), 1) => format!("{scalar} {role}"),
        (Some(scalar), count) => format!("{count} × {scalar} {role}"),
        (None, _) => role.to_owned(),
    };
    let fields =
        |scalars: &[_]| scalars.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match slot {
        Slot::Overload => "T".into(),
        Slot::Lane => "lane of T".into(),
        Slot::Is(scalar) | Slot::PerLane(scalar) => scalar.to_string(),
        Slot::Constant(_, role, _) => with_type(role),
        Slot::Record(_) => "pointer to T".into(),
        Slot::Struct(_, scalars) => format!("{{{}}}", fields(scalars)),
        Slot::Opaque(name) => name.into(),
        Slot::Fetched => "{values of T, i32 status}".into(),
        Slot::Row => "{16 bytes of T}".into(),
        Slot::Four => "{4 × T}".into(),
        Slot::Values => "4 × T".into(),
        Slot::Expected => "T expected".into(),
        Slot::Handle(_) | Slot::Writable(_) => "handle".into(),
        Slot::Offsets(_) => with_type("offsets"),
        Slot::ElementOffset => with_type("offset"),
        Slot::ElementRow => with_type("row"),
        Slot::LevelOfDetail => with_type("level"),
        Slot::GradientX => with_type("ddx"),
        Slot::GradientY => with_type("ddy"),
        _ => with_type(&format!("{slot:?}").to_lowercase()),
    }
}

/// The operands after the opcode, with runs of one kind joined, and the result.
fn signature(op: &Op) -> String {
    let run_text = |run: &[Slot]| match run.len() {
        1 => slot_text(run[0]),
        count => format!("{count} × {}", slot_text(run[0])),
    };
    let operands: Vec<String> = op.class.parameters.chunk_by(|a, b| a == b).map(run_text).collect();
    format!("{} → {}", operands.join(", "), slot_text(op.class.result)).trim_start().into()
}

fn overloads(op: &Op) -> String {
    let lanes: Vec<String> = op.overloads.lanes().iter().map(ToString::to_string).collect();
    match op.overloads {
        Overloads::Structs => "a struct".into(),
        Overloads::Vectors(_) => format!("a vector of {}", lanes.join(" ")),
        _ => lanes.join(" "),
    }
}

fn page() -> String {
    let mut page = String::from(
        "# Ops and intrinsics\n\n\
         Generated from the tables: `UPDATE_DOCS=1 cargo test` rewrites it. Intrinsics are named \
         without `llvm.` and type suffixes.\n\n\
         ## Ops\n\n\
         | Opcode | Op | Intrinsics | Operands → result | T | From | Stages |\n|---|---|---|---|---|---|---|\n",
    );
    let mut all: Vec<_> = ops::all().collect();
    all.sort_by_key(|op| op.code);
    for op in all {
        let since = match (op.since, op.wide_since) {
            (all, wide) if all == wide => format!("6.{all}"),
            (narrow, wide) => format!("6.{narrow}; 64-bit 6.{wide}"),
        };
        let own = op.own_intrinsic();
        let mut spelled: Vec<&str> =
            op.spellings.iter().map(|it| it.name).chain(own.as_deref()).collect();
        spelled.dedup();
        let (intrinsics, operands) = (names(spelled.into_iter()), signature(op));
        let (code, name, overloads, stages) = (op.code, op.name, overloads(op), op.stages);
        writeln!(
            page,
            "| {code} | {name} | {intrinsics} | {operands} | {overloads} | {since} | {stages} |"
        )
        .unwrap();
    }
    let (special, expanded) =
        (names(op_lower::special_intrinsics()), names(intrinsic_expansion::intrinsics()));
    page + &format!(
        "\n## Intrinsics with a rule of their own\n\n\
         `dxil-op-lower` has code for these, and makes the ops on handles from them. \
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
