//! `dxil-convergence`: says with control flow what convergence tokens say, as DXIL has no tokens.
//!
//! Needs: valid IR.
//! Guarantees: no token remains, and a wave op is inside each loop that its token is from.
//!
//! In `for (;;) { if (c) { WaveActiveSum(x); break; } }` only the lanes that leave in the same
//! iteration take part. But that block never returns to the loop, so a driver would put it after the
//! loop, where all the lanes meet. An edge back that is never taken keeps it inside.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    analysis::lanes,
    ir::{
        blocks::{self, Predecessors},
        intrinsics,
    },
    llvm::{Block, Function, IntPredicate, Module, Opcode, Value},
};

pub fn run(module: &Module) {
    let mut makers = intrinsics::declared(module);
    makers.retain(|(_, name)| name.starts_with("experimental.convergence."));
    let tokens: FxHashSet<Value> = makers.iter().flat_map(|(maker, _)| maker.calls()).collect();
    if tokens.is_empty() {
        return;
    }
    let wave_ops = lanes::with_callers(module, lanes::is_wave_op);
    for function in module.definitions() {
        let is_controlled =
            |call: &Value| call.is(Opcode::Call) && token_of(*call, &tokens).is_some();
        let calls: Vec<Value> = function.instructions().filter(is_controlled).collect();
        if wave_ops.contains(&function) {
            let is_wave_op = |call: &&Value| call.callee().is_some_and(|f| wave_ops.contains(&f));
            keep_in_loops(module, function, calls.iter().filter(is_wave_op).copied(), &tokens);
        }
        for call in calls.into_iter().filter(|call| !tokens.contains(call)) {
            // `dxil-inline` reports an indirect call.
            if call.callee().is_some() {
                let copy = module.before(call).copy_without_bundles(call);
                call.replace_and_erase(copy.take_name(call));
            }
        }
    }
    for (maker, _) in makers {
        maker.calls().into_iter().for_each(Value::erase);
        maker.erase();
    }
}

/// The token in a call's bundle. A loop's token has that of the code around the loop.
fn token_of(call: Value, tokens: &FxHashSet<Value>) -> Option<Value> {
    call.operands().find(|operand| tokens.contains(operand))
}

fn keep_in_loops(
    module: &Module,
    function: Function,
    wave_ops: impl Iterator<Item = Value>,
    tokens: &FxHashSet<Value>,
) {
    let predecessors = Predecessors::new(function);
    let mut latches: FxHashMap<Block, Vec<Block>> = FxHashMap::default();
    for (latch, header) in blocks::back_edges(function) {
        latches.entry(header).or_default().push(latch);
    }
    let (mut bodies, mut strays) = (FxHashMap::default(), Vec::new());
    for op in wave_ops {
        let enclosing =
            std::iter::successors(token_of(op, tokens), |&inner| token_of(inner, tokens));
        // The bound ends a cycle of tokens, which unreachable code may hold.
        for token in enclosing.take(tokens.len()) {
            let header = token.block();
            let Some(latches) = latches.get(&header) else { continue };
            let find_body = || predecessors.leading_to(latches.clone(), Some(header));
            if !bodies.entry(header).or_insert_with(find_body).contains(&op.block()) {
                // The edge puts it in the loops around this one too.
                strays.push((op, header));
                break;
            }
        }
    }
    for (op, header) in strays {
        add_edge_back(module, op, header);
    }
}

fn add_edge_back(module: &Module, op: Value, header: Block) {
    let Some(rest) = op.next().map(Value::split_block) else { return };
    let (block, jump) = (op.block(), op.block().terminator());
    let b = module.before(jump);
    // No optimiser can know that a wave has lanes.
    let lane_count = module.declare("llvm.dx.wave.get.lane.count", b.cx.int(32).function(&[]));
    b.branch_if(b.icmp(IntPredicate::NE, b.call(lane_count, &[]), b.cx.i32(0)), rest, header);
    jump.erase();
    blocks::phis(header).for_each(|phi| phi.add_incoming(phi, block));
}
