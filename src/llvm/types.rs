//! Types, and the context that makes them.

use std::{ffi::CStr, fmt};

use llvm_sys::{LLVMTypeKind as Kind, core::*, prelude::*};

use super::{array, c_string, c_text, shim::*, take_message};

#[derive(Clone, Copy)]
pub struct Context(pub(super) LLVMContextRef);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type(pub(super) LLVMTypeRef);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TypeKind {
    Void,
    Int(u32),
    Half,
    Float,
    Double,
    /// With its address space.
    Pointer(u32),
    Vector(Type, u32),
    Array(Type, u64),
    Struct,
    Function,
    /// A target extension type, such as a resource handle.
    Target,
    Label,
    Metadata,
    /// A type that no shader has, such as `fp128` or a scalable vector.
    Other,
}

impl Context {
    pub fn void(self) -> Type {
        Type(ffi!(LLVMVoidTypeInContext(self.0)))
    }

    pub fn int(self, bits: u32) -> Type {
        Type(ffi!(LLVMIntTypeInContext(self.0, bits)))
    }

    /// The floating-point type of 16, 32 or 64 bits.
    pub fn float(self, bits: u32) -> Type {
        Type(match bits {
            16 => ffi!(LLVMHalfTypeInContext(self.0)),
            32 => ffi!(LLVMFloatTypeInContext(self.0)),
            64 => ffi!(LLVMDoubleTypeInContext(self.0)),
            _ => panic!("no float of {bits} bits"),
        })
    }

    pub fn pointer(self, address_space: u32) -> Type {
        Type(ffi!(LLVMPointerTypeInContext(self.0, address_space)))
    }

    pub fn literal_struct(self, fields: &[Type], packed: bool) -> Type {
        let count = fields.len() as u32;
        Type(ffi!(LLVMStructTypeInContext(self.0, array(fields), count, packed.into())))
    }

    pub fn find_struct(self, name: &str) -> Option<Type> {
        let found = ffi!(LLVMGetTypeByName2(self.0, c_string(name).as_ptr()));
        (!found.is_null()).then_some(Type(found))
    }

    /// A new struct. LLVM adds a suffix if the name is taken.
    pub fn new_struct(self, name: &str, fields: &[Type], packed: bool) -> Type {
        let new = ffi!(LLVMStructCreateNamed(self.0, c_string(name).as_ptr()));
        ffi!(LLVMStructSetBody(new, array(fields), fields.len() as u32, packed.into()));
        Type(new)
    }

    /// The struct of this name and these fields, made on first use.
    pub fn named_struct(self, name: &str, fields: &[Type]) -> Type {
        let found = self.find_struct(name).filter(|found| found.fields() == fields);
        found.unwrap_or_else(|| self.new_struct(name, fields, false))
    }

    pub fn target_type(self, name: &str, types: &[Type], ints: &[u32]) -> Type {
        let (name, lengths) = (c_string(name), (types.len() as u32, ints.len() as u32));
        let (types, ints) = (array(types), array(ints));
        Type(ffi!(LLVMTargetExtTypeInContext(
            self.0,
            name.as_ptr(),
            types,
            lengths.0,
            ints,
            lengths.1
        )))
    }
}

impl Type {
    pub fn context(self) -> Context {
        Context(ffi!(LLVMGetTypeContext(self.0)))
    }

    /// Quicker than [`Type::kind`], which also asks for widths and elements.
    fn raw_kind(self) -> Kind {
        ffi!(dxil_type_kind(self.0))
    }

    pub fn kind(self) -> TypeKind {
        let element = || Type(ffi!(LLVMGetElementType(self.0)));
        match self.raw_kind() {
            Kind::LLVMVoidTypeKind => TypeKind::Void,
            Kind::LLVMIntegerTypeKind => TypeKind::Int(ffi!(LLVMGetIntTypeWidth(self.0))),
            Kind::LLVMHalfTypeKind => TypeKind::Half,
            Kind::LLVMFloatTypeKind => TypeKind::Float,
            Kind::LLVMDoubleTypeKind => TypeKind::Double,
            Kind::LLVMPointerTypeKind => {
                TypeKind::Pointer(ffi!(LLVMGetPointerAddressSpace(self.0)))
            }
            Kind::LLVMVectorTypeKind => {
                TypeKind::Vector(element(), ffi!(LLVMGetVectorSize(self.0)))
            }
            Kind::LLVMArrayTypeKind => {
                TypeKind::Array(element(), ffi!(LLVMGetArrayLength2(self.0)))
            }
            Kind::LLVMStructTypeKind => TypeKind::Struct,
            Kind::LLVMFunctionTypeKind => TypeKind::Function,
            Kind::LLVMTargetExtTypeKind => TypeKind::Target,
            Kind::LLVMLabelTypeKind => TypeKind::Label,
            Kind::LLVMMetadataTypeKind => TypeKind::Metadata,
            _ => TypeKind::Other,
        }
    }

    pub fn vector(self, lanes: u32) -> Type {
        Type(ffi!(LLVMVectorType(self.0, lanes)))
    }

    pub fn array(self, length: u64) -> Type {
        Type(ffi!(LLVMArrayType2(self.0, length)))
    }

    /// The type of a function that returns this type.
    pub fn function(self, parameters: &[Type]) -> Type {
        Type(ffi!(LLVMFunctionType(self.0, array(parameters), parameters.len() as u32, 0)))
    }

    /// A vector's lane type, or any other type itself.
    pub fn scalar(self) -> Type {
        if self.is_vector() { Type(ffi!(LLVMGetElementType(self.0))) } else { self }
    }

    /// A vector's length, or 1.
    pub fn lanes(self) -> u32 {
        if self.is_vector() { ffi!(LLVMGetVectorSize(self.0)) } else { 1 }
    }

    /// The same shape, scalar or vector, with another lane type.
    pub fn with_scalar(self, scalar: Type) -> Type {
        if let TypeKind::Vector(_, lanes) = self.kind() { scalar.vector(lanes) } else { scalar }
    }

    /// The width of an integer or float, or of a vector's lanes. Otherwise 0.
    pub fn bits(self) -> u32 {
        match self.kind() {
            TypeKind::Int(bits) => bits,
            TypeKind::Half => 16,
            TypeKind::Float => 32,
            TypeKind::Double => 64,
            TypeKind::Vector(lane, _) => lane.bits(),
            _ => 0,
        }
    }

    /// The width of one of LLVM 23's byte types, such as `b32`, whose kind is `Other`.
    pub fn byte_width(self) -> Option<u32> {
        Some(ffi!(dxil_byte_width(self.0))).filter(|&bits| bits > 0)
    }

    pub fn is_void(self) -> bool {
        self.raw_kind() == Kind::LLVMVoidTypeKind
    }

    pub fn is_int(self) -> bool {
        self.raw_kind() == Kind::LLVMIntegerTypeKind
    }

    pub fn is_float(self) -> bool {
        matches!(
            self.raw_kind(),
            Kind::LLVMHalfTypeKind | Kind::LLVMFloatTypeKind | Kind::LLVMDoubleTypeKind
        )
    }

    pub fn is_vector(self) -> bool {
        self.raw_kind() == Kind::LLVMVectorTypeKind
    }

    pub fn is_pointer(self) -> bool {
        self.raw_kind() == Kind::LLVMPointerTypeKind
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self.raw_kind(), Kind::LLVMStructTypeKind | Kind::LLVMArrayTypeKind)
    }

    pub fn is_sized(self) -> bool {
        ffi!(LLVMTypeIsSized(self.0)) != 0
    }

    /// A struct's fields. Other types have none.
    pub fn fields(self) -> Vec<Type> {
        let is_struct = self.kind() == TypeKind::Struct;
        let count = if is_struct { ffi!(LLVMCountStructElementTypes(self.0)) } else { 0 };
        (0..count).map(|i| Type(ffi!(LLVMStructGetTypeAtIndex(self.0, i)))).collect()
    }

    /// A struct's field, or the element type of an array or vector.
    pub fn member(self, index: u32) -> Option<Type> {
        match self.kind() {
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => Some(element),
            TypeKind::Struct if index < ffi!(LLVMCountStructElementTypes(self.0)) => {
                Some(Type(ffi!(LLVMStructGetTypeAtIndex(self.0, index))))
            }
            _ => None,
        }
    }

    pub fn is_packed(self) -> bool {
        self.kind() == TypeKind::Struct && ffi!(LLVMIsPackedStruct(self.0)) != 0
    }

    /// The name of a named struct or a target extension type. Otherwise empty.
    pub fn name(self) -> String {
        match self.kind() {
            TypeKind::Struct if ffi!(LLVMIsLiteralStruct(self.0)) == 0 => {
                c_text(ffi!(LLVMGetStructName(self.0)))
            }
            TypeKind::Target => c_text(ffi!(LLVMGetTargetExtTypeName(self.0))),
            _ => String::new(),
        }
    }

    /// Whether this is a struct whose name starts so.
    pub fn is_struct_named(self, prefix: &str) -> bool {
        let is_struct = self.raw_kind() == Kind::LLVMStructTypeKind;
        let name = if is_struct { ffi!(LLVMGetStructName(self.0)) } else { std::ptr::null() };
        !name.is_null() && ffi!(CStr::from_ptr(name)).to_bytes().starts_with(prefix.as_bytes())
    }

    /// The type and integer parameters of a target extension type.
    pub fn target_parameters(self) -> (Vec<Type>, Vec<u32>) {
        assert_eq!(self.kind(), TypeKind::Target);
        let types = 0..ffi!(LLVMGetTargetExtTypeNumTypeParams(self.0));
        let ints = 0..ffi!(LLVMGetTargetExtTypeNumIntParams(self.0));
        (
            types.map(|i| Type(ffi!(LLVMGetTargetExtTypeTypeParam(self.0, i)))).collect(),
            ints.map(|i| ffi!(LLVMGetTargetExtTypeIntParam(self.0, i))).collect(),
        )
    }

    /// A function type's result and parameters.
    pub fn signature(self) -> (Type, Vec<Type>) {
        assert_eq!(self.kind(), TypeKind::Function);
        let mut parameters = vec![self; ffi!(LLVMCountParamTypes(self.0)) as usize];
        ffi!(LLVMGetParamTypes(self.0, parameters.as_mut_ptr().cast()));
        (Type(ffi!(LLVMGetReturnType(self.0))), parameters)
    }

    pub fn is_variadic(self) -> bool {
        self.kind() == TypeKind::Function && ffi!(LLVMIsFunctionVarArg(self.0)) != 0
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // LLVM would print a named struct's whole definition.
        match self.name() {
            name if self.kind() == TypeKind::Struct && !name.is_empty() => write!(f, "%{name}"),
            _ => f.write_str(&take_message(ffi!(LLVMPrintTypeToString(self.0)))),
        }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
