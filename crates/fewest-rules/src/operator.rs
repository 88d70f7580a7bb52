//! The operations on two integers, and the bounds of their results.

/// The least and the greatest value of something. They are wider than a value, so that they show an overflow.
pub(crate) type Bounds = [i64; 2];

/// Shifting by more than this changes nothing further, or else has been refused as an overflow.
const LONGEST_SHIFT: i32 = i32::BITS as i32 - 1;

/// The right side of a shift or a power is never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Equal,
    Less,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    pub fn is_commutative(self) -> bool {
        use Operator::{Add, BitAnd, BitOr, BitXor, Equal, Max, Min, Multiply};
        matches!(self, Add | Multiply | Min | Max | Equal | BitAnd | BitOr | BitXor)
    }

    /// Division rounds down. Dividing by zero gives a value that a check elsewhere discards.
    #[inline]
    pub fn apply(self, a: i32, b: i32) -> i32 {
        // A float holds the quotient exactly enough, and vectors can divide those. Adding this moves a whole
        // number into the low bits.
        const SHIFT: f64 = (3_u64 << 51) as f64;
        let quotient = || ((f64::from(a) / f64::from(b)).floor() + SHIFT).to_bits() as i32;
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide | Self::Remainder if b == 0 => 0,
            Self::Divide => quotient(),
            Self::Remainder => a.wrapping_sub(quotient().wrapping_mul(b)),
            Self::Power => a.wrapping_pow(b as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => i32::from(a == b),
            Self::Less => i32::from(a < b),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::ShiftLeft => a.wrapping_shl(b.min(LONGEST_SHIFT) as u32),
            Self::ShiftRight => a.wrapping_shr(b.min(LONGEST_SHIFT) as u32),
        }
    }

    /// They are exact if each operand has only one value.
    pub fn bounds(self, a @ [a0, a1]: Bounds, b @ [b0, b1]: Bounds) -> Bounds {
        let truth = |is_sure: bool, is_possible: bool| [i64::from(is_sure), i64::from(is_possible)];
        let are_fixed = a0 == a1 && b0 == b1;
        match self {
            Self::Add => [a0 + b0, a1 + b1],
            Self::Subtract => [a0 - b1, a1 - b0],
            Self::Multiply => at_corners(a, b, |a, b| a * b),
            Self::Divide | Self::Remainder | Self::BitAnd | Self::BitOr | Self::BitXor if are_fixed => {
                [self.apply(a0 as i32, b0 as i32).into(); 2]
            }
            Self::Divide if b0 > 0 => at_corners(a, b, i64::div_euclid),
            Self::Divide => [-magnitude(a), magnitude(a)],
            Self::Remainder => [(b0 + 1).min(0), (b1 - 1).max(0)],
            Self::Power if a0 >= 0 || are_fixed => at_corners(a, b, power),
            Self::Power => [-power(magnitude(a), b1), power(magnitude(a), b1)],
            Self::Min => [a0.min(b0), a1.min(b1)],
            Self::Max => [a0.max(b0), a1.max(b1)],
            Self::Equal => truth(are_fixed && a0 == b0, a0 <= b1 && b0 <= a1),
            Self::Less => truth(a1 < b0, a0 < b1),
            Self::BitAnd if a0 >= 0 && b0 >= 0 => [0, a1.min(b1)],
            Self::BitAnd if a0 >= 0 => [0, a1],
            Self::BitAnd if b0 >= 0 => [0, b1],
            Self::BitAnd | Self::BitOr | Self::BitXor => same_bits([a0.min(b0), a1.max(b1)]),
            Self::ShiftLeft => at_corners(a, b, |a, b| a.saturating_mul(power(2, b))),
            Self::ShiftRight => at_corners(a, b, |a, b| a >> b.clamp(0, LONGEST_SHIFT.into())),
        }
    }
}

/// For an operation that only rises or only falls with each operand.
fn at_corners([a0, a1]: Bounds, [b0, b1]: Bounds, operate: fn(i64, i64) -> i64) -> Bounds {
    let corners = [operate(a0, b0), operate(a0, b1), operate(a1, b0), operate(a1, b1)];
    corners.into_iter().fold([i64::MAX, i64::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
}

fn magnitude([low, high]: Bounds) -> i64 {
    low.abs().max(high.abs())
}

fn power(base: i64, exponent: i64) -> i64 {
    base.saturating_pow(exponent.max(0) as u32).max(-i64::MAX)
}

/// All the numbers that need no more bits than these do.
fn same_bits([low, high]: Bounds) -> Bounds {
    let span = (high.max(!low).cast_unsigned() + 1).next_power_of_two().cast_signed();
    [if low < 0 { -span } else { 0 }, span - 1]
}
