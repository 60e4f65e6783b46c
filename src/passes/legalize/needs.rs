//! Finds which legalizing passes a module can need, in one walk before its vectors multiply.

use super::{integers, values};
use crate::{
    analysis::records,
    llvm::{Function, Module, Opcode, TypeKind, Value, ValueKind},
};

/// What a module has, or can come to have, that DXIL lacks.
#[derive(Default)]
pub struct Needs {
    /// Vectors, structs or arrays in registers.
    pub compound_values: bool,
    /// Pointers or constant expressions.
    pub memory: bool,
    /// Integers of other widths than 32 and 64 bits, but for plain truth values.
    pub odd_integers: bool,
    /// `freeze` or `fneg`.
    pub newer_instructions: bool,
    /// A `bitcast` to 16 bits or fewer.
    pub narrow_casts: bool,
}

impl Needs {
    pub fn of(module: &Module) -> Needs {
        let mut needs = Needs::default();
        for instruction in module.definitions().into_iter().flat_map(Function::instructions) {
            needs.add_operation(instruction);
            for value in instruction.operands().chain([instruction]) {
                needs.add_value(instruction, value);
            }
        }
        // Rewriting memory can make work for each of the other passes.
        needs.compound_values |= needs.memory;
        needs.odd_integers |= needs.memory;
        needs.newer_instructions |= needs.memory;
        needs.narrow_casts |= needs.odd_integers;
        needs
    }

    fn add_operation(&mut self, instruction: Value) {
        match instruction.opcode() {
            Some(Opcode::Freeze | Opcode::FNeg) => self.newer_instructions = true,
            // Splitting may freeze a computed lane.
            Some(Opcode::ExtractElement | Opcode::InsertElement) => {
                let lane = instruction.operands().next_back();
                self.newer_instructions |= !lane.is_some_and(Value::is_constant);
            }
            Some(Opcode::BitCast) => {
                self.odd_integers |= values::regroups_lanes(instruction);
                self.narrow_casts |= instruction.ty().bits() <= 16;
            }
            _ => self.odd_integers |= integers::is_arithmetic_on_bools(instruction),
        }
    }

    /// `value` is an operand of `instruction`, or its result.
    fn add_value(&mut self, instruction: Value, value: Value) {
        let ty = value.ty();
        self.odd_integers |= ty.scalar().is_int() && !matches!(ty.bits(), 1 | 32 | 64);

        // Ops return structs, which `extractvalue` takes apart.
        let may_hold_struct =
            || instruction.is(Opcode::Call) || instruction.is(Opcode::ExtractValue);
        self.compound_values |= ty.is_vector() || ty.is_aggregate() && !may_hold_struct();

        // A binding's name is the only pointer that goes with a handle.
        let is_binding =
            || instruction.is(Opcode::Call) && instruction.ty().kind() == TypeKind::Target;
        self.memory |= match value.kind() {
            ValueKind::Expression => true,
            ValueKind::Function => false,
            // A struct that functions pass by value is taken apart in memory.
            _ if ty.kind() == TypeKind::Struct => {
                value.kind() == ValueKind::Argument
                    || instruction.is(Opcode::Return)
                    || instruction.callee().is_some_and(records::is_import)
            }
            _ => ty.is_pointer() && !is_binding(),
        };
    }
}
