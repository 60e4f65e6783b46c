//! Reads and writes the lanes of typed buffers and textures, which move whole elements.

use super::{
    Problem, Result,
    location::{Location, sum},
    view::View,
};
use crate::{
    dxil::resource::Kind,
    ir::intrinsics,
    llvm::{Type, Value},
};

fn has_same_shape(x: Type, y: Type) -> bool {
    x.is_vector() == y.is_vector() && x.lanes() == y.lanes()
}

impl View<'_> {
    pub fn read_lanes(&self, ty: Type, at: i32) -> Result<Value> {
        let b = self.b;
        let (first, element) = (self.first_lane(ty, at)?, self.read_element());
        if has_same_shape(ty, element.ty()) {
            return Ok(b.bitcast(element, ty));
        }
        let lane = |index| match element.ty().is_vector() {
            true => b.extract_element(element, sum(b, first, b.cx.i32(index))),
            false => element,
        };
        let lanes: Vec<Value> = (0..ty.lanes()).map(|i| b.bitcast(lane(i), ty.scalar())).collect();
        Ok(b.gather(ty, &lanes))
    }

    /// A store writes every lane, so to write only some is to read, change and write.
    pub fn write_lanes(&self, value: Value, at: i32) -> Result {
        let (b, whole) = (self.b, self.element_type());
        let first = self.first_lane(value.ty(), at)?;
        let element = if has_same_shape(value.ty(), whole) {
            b.bitcast(value, whole)
        } else if whole.lanes() == 1 {
            b.gather(whole, &[b.bitcast(b.lanes(value)[0], whole.scalar())])
        } else {
            let insert = |all, (i, lane)| {
                b.insert_element(all, b.bitcast(lane, whole.scalar()), sum(b, first, b.cx.i32(i)))
            };
            (0..).zip(b.lanes(value)).fold(self.read_element(), insert)
        };
        let Location { handle, index, .. } = self.location;
        let arguments = [handle, index, element];
        if self.kind() == Kind::TypedBuffer {
            b.intrinsic("llvm.dx.resource.store.typedbuffer", &[handle.ty(), whole], &arguments);
        } else {
            intrinsics::call(b, "dx.resource.store.texture", whole, b.cx.void(), &arguments);
        }
        Ok(())
    }

    /// A `bool` takes a word.
    fn element_type(&self) -> Type {
        let element = self.ty.element;
        if element.bits() == 1 { element.with_scalar(self.b.cx.int(32)) } else { element }
    }

    fn read_element(&self) -> Value {
        let (b, ty, Location { handle, index, .. }) = (self.b, self.element_type(), self.location);
        if self.kind() == Kind::TypedBuffer {
            let name = "llvm.dx.resource.load.typedbuffer";
            return b.extract_value(b.intrinsic(name, &[ty, handle.ty()], &[handle, index]), 0);
        }
        let (level, offsets) = (b.cx.i32(0), index.ty().zero());
        intrinsics::call(b, "dx.resource.load.level", ty, ty, &[handle, index, level, offsets])
    }

    /// The lane of a typed element where a value starts.
    fn first_lane(&self, ty: Type, at: i32) -> Result<Value> {
        let (b, location, size) = (self.b, self.location, self.word() as i32);
        let constant = location.constant.wrapping_add(at).div_euclid(size);
        let spare = self.ty.element.lanes() as i32 - ty.lanes() as i32;
        match (location.steps, location.bytes) {
            (None, None) if (0..=spare).contains(&constant) => Ok(b.cx.i32(constant as u32)),
            (Some(lanes), None) if spare >= 0 => Ok(sum(b, lanes, b.cx.i32(constant as u32))),
            (_, Some(_)) if spare >= 0 => {
                Ok(b.lshr(location.offset(b, at), b.cx.i32(size.ilog2())))
            }
            _ => Err(Problem::OutsideElement(self.ty.element)),
        }
    }
}
