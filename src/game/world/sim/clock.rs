//! The game's clocks: a [`ClockTree`] of this shape, with countdowns that end a lever's change of speed.
//!
//! ```text
//! Default
//! └ Pauseable           0 while paused
//!   └ Tower             1/12 in bullet time, for all but the players
//!     ├ Slow, Slower, Even Slower
//!     └ the level's own
//! ```

use crate::timing::clocks::{Clock, ClockTree, ROOT};
pub use crate::timing::clocks::{FRAME, MAX_SCALE};

/// A span is a length of game time in 3600ths of a frame, a unit in which twelfths and quarters are exact. A time scale
/// is a span too: the time that passes for an object in one frame. Below 0, its time runs backward.
pub type Span = i64;

/// The game is tuned for this many frames a second. A second in a level file means this many frames.
pub const DESIGN_FPS: u32 = 40;
/// While a player uses bullet time (their slow-motion power), time passes at this speed for the level's objects: a
/// twelfth of normal.
pub const BULLET_TIME_SCALE: Span = FRAME / 12;

/// A `ClockId` is the index of one of a level's clocks: time sources that each set how fast time passes for a group of
/// objects. Clocks form a tree, and a parent comes before its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockId(pub u8);

impl ClockId {
    pub const DEFAULT: Self = Self(0);
    pub const PAUSEABLE: Self = Self(1);
    pub const TOWER: Self = Self(2);

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Returns whether this is one of the three time sources whose speed a level may not change, because the game
    /// controls it: the root, the one that pausing stops, and the one that the player's slow-motion power slows.
    pub fn is_reserved(self) -> bool {
        self.0 <= Self::TOWER.0
    }
}

/// This is the fixed definition of a clock: a time source that makes time pass at its own speed for a group of objects.
#[derive(Clone, Debug)]
pub struct ClockDef {
    pub name: String,
    /// This time source runs relative to the `parent` time source, so their speeds multiply. The root, `Default`, is
    /// its own parent.
    pub parent: ClockId,
    pub scale: Span,
    /// A lever can change this time source's speed for a limited time. If this is set, that time runs out at the normal
    /// rate even while a player uses slow motion (bullet time).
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

    /// Returns whether the time source `id`, and so the objects that it drives, is unaffected by the player's
    /// slow-motion power (bullet time). That power slows only the built-in time source called `Tower` and its
    /// descendants.
    pub fn ignores_bullet_time(defs: &[Self], mut id: ClockId) -> bool {
        while !id.is_reserved() {
            id = defs[id.index()].parent;
        }
        id != ClockId::TOWER
    }
}

/// A countdown is kept with each of a level's clocks, to end a temporary change of that clock's speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Countdown {
    /// A lever's temporary change to this time source's speed ends after this much more game time, in 3600ths of a
    /// frame, and its original speed returns. With 0, the current speed stays.
    pub revert_in: Span,
}

/// This struct holds the current speed and elapsed time of each of a level's clocks: the time sources that each set how
/// fast time passes for a group of objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Clocks {
    pub(super) tree: ClockTree<Countdown>,
}

impl Clocks {
    pub fn new(defs: &[ClockDef]) -> Self {
        let mut tree = ClockTree::default();
        tree.set_scale(ROOT, defs[ROOT].scale);
        for def in &defs[1..] {
            tree.add(def.parent.index(), def.scale);
        }
        Self { tree }
    }

    #[inline]
    pub fn get(&self, id: ClockId) -> &Clock<Countdown> {
        &self.tree.clocks()[id.index()]
    }

    /// Returns the time since the level began, in 3600ths of a frame, unaffected by pauses, slow motion or any time
    /// scale.
    pub fn real_time(&self) -> Span {
        self.tree.real_time
    }

    /// Sets how fast time passes for the objects that the time source `id` drives: at `scale` for the duration `lasts`,
    /// or permanently if that is 0. The root time source, `Default`, cannot be changed.
    pub fn set(&mut self, id: ClockId, scale: Span, lasts: Span) {
        if id != ClockId::DEFAULT {
            let clock = &mut self.tree.clocks_mut()[id.index()];
            clock.scale = scale;
            clock.data.revert_in = lasts;
        }
    }

    /// Advances each of a level's time sources, which drive its objects, by one frame at its own speed. One whose
    /// temporary change of speed has run out gets its original speed back.
    pub fn advance(&mut self, defs: &[ClockDef]) {
        self.tree.advance();
        let pauseable_step = self.get(ClockId::PAUSEABLE).scale;
        let tower_step = pauseable_step * self.get(ClockId::TOWER).scale / FRAME;
        for (clock, def) in self.tree.clocks_mut().iter_mut().zip(defs) {
            if clock.data.revert_in > 0 {
                let step = if def.countdown_ignores_bullet_time { pauseable_step } else { tower_step };
                clock.data.revert_in = (clock.data.revert_in - step).max(0);
                if clock.data.revert_in == 0 {
                    clock.scale = def.scale;
                }
            }
        }
    }

    /// Returns how fast time would pass on the time source `id` if those for which `skip` returns true ran at normal
    /// speed. That is the product of its own speed and its ancestors', without the skipped ones.
    #[inline]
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

    /// Returns whether the time source `id` has a negative overall speed, so that the objects that it drives move in
    /// reverse. Pausing the game does not change the answer.
    #[inline]
    pub fn runs_backward(&self, defs: &[ClockDef], id: ClockId) -> bool {
        self.scale_without(defs, id, ClockId::is_reserved) < 0
    }

    /// Checks the time sources of a loaded game state, which may be corrupt. It returns whether they have speeds in
    /// range and times below `max_span`.
    pub fn is_valid(&self, max_span: Span) -> bool {
        let spans = |clock: &Clock<Countdown>| [clock.time.saturating_abs(), clock.data.revert_in, self.real_time()];
        let clocks = self.tree.clocks();
        clocks[..=ClockId::TOWER.index()].iter().all(|clock| clock.scale >= 0)
            && clocks.iter().all(|clock| {
                [clock.scale, clock.delta_time].iter().all(|scale| (-MAX_SCALE..=MAX_SCALE).contains(scale))
                    && spans(clock).iter().all(|span| (0..max_span).contains(span))
            })
    }
}
