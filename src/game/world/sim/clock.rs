//! The tree of scaled clocks, after those of the Story Machine engine.
//!
//! ```text
//! Default
//! └ Pauseable           0 while paused
//!   └ Tower             1/12 in bullet time, for all but the players
//!     ├ Slow, Slower, Even Slower
//!     └ the level's own
//! ```

/// A length of time in 3600ths of a frame, which makes twelfths and quarters exact. A clock's
/// scale is the span that it makes of one frame, and below 0 the clock runs backward.
pub type Span = i64;

/// The `frame_speed` that the game is tuned for. A second in a level file is this many frames.
pub const DESIGN_FPS: u32 = 40;
/// One frame, and so the scale 1.
pub const FRAME: Span = 3600;
/// No clock runs faster than this either way, whatever the scales above it multiply to.
pub const MAX_SCALE: Span = 8 * FRAME;
/// The `Tower`'s scale in bullet time: 5 against the player's 60.
pub const BULLET_TIME_SCALE: Span = FRAME / 12;

/// An index into a level's clocks. A parent comes before its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockId(pub u8);

impl ClockId {
    pub const DEFAULT: Self = Self(0);
    pub const PAUSEABLE: Self = Self(1);
    pub const TOWER: Self = Self(2);

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether the game itself sets this clock, so that a level may not.
    pub fn is_reserved(self) -> bool {
        self.0 <= Self::TOWER.0
    }
}

#[derive(Clone, Debug)]
pub struct ClockDef {
    pub name: String,
    /// `Default` is its own parent.
    pub parent: ClockId,
    pub scale: Span,
    /// A switch that sets it counts down in `Pauseable`'s time, and not in `Tower`'s.
    pub countdown_ignores_bullet_time: bool,
}

impl ClockDef {
    /// The clocks that every level starts with.
    pub fn built_in() -> Vec<Self> {
        [
            ("Default", ClockId::DEFAULT, FRAME),
            ("Pauseable", ClockId::DEFAULT, FRAME),
            ("Tower", ClockId::PAUSEABLE, FRAME),
            ("Slow", ClockId::TOWER, FRAME * 3 / 4),
            ("Slower", ClockId::TOWER, FRAME / 2),
            ("Even Slower", ClockId::TOWER, FRAME / 4),
        ]
        .map(|(name, parent, scale)| Self { name: name.into(), parent, scale, countdown_ignores_bullet_time: false })
        .into()
    }

    /// Whether `Tower` is neither the clock `id` nor above it.
    pub fn ignores_bullet_time(defs: &[Self], mut id: ClockId) -> bool {
        while !id.is_reserved() {
            id = defs[id.index()].parent;
        }
        id != ClockId::TOWER
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// The clock's own scale, before its parents' multiply it.
    pub scale: Span,
    /// Scaled time since the level began.
    pub time: Span,
    /// This frame's scaled step.
    pub delta_time: Span,
    /// The time until it goes back to its first scale; 0 is never.
    pub revert_in: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clocks {
    pub(super) clocks: Vec<Clock>,
    pub(super) real_time: Span,
}

impl Clocks {
    pub fn new(defs: &[ClockDef]) -> Self {
        let clocks = defs.iter().map(|def| Clock { scale: def.scale, time: 0, delta_time: 0, revert_in: 0 });
        Self { clocks: clocks.collect(), real_time: 0 }
    }

    pub fn get(&self, id: ClockId) -> &Clock {
        &self.clocks[id.index()]
    }

    /// Time since the level began, never scaled. It is the same on every clock.
    pub fn real_time(&self) -> Span {
        self.real_time
    }

    /// Set Clock: changes a scale, for `lasts` or (with 0) for good. `Default` cannot be changed.
    pub fn set(&mut self, id: ClockId, scale: Span, lasts: Span) {
        if id != ClockId::DEFAULT {
            let clock = &mut self.clocks[id.index()];
            clock.scale = scale;
            clock.revert_in = lasts;
        }
    }

    /// Moves every clock on by one frame.
    pub fn advance(&mut self, defs: &[ClockDef]) {
        self.real_time += FRAME;
        let pauseable_step = self.get(ClockId::PAUSEABLE).scale;
        let tower_step = pauseable_step * self.get(ClockId::TOWER).scale / FRAME;
        for (index, def) in defs.iter().enumerate() {
            let inherited = if index == 0 { FRAME } else { self.get(def.parent).delta_time };
            let clock = &mut self.clocks[index];
            clock.delta_time = (inherited * clock.scale / FRAME).clamp(-MAX_SCALE, MAX_SCALE);
            clock.time += clock.delta_time;
            if clock.revert_in > 0 {
                let step = if def.countdown_ignores_bullet_time { pauseable_step } else { tower_step };
                clock.revert_in = (clock.revert_in - step).max(0);
                if clock.revert_in == 0 {
                    clock.scale = def.scale;
                }
            }
        }
    }

    /// The product of the scales from `id` up, but for those of the clocks that `skip` picks.
    pub fn scale_without(&self, defs: &[ClockDef], mut id: ClockId, skip: impl Fn(ClockId) -> bool) -> Span {
        let mut scale = FRAME;
        while id != ClockId::DEFAULT {
            if !skip(id) {
                scale = (scale * self.get(id).scale / FRAME).clamp(-MAX_SCALE * FRAME, MAX_SCALE * FRAME);
            }
            id = defs[id.index()].parent;
        }
        scale.clamp(-MAX_SCALE, MAX_SCALE)
    }

    /// The answer is the same in a pause, when no clock of a level runs.
    pub fn runs_backward(&self, defs: &[ClockDef], id: ClockId) -> bool {
        self.scale_without(defs, id, ClockId::is_reserved) < 0
    }

    /// Whether these could be the clocks of a level with `defs`.
    pub fn is_valid(&self, defs: &[ClockDef], max_span: Span) -> bool {
        let spans = |clock: &Clock| [clock.time.saturating_abs(), clock.revert_in, self.real_time];
        self.clocks.len() == defs.len()
            && self.clocks[..=ClockId::TOWER.index()].iter().all(|clock| clock.scale >= 0)
            && self.clocks.iter().all(|clock| {
                [clock.scale, clock.delta_time].iter().all(|scale| (-MAX_SCALE..=MAX_SCALE).contains(scale))
                    && spans(clock).iter().all(|span| (0..max_span).contains(span))
            })
    }
}
