//! Reads and writes the elements of signatures.

use rustc_hash::FxHashMap;

use crate::{
    dxil::signature::Side,
    error::{Result, fail},
    ir::{Builder, I8, I32, Operand, Ty, VOID, Value, byte, word},
    library::OBJECT,
    lower::{
        Lowering,
        built_ins::Arguments,
        places::{Lane, Parts, Selection, Vertex},
    },
    types::{Numeric, Scalar},
};

/// Which op reaches an element.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Input,
    /// Of one of several vertices or control points.
    VertexInput,
    PatchInput,
    /// A hull shader's output, as its patch constant function reads it.
    OutputPoint,
    Output,
    PatchOutput,
    MeshVertex,
    MeshPrimitive,
}

#[derive(Clone, Copy)]
pub struct Element {
    pub id: u32,
    pub has_id_per_row: bool,
    pub may_stay_unwritten: bool,
    pub access: Access,
    pub is_precise: bool,
    pub is_position: bool,
}

/// An input's element, row and column.
type Origin = [Value; 3];

/// The inputs that values are copies of, for the functions that evaluate an input elsewhere.
#[derive(Default)]
pub struct Origins {
    values: FxHashMap<Value, Origin>,
    /// By variable and cell. `None` once different things have been stored there.
    cells: FxHashMap<(Value, Value), Option<Origin>>,
}

impl Origins {
    pub fn note_store(&mut self, variable: Value, cell: Value, value: Value) {
        // A variable that has no initializer starts as a constant.
        if !self.values.is_empty() && !value.is_constant() && value.operand != Operand::Unwritten {
            let origin = self.values.get(&value).copied();
            let known = self.cells.entry((variable, cell)).or_insert(origin);
            *known = known.filter(|_| *known == origin);
        }
    }

    pub fn note_load(&mut self, variable: Value, cell: Value, value: Value) {
        self.values.extend(
            self.cells.get(&(variable, cell)).copied().flatten().map(|origin| (value, origin)),
        );
    }
}

impl Access {
    pub fn side(self) -> Side {
        match self {
            Access::Input | Access::VertexInput => Side::Input,
            Access::OutputPoint | Access::Output | Access::MeshVertex => Side::Output,
            Access::PatchInput | Access::PatchOutput | Access::MeshPrimitive => Side::Patch,
        }
    }

    pub fn is_input(self) -> bool {
        matches!(
            self,
            Access::Input | Access::VertexInput | Access::PatchInput | Access::OutputPoint
        )
    }
}

impl Element {
    pub fn is_input(&self) -> bool {
        self.access.is_input()
    }

    fn load(&self, b: &mut Builder, ty: Ty, [id, row, column]: Origin, vertex: Value) -> Value {
        match self.access {
            Access::PatchInput => b.call("dx.load.patch.constant", ty, &[id, row, column]),
            Access::OutputPoint => {
                b.call("dx.load.output.control.point", ty, &[id, row, column, vertex])
            }
            _ => b.call("dx.load.input", ty, &[word(0), id, row, column, vertex]),
        }
    }

    fn store(&self, b: &mut Builder, [id, row, column]: Origin, vertex: Value, value: Value) {
        match self.access {
            Access::PatchOutput => {
                b.call("dx.store.patch.constant", VOID, &[id, row, column, value])
            }
            Access::MeshVertex => {
                b.call("dx.store.vertex.output", VOID, &[id, row, column, value, vertex])
            }
            Access::MeshPrimitive => {
                b.call("dx.store.primitive.output", VOID, &[id, row, column, value, vertex])
            }
            _ => b.call("dx.store.output", VOID, &[word(0), id, row, column, vertex, value]),
        };
    }
}

fn vertex_of(parts: &Parts) -> Value {
    if let Vertex::At(vertex) = parts.vertex { vertex } else { I32.undefined() }
}

/// A lane's row, its column, and the columns that this may be: an op needs a constant one.
fn locate(
    b: &mut Builder,
    parts: &Parts,
    whole: Numeric,
    lane: Lane,
) -> (Value, Value, std::ops::Range<u32>) {
    let ((vector, column), (vectors, columns)) =
        (whole.in_stored_order(lane.row, lane.column), whole.stored_vectors());
    let candidates = column
        .as_int()
        .map_or(0..columns, |known| known as u32 % columns..known as u32 % columns + 1);
    (b.step(parts.index, vectors, vector), column, candidates)
}

impl Lowering<'_> {
    pub(in crate::lower) fn load_input(
        &mut self,
        element: &Element,
        parts: &Parts,
        selection: &Selection,
    ) -> Vec<Value> {
        let scalar = selection.whole.scalar;
        let ty = if scalar == Scalar::Bool { I32 } else { scalar.into() };
        let load = |&lane: &Lane| {
            let (row, column, candidates) = locate(&mut self.b, parts, selection.whole, lane);
            let origins: Vec<Origin> =
                candidates.map(|column| [word(element.id), row, byte(column)]).collect();
            let loaded: Vec<Value> = origins
                .iter()
                .map(|&it| element.load(&mut self.b, ty, it, vertex_of(parts)))
                .collect();
            self.function.entry.origins.values.extend(loaded.iter().copied().zip(origins));
            let value = self.b.pick(&loaded, column);
            if scalar == Scalar::Bool { self.b.is_nonzero(value) } else { value }
        };
        selection.lanes.iter().map(load).collect()
    }

    pub(in crate::lower) fn store_output(
        &mut self,
        element: &Element,
        parts: &Parts,
        selection: &Selection,
        values: &[Value],
    ) {
        if element.is_precise {
            self.b.require_precise(values);
        }
        if element.is_position {
            self.function.entry.position = values.to_vec();
        }
        for (&lane, &value) in selection.lanes.iter().zip(values) {
            if value.operand == Operand::Unwritten && element.may_stay_unwritten {
                continue;
            }
            let value = if selection.whole.scalar == Scalar::Bool {
                self.b.convert(value, Scalar::Bool, Scalar::Uint)
            } else {
                value
            };
            let (row, column, candidates) = locate(&mut self.b, parts, selection.whole, lane);
            let (id, row) = match element.has_id_per_row {
                true => (self.b.add(word(element.id), row), word(0)),
                false => (word(element.id), row),
            };
            for candidate in candidates {
                let store = |b: &mut Builder| {
                    element.store(b, [id, row, byte(candidate)], vertex_of(parts), value)
                };
                if column.is_constant() {
                    store(&mut self.b);
                } else {
                    let is_this = self.b.is_index(column, candidate as usize);
                    self.b.guarded(is_this, store);
                }
            }
        }
    }

    pub(in crate::lower) fn emit_indices(&mut self, primitive: Value, mut indices: Vec<Value>) {
        indices.resize(3, I32.undefined());
        self.b.call("dx.emit.indices", VOID, &[vec![primitive], indices].concat());
    }

    /// A stream's `Append` and `RestartStrip`.
    pub(in crate::lower) fn emit(&mut self, arguments: &Arguments) -> Result {
        let streams = self.function.entry.streams.clone();
        let number = arguments.lane(OBJECT)?.as_int().or((streams.len() == 1).then_some(0));
        let Some((number, outputs)) =
            number.and_then(|number| Some((number, streams.get(number as usize)?)))
        else {
            fail!(self.location, "this must be one of the geometry shader's own streams");
        };
        let vertex = arguments.get("vertex");
        vertex.into_iter().try_for_each(|vertex| self.store(outputs, &vertex.values))?;
        self.b.call(
            if vertex.is_some() { "dx.emit.stream" } else { "dx.cut.stream" },
            VOID,
            &[byte(number)],
        );
        Ok(())
    }

    pub(in crate::lower) fn evaluate(
        &mut self,
        name: &'static str,
        arguments: &Arguments,
    ) -> Result<Vec<Value>> {
        let mut rest: Vec<Value> = arguments.operands[1..]
            .iter()
            .flat_map(|operand| operand.values.iter().copied())
            .collect();
        if let Some(vertex) = arguments.get("vertex").and(rest.first_mut()) {
            *vertex = vertex.as_int().map_or_else(|| self.b.cast("trunc", *vertex, I8), byte);
        }
        let evaluate = |value: &Value| match self.function.entry.origins.values.get(value) {
            Some(origin) => Ok(self.b.call(name, value.ty, &[&origin[..], &rest].concat())),
            None => {
                fail!(self.location, "'{}' takes an input of the shader, unchanged", arguments.name)
            }
        };
        arguments.operands[0].values.iter().map(evaluate).collect()
    }
}
