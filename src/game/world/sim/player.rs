//! How the hopper runs and jumps.

use super::collide::{Footing, Surroundings};
use super::{ClockId, EventKind, FRAME, Input, PIXEL, Rect, Rules, Span, Vec2};

// The feel. Speeds are per frame and accelerations per frame squared, at 40 frames a second.
const RUN_SPEED: i32 = PIXEL * 7 / 2;
const GROUND_ACCELERATION: i32 = PIXEL * 3 / 4;
const GROUND_BRAKING: i32 = PIXEL * 9 / 8;
const AIR_ACCELERATION: i32 = PIXEL * 5 / 8;
const AIR_BRAKING: i32 = PIXEL * 3 / 8;
/// Three and a half tiles high with the key held, one and a half with a tap.
const JUMP_SPEED: i32 = PIXEL * 8;
const RISING_GRAVITY: i32 = PIXEL * 9 / 16;
const RELEASED_GRAVITY: i32 = PIXEL * 27 / 16;
const FALLING_GRAVITY: i32 = PIXEL * 3 / 4;
const FALL_SPEED: i32 = PIXEL * 9;
/// Eight and a half tiles high.
pub const SPRING_SPEED: i32 = PIXEL * 99 / 8;
pub const STOMP_SPEED: i32 = PIXEL * 17 / 2;
/// The most that a rising lift adds to a jump.
const LIFT_BOOST: i32 = PIXEL * 5;
/// A jump still works this long after leaving a ledge, and this long before landing.
const JUMP_GRACE: Span = 4 * FRAME;
/// A head that clips a corner by this much slides past it, and so do feet that clip a step.
const CORNER_CORRECTION: i32 = PIXEL * 5;
const RESPAWN_DELAY: Span = 16 * FRAME;
const METER_CAPACITY: Span = 120 * FRAME;
/// The meter winds up again on the ground, after a rest, this many times as fast as it ran down.
const REFILL_SPEED: Span = 3;
const REFILL_DELAY: Span = 12 * FRAME;

/// From the feet.
const BODY: Rect = Rect::pixels(-6, -14, 6, 0);
/// Every scale that is a multiple of a quarter takes the same steps, and so the very same jump.
/// No step is longer than a quarter of a tile.
pub const SUBSTEP: Span = FRAME / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Alive,
    /// The time until the player returns.
    Dead(Span),
    /// Through the exit.
    Finished,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    /// Between the feet.
    pub pos: Vec2,
    pub velocity: Vec2,
    pub faces_left: bool,
    pub life: Life,
    pub clock: ClockId,
    /// An index into `Level::spawns`.
    pub spawn: u16,
    /// A bit for each checkpoint passed. Falling back past one does not move `spawn` back.
    pub(super) passed: u128,
    pub deaths: u32,
    pub in_bullet_time: bool,
    pub(super) footing: Option<Footing>,
    /// The switch touched in the last step, which acts at the start of the next.
    pub(super) switch: Option<u16>,
    pub(super) held: Input,
    /// Letting go of the key does not cut this rise short.
    pub(super) thrown: bool,
    pub(super) coyote_time: Span,
    pub(super) jump_buffer: Span,
    pub(super) meter: Span,
    pub(super) refill_in: Span,
    /// The part of `velocity.x` that a platform gave. It lasts until the flight ends.
    pub(super) drift: i32,
}

/// What can be seen of a player. It is small, as a ghost keeps one for each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub pos: Vec2,
    pub velocity: Vec2,
    pub faces_left: bool,
    pub on_ground: bool,
}

impl Player {
    pub(super) fn new(pos: Vec2, spawn: u16) -> Self {
        Self {
            pos,
            velocity: Vec2::ZERO,
            faces_left: false,
            life: Life::Alive,
            clock: ClockId::TOWER,
            spawn,
            passed: 0,
            deaths: 0,
            in_bullet_time: false,
            footing: None,
            switch: None,
            held: Input::NONE,
            thrown: false,
            coyote_time: 0,
            jump_buffer: 0,
            meter: METER_CAPACITY,
            refill_in: 0,
            drift: 0,
        }
    }

    pub fn body(&self) -> Rect {
        BODY.at(self.pos)
    }

    pub fn middle(&self) -> Vec2 {
        self.pos + Vec2::new(0, BODY.min.y / 2)
    }

    pub fn on_ground(&self) -> bool {
        self.footing.is_some()
    }

    /// `None` while the player is not to be seen.
    pub fn pose(&self) -> Option<Pose> {
        let Self { pos, velocity, faces_left, .. } = *self;
        (self.life == Life::Alive).then_some(Pose { pos, velocity, faces_left, on_ground: self.on_ground() })
    }

    /// How much bullet time is left.
    pub fn meter_percent(&self) -> i32 {
        (self.meter * 100 / METER_CAPACITY) as i32
    }

    pub(super) fn read_input(&mut self, input: Input) {
        if input.has(Input::JUMP) && !self.held.has(Input::JUMP) {
            self.jump_buffer = JUMP_GRACE + FRAME + SUBSTEP;
        }
        self.held = input & Input::BUTTONS;

        let wanted = input.has(Input::BULLET_TIME) && self.life == Life::Alive;
        if input.has(Input::ENDLESS) {
            self.meter = METER_CAPACITY;
        }
        self.in_bullet_time = wanted && self.meter > 0;
        if wanted {
            self.meter = (self.meter - FRAME).max(0);
            self.refill_in = REFILL_DELAY;
        } else if self.refill_in > 0 {
            self.refill_in = (self.refill_in - FRAME).max(0);
        } else if self.on_ground() {
            self.meter = (self.meter + REFILL_SPEED * FRAME).min(METER_CAPACITY);
        }
    }

    /// Fills the meter, and says whether that was worth a sound.
    pub(super) fn refill_meter(&mut self) -> bool {
        std::mem::replace(&mut self.meter, METER_CAPACITY) < METER_CAPACITY - 8 * FRAME
    }

    pub(super) fn die(&mut self) {
        self.life = Life::Dead(RESPAWN_DELAY);
        self.deaths = self.deaths.saturating_add(1);
    }

    pub(super) fn respawn(&mut self, pos: Vec2) {
        *self = Self { passed: self.passed, deaths: self.deaths, held: self.held, ..Self::new(pos, self.spawn) };
    }

    /// Off a spring or an enemy. The player steers from there as if from the ground.
    pub(super) fn bounce(&mut self, speed: i32, thrown: bool) {
        self.launch(speed, thrown);
        self.drift = 0;
    }

    fn launch(&mut self, speed: i32, thrown: bool) {
        self.velocity.y = -speed;
        self.thrown = thrown;
        self.footing = None;
        self.coyote_time = 0;
        self.jump_buffer = 0;
    }

    /// Runs, jumps and falls for `delta_time`, which is at most a [`SUBSTEP`].
    pub(super) fn substep(&mut self, delta_time: Span, around: &Surroundings) -> Option<EventKind> {
        let jumps = self.jump_buffer > 0 && self.coyote_time > 0;
        let ride = around.carrier(self.footing).map_or(Vec2::ZERO, |platform| platform.moved);
        let stood = self.on_ground();
        if jumps {
            self.launch(JUMP_SPEED + (-ride.y).clamp(0, LIFT_BOOST), false);
        }
        self.jump_buffer = (self.jump_buffer - delta_time).max(0);
        self.coyote_time = (self.coyote_time - delta_time).max(0);

        let before = self.velocity;
        self.accelerate(delta_time);
        // The mean of the two speeds is exact under a steady force, whatever the step.
        let by = (before + self.velocity).scaled(delta_time, 2 * FRAME);
        self.move_x(by.x, around);
        let was_in_the_air = !self.on_ground();
        self.move_y(by.y, around);
        if self.on_ground() {
            self.set_drift(0, around.level.rules);
        } else if stood {
            self.set_drift(ride.x, around.level.rules);
        }

        if jumps {
            Some(EventKind::Jump)
        } else {
            (was_in_the_air && self.on_ground() && before.y > 2 * PIXEL).then_some(EventKind::Land)
        }
    }

    fn set_drift(&mut self, drift: i32, rules: Rules) {
        let drift = drift.clamp(-rules.max_drift(), rules.max_drift());
        if drift != self.drift {
            self.velocity.x = (self.velocity.x - self.drift).clamp(-RUN_SPEED, RUN_SPEED) + drift;
            self.drift = drift;
        }
    }

    fn accelerate(&mut self, delta_time: Span) {
        let toward = |speed: i32, goal: i32, acceleration: i32| {
            let max_change = (i64::from(acceleration) * delta_time / FRAME) as i32;
            speed + (goal - speed).clamp(-max_change, max_change)
        };
        let direction = i32::from(self.held.has(Input::RIGHT)) - i32::from(self.held.has(Input::LEFT));
        if direction != 0 {
            self.faces_left = direction < 0;
        }
        let acceleration = match (self.on_ground(), direction) {
            (true, _) if direction == 0 || direction * self.velocity.x < 0 => GROUND_BRAKING,
            (true, _) => GROUND_ACCELERATION,
            (false, 0) => AIR_BRAKING,
            (false, _) => AIR_ACCELERATION,
        };
        self.velocity.x = toward(self.velocity.x, self.drift + direction * RUN_SPEED, acceleration);

        let gravity = match self.velocity.y {
            0.. => FALLING_GRAVITY,
            _ if self.thrown || self.held.has(Input::JUMP) => RISING_GRAVITY,
            _ => RELEASED_GRAVITY,
        };
        self.velocity.y = toward(self.velocity.y, FALL_SPEED, gravity);
    }

    fn move_x(&mut self, by: i32, around: &Surroundings) {
        let free = around.slide_x(self.body(), by);
        if free != by
            && self.velocity.y >= 0
            && let Some(nudge) =
                around.find_nudge(self.body(), Vec2::new(by, 0), Vec2::new(0, -PIXEL), CORNER_CORRECTION)
        {
            // Feet go exactly onto the step, or the nudge would leave them hovering over it.
            self.pos = self.pos + nudge + Vec2::new(by, 0);
            self.pos.y += around.fall(self.body(), PIXEL).0;
            return;
        }
        self.pos.x += free;
        if free != by {
            self.velocity.x = 0;
            self.drift = 0;
        }
    }

    fn move_y(&mut self, by: i32, around: &Surroundings) {
        if by >= 0 && self.velocity.y >= 0 {
            let (free, footing) = around.fall(self.body(), by);
            self.pos.y += free;
            self.footing = footing;
            if footing.is_some() {
                self.velocity.y = 0;
                self.coyote_time = JUMP_GRACE + FRAME;
            }
            return;
        }
        let by = by.min(0);
        let free = around.rise(self.body(), by);
        // A correction never works against the way that the player is going.
        let mut sides = [1, -1].into_iter().filter(|side| side * self.velocity.x >= 0);
        let find_nudge =
            |side| around.find_nudge(self.body(), Vec2::new(0, by), Vec2::new(side * PIXEL, 0), CORNER_CORRECTION);
        if free == by {
            self.pos.y += by;
        } else if let Some(nudge) = sides.find_map(find_nudge) {
            self.pos = self.pos + nudge + Vec2::new(0, by);
        } else {
            self.pos.y += free;
            self.velocity.y = 0;
        }
    }

    /// Whether its speed and timers are ones that play could have led to.
    pub(super) fn is_valid(&self, rules: Rules) -> bool {
        let dead_for = if let Life::Dead(span) = self.life { span } else { 0 };
        let spans = [self.coyote_time, self.jump_buffer, self.meter, self.refill_in, dead_for];
        self.velocity.reach() <= rules.max_speed()
            && self.drift.saturating_abs() <= rules.max_drift()
            && spans.iter().all(|span| (0..=METER_CAPACITY).contains(span))
    }
}
