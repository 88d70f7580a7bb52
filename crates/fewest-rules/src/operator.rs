//! The operations on two integers, and the bounds of their results.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Equal,
    Less,
}

impl Operator {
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
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => i32::from(a == b),
            Self::Less => i32::from(a < b),
        }
    }

    pub fn bounds(self, [a0, a1]: [i64; 2], [b0, b1]: [i64; 2]) -> [i64; 2] {
        let truth = |is_sure: bool, is_possible: bool| [i64::from(is_sure), i64::from(is_possible)];
        match self {
            Self::Add => [a0 + b0, a1 + b1],
            Self::Subtract => [a0 - b1, a1 - b0],
            Self::Multiply => {
                [i64::min, i64::max].map(|pick| pick(pick(a0 * b0, a0 * b1), pick(a1 * b0, a1 * b1)))
            }
            Self::Divide if b0 > 0 => {
                [a0.div_euclid(b0).min(a0.div_euclid(b1)), a1.div_euclid(b0).max(a1.div_euclid(b1))]
            }
            Self::Divide => [-a0.abs().max(a1.abs()), a0.abs().max(a1.abs())],
            Self::Remainder => [(b0 + 1).min(0), (b1 - 1).max(0)],
            Self::Min => [a0.min(b0), a1.min(b1)],
            Self::Max => [a0.max(b0), a1.max(b1)],
            Self::Equal => truth(a0 == a1 && [a0, a1] == [b0, b1], a0 <= b1 && b0 <= a1),
            Self::Less => truth(a1 < b0, a0 < b1),
        }
    }
}
