//! Writes a vertex shader that hands its attributes to a pixel shader unchanged.

use super::instruction;
use crate::container::Element;
use crate::spec::format::Number;
use ::spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionModel, MAGIC_NUMBER, MemoryModel,
    Op, StorageClass,
};
use std::collections::HashMap;

const VERSION_1_0: u32 = 0x1_0000;

#[derive(Default)]
struct Module {
    last_id: u32,
    types: HashMap<Vec<u32>, u32>,
    variables: Vec<u32>,
    decorations: Vec<u32>,
    declarations: Vec<u32>,
    body: Vec<u32>,
}

/// Location 0 is the position, and location `1 + i` goes to `varyings[i]`.
pub fn vertex_shader(varyings: &[Element]) -> Vec<u32> {
    let mut module = Module::default();
    let position = module.copy(0, Number::Float, 4);
    module.decorate(position, Decoration::BuiltIn, BuiltIn::Position as u32);
    for (location, element) in (1..).zip(varyings) {
        let output = module.copy(location, element.number, element.mask.count_ones());
        module.decorate(output, Decoration::Location, element.register);
        module.decorate(output, Decoration::Component, element.column());
    }
    module.finish()
}

impl Module {
    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn type_id(&mut self, op: Op, operands: &[u32]) -> u32 {
        let key = instruction(op, operands);
        if let Some(&id) = self.types.get(&key) {
            return id;
        }
        let id = self.new_id();
        self.declarations.extend(instruction(op, &[&[id], operands].concat()));
        self.types.insert(key, id);
        id
    }

    fn variable(&mut self, storage: StorageClass, value_type: u32) -> u32 {
        let pointer = self.type_id(Op::TypePointer, &[storage as u32, value_type]);
        let id = self.new_id();
        self.declarations.extend(instruction(Op::Variable, &[pointer, id, storage as u32]));
        self.variables.push(id);
        id
    }

    fn decorate(&mut self, id: u32, decoration: Decoration, value: u32) {
        self.decorations.extend(instruction(Op::Decorate, &[id, decoration as u32, value]));
    }

    /// Copies an attribute to a new output, and returns that.
    fn copy(&mut self, location: u32, number: Number, lanes: u32) -> u32 {
        let mut value_type = match number {
            Number::Float => self.type_id(Op::TypeFloat, &[32]),
            _ => self.type_id(Op::TypeInt, &[32, u32::from(number == Number::Signed)]),
        };
        if lanes > 1 {
            value_type = self.type_id(Op::TypeVector, &[value_type, lanes]);
        }
        let input = self.variable(StorageClass::Input, value_type);
        let output = self.variable(StorageClass::Output, value_type);
        self.decorate(input, Decoration::Location, location);
        self.body.extend(instruction(Op::CopyMemory, &[output, input]));
        output
    }

    fn finish(mut self) -> Vec<u32> {
        let void = self.type_id(Op::TypeVoid, &[]);
        let signature = self.type_id(Op::TypeFunction, &[void]);
        let (function, block) = (self.new_id(), self.new_id());
        let entry = [ExecutionModel::Vertex as u32, function, u32::from_le_bytes(*b"main"), 0];
        let memory_model = [AddressingModel::Logical as u32, MemoryModel::GLSL450 as u32];
        let (generator, schema, no_hints) = (0, 0, 0);
        [
            vec![MAGIC_NUMBER, VERSION_1_0, generator, self.last_id + 1, schema],
            instruction(Op::Capability, &[Capability::Shader as u32]),
            instruction(Op::MemoryModel, &memory_model),
            instruction(Op::EntryPoint, &[&entry[..], &self.variables].concat()),
            self.decorations,
            self.declarations,
            instruction(Op::Function, &[void, function, no_hints, signature]),
            instruction(Op::Label, &[block]),
            self.body,
            instruction(Op::Return, &[]),
            instruction(Op::FunctionEnd, &[]),
        ]
        .concat()
    }
}
