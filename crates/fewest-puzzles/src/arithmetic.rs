//! Arithmetic that several puzzles need.

use fewest::BigUint;

/// The greatest common divisor.
pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(crate) fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

/// Whether the permutation that sends `i` to `targets[i]` takes an odd number of swaps.
pub(crate) fn is_odd(mut targets: Vec<usize>) -> bool {
    let mut is_odd = false;
    for at in 0..targets.len() {
        while targets[at] != at {
            let target = targets[at];
            targets.swap(at, target);
            is_odd = !is_odd;
        }
    }
    is_odd
}

/// Numbers the ways to pick two different ones of `count` things in order: by the first, then the second.
#[inline]
pub(crate) fn pair_number(first: u32, second: u32, count: u32) -> u32 {
    first * (count - 1) + second - u32::from(second > first)
}

/// The inverse of [`pair_number`].
pub(crate) fn numbered_pair(number: u32, count: u32) -> [u32; 2] {
    let first = number / (count - 1);
    let other = number % (count - 1);
    [first, other + u32::from(other >= first)]
}
