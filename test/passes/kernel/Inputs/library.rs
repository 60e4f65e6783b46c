// BUFFER u0 RWByteAddressBuffer float32: 3 1 2 0.5 0 0 0 0
// BUFFER u1 RWByteAddressBuffer uint32: 0 0 0 0 0 0
// BUFFER b0 ConstantBuffer uint32: 4 1 0 0
// EXPECT u0 float32 abs=0.001: 0.5 2 1 3 6.5 0.546302 20 0
// EXPECT u1 uint32: 2 30 3 7 3 0
use std::{mem::MaybeUninit, slice};

/// Its pointer and its length lie 8 bytes apart, as on the processor that `rustc` compiles for.
static WEIGHTS: &[u32] = &[10, 20, 30];

#[unsafe(link_section = "dxil.groupshared")]
static mut SHARED: MaybeUninit<[u32; 4]> = MaybeUninit::uninit();

enum Shape {
    Square(f32),
    Rectangle { width: f32, height: f32 },
}

fn area(shape: &Shape) -> f32 {
    match *shape {
        Shape::Square(side) => side * side,
        Shape::Rectangle { width, height } => width * height,
    }
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "dxil.kernel(1,1,1)")]
pub unsafe extern "C" fn library(floats: *mut f32, out: &mut [u32; 6], count: u32, pick: u32) {
    let (numbers, results) =
        unsafe { slice::from_raw_parts_mut(floats, 2 * count as usize) }.split_at_mut(count as usize);
    results[0] = numbers.iter().sum();
    results[1] = numbers.last().unwrap().tan();
    let shapes = [Shape::Square(numbers[0]), Shape::Rectangle { width: numbers[2], height: 5.5 }];
    results[2] = shapes.iter().map(area).sum();
    out[0] = numbers.iter().position(|&it| it == 2.0).expect("there is a two") as u32;
    numbers.reverse();

    out[1] = WEIGHTS[pick as usize + 1];
    out[2] = WEIGHTS.len() as u32;
    let shared = (&raw mut SHARED).cast::<u32>();
    unsafe { shared.add(pick as usize).write(7) };
    out[3] = unsafe { shared.add(1).read() };
    let halves: [&[f32]; 2] = [&numbers[..1], &numbers[1..]];
    out[4] = halves[1].len() as u32;
    assert!(pick == 0, "the pick is {pick}");
    out[5] = 99;
}
