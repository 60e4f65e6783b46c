//! Writes the tables' page of the manual, and checks that it is up to date.

use std::{fmt::Write, fs, path::Path};

use super::{CONSTANTS, PARSED, TABLES, row::Elements};

const INTRODUCTION: &str = "# HLSL's functions and methods

Generated from the tables: `UPDATE_DOCS=1 cargo test` rewrites it.

| In a prototype | Stands for |
|---|---|
| `T` | The scalar type that the arguments have in common. One that the row does not list is converted |
| `<S>` | The shape that the arguments have in common: a scalar, a vector or a matrix |
| `<N>`, `<R,C>` | A vector's lanes, or a matrix's rows and columns. Larger arguments are cut to the smallest |
| `Element`, `Lane` | The element of the resource, and its scalar type |
| `<coordinates>`, `<axes>`, `<offsets>` | As many as the resource has. Cubes and writable textures have no offsets, and so no such parameter |
| `Stored` | Any type without resources, as in `Load<float3>`. It is `uint` if nothing gives it |
| `ref` | Group-shared memory, or a part of a writable resource |
| `name?` | An argument that may be left out, with all after it |
";

fn described(elements: Elements) -> String {
    match elements {
        Elements::HalfOrFloat => "`half`, `float`".into(),
        Elements::Floats => "floats".into(),
        Elements::Numbers => "numbers".into(),
        Elements::Integers => "integers".into(),
        Elements::All => "numbers, `bool`".into(),
        Elements::Bits(bits) => format!("numbers of {bits} bits"),
        Elements::Atomic => "integers of 32 or 64 bits".into(),
        Elements::Float => "`float`".into(),
    }
}

fn page() -> String {
    let mut page = String::from(INTRODUCTION);
    for (title, rows) in TABLES {
        write!(page, "\n## {title}\n\n| Prototype | `T` | A method of |\n|---|---|---|\n").unwrap();
        for row in rows {
            let has_generic = row.prototype.split([' ', '(', '<']).any(|word| word == "T");
            let elements = if has_generic { described(row.elements) } else { String::new() };
            let receivers = row.receivers.map_or("", |receivers| receivers.0);
            writeln!(
                page,
                "| `{}` | {elements} | {receivers} |",
                row.prototype.replace('|', " / ")
            )
            .unwrap();
        }
    }
    let constants: Vec<String> = CONSTANTS.iter().map(|(name, _)| format!("`{name}`")).collect();
    page + "\n## Constants\n\n" + &constants.join(", ") + "\n"
}

#[test]
fn every_prototype_parses() {
    assert_eq!(PARSED.len(), TABLES.iter().map(|(_, rows)| rows.len()).sum::<usize>());
}

#[test]
fn the_page_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/hlsl-functions.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, page()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page(), "run UPDATE_DOCS=1 cargo test");
}
