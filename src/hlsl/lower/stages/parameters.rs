//! Gives each parameter of an entry point its place, runs the function, and writes its outputs.

use super::elements::Access;
use crate::{
    dxil::{shader_model::Stage, signature::STREAMS, stage::attribute},
    error::{Result, fail},
    ir::{F32, POINTER, word},
    lower::{
        Lowering,
        places::{Part, Parts, Place, Record, Storage, Vertex},
    },
    program::{FunctionId, Literal, Variable},
    types::{Annotations, Array, Modifiers, ObjectKind, Patch, Scalar, Type, layout::Layout},
};

/// A geometry shader's modifiers, with their names in the IR and their vertices.
const PRIMITIVES: [(Modifiers, &str, u32); 5] = [
    (Modifiers::POINT, "point", 1),
    (Modifiers::LINE, "line", 2),
    (Modifiers::TRIANGLE, "triangle", 3),
    (Modifiers::LINE_ADJACENT, "lineadj", 4),
    (Modifiers::TRIANGLE_ADJACENT, "triangleadj", 6),
];

impl Lowering<'_> {
    fn stage(&self) -> Stage {
        self.function.entry.stage.unwrap_or(Stage::Compute)
    }

    pub(super) fn stage_function(&mut self, id: FunctionId) -> Result {
        let function = &self.program.functions[id.0];
        self.begin_function(id);
        self.initialize_statics()?;
        let access = if self.function.entry.is_patch_function {
            Access::PatchOutput
        } else {
            Access::Output
        };
        let result = self.signature_place(&function.result, &function.annotations, access)?;
        let (mut places, mut outputs) = (Vec::new(), Vec::new());
        for parameter in &function.parameters {
            self.location = parameter.annotations.location;
            let place = match self.special_parameter(parameter)? {
                Some(place) => place,
                None => self.plain_parameter(parameter, access, &mut outputs)?,
            };
            places.push(place);
        }
        self.location = function.annotations.location;
        self.add_defaults()?;
        let values = self.inline(id, places)?;
        self.store(&result, &values)?;
        for (copy, output) in outputs {
            let values = self.load(&copy)?;
            self.store(&output, &values)?;
        }
        self.add_clip_distances()?;
        self.b.terminate(format_args!("ret void"));
        Ok(())
    }

    fn add_defaults(&mut self) -> Result {
        let (stage, settings) = (self.stage(), &mut self.function.entry.settings);
        let defaults: &[(&str, &str)] = match stage {
            Stage::Domain => &[(attribute::INPUT_POINTS, "0")],
            Stage::Geometry if !settings.contains_key(attribute::OUTPUT_TOPOLOGY) => {
                fail!(self.location, "a geometry shader needs a stream for its output")
            }
            Stage::Geometry => &[(attribute::INPUT_PRIMITIVE, "undefined")],
            Stage::Mesh => &[(attribute::MAX_VERTICES, "0"), (attribute::MAX_PRIMITIVES, "0")],
            _ => &[],
        };
        for &(key, value) in defaults {
            settings.entry(key).or_insert(value.into());
        }
        Ok(())
    }

    fn signature_place(
        &mut self,
        ty: &Type,
        annotations: &Annotations,
        access: Access,
    ) -> Result<Place> {
        let parts = self.signature_parts(ty, annotations, access, 0)?;
        Ok(Place::new(ty, Storage::Parts(Parts::new(parts))))
    }

    /// An output is a variable until the function ends.
    fn plain_parameter(
        &mut self,
        parameter: &Variable,
        output: Access,
        outputs: &mut Vec<(Place, Place)>,
    ) -> Result<Place> {
        let (ty, annotations) = (&parameter.ty, &parameter.annotations);
        if parameter.has(Modifiers::UNIFORM) {
            fail!(
                self.location,
                "an entry point cannot have a uniform parameter: make it a global"
            );
        }
        let access = if self.stage() == Stage::Domain { Access::PatchInput } else { Access::Input };
        let input = parameter
            .has(Modifiers::IN)
            .then(|| self.signature_place(ty, annotations, access))
            .transpose()?;
        if !parameter.has(Modifiers::OUT) {
            return input.map_or(Ok(self.local(ty)), |input| self.copy_for(parameter, input));
        }
        let copy =
            Place { is_precise: parameter.has(Modifiers::PRECISE), ..self.cleared_local(ty) };
        if let Some(input) = input {
            let values = self.load(&input)?;
            self.store(&copy, &values)?;
        }
        outputs.push((copy.clone(), self.signature_place(ty, annotations, output)?));
        Ok(copy)
    }

    /// Patches, primitives, streams, and what a mesh shader takes and gives.
    fn special_parameter(&mut self, parameter: &Variable) -> Result<Option<Place>> {
        let (stage, modifiers) = (self.stage(), parameter.annotations.modifiers);
        let place = match &parameter.ty {
            Type::Object(object)
                if stage == Stage::Geometry && matches!(object.kind, ObjectKind::Stream(_)) =>
            {
                self.stream(parameter)?
            }
            _ if stage == Stage::Mesh && parameter.has(Modifiers::PAYLOAD) => {
                self.mesh_payload(&parameter.ty)?
            }
            Type::Array(array) if stage == Stage::Mesh && modifiers.intersects(Modifiers::MESH) => {
                self.mesh_output(parameter, array)?
            }
            Type::Array(array) if array.patch.is_some() => self.patch(parameter, array)?,
            Type::Array(array) if stage == Stage::Geometry => {
                if let Some(&(_, name, vertices)) =
                    PRIMITIVES.iter().find(|(modifier, ..)| parameter.has(*modifier))
                {
                    if vertices != array.length {
                        fail!(
                            self.location,
                            "a '{name}' has {vertices} vertices, not {}",
                            array.length
                        );
                    }
                    self.set_once(attribute::INPUT_PRIMITIVE, name)?;
                }
                let input = self.per_vertex(parameter, array, Access::VertexInput)?;
                self.copy_for(parameter, input)?
            }
            _ if stage == Stage::Mesh && modifiers.intersects(Modifiers::MESH) => {
                fail!(self.location, "this output of a mesh shader must be an array")
            }
            _ => return Ok(None),
        };
        Ok(Some(place))
    }

    fn per_vertex(&mut self, parameter: &Variable, array: &Array, access: Access) -> Result<Place> {
        let parts = self.signature_parts(&array.element, &parameter.annotations, access, 0)?;
        Ok(Place::new(
            &parameter.ty,
            Storage::Parts(Parts { vertex: Vertex::Next, ..Parts::new(parts) }),
        ))
    }

    fn patch(&mut self, parameter: &Variable, array: &Array) -> Result<Place> {
        let (key, value, access) = match (self.stage(), array.patch == Some(Patch::Input)) {
            (Stage::Geometry, true) => {
                (attribute::INPUT_PRIMITIVE, format!("patch{}", array.length), Access::VertexInput)
            }
            (Stage::Hull, true) | (Stage::Domain, false) => {
                (attribute::INPUT_POINTS, array.length.to_string(), Access::VertexInput)
            }
            (Stage::Hull, false) if self.function.entry.is_patch_function => {
                (attribute::OUTPUT_POINTS, array.length.to_string(), Access::OutputPoint)
            }
            (stage, _) => fail!(
                self.location,
                "this function of a {stage} shader cannot take a '{}'",
                parameter.ty
            ),
        };
        self.set_once(key, value)?;
        let input = self.per_vertex(parameter, array, access)?;
        self.copy_for(parameter, input)
    }

    /// A stream's value is its number.
    fn stream(&mut self, parameter: &Variable) -> Result<Place> {
        let number = self.function.entry.streams.len() as u32;
        let Some((ObjectKind::Stream(topology), Some(vertex))) =
            parameter.ty.object().map(|it| (it.kind, &it.element)).filter(|_| number < STREAMS)
        else {
            fail!(self.location, "a geometry shader has at most {STREAMS} streams");
        };
        self.set_once(attribute::OUTPUT_TOPOLOGY, topology)?;
        self.set(attribute::STREAM_MASK, (2 << number) - 1);
        let parts = self.signature_parts(vertex, &parameter.annotations, Access::Output, number)?;
        self.function.entry.streams.push(Place::new(vertex, Storage::Parts(Parts::new(parts))));
        Ok(Place::of_values(&parameter.ty, [word(number)]))
    }

    fn mesh_payload(&mut self, ty: &Type) -> Result<Place> {
        let (record_type, symbol) = (
            self.record_type(ty)?,
            self.b.module.symbol('@', "llvm.dxil.get.mesh.payload.s_payload"),
        );
        let pointee = self.b.module.node(|_| format!("!{{{record_type} poison}}"));
        self.b.module.add(format_args!("declare !dx.pointee {pointee} ptr {symbol}() nounwind willreturn memory(inaccessiblemem: read)"));
        self.set_once(attribute::PAYLOAD_SIZE, Layout::Raw.size(ty))?;
        let pointer = self.b.call_symbol(symbol, POINTER, &[]);
        Ok(Place::new(
            ty,
            Storage::Record(Record { is_constant: true, ..Record::new(record_type, pointer) }),
        ))
    }

    fn mesh_output(&mut self, parameter: &Variable, array: &Array) -> Result<Place> {
        let is_vertices = parameter.has(Modifiers::VERTICES);
        self.set_once(
            if is_vertices { attribute::MAX_VERTICES } else { attribute::MAX_PRIMITIVES },
            array.length,
        )?;
        if !parameter.has(Modifiers::INDICES) {
            return self.per_vertex(
                parameter,
                array,
                if is_vertices { Access::MeshVertex } else { Access::MeshPrimitive },
            );
        }
        let is_line = self
            .function
            .entry
            .settings
            .get(attribute::OUTPUT_TOPOLOGY)
            .is_some_and(|it| it == "line");
        let expected = Type::vector(Scalar::Uint, if is_line { 2 } else { 3 });
        if array.element != expected {
            fail!(
                self.location,
                "the indices of this topology are '{expected}', not '{}'",
                array.element
            );
        }
        Ok(Place::new(&parameter.ty, Storage::Parts(Parts::new(vec![Part::Indices]))))
    }

    /// `[clipplanes]` gives the position's distance from each plane.
    fn add_clip_distances(&mut self) -> Result {
        let Some(planes) =
            self.function.entry.function.and_then(|function| function.attribute("clipplanes"))
        else {
            return Ok(());
        };
        let position = self.function.entry.position.clone();
        if position.len() != 4 || position[0].ty != F32 {
            fail!(planes.location, "'clipplanes' needs an output that is SV_Position");
        }
        for (index, plane) in planes.arguments.iter().enumerate() {
            let Literal::Expr(plane) = plane else { continue };
            let plane = self.value(plane)?;
            let distance = self.b.math("dx.dot4", &[plane, position.clone()].concat());
            let semantic = Some(format!("SV_ClipDistance{index}"));
            let annotations =
                Annotations { semantic, location: planes.location, ..Annotations::default() };
            let output =
                self.signature_place(&Scalar::Float.into(), &annotations, Access::Output)?;
            self.store(&output, &[distance])?;
        }
        Ok(())
    }
}
