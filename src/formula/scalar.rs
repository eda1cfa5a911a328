//! What each operation does to plain numbers.
//!
//! A condition is 1 or 0. NaN is a value that does not exist, and whatever depends on it does not exist either.

use super::{Operation, math};
use crate::schema::numbers;

/// Something to do with an operation's function of up to three numbers. Each function is a type of its own, so a
/// loop over many numbers is compiled for it, with no branch on the operation inside.
pub trait WithFunction {
    type Output;
    fn run(self, function: impl Fn(f64, f64, f64) -> f64) -> Self::Output;
}

impl WithFunction for [f64; 3] {
    type Output = f64;
    fn run(self, function: impl Fn(f64, f64, f64) -> f64) -> f64 {
        function(self[0], self[1], self[2])
    }
}

#[inline]
fn if_both_exist(a: f64, b: f64, value: impl Into<f64>) -> f64 {
    if a.is_nan() || b.is_nan() { f64::NAN } else { value.into() }
}

#[inline]
pub fn holds(condition: f64) -> bool {
    condition.abs() > 0.0
}

impl Operation {
    pub(super) fn with_function<T: WithFunction>(self, task: T) -> T::Output {
        match self {
            Self::Add => task.run(|a, b, _| a + b),
            Self::Subtract => task.run(|a, b, _| a - b),
            Self::Multiply => task.run(|a, b, _| a * b),
            Self::Divide => task.run(|a, b, _| a / b),
            Self::Negate => task.run(|a, _, _| -a),
            Self::Less => task.run(|a, b, _| if_both_exist(a, b, a < b)),
            Self::AtMost => task.run(|a, b, _| if_both_exist(a, b, a <= b)),
            Self::Greater => task.run(|a, b, _| if_both_exist(a, b, a > b)),
            Self::AtLeast => task.run(|a, b, _| if_both_exist(a, b, a >= b)),
            Self::Equal => task.run(|a, b, _| if_both_exist(a, b, numbers::same(a, b))),
            Self::And => task.run(|a, b, _| if a == 0.0 || b == 0.0 { 0.0 } else { if_both_exist(a, b, 1) }),
            Self::Or => task.run(|a, b, _| if holds(a) || holds(b) { 1.0 } else { if_both_exist(a, b, 0) }),
            Self::Not => task.run(|a, _, _| if_both_exist(a, a, a == 0.0)),
            Self::If => task.run(|a, b, c| if_both_exist(a, a, if holds(a) { b } else { c })),
            Self::Abs => task.run(|a, _, _| a.abs()),
            Self::Sqrt => task.run(|a, _, _| a.sqrt()),
            Self::Floor => task.run(|a, _, _| a.floor()),
            Self::Round => task.run(|a, _, _| a.round()),
            Self::Mod => task.run(|a, b, _| a - b * (a / b).floor()),
            Self::Power => task.run(|a, b, _| if_both_exist(a, b, math::pow(a, b))),
            Self::Exp => task.run(|a, _, _| math::exp(a)),
            Self::Ln => task.run(|a, _, _| libm::log(a)),
            Self::Log => task.run(|a, _, _| libm::log10(a)),
            Self::Sin => task.run(|a, _, _| math::sin(a)),
            Self::Cos => task.run(|a, _, _| math::cos(a)),
            Self::Tan => task.run(|a, _, _| math::tan(a)),
            Self::Asin => task.run(|a, _, _| libm::asin(a)),
            Self::Acos => task.run(|a, _, _| libm::acos(a)),
            Self::Atan => task.run(|a, _, _| libm::atan(a)),
            Self::Atan2 => task.run(|a, b, _| math::atan2(a, b)),
            Self::Degrees => task.run(|a, _, _| a.to_radians()),
            Self::InDegrees | Self::InRadians => task.run(|a, _, _| a),
            // Not `f64::min`, which may give either of 0 and −0.
            Self::Min => task.run(|a, b, _| if_both_exist(a, b, if b < a { b } else { a })),
            Self::Max => task.run(|a, b, _| if_both_exist(a, b, if b > a { b } else { a })),
            Self::Clamp => {
                task.run(|a, b, c| if_both_exist(a, if_both_exist(b, c, 0), math::clamp(a, b, c) + 0.0))
            }
            Self::Mix => task.run(math::mix),
            Self::Smoothstep => task.run(math::smoothstep),
            _ => unreachable!("{self:?} is no function of plain numbers"),
        }
    }
}
