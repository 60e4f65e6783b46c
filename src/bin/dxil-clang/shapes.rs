//! Finds each matrix variable and field in clang's syntax tree, for `dxil-clang-repair`.
//! That pass's `notes.rs` has the format.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    kind: String,
    name: String,
    mangled_name: String,
    #[serde(rename = "type")]
    ty: Spelling,
    is_bitfield: bool,
    complete_definition: bool,
    bases: Vec<Node>,
    inner: Vec<Node>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Spelling {
    qual_type: String,
    desugared_qual_type: String,
}

#[derive(Clone, Copy, Default)]
struct Shape {
    rows: u32,
    columns: u32,
    row_major: bool,
}

#[derive(Default)]
struct Finder {
    /// By qualified name. Each is the shape of a matrix, or of the matrices in an array.
    typedefs: HashMap<String, Shape>,
    /// Each struct's fields, after those of its base. A global is its own field.
    structs: BTreeMap<String, Vec<Option<Shape>>>,
    globals: BTreeMap<String, Shape>,
}

/// What a name means in a scope such as `outer::inner::`.
fn look_up<T>(scope: &str, name: &str, get: impl Fn(&str) -> Option<T>) -> Option<T> {
    let outer = scope.rmatch_indices("::").map(|(at, _)| &scope[..at + 2]);
    outer.chain(["", "hlsl::"]).find_map(|scope| get(&format!("{scope}{name}")))
}

/// Reads `matrix<float, 2, 3>` or `float __attribute__((matrix_type(2, 3)))`.
fn spelled_shape(spelling: &str) -> Option<Shape> {
    let (before, rest) = spelling.split_once("matrix<").or(spelling.split_once("matrix_type("))?;
    let parameters = rest.split(['>', ')']).next().filter(|_| !before.contains('<'))?;
    let mut numbers = parameters.rsplit(',').map(|number| number.trim().parse().ok());
    let (columns, rows) = (numbers.next()??, numbers.next()??);
    Some(Shape { rows, columns, row_major: false })
}

impl Finder {
    fn typedef(&self, scope: &str, spelling: &str) -> Option<Shape> {
        let name = spelling.split('[').next()?.split_whitespace().last()?;
        look_up(scope, name, |name| self.typedefs.get(name).copied())
    }

    fn shape(&self, scope: &str, node: &Node) -> Option<Shape> {
        let Spelling { qual_type, desugared_qual_type } = &node.ty;
        let shape = self.typedef(scope, qual_type).or(spelled_shape(desugared_qual_type));
        let shape = shape.or(spelled_shape(qual_type))?;
        // The header turns `row_major` into this attribute.
        let is_marked = node.inner.iter().any(|child| child.kind == "UnusedAttr");
        Some(Shape { row_major: shape.row_major || is_marked, ..shape })
    }

    fn visit(&mut self, scope: &str, node: &Node) -> Result<()> {
        let name = format!("{scope}{}", node.name);
        match node.kind.as_str() {
            "TypedefDecl" | "TypeAliasDecl" => {
                self.typedefs.extend(self.shape(scope, node).map(|shape| (name, shape)));
            }
            "VarDecl" => {
                let element = node.ty.qual_type.split(['<', '>']).nth(1);
                ensure!(
                    !element.and_then(|x| self.typedef(scope, x)).is_some_and(|x| x.row_major),
                    "{name}: a buffer of row_major matrices needs a struct around the matrix"
                );
                let symbol = node.mangled_name.clone();
                self.globals.extend(self.shape(scope, node).map(|shape| (symbol, shape)));
            }
            _ if node.name.starts_with("__") => {}
            "CXXRecordDecl" | "ClassTemplateSpecializationDecl" if node.complete_definition => {
                self.visit_all(&format!("{name}::"), node)?;
                self.record(scope, name, node)?;
            }
            "NamespaceDecl" => self.visit_all(&format!("{name}::"), node)?,
            "TranslationUnitDecl" | "HLSLBufferDecl" | "ClassTemplateDecl" => {
                self.visit_all(scope, node)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_all(&mut self, scope: &str, parent: &Node) -> Result<()> {
        parent.inner.iter().try_for_each(|child| self.visit(scope, child))
    }

    fn record(&mut self, scope: &str, name: String, node: &Node) -> Result<()> {
        let inherited = |base: &Node| look_up(scope, &base.ty.qual_type, |x| self.structs.get(x));
        let mut shapes = node.bases.first().and_then(inherited).cloned().unwrap_or_default();
        let fields = node.inner.iter().filter(|child| child.kind == "FieldDecl");
        shapes.extend(fields.clone().map(|field| self.shape(&format!("{name}::"), field)));

        // The IR has no sure name for these, or no sure numbers for their fields.
        let is_unsure = node.name.is_empty()
            || self.structs.contains_key(&name)
            || fields.clone().any(|field| field.is_bitfield);
        if is_unsure {
            ensure!(
                !shapes.iter().flatten().any(|shape| shape.row_major),
                "struct {name}: row_major is not supported in a template, \
                 in a struct without a name, or beside bit-fields"
            );
            shapes.clear();
        }
        self.structs.insert(name, shapes);
        Ok(())
    }
}

pub fn describe(json: &[u8]) -> Result<String> {
    // A long expression is a deep tree.
    let read = || -> Result<Finder> {
        let mut reader = serde_json::Deserializer::from_slice(json);
        reader.disable_recursion_limit();
        let tree = Node::deserialize(&mut reader).context("cannot read clang's syntax tree")?;
        let mut finder = Finder::default();
        finder.visit("", &tree).map(|()| finder)
    };
    let Finder { structs, globals, .. } = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, read)?;
        thread.join().ok().context("cannot read clang's syntax tree")?
    })?;

    let fields = structs.iter().flat_map(|(name, shapes)| {
        (1..).zip(shapes.iter().rev()).map(move |(at, shape)| (name, at, shape.unwrap_or_default()))
    });
    let entries = globals.iter().map(|(symbol, &shape)| (symbol, 0, shape)).chain(fields);
    let entry = |(owner, field, Shape { rows, columns, row_major })| {
        format!(";{owner};{field};{rows};{columns};{row_major}")
    };
    Ok(entries.map(entry).collect())
}
