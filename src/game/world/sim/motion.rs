//! The paths that things follow. A position is a function of the thing's age, so it takes the same path at any scale, a
//! slow thing still moves in every step, and a thing whose age goes down retraces its path.

use super::{Span, Vec2};

/// This number stands for 1 in the fixed-point arithmetic that works out where a moving object is on its path.
const ONE: i64 = 1 << 20;

/// These are the fractions of a piston's cycle at which it starts to strike, lands, and starts to pull back.
const STRIKE: [i64; 3] = [ONE * 45 / 100, ONE * 55 / 100, ONE * 72 / 100];

/// A path is the shape of an object's repeating movement, relative to the point where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// The object does not move by itself.
    Still,
    /// The object moves to `to` and back, easing in and out, and waits for `rest` at each end.
    Shuttle { to: Vec2, rest: Span },
    /// The object moves back and forth between two points at a constant speed.
    Patrol { from: Vec2, to: Vec2 },
    /// The object shoots out to `to` and pulls back slowly, as a piston does.
    Strike { to: Vec2 },
    /// The object moves in a circle, clockwise from the top. With a negative radius it goes anticlockwise.
    Orbit { radius: i32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub path: Path,
    /// One cycle of an object's repeating movement takes this long. It must be above 0, and above twice the `rest` of a
    /// `Path::Shuttle`.
    pub period: Span,
}

impl Motion {
    /// Returns where an object is, relative to the origin of its path, once the time `age` has passed for it.
    #[inline]
    pub fn offset(&self, age: Span) -> Vec2 {
        match self.path {
            Path::Still => Vec2::ZERO,
            Path::Shuttle { to, rest } => {
                let (half, into) = (self.period / 2, age.rem_euclid(self.period));
                let leg = |time: Span| ease(((time - rest) * ONE / (half - rest)).clamp(0, ONE));
                to.scaled(if into < half { leg(into) } else { ONE - leg(into - half) }, ONE)
            }
            Path::Patrol { from, to } => from + (to - from).scaled(ONE - (ONE - 2 * self.cycle(age)).abs(), ONE),
            Path::Strike { to } => {
                let ([start, landed, leaves], cycle) = (STRIKE, self.cycle(age));
                let out = ((cycle - start) * ONE / (landed - start)).clamp(0, ONE);
                let back = ((cycle - leaves) * ONE / (ONE - leaves)).max(0);
                to.scaled(out * out / ONE - ease(back), ONE)
            }
            Path::Orbit { radius } => {
                let cycle = self.cycle(age);
                let along = |length: i32, cycle| (i64::from(length) * sine(cycle) / ONE) as i32;
                Vec2::new(along(radius, cycle), -along(radius.abs(), cycle + ONE / 4))
            }
        }
    }

    /// Returns whether a piston with this motion reaches the end of its strike between the times `from` and `to`.
    #[inline]
    pub fn slams(&self, from: Span, to: Span) -> bool {
        matches!(self.path, Path::Strike { .. })
            && from < to
            && self.cycle(to) >= STRIKE[1]
            && self.cycle(from) < STRIKE[1]
    }

    /// Returns whether a piston with this motion is about to strike, once the time `age` has passed for it.
    pub fn is_winding_up(&self, age: Span) -> bool {
        matches!(self.path, Path::Strike { .. }) && (STRIKE[0] - ONE / 6..STRIKE[0]).contains(&self.cycle(age))
    }

    /// Returns how far an object is through the current cycle of its repeating movement once the time `age` has passed
    /// for it, as a fixed-point fraction from 0 to `ONE`.
    #[inline]
    fn cycle(&self, age: Span) -> i64 {
        age.rem_euclid(self.period) * ONE / self.period
    }
}

/// Applies the smoothstep curve to a fixed-point fraction from 0 to `ONE`.
fn ease(part: i64) -> i64 {
    part * part * (3 * ONE - 2 * part) / (ONE * ONE)
}

/// Returns the sine of an angle, in fixed point, where an angle of `ONE` is a full circle. It uses Bhaskara's
/// approximation, which is within 0.2%.
fn sine(cycle: i64) -> i64 {
    let part = cycle % (ONE / 2) * 2;
    let arch = part * (ONE - part);
    let sine = 16 * arch * ONE / (5 * ONE * ONE - 4 * arch);
    if cycle % ONE < ONE / 2 { sine } else { -sine }
}
