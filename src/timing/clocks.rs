//! A tree of scaled clocks, which makes time pass at different speeds for different parts of one game.
//!
//! Each clock runs at its own scale times its parent's speed, so slowing or stopping one clock does the same to all
//! that are under it. The tree counts frames in integers and never reads a real clock, so it gives the same times on
//! every machine. The idea comes from the Story Machine engine.
//!
//! ```
//! use tickhopper::timing::clocks::{ClockTree, FRAME, ROOT};
//!
//! let mut clocks = ClockTree::new();
//! let world = clocks.add(ROOT, FRAME);
//! let enemies = clocks.add(world, FRAME / 2); // half as fast as the world
//! clocks.set_scale(world, FRAME / 4); // slow motion; 0 would pause
//! for _ in 0..80 {
//!     clocks.advance(); // once in each update
//!     assert_eq!(clocks.delta_time(enemies), FRAME / 8); // move each enemy by speed * delta_time / FRAME
//! }
//! assert_eq!(clocks.time(enemies), 10 * FRAME);
//! assert_eq!(clocks.real_time, 80 * FRAME);
//! ```

/// `FRAME` is the length of one frame in the units of a [`ClockTree`], in which twelfths and hundredths of a frame are
/// exact. A scale is the time that passes in one frame, so as a scale it means normal speed.
pub const FRAME: i64 = 3600;
/// No clock runs faster than this (eight times normal speed), forward or backward, even when its scale and those of its
/// ancestors multiply to more.
pub const MAX_SCALE: i64 = 8 * FRAME;
/// `ROOT` is the index of the clock that every [`ClockTree`] starts with, and that all its other clocks are under.
pub const ROOT: usize = 0;

/// The root clock has this as its parent's index, which no clock has.
const NO_PARENT: usize = usize::MAX;

/// A `Clock` is one time source in a [`ClockTree`]. Its times are in units of which [`FRAME`] is one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock<T = ()> {
    /// This is the clock's speed relative to its parent. [`FRAME`] is the same speed, 0 stops the clock, and a scale
    /// below 0 reverses it.
    pub scale: i64,
    /// This much time has passed on the clock since it was added to its tree.
    pub time: i64,
    /// This much time passed on the clock in the latest frame.
    pub delta_time: i64,
    /// This is a value of your own that is kept with the clock, such as a countdown. The tree never reads it.
    pub data: T,
    parent: usize,
}

impl<T: Default> Clock<T> {
    fn new(parent: usize, scale: i64) -> Self {
        Self { scale, time: 0, delta_time: 0, data: T::default(), parent }
    }
}

/// A `ClockTree` holds clocks that each run at a scale of their parent's speed. The [module](self) has an example.
///
/// A clock is known by its index, which counts up from [`ROOT`] in the order of adding. No method panics: an index that
/// is not in the tree reads as 0 and cannot be set, and times stop at the limits of an `i64`.
///
/// To keep a `T` of your own with each clock, create the tree with `ClockTree::<T>::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClockTree<T = ()> {
    /// This is [`FRAME`] times the number of frames that the tree has been advanced by. No scale affects it.
    pub real_time: i64,
    /// This lists every clock of the tree, with each parent before its children.
    clocks: Vec<Clock<T>>,
}

impl ClockTree {
    /// Creates a tree that has only the clock [`ROOT`], at normal speed.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<T: Default> Default for ClockTree<T> {
    fn default() -> Self {
        Self { real_time: 0, clocks: vec![Clock::new(NO_PARENT, FRAME)] }
    }
}

impl<T> ClockTree<T> {
    /// Adds a clock that runs at `scale / FRAME` times the speed of the clock `parent`, and returns its index. If
    /// `parent` is not in the tree, the new clock goes under [`ROOT`].
    pub fn add(&mut self, parent: usize, scale: i64) -> usize
    where
        T: Default,
    {
        let index = self.clocks.len();
        self.clocks.push(Clock::new(if parent < index { parent } else { ROOT }, scale));
        index
    }

    /// Makes a clock run at `scale / FRAME` times its parent's speed, from the next [`advance`](Self::advance) on.
    /// A scale of 0 stops it, and one below 0 reverses it.
    #[inline]
    pub fn set_scale(&mut self, clock: usize, scale: i64) {
        if let Some(clock) = self.clocks.get_mut(clock) {
            clock.scale = scale;
        }
    }

    /// Advances every clock by one frame at its own speed. Each clock's step is rounded towards 0, and is limited to
    /// [`MAX_SCALE`], before its children inherit it.
    #[inline]
    pub fn advance(&mut self) {
        self.real_time = self.real_time.saturating_add(FRAME);
        for index in 0..self.clocks.len() {
            let inherited = self.clocks.get(self.clocks[index].parent).map_or(FRAME, |parent| parent.delta_time);
            let clock = &mut self.clocks[index];
            clock.delta_time = (inherited.saturating_mul(clock.scale) / FRAME).clamp(-MAX_SCALE, MAX_SCALE);
            clock.time = clock.time.saturating_add(clock.delta_time);
        }
    }

    /// Returns the time that has passed on a clock since it was added, where [`FRAME`] is one frame.
    #[inline]
    pub fn time(&self, clock: usize) -> i64 {
        self.clocks.get(clock).map_or(0, |clock| clock.time)
    }

    /// Returns the time that passed on a clock in the latest frame, which is [`FRAME`] at normal speed.
    #[inline]
    pub fn delta_time(&self, clock: usize) -> i64 {
        self.clocks.get(clock).map_or(0, |clock| clock.delta_time)
    }

    /// Returns all the clocks of the tree by index, for showing or saving them.
    #[inline]
    pub fn clocks(&self) -> &[Clock<T>] {
        &self.clocks
    }

    /// Returns all the clocks of the tree by index, for changing their `data` or restoring a saved game.
    #[inline]
    pub fn clocks_mut(&mut self) -> &mut [Clock<T>] {
        &mut self.clocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stopping_or_reversing_a_clock_does_the_same_to_those_under_it_and_to_no_other() {
        let mut tree = ClockTree::new();
        let parent = tree.add(ROOT, FRAME);
        let (child, other) = (tree.add(parent, FRAME / 2), tree.add(ROOT, FRAME));
        for (scale, frames) in [(FRAME, 10), (0, 5), (-FRAME, 4)] {
            tree.set_scale(parent, scale);
            for _ in 0..frames {
                tree.advance();
            }
        }
        assert_eq!([parent, child, other].map(|clock| tree.time(clock)), [6 * FRAME, 3 * FRAME, 19 * FRAME]);
    }

    #[test]
    fn extreme_scales_and_times_stop_at_their_limits() {
        let mut tree = ClockTree::new();
        let fast = tree.add(ROOT, i64::MAX);
        let (backward, half) = (tree.add(fast, i64::MIN), tree.add(fast, FRAME / 2));
        tree.real_time = i64::MAX;
        tree.clocks_mut()[fast].time = i64::MAX;
        tree.advance();
        assert_eq!([fast, backward, half].map(|clock| tree.delta_time(clock)), [8 * FRAME, -8 * FRAME, 4 * FRAME]);
        assert_eq!((tree.time(fast), tree.real_time), (i64::MAX, i64::MAX));
    }

    #[test]
    fn unknown_clock_reads_as_0_and_its_child_goes_under_the_root() {
        let mut tree = ClockTree::new();
        let orphan = tree.add(1, FRAME);
        tree.set_scale(ROOT, FRAME / 3);
        tree.set_scale(99, FRAME);
        tree.advance();
        assert_eq!((tree.time(orphan), tree.time(99), tree.delta_time(99)), (FRAME / 3, 0, 0));
    }
}
