//! The tree of scaled clocks, after those of the Story Machine engine.
//!
//! ```text
//! Default
//! └ Pauseable           0 while paused
//!   └ Tower             1/12 in bullet time, for all but the players
//!     ├ Slow, Slower, Even Slower
//!     └ the level's own
//! ```

/// A span is a length of game time in 3600ths of a frame, a unit in which twelfths and quarters are exact. A clock's
/// scale (its speed) is a span too: the time that passes on it in one frame. Below 0 the clock runs backward.
pub type Span = i64;

/// The game is tuned for this many frames a second. A second in a level file means this many frames.
pub const DESIGN_FPS: u32 = 40;
/// This is the length of one frame in units of game time. As a clock's scale, it means normal speed.
pub const FRAME: Span = 3600;
/// No game clock runs faster than this (eight times normal speed), forward or backward, even when its own speed and its
/// parent clocks' multiply to more.
pub const MAX_SCALE: Span = 8 * FRAME;
/// In bullet time (the player's slow-motion power), the clock that drives the level's objects runs at this speed: a
/// twelfth of normal.
pub const BULLET_TIME_SCALE: Span = FRAME / 12;

/// A clock's id is its index among the level's clocks. Clocks form a tree, and a parent comes before its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockId(pub u8);

impl ClockId {
    pub const DEFAULT: Self = Self(0);
    pub const PAUSEABLE: Self = Self(1);
    pub const TOWER: Self = Self(2);

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Returns whether this is one of the three clocks that the game itself controls, and that a level may not set.
    pub fn is_reserved(self) -> bool {
        self.0 <= Self::TOWER.0
    }
}

/// This is the fixed definition of a clock, which makes time pass at its own speed for the objects that run on it.
#[derive(Clone, Debug)]
pub struct ClockDef {
    pub name: String,
    /// This clock runs relative to the `parent` clock, so their speeds multiply. The root clock, `Default`, is its own
    /// parent.
    pub parent: ClockId,
    pub scale: Span,
    /// A switch can change this clock's speed for a limited time. If this is set, that time runs out at the normal rate
    /// even while a player uses slow motion (bullet time).
    pub countdown_ignores_bullet_time: bool,
}

impl ClockDef {
    /// Returns the definitions of the six clocks (sources of game time, each with its own speed) that every level has.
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

    /// Returns whether the clock `id` is unaffected by the player's slow-motion power (bullet time). That power slows
    /// only the built-in clock called `Tower` and its descendants.
    pub fn ignores_bullet_time(defs: &[Self], mut id: ClockId) -> bool {
        while !id.is_reserved() {
            id = defs[id.index()].parent;
        }
        id != ClockId::TOWER
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// This is the game clock's own speed, before its parent clocks' speeds multiply it. `FRAME` is normal speed.
    pub scale: Span,
    /// This much time has passed on the clock since the level began.
    pub time: Span,
    /// This much time passes on the clock in the current step.
    pub delta_time: Span,
    /// A temporary change to this clock's speed ends after this much more game time, and its original speed returns.
    /// With 0, the current speed stays.
    pub revert_in: Span,
}

/// This struct holds the current speed and time of each of a level's clocks.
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

    /// Returns the time since the level began, unaffected by pauses, slow motion or changes to any clock's speed.
    pub fn real_time(&self) -> Span {
        self.real_time
    }

    /// Sets the speed of the clock `id` to `scale` for the time `lasts`, or permanently if that is 0. The root clock,
    /// `Default`, cannot be changed.
    pub fn set(&mut self, id: ClockId, scale: Span, lasts: Span) {
        if id != ClockId::DEFAULT {
            let clock = &mut self.clocks[id.index()];
            clock.scale = scale;
            clock.revert_in = lasts;
        }
    }

    /// Advances every clock of a level by one frame, and restores the speed of each whose temporary change has run out.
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

    /// Returns the overall speed of the clock `id`, which is the product of its own speed and its ancestors', leaving
    /// out each clock for which `skip` returns true.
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

    /// Returns whether the clock `id` is set to run backward. Pausing the game does not change the answer.
    #[inline]
    pub fn runs_backward(&self, defs: &[ClockDef], id: ClockId) -> bool {
        self.scale_without(defs, id, ClockId::is_reserved) < 0
    }

    /// Returns whether these clock states, loaded from a snapshot, could belong to a level whose clocks are defined by
    /// `defs`, with no time reaching `max_span`.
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
