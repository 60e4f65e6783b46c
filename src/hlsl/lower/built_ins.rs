//! Calls of the library's rows, and the code of those that work on places.

use std::collections::BTreeMap;

use super::{
    Lowering,
    calls::{Pending, evaluation_order},
    places::{Address, Place, Storage},
};
use crate::{
    dxil::{resource::Kind, shader_model::Stage},
    error::{Error, Result, fail},
    ir::{I1, I32, SHARED_POINTER, VOID, Value, byte, word},
    library::{Action, Call, Callee, OBJECT, Operand, Special},
    program::Argument,
    types::{Modifiers, Numeric, Scalar, Type},
};

const HELPER_LANE_SINCE: u32 = 6;
/// The id of the flag that says whether a pixel has been discarded.
const HAS_DISCARDED: usize = 0;

/// The evaluated arguments of a built-in function.
pub struct Arguments {
    pub name: &'static str,
    pub operands: Vec<Operand>,
    /// What an atomic works on, or a payload that is a record already.
    pub place: Option<Place>,
}

impl Arguments {
    pub fn get(&self, name: &str) -> Option<&Operand> {
        self.operands.iter().find(|operand| operand.name == name)
    }

    /// The first lane of an argument that is there.
    pub fn lane(&self, name: &str) -> Result<Value> {
        self.get(name).and_then(|operand| operand.values.first().copied()).ok_or(Error::Reported)
    }

    pub fn give(&mut self, name: &str, values: Vec<Value>) {
        self.operands
            .iter_mut()
            .filter(|operand| operand.name == name)
            .for_each(|operand| operand.values.clone_from(&values));
    }

    /// The start of the buffer whose method is called.
    pub fn buffer(&self, kind: Kind) -> Result<Address> {
        let is_writable =
            self.get(OBJECT).and_then(|it| it.ty.object()).is_some_and(|it| it.is_writable());
        Ok(Address::new(self.lane(OBJECT)?, kind, is_writable))
    }

    pub fn bytes(&self) -> Result<Address> {
        Ok(Address { dynamic: self.lane("address")?, ..self.buffer(Kind::RawBuffer)? })
    }
}

/// In DXC, the method `Load` reads a matrix that stands alone row by row, whatever its order.
fn by_rows(ty: &Type) -> Type {
    ty.numeric().map_or(ty.clone(), |it| Numeric { modifiers: Modifiers::ROW_MAJOR, ..it }.into())
}

impl Lowering<'_> {
    pub(super) fn built_in(
        &mut self,
        callee: Callee,
        written: &[(&'static str, Argument)],
        result: &Type,
    ) -> Result<Vec<Value>> {
        let mut arguments = Arguments { name: callee.name, operands: Vec::new(), place: None };
        let (mut operands, mut pending) = (BTreeMap::new(), BTreeMap::new());
        let has_object = written.first().is_some_and(|&(name, _)| name == OBJECT);
        for position in evaluation_order(written.len(), has_object) {
            let (name, argument) = &written[position];
            let place = self.place(argument.expr())?;
            let is_payload = matches!(callee.row.action, Action::Special(Special::WithRecord(_)))
                && position + 1 == written.len();
            let is_shared_record = matches!(&place.storage, Storage::Record(record) if record.pointer.ty == SHARED_POINTER);
            let (ty, values) = match argument {
                Argument::Value(_) if !(is_payload && is_shared_record) => {
                    (place.ty.clone(), self.load(&place)?)
                }
                Argument::Value(_) | Argument::Place(_) => {
                    (arguments.place.insert(place).ty.clone(), Vec::new())
                }
                Argument::Copied { inward, outward, parameter, .. } => {
                    let values = self.copy_in(&place, inward.as_ref().filter(|_| is_payload))?;
                    pending.insert(position, Pending { place, outward });
                    (parameter.clone(), values.unwrap_or_default())
                }
            };
            operands.insert(position, Operand { name, ty, values });
        }
        arguments.operands = operands.into_values().collect();
        let values = self.run(callee.row.action, &mut arguments, result)?;
        for (position, copied) in pending {
            self.copy_out(&copied, &arguments.operands[position].values)?;
        }
        Ok(values)
    }

    fn run(
        &mut self,
        action: Action,
        arguments: &mut Arguments,
        result: &Type,
    ) -> Result<Vec<Value>> {
        if let Action::Special(special) = action {
            return self.special(special, arguments, result);
        }
        let mut call = Call {
            b: &mut self.b,
            name: arguments.name,
            operands: std::mem::take(&mut arguments.operands),
            result,
        };
        let values = match (action, self.function.entry.partitioning) {
            (Action::Factors(compute), Some(partitioning)) => {
                compute(&mut call, partitioning);
                Vec::new()
            }
            (Action::Factors(_), None) => fail!(
                self.location,
                "'{}' is for the patch constant function of a hull shader",
                call.name
            ),
            _ => call.run(action).unwrap_or_default(),
        };
        arguments.operands = call.operands;
        Ok(values)
    }

    fn special(
        &mut self,
        special: Special,
        arguments: &mut Arguments,
        result: &Type,
    ) -> Result<Vec<Value>> {
        let structured =
            |element| Ok(Address { element, ..arguments.buffer(Kind::StructuredBuffer)? });
        match special {
            Special::Atomic => self.atomic(arguments)?,
            Special::LoadBytes => {
                return self.load_with_status(arguments.bytes()?, &by_rows(result), arguments);
            }
            Special::LoadElement => {
                let element = structured(arguments.lane("index")?)?;
                return self.load_with_status(element, &by_rows(result), arguments);
            }
            Special::StoreBytes => self.store_value(arguments.bytes()?, arguments)?,
            Special::Append => {
                let element = self.b.call(
                    "dx.resource.updatecounter",
                    I32,
                    &[arguments.lane(OBJECT)?, byte(1)],
                );
                self.store_value(structured(element)?, arguments)?;
            }
            Special::Consume => {
                let element = self.b.call(
                    "dx.resource.updatecounter",
                    I32,
                    &[arguments.lane(OBJECT)?, byte(-1)],
                );
                return self.load_with_status(structured(element)?, result, arguments);
            }
            Special::Emit => self.emit(arguments)?,
            Special::Evaluate(name) => return self.evaluate(name, arguments),
            Special::WithRecord(name) => return self.with_record(name, arguments, result),
            Special::IsHelperLane => return self.is_helper_lane().map(|it| vec![it]),
            Special::Clip => {
                let below: Vec<Value> = arguments.operands[0]
                    .values
                    .iter()
                    .map(|&x| self.b.less(Scalar::Float, x, x.ty.int(0)))
                    .collect();
                let is_clipped =
                    below[1..].iter().fold(below[0], |any, &next| self.b.binary("or", any, next));
                self.discard(is_clipped)?;
            }
        }
        Ok(Vec::new())
    }

    fn store_value(&mut self, address: Address, arguments: &Arguments) -> Result {
        let value = arguments.get("value").ok_or(Error::Reported)?;
        self.store(&Place::new(&value.ty, Storage::Buffer(address, None)), &value.values)
    }

    /// A status is 1 if all that was read is mapped.
    fn load_with_status(
        &mut self,
        address: Address,
        ty: &Type,
        arguments: &mut Arguments,
    ) -> Result<Vec<Value>> {
        let place = Place::new(ty, Storage::Buffer(address, None));
        if arguments.get("status").is_none() {
            return self.load(&place);
        }
        let (mut pieces, mut values, mut is_mapped) = (Vec::new(), Vec::new(), I1.int(1));
        self.pieces(&place, &mut pieces)?;
        for piece in pieces {
            let (Storage::Buffer(address, _), Some(selection)) = (&piece.storage, piece.selected())
            else {
                continue;
            };
            let (lanes, results) = address.load(&mut self.b, &selection);
            values.extend(lanes);
            for result in results {
                let status = self.b.extract(result, I1, &[1]);
                is_mapped = self.b.binary("and", is_mapped, status);
            }
        }
        arguments.give("status", vec![self.b.cast("zext", is_mapped, I32)]);
        Ok(values)
    }

    /// The last argument is copied into a record, unless it is one that the whole group shares.
    fn with_record(
        &mut self,
        name: &'static str,
        arguments: &mut Arguments,
        result: &Type,
    ) -> Result<Vec<Value>> {
        let Some((last, others)) = arguments.operands.split_last_mut() else {
            return Ok(Vec::new());
        };
        let (copy, pointer) = match arguments.place.as_ref().map(|place| &place.storage) {
            Some(Storage::Record(record)) => (None, record.address(&mut self.b)),
            _ => self.local_record(&last.ty).map(|(place, pointer)| (Some(place), pointer))?,
        };
        copy.iter().try_for_each(|copy| self.store(copy, &last.values))?;
        let mut operands: Vec<Value> =
            others.iter().flat_map(|operand| operand.values.iter().copied()).collect();
        operands.push(self.by_reference(pointer, &last.ty)?);
        let returned = self.b.call(name, result.scalar().map_or(VOID, Into::into), &operands);
        if let Some(copy) = copy {
            last.values = self.load(&copy)?;
        }
        Ok(vec![returned; result.leaf_count()])
    }

    fn discarded_flag(&mut self) -> Place {
        self.function
            .variables
            .get(&HAS_DISCARDED)
            .cloned()
            .unwrap_or_else(|| self.new_flag(HAS_DISCARDED, false))
    }

    pub(super) fn discard(&mut self, condition: Value) -> Result {
        self.b.call("dx.discard", VOID, &[condition]);
        let flag = self.discarded_flag();
        let old = self.load(&flag)?[0];
        let new = self.b.select(condition, word(1), old);
        self.store(&flag, &[new])
    }

    /// Before it had an op, a helper is a pixel that covers no sample, or has been discarded.
    fn is_helper_lane(&mut self) -> Result<Value> {
        if self.options.model.minor >= HELPER_LANE_SINCE {
            return Ok(self.b.call("dx.is.helper.lane", I1, &[]));
        }
        if self.function.entry.stage != Some(Stage::Pixel) {
            return Ok(I1.int(0));
        }
        let (coverage, flag) = (self.b.call("dx.coverage", I32, &[]), self.discarded_flag());
        let has_discarded = self.load(&flag)?[0];
        let tests = [self.b.compare("eq", coverage, word(0)), self.b.is_nonzero(has_discarded)];
        Ok(self.b.binary("or", tests[0], tests[1]))
    }
}
