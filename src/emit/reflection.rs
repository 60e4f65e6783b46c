//! The bitcode of the STAT part: the shader's metadata with no code, and with the types of its
//! buffers annotated. Microsoft's reflection reads it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{bitcode, metadata};
use crate::{
    analysis::{
        reflection::{Buffers, usage::Usage},
        shader_flags::Phase,
        target,
    },
    dxil::{
        reflection::{self, COLUMN_MAJOR, Member, Precision, ROW_MAJOR, Struct, annotations, tag},
        resource::{Binding, Contents, Kind},
        shader::{Record, Shader},
        signature::Scalar,
    },
    ir::{blocks, fields::NewNode},
    llvm::{self, Context, Metadata, Module, Type},
};

/// What reflection says beyond the [`Shader`].
#[derive(Default)]
pub struct Reflection {
    pub buffers: Buffers,
    pub usage: Usage,
}

/// Makes LLVM's types for reflection's, and annotates the structs.
struct Annotator {
    cx: Context,
    precision: Precision,
    structs: FxHashMap<*const Struct, Type>,
    /// How many structs have each name.
    namesakes: FxHashMap<String, usize>,
    /// Each struct's `undef`, then its annotation.
    annotations: NewNode,
}

impl Annotator {
    fn scalar(&self, scalar: Scalar) -> Type {
        let bits = 8 * self.precision.bytes(scalar);
        if scalar.is_float() { self.cx.float(bits) } else { self.cx.int(bits) }
    }

    fn ty(&mut self, ty: &reflection::Type) -> Type {
        match ty {
            reflection::Type::Scalar(scalar) => self.scalar(*scalar),
            reflection::Type::Vector(scalar, lanes) => self.scalar(*scalar).vector(*lanes),
            reflection::Type::Matrix(matrix) => match matrix.vectors() {
                (1, lanes) => self.scalar(matrix.scalar).vector(lanes),
                (count, lanes) => self.scalar(matrix.scalar).vector(lanes).array(count.into()),
            },
            reflection::Type::Array(element, length) => self.ty(element).array((*length).into()),
            reflection::Type::Struct(it) => {
                if let Some(&known) = self.structs.get(&Rc::as_ptr(it)) {
                    return known;
                }
                let size = ty.size_in_rows(self.precision);
                let new = self.new_struct(&format!("struct.{}", it.name), size, &it.members, &[]);
                self.structs.insert(Rc::as_ptr(it), new);
                new
            }
        }
    }

    fn new_struct(&mut self, name: &str, size: u32, members: &[Member], used: &[bool]) -> Type {
        let fields: Vec<Type> = members.iter().map(|member| self.ty(&member.ty)).collect();
        // One struct may have two layouts. Readers drop this prefix, and would keep LLVM's suffix.
        let namesakes = self.namesakes.entry(name.into()).or_default();
        let ty = self.cx.new_struct(&("hostlayout.".repeat(*namesakes) + name), &fields, false);
        *namesakes += 1;

        let mut annotation = NewNode::new(self.cx);
        annotation.word(size);
        for (position, member) in members.iter().enumerate() {
            annotation.any(self.member(member, used.get(position) == Some(&true)));
        }
        if !members.is_empty() {
            self.annotations.any(ty.undef().as_metadata()).any(annotation.finish());
        }
        ty
    }

    fn member(&self, member: &Member, is_used: bool) -> Metadata {
        let mut out = NewNode::new(self.cx);
        out.word(tag::NAME).text(&member.name).word(tag::OFFSET).word(member.offset);
        match *member.ty.innermost().0 {
            reflection::Type::Scalar(scalar) => _ = out.word(tag::SCALAR).word(scalar as u32),
            reflection::Type::Vector(scalar, lanes) => {
                out.word(tag::SCALAR).word(scalar as u32).word(tag::LANES).word(lanes);
            }
            reflection::Type::Matrix(matrix) => {
                let order = if matrix.is_row_major { ROW_MAJOR } else { COLUMN_MAJOR };
                out.word(tag::SCALAR).word(matrix.scalar as u32);
                out.word(tag::MATRIX).words(&[matrix.rows, matrix.columns, order]);
            }
            _ => {}
        }
        if is_used {
            out.word(tag::IS_USED).any(self.cx.bool(true).as_metadata());
        }
        if !member.bit_fields.is_empty() {
            let field = |(name, width): &(String, u32)| {
                let mut field = NewNode::new(self.cx);
                field.word(tag::NAME).text(name).word(tag::BIT_WIDTH).word(*width).finish()
            };
            out.word(tag::BIT_FIELDS).node(member.bit_fields.iter().map(field));
        }
        out.finish()
    }

    /// The struct that stands for one resource. Readers take sizes and lanes from its member.
    fn resource(
        &mut self,
        resource: &Record,
        ty: Option<&reflection::Type>,
        used: &[bool],
    ) -> Type {
        let Record { name, description, .. } = resource;
        let member = match (description.contents, ty) {
            (_, Some(ty)) if matches!(description.kind, Kind::CBuffer | Kind::TBuffer) => {
                return self.new_struct(name, ty.size_in_rows(self.precision), ty.members(), used);
            }
            (Contents::Structured { stride, .. }, Some(ty)) => {
                let (ty, bit_fields) = (ty.clone(), Vec::new());
                let element = Member { name: "$Element".into(), offset: 0, ty, bit_fields };
                return self.new_struct(name, stride, &[element], &[]);
            }
            (Contents::Structured { stride, .. }, None) => self.cx.int(8).array(stride.into()),
            (Contents::Typed { component, lanes, .. }, _) => {
                let bits = component.shape().1;
                let lane =
                    if component.is_float() { self.cx.float(bits) } else { self.cx.int(bits) };
                if lanes > 1 { lane.vector(lanes) } else { lane }
            }
            _ => self.cx.int(32),
        };
        self.cx.new_struct(&format!("class.{name}"), &[member], false)
    }
}

/// The lengths of a resource's array: those that the front end gave, or else its registers.
fn lengths(resource: &Record, given: Option<&reflection::Contents>) -> Vec<u32> {
    match (given, resource.binding.size) {
        (Some(contents), _) if !contents.lengths.is_empty() => contents.lengths.clone(),
        (_, 1) => Vec::new(),
        (_, Binding::UNBOUNDED) => vec![0],
        (_, size) => vec![size],
    }
}

/// Gives the part's module the functions and the identity of the shader's.
fn mirror(from: &Module, to: &Module, shader: &Shader) {
    let cx = to.context();
    to.set_triple(&from.triple());
    for function in from.definitions() {
        let stand_in = to.add_function(&function.name(), cx.void().function(&[]));
        blocks::return_anything(&to.at_end(stand_in.append_block("")), stand_in);
    }
    let text = |node: Metadata| (*node.as_node()?.first()?)?.as_string();
    for name in from.named_metadata("llvm.ident").into_iter().filter_map(text) {
        to.add_named_metadata("llvm.ident", NewNode::new(cx).text(&name).finish());
    }
    // For an older validator, readers look for the variables' uses in the code.
    const USAGE_SINCE: u32 = 5;
    let validator = NewNode::new(cx).word(1).word(shader.validator.max(USAGE_SINCE)).finish();
    to.add_named_metadata("dx.valver", validator);
    if shader.has_native_16_bits() {
        target::set(to, "dx.nativelowprec");
    }
}

/// Needs: the shader's module is finished.
pub fn bitcode(module: &Module, shader: &Shader, reflection: &Reflection) -> Vec<u8> {
    llvm::with_scratch_module(module, |part| {
        mirror(module, part, shader);
        let cx = part.context();
        let mut annotator = Annotator {
            cx,
            precision: Precision { is_native: shader.has_native_16_bits() },
            structs: FxHashMap::default(),
            namesakes: FxHashMap::default(),
            annotations: NewNode::new(cx),
        };
        annotator.annotations.word(annotations::STRUCTS);
        let symbol_type = |(index, resource): (usize, &Record)| {
            let contents = reflection.buffers.get(&resource.name);
            let used = reflection.usage.get(&index).map_or(&[][..], Vec::as_slice);
            let one = annotator.resource(resource, contents.map(|it| &it.ty), used);
            lengths(resource, contents).iter().rfold(one, |ty, &length| ty.array(length.into()))
        };
        let types: Vec<Type> = shader.resources.iter().enumerate().map(symbol_type).collect();
        metadata::write(part, shader, &types, Phase::Lowered);
        part.add_named_metadata(annotations::NAME, annotator.annotations.finish());
        bitcode::write(part)
    })
}
