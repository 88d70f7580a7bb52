//! The question that scrambles answer.

/// What is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// How many states.
    pub count: usize,
    /// It decides which.
    pub seed: u64,
    /// Exactly this many moves from a goal.
    pub distance: Option<u64>,
}
