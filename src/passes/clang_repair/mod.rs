//! `dxil-clang-repair`: finishes the HLSL library, and corrects what clang 22 gets wrong.
//!
//! Needs: clang's IR before any other pass, with value names. It may be invalid.
//! Guarantees: valid IR with every function inlined, and with DXC's buffer layouts and matrix
//! arithmetic. A module that did not include our `hlsl.h` is left alone, as is a repaired one.

mod accesses;
mod address;
mod breaks;
mod constants;
mod convert;
mod fields;
mod group_shared;
mod handles;
mod initializers;
mod layout;
mod library;
mod matrices;
mod mend;
mod notes;
mod row_stores;
mod values;
mod writes;

use crate::{
    ir::intrinsics,
    llvm::{AttributeSite, Linkage, Module, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "clang 22 wrote invalid IR that cannot be repaired, as it does when a scalar of another \
         type fills a matrix: {0}"
    )]
    InvalidIr(String),
    #[error("the HLSL library has no \"{0}\" for these types")]
    NoSuchOp(String),
    #[error(
        "clang 22 does not record the shapes of matrices, which the layout of this constant buffer \
         depends on; compile with dxil-clang, and keep matrices out of templates and unnamed structs"
    )]
    UnknownShape,
    #[error(
        "clang 22 truncates matrices wrongly, and the shapes here cannot be told from its IR; \
         build the smaller matrix from elements"
    )]
    UnknownTruncation,
    #[error(
        "clang 22 stores a constant to `m[row].x` in the wrong place; assign to `m[row][column]`"
    )]
    RowSwizzleStore,
    #[error("clang 22 cuts `m[row].xyxy` to the length of the row; copy the row to a vector first")]
    LongRowSwizzle,
    #[error(
        "clang 22 loses the conversion of an integer that fills a matrix, or that is `m[row].x`; \
         cast it to the matrix's element type, or write `m[row][column]`"
    )]
    UnconvertedScalar,
    #[error("clang 22 lays this memory out differently from DXC, and this use cannot be corrected")]
    UnmappedAccess,
    #[error(
        "an atomic needs a buffer or group-shared memory; an `inout` parameter is a local copy"
    )]
    LocalAtomic,
    #[error("clang 22 adds and negates bool vectors as single bits; cast them to int first")]
    BoolArithmetic,
    #[error("clang 22 reads the wrong fields of struct {0} in a cbuffer; use ConstantBuffer<T>")]
    UnknownField(String),
}

pub fn run(module: &Module) {
    let Some(notes) = notes::Notes::take(module) else { return };
    for function in module.definitions() {
        fields::run(module, function);
        mend::run(module, function);
        if module.has_errors() {
            return;
        }
        matrices::run(module, function);
        values::run(module, function, notes.ieee);
    }
    module.globals().iter().for_each(|global| global.remove_dead_constant_users());
    // These keep a `static const` variable in memory.
    intrinsics::calls_to(module, "invariant.start").into_iter().for_each(Value::erase);
    let layouts = layout::Layouts::new(module, &notes);
    let mut buffers = handles::Buffers::default();
    library::run(module, &layouts, &mut buffers);
    if module.has_errors() || !module.verify(Problem::InvalidIr) {
        return;
    }
    breaks::run(module);
    constants::bind_first(module);

    // From here on each pointer leads back to its variable or buffer.
    inline_everything(module);
    constants::repack(module, &layouts, &mut buffers);
    group_shared::relocate(module, &layouts, &mut buffers);
    handles::retype(module, &layouts, &mut buffers);
    if module.has_errors() {
        return;
    }
    module.run_passes("function(mem2reg)");
    library::check_atomics(module);
    constants::forward_copies(module, &buffers);
    writes::run(module, &layouts, &buffers);
    accesses::run(module, buffers.roots(module));
    module.definitions().into_iter().for_each(values::lower_alignments);
    if !module.has_errors() {
        buffers.members.iter().for_each(|(variable, _)| variable.erase());
    }
}

fn inline_everything(module: &Module) {
    let always = module.context().attribute("alwaysinline", 0);
    for function in module.definitions() {
        for attribute in function.attributes(AttributeSite::Function) {
            if attribute.is("optnone") || attribute.is("noinline") && function.is_used() {
                function.remove_attribute(AttributeSite::Function, attribute);
            }
        }
        if function.is_used() {
            function.add_attribute(AttributeSite::Function, always);
        }
        // Inlined with no lines, the library takes those of the shader's call.
        if ["_ZN4hlsl", "_ZNK4hlsl"].iter().any(|scope| function.name().starts_with(scope)) {
            function.strip_debug_info();
        }
        // Clang hides all but entry points and exports.
        if function.is_hidden() {
            function.set_linkage(Linkage::Internal);
        }
    }
    module.run_passes("always-inline");
}
