//! Where a thing is at a given age. A path is a function of time, so a thing goes the same way at
//! any scale, a slow one still moves every frame, and one whose age goes back retraces its way.

use super::{Span, Vec2};

/// A whole path, or a whole turn, as a fraction's denominator.
const ONE: i64 = 1 << 20;

/// The parts of a piston's period at which it starts to strike, lands, and starts back.
const STRIKE: [i64; 3] = [ONE * 45 / 100, ONE * 55 / 100, ONE * 72 / 100];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    Still,
    /// There and back, easing in and out, and resting at each end.
    Shuttle {
        to: Vec2,
        rest: Span,
    },
    /// There and back at an even pace.
    Patrol {
        from: Vec2,
        to: Vec2,
    },
    /// Out fast and back slowly.
    Strike {
        to: Vec2,
    },
    /// Clockwise from the top; with a negative radius, the other way.
    Orbit {
        radius: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub path: Path,
    /// Above 0, and above twice a shuttle's rest.
    pub period: Span,
}

impl Motion {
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

    /// Whether a piston lands between two ages.
    pub fn slams(&self, from: Span, to: Span) -> bool {
        matches!(self.path, Path::Strike { .. })
            && from < to
            && self.cycle(to) >= STRIKE[1]
            && self.cycle(from) < STRIKE[1]
    }

    /// Whether a piston is about to strike.
    pub fn is_winding_up(&self, age: Span) -> bool {
        matches!(self.path, Path::Strike { .. }) && (STRIKE[0] - ONE / 6..STRIKE[0]).contains(&self.cycle(age))
    }

    fn cycle(&self, age: Span) -> i64 {
        age.rem_euclid(self.period) * ONE / self.period
    }
}

/// Smoothstep.
fn ease(part: i64) -> i64 {
    part * part * (3 * ONE - 2 * part) / (ONE * ONE)
}

/// Bhaskara's approximation, which is within 0.2%.
fn sine(cycle: i64) -> i64 {
    let part = cycle % (ONE / 2) * 2;
    let arch = part * (ONE - part);
    let sine = 16 * arch * ONE / (5 * ONE * ONE - 4 * arch);
    if cycle % ONE < ONE / 2 { sine } else { -sine }
}
