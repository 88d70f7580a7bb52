//! One step from all the cells of an 8×8 tile at once.
#![allow(clippy::inline_always, reason = "the callers' speed depends on it")]

use std::sync::Arc;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

pub(super) trait Steps {
    /// Gives each tile the cells that are one step from `bits` in tile `index`, once.
    fn spill(&self, index: usize, bits: u64, stride: usize, give: impl FnMut(usize, u64));
}

pub(super) struct Four;

/// Diagonal steps too, which may cut corners.
pub(super) struct Eight;

/// Diagonal steps too, where both cells beside them are open.
#[derive(Clone)]
pub(super) struct EightClear {
    pub open: Arc<[u64]>,
}

/// After some cells step `left` and some `right`: those in the same tile, in the left one and in the right one.
#[inline(always)]
fn sideways(left: u64, right: u64) -> [u64; 3] {
    let inside = ((left & !LEFT_COLUMN) >> 1) | ((right & !RIGHT_COLUMN) << 1);
    [inside, (left & LEFT_COLUMN) << 7, (right & RIGHT_COLUMN) >> 7]
}

/// Gives a tile and those above and below it the cells that stay `level`, that step `up` and that step `down`.
#[inline(always)]
fn upright(index: usize, [level, up, down]: [u64; 3], stride: usize, give: &mut impl FnMut(usize, u64)) {
    give(index, level | (up >> 8) | (down << 8));
    give(index - stride, up << 56);
    give(index + stride, down >> 56);
}

impl Steps for Four {
    #[inline(always)]
    fn spill(&self, index: usize, bits: u64, stride: usize, mut give: impl FnMut(usize, u64)) {
        let [inside, leftward, rightward] = sideways(bits, bits);
        upright(index, [inside, bits, bits], stride, &mut give);
        give(index - 1, leftward);
        give(index + 1, rightward);
    }
}

impl Steps for Eight {
    #[inline(always)]
    fn spill(&self, index: usize, bits: u64, stride: usize, mut give: impl FnMut(usize, u64)) {
        let [inside, leftward, rightward] = sideways(bits, bits);
        for (index, bits) in [(index, bits | inside), (index - 1, leftward), (index + 1, rightward)] {
            upright(index, [bits; 3], stride, &mut give);
        }
    }
}

impl Steps for EightClear {
    #[inline(always)]
    fn spill(&self, index: usize, bits: u64, stride: usize, mut give: impl FnMut(usize, u64)) {
        // The cells whose neighbour on each side is open.
        let open = &self.open;
        let left = sideways(0, open[index])[0] | sideways(0, open[index - 1])[2];
        let right = sideways(open[index], 0)[0] | sideways(open[index + 1], 0)[1];
        let above = (open[index] << 8) | (open[index - stride] >> 56);
        let below = (open[index] >> 8) | (open[index + stride] << 56);

        let level = sideways(bits, bits);
        let up = sideways(bits & above & left, bits & above & right);
        let down = sideways(bits & below & left, bits & below & right);
        upright(index, [level[0], bits | up[0], bits | down[0]], stride, &mut give);
        upright(index - 1, [level[1], up[1], down[1]], stride, &mut give);
        upright(index + 1, [level[2], up[2], down[2]], stride, &mut give);
    }
}
