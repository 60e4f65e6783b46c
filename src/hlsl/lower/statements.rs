//! Statements, as blocks and branches.

use std::rc::Rc;

use super::{Lowering, places::Place};
use crate::{
    error::{Error, Result},
    input::FlowControl,
    ir::{Block, I1, I32, Value, word},
    program::{self, BranchHint, Expr, Loop, LoopHint, Statement, Variable},
    types::{Modifiers, Scalar, Type},
};

/// A loop or a switch that the code is in.
pub struct Enclosing {
    exit: Block,
    /// For a loop: where `continue` goes, and the number of wave ops before its body.
    next_round: Option<(Block, u32)>,
    labels: Vec<Block>,
}

impl Lowering<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result {
        statements
            .iter()
            .try_for_each(|statement| self.counted(self.location, |it| it.statement(statement)))
    }

    /// Statements whose variables are not seen outside them.
    fn block(&mut self, statements: &[Statement]) -> Result {
        self.b.enter_block();
        self.statements(statements)?;
        self.b.leave_scope();
        Ok(())
    }

    fn enclosing(&mut self) -> Result<&mut Vec<Enclosing>> {
        self.function.frames.last_mut().map(|frame| &mut frame.enclosing).ok_or(Error::Reported)
    }

    fn statement(&mut self, statement: &Statement) -> Result {
        match statement {
            Statement::Expr(expr) => drop(self.place(expr)?),
            Statement::Declare(variable, value) => self.declare(variable, value.as_ref())?,
            Statement::If { condition, then, otherwise, hint } => {
                self.if_statement(condition, [then, otherwise], *hint)?
            }
            Statement::Switch { value, labels, body, hint } => {
                self.switch(value, labels, body, *hint)?
            }
            Statement::Loop(repeated) => {
                self.counted(repeated.location, |it| it.repeat(repeated))?
            }
            Statement::Label(position) => {
                let label = self.enclosing()?.last().map(|switch| switch.labels[*position]);
                label.into_iter().for_each(|label| self.b.enter(label));
            }
            Statement::Break => {
                match self.enclosing()?.last().map(|it| (it.exit, it.next_round.is_some())) {
                    Some((exit, true)) => self.leave_loop(exit)?,
                    other => other.into_iter().for_each(|(exit, _)| self.b.jump(exit, "")),
                }
            }
            Statement::Continue => {
                self.innermost_loop()?.into_iter().for_each(|(next, _)| self.b.jump(next, ""))
            }
            Statement::Discard(location) => self.counted(*location, |it| it.discard(I1.int(1)))?,
            Statement::Return(value) => self.return_statement(value.as_ref())?,
        }
        Ok(())
    }

    fn innermost_loop(&mut self) -> Result<Option<(Block, u32)>> {
        Ok(self.enclosing()?.iter().rev().find_map(|it| it.next_round))
    }

    /// Only the lanes that leave in one round take part in a wave op on their way out. But code that
    /// never comes back is after the loop, where all lanes meet. An edge back that is never taken, and
    /// that no optimiser can see through, keeps it inside.
    pub(super) fn leave_loop(&mut self, target: Block) -> Result {
        match self.innermost_loop()? {
            Some((next_round, wave_ops)) if self.b.wave_ops > wave_ops => {
                let lanes = self.b.call("dx.wave.get.lane.count", I32, &[]);
                let always = self.b.is_nonzero(lanes);
                self.b.branch(always, [target, next_round], "");
            }
            _ => self.b.jump(target, ""),
        }
        Ok(())
    }

    fn declare(&mut self, variable: &Rc<Variable>, value: Option<&Expr>) -> Result {
        let place = match (value, &variable.storage) {
            (Some(value), program::Storage::Static) => {
                return self.initialize_once(variable, value);
            }
            (Some(value), _) => self.declared_place(variable, value)?,
            (None, _) => Place {
                is_precise: variable.has(Modifiers::PRECISE),
                ..self.cleared_local(&variable.ty)
            },
        };
        self.function.variables.insert(variable.id, place);
        self.b.location = variable.annotations.location;
        self.describe_variable(variable, 0);
        Ok(())
    }

    /// The place of a variable or a parameter with this first value. One that never changes needs no
    /// memory, and one that copies what never changes needs no copy.
    pub(super) fn declared_place(&mut self, variable: &Variable, value: &Expr) -> Result<Place> {
        if matches!(variable.storage, program::Storage::Local) {
            // Its initializer may name it.
            let unset = variable
                .ty
                .contents()
                .leaves
                .le(&MOST_UNSET_SCALARS)
                .then(|| self.zero(&variable.ty));
            self.function
                .variables
                .extend(unset.map(|zero| (variable.id, Place::of_values(&variable.ty, zero))));
        }
        let source = self.place(value)?;
        self.counted(value.location, |lowering| lowering.copy_for(variable, source))
    }

    pub(super) fn copy_for(&mut self, variable: &Variable, source: Place) -> Result<Place> {
        let (ty, is_precise) = (source.ty.clone(), variable.has(Modifiers::PRECISE));
        let needs_stores = is_precise || ty.contents().has_precise;
        let is_unbounded = ty.lengths().contains(&0);
        let is_aggregate = ty.numeric().is_none() && ty.object().is_none();
        if is_unbounded
            || !variable.is_assigned.get()
                && !needs_stores
                && is_aggregate
                && source.is_constant()
                && !source.is_values()
        {
            return Ok(source);
        }
        let values = self.load(&source)?;
        if !variable.is_assigned.get() && !needs_stores {
            return self.settle(&ty, values);
        }
        let place = Place { is_precise, ..self.local(&ty) };
        self.store(&place, &values).map(|()| place)
    }

    /// A place for values that will not change. An array is put where it can be indexed.
    pub(super) fn settle(&mut self, ty: &Type, values: Vec<Value>) -> Result<Place> {
        let contents = ty.contents();
        if contents.has_arrays && contents.leaves > MOST_LOOSE_SCALARS {
            self.hold(ty, values)
        } else {
            Ok(Place::of_values(ty, values))
        }
    }

    fn hint_metadata(&mut self, hint: Option<BranchHint>) -> String {
        hint.map(|hint| {
            format!(", !hlsl.controlflow.hint !{{!\"hlsl.controlflow.hint\", i32 {}}}", hint as u32)
        })
        .unwrap_or_default()
    }

    fn if_statement(
        &mut self,
        condition: &Expr,
        sides: [&[Statement]; 2],
        hint: Option<BranchHint>,
    ) -> Result {
        let test = self.scalar(condition)?;
        let has_label =
            |side: &[Statement]| side.iter().any(|it| matches!(it, Statement::Label(_)));
        if let Some(known) = test.as_int().filter(|_| !sides.into_iter().any(has_label)) {
            return self.block(sides[usize::from(known == 0)]);
        }
        let preferred = self.options.flow_control.as_ref().map(|it| match it {
            FlowControl::Branch => BranchHint::Branch,
            FlowControl::Flatten => BranchHint::Flatten,
        });
        let (after, metadata) = (self.b.block(), self.hint_metadata(hint.or(preferred)));
        let blocks = sides.map(|side| if side.is_empty() { after } else { self.b.block() });
        self.b.branch(test, blocks, &metadata);
        for (block, side) in blocks.into_iter().zip(sides).filter(|&(block, _)| block != after) {
            self.b.enter(block);
            self.block(side)?;
            self.b.jump(after, "");
        }
        self.b.enter(after);
        Ok(())
    }

    fn inside(&mut self, enclosing: Enclosing, body: &[Statement]) -> Result {
        self.enclosing()?.push(enclosing);
        self.block(body)?;
        self.enclosing()?.pop();
        Ok(())
    }

    fn switch(
        &mut self,
        value: &Expr,
        values: &[Option<i64>],
        body: &[Statement],
        hint: Option<BranchHint>,
    ) -> Result {
        let (value, exit, metadata) =
            (self.scalar(value)?, self.b.block(), self.hint_metadata(hint));
        let labels: Vec<Block> = values.iter().map(|_| self.b.block()).collect();
        let default =
            values.iter().position(Option::is_none).map_or(exit, |position| labels[position]);
        let cases = values
            .iter()
            .zip(&labels)
            .filter_map(|(case, label)| Some(format!(" {}, {label}", value.ty.int((*case)?))));
        self.b.terminate(format_args!(
            "switch {value}, {default} [{} ]{metadata}",
            cases.collect::<String>()
        ));
        self.inside(Enclosing { exit, next_round: None, labels }, body)?;
        self.b.enter(exit);
        Ok(())
    }

    fn test_loop(&mut self, repeated: &Loop, exit: Block) -> Result {
        self.statements(&repeated.before_condition)?;
        let Some(condition) = &repeated.condition else { return Ok(()) };
        let test = self.scalar(condition)?;
        self.go_on_if(test, exit);
        Ok(())
    }

    fn go_on_if(&mut self, test: Value, exit: Block) {
        let next = self.b.block();
        self.b.branch(test, [next, exit], "");
        self.b.enter(next);
    }

    fn repeat(&mut self, repeated: &Loop) -> Result {
        let [header, next_round, exit] = [(); 3].map(|()| self.b.block());
        let variable_offsets = self.b.variable_offsets;
        let rounds_left = self.local(&Scalar::Uint.into());
        if let Some(LoopHint::Unroll(Some(count))) = repeated.hint {
            self.store(&rounds_left, &[word(count)])?;
        }
        self.b.enter(header);
        self.function.loops += 1;
        if !repeated.tests_last {
            self.test_loop(repeated, exit)?;
        }
        self.inside(
            Enclosing { exit, next_round: Some((next_round, self.b.wave_ops)), labels: Vec::new() },
            &repeated.body,
        )?;
        self.b.enter(next_round);
        repeated.step.iter().try_for_each(|step| self.place(step).map(drop))?;
        if repeated.tests_last {
            self.test_loop(repeated, exit)?;
        }
        if let Some(LoopHint::Unroll(Some(_))) = repeated.hint {
            let old = self.load(&rounds_left)?[0];
            let left = self.b.subtract(old, word(1));
            self.store(&rounds_left, &[left])?;
            let has_more = self.b.is_nonzero(left);
            self.go_on_if(has_more, exit);
        }
        let wish = match repeated.hint {
            Some(LoopHint::Keep) => Some("unroll.disable"),
            Some(LoopHint::Unroll(_)) => Some("unroll.full"),
            None if self.b.variable_offsets > variable_offsets => Some("unroll.full"),
            None => self.options.is_unoptimized.then_some("disable_nonforced"),
        };
        let metadata = wish.map(|wish| {
            let node = |own: &str| format!("distinct !{{{own}, !{{!\"llvm.loop.{wish}\"}}}}");
            format!(", !llvm.loop {}", self.b.module.node(node))
        });
        self.function.loops -= 1;
        self.b.jump(header, &metadata.unwrap_or_default());
        self.b.enter(exit);
        Ok(())
    }
}

/// A smaller array is copied to memory at each index that is no constant.
const MOST_LOOSE_SCALARS: u64 = 4;
const MOST_UNSET_SCALARS: u64 = 16;
