//! All that metadata and the container say about a shader.

use super::{
    flags::Flags,
    ray::Subobject,
    resource::{Binding, Class, Description},
    root_signature::RootSignature,
    shader_model::{ShaderModel, Stage},
    signature::{Signatures, dependence::Dependence},
    stage::Properties,
    stages::Stages,
};

pub struct Shader {
    pub model: ShaderModel,
    /// The major number of the model, which only a container needs to be 6.
    pub major: u32,
    /// The validator version, 1.`validator`. Some flags and parts depend on it.
    pub validator: u32,
    pub entries: Vec<Entry>,
    /// By class, then by binding.
    pub resources: Vec<Record>,
    /// A library has none, but its entry points may.
    pub root_signature: Option<RootSignature>,
    pub flags: Flags,
    pub subobjects: Vec<Subobject>,
    /// Whether it offers Direct3D an entry point or an export. Only then is it signed.
    pub is_loadable: bool,
}

pub struct Entry {
    pub name: String,
    pub stage: Stage,
    /// Zeros if not given.
    pub threads: [u32; 3],
    /// The least, greatest and preferred number of lanes. Zeros where not given.
    pub wave_size: [u32; 3],
    pub properties: Properties,
    pub signatures: Signatures,
    /// Known once the code is lowered.
    pub dependence: Dependence,
    /// Only in a library.
    pub root_signature: Option<RootSignature>,
}

impl Entry {
    /// An entry point with no settings and no signatures.
    pub fn new(name: &str, stage: Stage) -> Entry {
        Entry {
            name: name.into(),
            stage,
            threads: [0; 3],
            wave_size: [0; 3],
            properties: Properties::None,
            signatures: Signatures::default(),
            dependence: Dependence::default(),
            root_signature: None,
        }
    }

    /// Whether its threads run in groups.
    pub fn has_threads(&self) -> bool {
        Stages::GROUPS.contains(self.stage)
    }

    /// The flags that metadata gives to this entry point and not to a whole library.
    pub fn own_flags(&self) -> Flags {
        match self.properties {
            Properties::Pixel { early_depth_stencil: true } => Flags::EARLY_DEPTH_STENCIL,
            _ => Flags::empty(),
        }
    }

    /// The least and greatest wave size, if the entry asks for any.
    pub fn lanes(&self) -> Option<[u32; 2]> {
        let [least, greatest, _] = self.wave_size;
        (least != 0).then_some([least, greatest.max(least)])
    }
}

/// One resource, or one array of them.
pub struct Record {
    pub id: u32,
    pub name: String,
    pub binding: Binding,
    pub description: Description,
    pub has_counter: bool,
    pub has_atomic64: bool,
}

impl Shader {
    pub fn is_library(&self) -> bool {
        self.model.stage == Stage::Library
    }

    /// Whether 16-bit types have exactly 16 bits. Otherwise a device may give them more.
    pub fn has_native_16_bits(&self) -> bool {
        self.flags.contains(Flags::NATIVE_LOW_PRECISION)
    }

    pub fn resources_of(&self, class: Class) -> impl Iterator<Item = &Record> {
        self.resources.iter().filter(move |resource| resource.description.class == class)
    }

    /// The resources in the order that container parts list them.
    pub fn listed_resources(&self) -> impl Iterator<Item = &Record> {
        let classes = [Class::CBuffer, Class::Sampler, Class::Srv, Class::Uav];
        classes.into_iter().flat_map(|class| self.resources_of(class))
    }
}
