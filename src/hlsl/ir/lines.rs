//! The source line and the scope of the instructions that are being written, for debug information.

use super::{Builder, Module, Value, quoted};
use crate::input::{Location, Place, Places};

/// What all functions of the module share.
pub struct Lines {
    of_tokens: Vec<Place>,
    /// The node of each file.
    files: Vec<String>,
    unit: String,
}

/// A function or a block that the code is in.
pub struct Scope {
    node: String,
    file: u32,
    /// The field of a location that says where its function is inlined. Empty if it is not.
    inlined_at: String,
}

impl Lines {
    pub fn new(module: &mut Module, places: &Places, is_optimized: bool) -> Lines {
        let file = |name: &String| {
            module.node(|_| format!("!DIFile(filename: {}, directory: \"\")", quoted(name)))
        };
        let files: Vec<String> = places.files.iter().map(file).collect();
        let producer = concat!("libdxil ", env!("CARGO_PKG_VERSION"));
        let unit = module.node(|_| {
            format!(
                "distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: {}, \
                 producer: \"{producer}\", isOptimized: {is_optimized}, emissionKind: FullDebug)",
                files[0]
            )
        });
        module.add(format_args!("!llvm.dbg.cu = !{{{unit}}}"));
        module.list("llvm.module.flags", "i32 2, !\"Debug Info Version\", i32 3");
        Lines { of_tokens: places.of_tokens.clone(), files, unit }
    }

    fn place(&self, location: Location) -> Place {
        self.of_tokens.get(location.0 as usize).copied().unwrap_or_default()
    }

    /// The fields that say where something is declared.
    fn declared_at(&self, location: Location) -> String {
        let Place { file, line, .. } = self.place(location);
        format!("file: {}, line: {line}", self.files[file as usize])
    }
}

/// Without [`Builder::lines`], none of these does anything.
impl Builder {
    /// The node for the place of the next instruction.
    fn location_node(&self) -> Option<String> {
        let (lines, scope) = (self.lines.as_ref()?, self.body.scopes.last()?);
        let Place { file, line, column } = lines.place(self.location);
        let mut node = scope.node.clone();
        if file != scope.file {
            let file = &lines.files[file as usize];
            node = format!("!DILexicalBlockFile(scope: {node}, file: {file}, discriminator: 0)");
        }
        // LLVM has 16 bits for a column.
        let column = u16::try_from(column).unwrap_or(0);
        Some(format!(
            "!DILocation(line: {line}, column: {column}, scope: {node}{})",
            scope.inlined_at
        ))
    }

    /// What ends the text of the next instruction.
    pub(super) fn location_suffix(&self) -> String {
        self.location_node().map(|node| format!(", !dbg {node}")).unwrap_or_default()
    }

    /// The node for a function. `types` are those of its result and its parameters.
    pub fn subprogram(&mut self, name: &str, location: Location, types: &str) -> String {
        let Some(lines) = &self.lines else { return String::new() };
        let (place, line) = (lines.declared_at(location), lines.place(location).line);
        self.module.node(|_| {
            format!(
                "distinct !DISubprogram(name: {}, {place}, scopeLine: {line}, unit: {}, \
                 type: !DISubroutineType(types: !{{{types}}}), spFlags: DISPFlagDefinition)",
                quoted(name),
                lines.unit
            )
        })
    }

    /// Starts a function's code. Unless it is the first, it is inlined at the present place.
    pub fn enter_function(&mut self, subprogram: &str, location: Location) {
        let Some(file) = self.lines.as_ref().map(|lines| lines.place(location).file) else {
            return;
        };
        let call =
            self.location_node().map(|call| self.module.node(|_| format!("distinct {call}")));
        let inlined_at = call.map(|call| format!(", inlinedAt: {call}")).unwrap_or_default();
        self.body.scopes.push(Scope { node: subprogram.into(), file, inlined_at });
    }

    pub fn enter_block(&mut self) {
        let (Some(lines), Some(outer)) = (&self.lines, self.body.scopes.last()) else { return };
        let (place, file) = (lines.declared_at(self.location), lines.place(self.location).file);
        let node = self
            .module
            .node(|_| format!("distinct !DILexicalBlock(scope: {}, {place})", outer.node));
        self.body.scopes.push(Scope { node, file, inlined_at: outer.inlined_at.clone() });
    }

    pub fn leave_scope(&mut self) {
        self.body.scopes.pop();
    }

    /// What ends the head of the function.
    pub(super) fn function_suffix(&self) -> String {
        self.body.scopes.first().map(|scope| format!(" !dbg {}", scope.node)).unwrap_or_default()
    }

    /// The node for a variable of the present scope. `argument` counts from 1, and is 0 for a local.
    pub fn local_variable(
        &mut self,
        name: &str,
        location: Location,
        argument: usize,
        ty: &str,
    ) -> Option<String> {
        let (place, scope) =
            (self.lines.as_ref()?.declared_at(location), &self.body.scopes.last()?.node);
        let name = quoted(name);
        Some(self.module.node(|_| {
            format!("!DILocalVariable(name: {name}, arg: {argument}, scope: {scope}, {place}, type: {ty})")
        }))
    }

    /// `kind` is `value`, or `declare` for an address. `expression` may pick a fragment.
    pub fn record_variable(&mut self, kind: &str, value: Value, variable: &str, expression: &str) {
        if let Some(place) = self.location_node().filter(|_| !self.body.is_after_terminator) {
            self.body.code += &format!(
                "    #dbg_{kind}({value}, {variable}, !DIExpression({expression}), {place})\n"
            );
        }
    }
}
