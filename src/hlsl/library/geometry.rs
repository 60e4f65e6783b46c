//! Functions of whole vectors and matrices. A matrix's lanes come row by row.

use super::{
    math,
    row::{
        Action::*,
        Call,
        Elements::{All, Numbers},
        Row, row,
    },
};
use crate::{
    ir::{Builder, Value},
    types::Scalar,
};

pub const ROWS: &[Row] = &[
    row("T<3> cross(T<3> a, T<3> b)", Whole(cross)),
    row("T determinant(T<N,N> m)", Whole(|call| vec![determinant(call.b, &call.get("m"))])),
    row("T distance(T<N> a, T<N> b)", Whole(distance)),
    row("T dot(T<N> a, T<N> b)", Whole(dot_product)).of(Numbers),
    row("T<4> dst(T<4> a, T<4> b)", Whole(distance_vector)).of(Numbers),
    row("T<N> faceforward(T<N> normal, T<N> incident, T<N> reference)", Whole(face_forward)),
    row("T length(T<N> x)", Whole(|call| vec![length(call.b, &call.get("x"))])),
    row("T<4> lit(T light, T half, T exponent)", Whole(lighting)),
    row("T<R,C> mul(T<R,N> a, T<N,C> b)", Whole(product)).of(Numbers),
    row("T<C> mul(T<R> a, T<R,C> b)", Whole(product)).of(Numbers),
    row("T<R> mul(T<R,C> a, T<C> b)", Whole(product)).of(Numbers),
    row("T mul(T<N> a, T<N> b)", Whole(dot_product)).of(Numbers),
    row("T<S> mul(T a, T<S> b)", Lanewise(|b, _, x| b.multiply(x[0], x[1]))).of(Numbers),
    row("T<S> mul(T<S> a, T b)", Lanewise(|b, _, x| b.multiply(x[0], x[1]))).of(Numbers),
    row("T<N> normalize(T<N> x)", Whole(normalize)),
    row("T<N> reflect(T<N> incident, T<N> normal)", Whole(reflect)),
    row("T<N> refract(T<N> incident, T<N> normal, T ratio)", Whole(refract)),
    row("T<C,R> transpose(T<R,C> m)", Whole(transpose)).of(All),
];

fn sum_of_products(b: &mut Builder, scalar: Scalar, x: &[Value], y: &[Value]) -> Value {
    let first = b.multiply(x[0], y[0]);
    x.iter().zip(y).skip(1).fold(first, |sum, (&x, &y)| b.multiply_add(scalar, [x, y, sum]))
}

fn dot(b: &mut Builder, scalar: Scalar, x: &[Value], y: &[Value]) -> Value {
    match x.len() {
        lanes @ 2.. if scalar.is_float() && scalar != Scalar::Double => {
            b.math(["dx.dot2", "dx.dot3", "dx.dot4"][lanes - 2], &[x, y].concat())
        }
        _ => sum_of_products(b, scalar, x, y),
    }
}

fn dot_product(call: &mut Call) -> Vec<Value> {
    let ([x, y], scalar) = (call.first(), call.scalar());
    vec![dot(call.b, scalar, &x, &y)]
}

/// A vector is a row on the left, and a column on the right.
fn product(call: &mut Call) -> Vec<Value> {
    let ([left, right], inner, scalar) =
        (call.first(), call.shape(0).columns() as usize, call.scalar());
    let columns = right.len() / inner;
    let mut lanes = Vec::new();
    for row in left.chunks(inner) {
        for first in 0..columns {
            let column: Vec<Value> = right[first..].iter().step_by(columns).copied().collect();
            lanes.push(sum_of_products(call.b, scalar, row, &column));
        }
    }
    lanes
}

fn transpose(call: &mut Call) -> Vec<Value> {
    let (lanes, columns) = (call.get("m"), call.shape(0).columns() as usize);
    (0..columns).flat_map(|first| lanes[first..].iter().step_by(columns).copied()).collect()
}

/// Expands along the first row.
fn determinant(b: &mut Builder, matrix: &[Value]) -> Value {
    let size = matrix.len().isqrt();
    if size == 1 {
        return matrix[0];
    }
    let term = |b: &mut Builder, column: usize| {
        let minor: Vec<Value> = (size..matrix.len())
            .filter(|lane| lane % size != column)
            .map(|lane| matrix[lane])
            .collect();
        let minor = determinant(b, &minor);
        b.multiply(matrix[column], minor)
    };
    (1..size).fold(term(b, 0), |sum, column| {
        let next = term(b, column);
        if column % 2 == 0 { b.add(sum, next) } else { b.subtract(sum, next) }
    })
}

fn cross(call: &mut Call) -> Vec<Value> {
    let [x, y] = call.first();
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| determinant(call.b, &[x[i], x[j], y[i], y[j]])).into()
}

fn length(b: &mut Builder, x: &[Value]) -> Value {
    if x.len() == 1 {
        return b.math("fabs", x);
    }
    let squares: Vec<Value> = x.iter().map(|&lane| b.multiply(lane, lane)).collect();
    let sum = squares[1..].iter().fold(squares[0], |sum, &square| b.add(sum, square));
    b.math("sqrt", &[sum])
}

fn distance(call: &mut Call) -> Vec<Value> {
    let [x, y] = call.first();
    let difference: Vec<Value> = x.into_iter().zip(y).map(|(x, y)| call.b.subtract(x, y)).collect();
    vec![length(call.b, &difference)]
}

fn normalize(call: &mut Call) -> Vec<Value> {
    let ([x], scalar) = (call.first(), call.scalar());
    let square = dot(call.b, scalar, &x, &x);
    let factor = call.b.math("dx.rsqrt", &[square]);
    call.lanewise(|b, _, x| b.multiply(x[0], factor))
}

fn distance_vector(call: &mut Call) -> Vec<Value> {
    let [x, y] = call.first();
    vec![x[0].ty.int(1), call.b.multiply(x[1], y[1]), x[2], y[3]]
}

fn face_forward(call: &mut Call) -> Vec<Value> {
    let ([_, incident, reference], scalar) = (call.first(), call.scalar());
    let cosine = dot(call.b, scalar, &incident, &reference);
    let is_facing = call.b.less(scalar, cosine, cosine.ty.int(0));
    call.lanewise(|b, _, x| {
        let flipped = b.negate(x[0]);
        b.select(is_facing, x[0], flipped)
    })
}

fn lighting(call: &mut Call) -> Vec<Value> {
    let (x, scalar) = (call.all_lanes(), call.scalar());
    let (b, zero, one) = (&mut *call.b, x[0].ty.int(0), x[0].ty.int(1));
    let (is_unlit, is_turned_away) = (b.less(scalar, x[0], zero), b.less(scalar, x[1], zero));
    let (has_no_highlight, highlight) =
        (b.binary("or", is_unlit, is_turned_away), math::power(b, x[1], x[2]));
    vec![one, b.select(is_unlit, zero, x[0]), b.select(has_no_highlight, zero, highlight), one]
}

fn reflect(call: &mut Call) -> Vec<Value> {
    let ([incident, normal], scalar) = (call.first(), call.scalar());
    let cosine = dot(call.b, scalar, &incident, &normal);
    let twice = math::scaled(call.b, cosine, 2.0);
    call.lanewise(|b, _, x| {
        let along_normal = b.multiply(x[1], twice);
        b.subtract(x[0], along_normal)
    })
}

/// Snell's law. Total reflection gives zero.
fn refract(call: &mut Call) -> Vec<Value> {
    let ([incident, normal, ratio], scalar) = (call.first(), call.scalar());
    let (b, ratio) = (&mut *call.b, ratio[0]);
    let (zero, one) = (ratio.ty.int(0), ratio.ty.int(1));
    let cosine = dot(b, scalar, &incident, &normal);
    let (cosine_squared, ratio_squared) = (b.multiply(cosine, cosine), b.multiply(ratio, ratio));
    let sine_squared = b.subtract(one, cosine_squared);
    let new_sine_squared = b.multiply(ratio_squared, sine_squared);
    let new_cosine_squared = b.subtract(one, new_sine_squared);
    let passes = b.compare("oge", new_cosine_squared, zero);
    let (new_cosine, scaled_cosine) =
        (b.math("sqrt", &[new_cosine_squared]), b.multiply(ratio, cosine));
    let bend = b.add(scaled_cosine, new_cosine);
    call.lanewise(|b, _, x| {
        let (straight, along_normal) = (b.multiply(ratio, x[0]), b.multiply(bend, x[1]));
        let refracted = b.subtract(straight, along_normal);
        b.select(passes, refracted, zero)
    })
}
