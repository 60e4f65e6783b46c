//! Shader flags as LLVM works them out: before lowering, from the intrinsics.

use crate::{
    analysis::{
        handle_type::HandleType,
        handles,
        shader_flags::{self, ByFunction, CostlyTypes},
    },
    dxil::{flags::Flags, ops, shader::Shader},
    ir::intrinsics,
    llvm::{Module, Opcode, Value},
};

fn of_intrinsic(module: &Module, name: &str, call: Value) -> Option<Flags> {
    let described = |value: Value| Some(HandleType::of(module, value.ty()).ok()?.description);
    let reads_status = |user: &Value| user.is(Opcode::ExtractValue) && user.indices() == [1];
    Some(match name {
        handles::FROM_BINDING => {
            let resource = described(call)?;
            shader_flags::of_handle(resource) | Flags::RAW_BUFFERS.when(resource.kind.is_raw())
        }
        "dx.resource.load.typedbuffer" | "dx.resource.load.rawbuffer" => {
            shader_flags::of_load(described(call.operand(0))?)
                | Flags::TILED_RESOURCES.when(call.users().iter().any(reads_status))
        }
        "fma" => Flags::DOUBLE_EXTENSIONS.when(call.ty().scalar().bits() == 64),
        _ => ops::lowering(name)?.0.sets & Flags::WAVE_OPS,
    })
}

/// Completes the shader's flags, and returns those of each function.
pub fn collect(module: &Module, shader: &mut Shader) -> ByFunction {
    let (mut by_function, _) = shader_flags::of_functions(module, shader);
    let costly = CostlyTypes::new(module);
    for (function, name) in intrinsics::declared(module) {
        for call in function.calls() {
            let flags = of_intrinsic(module, &name, call).unwrap_or_default();
            *by_function.entry(call.function()).or_default() |= flags;
        }
    }
    for (function, flags) in &mut by_function {
        let of_lanes = |instruction| costly.used_by(instruction, |value| value.ty().scalar());
        flags.extend(function.instructions().map(of_lanes));
        *flags -= Flags::REQUIRES_GROUP;
    }
    shader_flags::complete(module, shader, by_function)
}
