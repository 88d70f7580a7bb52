//! Permutations of up to 256 points, composed without a table for the product.

use super::keys::ByteMap;

/// A permutation, as the image of each point.
pub(super) trait PointMap: Sized {
    fn image(&self, point: u8) -> u8;

    /// This one, and then `next`.
    #[inline]
    fn then(self, next: impl PointMap) -> impl PointMap {
        Product(self, next)
    }
}

struct Product<A, B>(A, B);

impl<A: PointMap, B: PointMap> PointMap for Product<A, B> {
    #[inline]
    fn image(&self, point: u8) -> u8 {
        self.1.image(self.0.image(point))
    }
}

impl PointMap for &[u8] {
    #[inline]
    fn image(&self, point: u8) -> u8 {
        self[point as usize]
    }
}

impl PointMap for ByteMap {
    #[inline]
    fn image(&self, point: u8) -> u8 {
        self[point as usize]
    }
}
