//! `dxil-integers`: computes integers of widths that DXIL lacks with ones that it has.
//!
//! Needs: they are scalars in registers, and every block is reached.
//! Guarantees: only `i1`, `i32`, `i64` and native `i16` are computed with. Without native 16-bit
//! types a device may widen an `i16`, so it remains only where it enters or leaves the function,
//! unless the module asks for minimum precision.
//!
//! Arithmetic wraps as before. A value becomes one `i32` or `i64`, or above 64 bits a list of `i32`.
//! Its spare bits are zero.

use rustc_hash::FxHashMap;

use super::{
    values::{erase_unused, regroup},
    wide,
};
use crate::{
    analysis::target,
    ir::{blocks, intrinsics},
    llvm::{Builder, Function, IntPredicate, Module, Opcode, Type, TypeKind, Value},
    validate::limits,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("DXIL has no {0}, and this use of one cannot be rewritten")]
    Width(Type),
}

type Words = Vec<Value>;

struct Integers<'m> {
    module: &'m Module,
    has_i16: bool,
    words: FxHashMap<Value, Words>,
}

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let has_i16 = target::keeps_i16(module);
    for function in module.definitions() {
        Integers { module, has_i16, words: FxHashMap::default() }.rewrite(function);
    }
}

/// Drivers take `i1` for a truth value, which has no arithmetic.
pub fn is_arithmetic_on_bools(instruction: Value) -> bool {
    use Opcode::*;
    let is_arithmetic = match instruction.opcode() {
        Some(ICmp) => !matches!(instruction.int_predicate(), IntPredicate::EQ | IntPredicate::NE),
        Some(Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr) => true,
        _ => false,
    };
    is_arithmetic && instruction.operand(0).ty().bits() == 1
}

/// The type of the words that hold so many bits, and their number.
fn carrier(ty: Type) -> (Type, u32) {
    let word = ty.context().int(if (33..=64).contains(&ty.bits()) { 64 } else { 32 });
    (word, ty.bits().div_ceil(word.bits()))
}

/// Fills the spare bits of the last word with zeros or the sign.
fn extend(b: &Builder, mut words: Words, ty: Type, signed: bool) -> Words {
    let word = words[0].ty();
    let spare = words.len() as u32 * word.bits() - ty.bits();
    if let Some(last) = words.last_mut().filter(|_| spare > 0) {
        let shift = word.const_int(spare.into());
        *last = match signed {
            true => b.ashr(b.shl(*last, shift), shift),
            false => b.and(*last, b.lshr(word.const_int(-1), shift)),
        };
    }
    words
}

impl Integers<'_> {
    fn is_odd(&self, ty: Type) -> bool {
        match ty.kind() {
            TypeKind::Int(16) => !self.has_i16,
            TypeKind::Int(bits) => !matches!(bits, 1 | 32 | 64),
            _ => false,
        }
    }

    fn odd_type_in(&self, instruction: Value) -> Option<Type> {
        if is_arithmetic_on_bools(instruction) {
            return Some(instruction.operand(0).ty());
        }
        // Operations take constant bytes.
        let is_call = instruction.is(Opcode::Call);
        let operands = instruction.operands().filter(|x| !is_call || !x.is_constant());
        [instruction].into_iter().chain(operands).map(Value::ty).find(|&ty| self.is_odd(ty))
    }

    fn rewrite(&mut self, function: Function) {
        if !function.instructions().any(|instruction| self.odd_type_in(instruction).is_some()) {
            return;
        }
        let all = blocks::reverse_postorder(function).into_iter().flat_map(|b| b.instructions());
        let work: Vec<_> = all.filter_map(|i| Some((i, self.odd_type_in(i)?))).collect();
        let mut replaced = Vec::new();
        for (old, odd) in work {
            let b = self.module.before(old);
            match self.compute(&b, old) {
                Some(words) if self.is_odd(old.ty()) => {
                    self.words.insert(old, words);
                    replaced.push(old);
                }
                Some(words) => old.replace_and_erase(b.trunc(words[0], old.ty())),
                None if odd.bits() == 16 => {
                    for (at, x) in (0..).zip(old.operands()) {
                        let narrow = self.words.get(&x).map(|words| b.trunc(words[0], x.ty()));
                        narrow.into_iter().for_each(|narrow| old.set_operand(at, narrow));
                    }
                }
                None => self.module.error(old, Problem::Width(odd)),
            }
        }
        for &phi in replaced.iter().filter(|old| old.is(Opcode::Phi)) {
            let mut made = FxHashMap::default();
            for (value, from) in phi.incoming() {
                let get = || self.get(&self.module.before(from.terminator()), value, false);
                let words = made.entry(from).or_insert_with(get);
                self.words[&phi]
                    .iter()
                    .zip(words)
                    .for_each(|(new, word)| new.add_incoming(*word, from));
            }
        }
        erase_unused(&replaced);
        replaced.iter().flat_map(|old| &self.words[old]).for_each(|word| word.erase_if_dead());
    }

    /// The words of any integer.
    fn get(&self, b: &Builder, x: Value, signed: bool) -> Words {
        let (word, count) = carrier(x.ty());
        let x = if x.is_undef() { x.ty().zero() } else { x };
        match self.words.get(&x) {
            Some(words) if signed => extend(b, words.clone(), x.ty(), true),
            Some(words) => words.clone(),
            None => regroup(b, &[b.resize(x, b.cx.int(word.bits() * count), signed)], word, count),
        }
    }

    fn resize(&self, b: &Builder, x: Value, ty: Type, signed: bool) -> Words {
        let (mut from, (word, count)) = (self.get(b, x, signed), carrier(ty));
        let last = from[from.len() - 1];
        let (have, want) = (from.len() as u32 * last.ty().bits(), count * word.bits());
        if signed && have < want {
            let sign = b.ashr(last, last.ty().const_int(i64::from(last.ty().bits()) - 1));
            from.resize(want.div_ceil(last.ty().bits()) as usize, sign);
        }
        let words = regroup(b, &from, word, count);
        let has_stray_bits = self.is_odd(ty) && (signed || ty.bits() < x.ty().bits());
        if has_stray_bits { extend(b, words, ty, false) } else { words }
    }

    /// The result's words. A result that is no integer, or a truth value, is its own word.
    fn compute(&self, b: &Builder, old: Value) -> Option<Words> {
        use Opcode::*;
        let (opcode, ty) = (old.opcode()?, old.ty());
        let get = |at, signed| self.get(b, old.operand(at), signed);
        let only = |at, signed| <[Value; 1]>::try_from(get(at, signed)).ok().map(|[word]| word);
        let wrap = |words| extend(b, words, ty, false);
        let (word, count) = carrier(ty);
        Some(match opcode {
            Phi => (0..count).map(|_| b.phi(word)).collect(),
            Freeze | BitCast if old.operand(0).ty() == ty => get(0, false),
            Select => {
                let pairs = get(1, false).into_iter().zip(get(2, false));
                pairs.map(|(yes, no)| b.select(old.operand(0), yes, no)).collect()
            }
            Trunc | ZExt | SExt => self.resize(b, old.operand(0), ty, opcode == SExt),
            UIToFP | SIToFP => vec![b.cast(opcode, only(0, opcode == SIToFP)?, ty)],
            FPToUI | FPToSI if count == 1 => wrap(vec![b.cast(opcode, old.operand(0), word)]),
            ICmp => {
                use IntPredicate::*;
                let signed = matches!(old.int_predicate(), SLT | SLE | SGT | SGE);
                vec![wide::compare(b, old.int_predicate(), &get(0, signed), &get(1, signed))]
            }
            And | Or | Xor | UDiv | URem | LShr => {
                wide::binary(b, opcode, get(0, false), &get(1, false))?
            }
            Add | Sub | Mul | Shl | SDiv | SRem | AShr => {
                let divides = matches!(opcode, SDiv | SRem);
                wrap(wide::binary(b, opcode, get(0, divides || opcode == AShr), &get(1, divides))?)
            }
            Call if self.is_odd(ty) => {
                let name = intrinsics::called(old)?;
                let call =
                    |arguments: &[Value]| b.intrinsic(&format!("llvm.{name}"), &[word], arguments);
                let signed = name.starts_with('s');
                wrap(vec![match name.as_str() {
                    "smin" | "smax" | "umin" | "umax" => {
                        call(&[only(0, signed)?, only(1, signed)?])
                    }
                    "ctpop" => call(&[only(0, false)?]),
                    "bitreverse" => {
                        let reversed = call(&[only(0, false)?]);
                        b.lshr(reversed, word.const_int((word.bits() - ty.bits()).into()))
                    }
                    _ => return None,
                }])
            }
            _ => return None,
        })
    }
}
