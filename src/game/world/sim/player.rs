//! How a player runs and jumps.

use super::collide::{Footing, Surroundings};
use super::{ClockId, EventKind, FRAME, Input, PIXEL, Rect, Rules, Span, Vec2};

// These constants tune how the controls feel. Speeds are per frame and accelerations per frame squared, at 40 frames a
// second.
const RUN_SPEED: i32 = PIXEL * 7 / 2;
const GROUND_ACCELERATION: i32 = PIXEL * 3 / 4;
const GROUND_BRAKING: i32 = PIXEL * 9 / 8;
const AIR_ACCELERATION: i32 = PIXEL * 5 / 8;
const AIR_BRAKING: i32 = PIXEL * 3 / 8;
/// A jump starts at this upward speed, in 1024ths of a pixel per frame. It goes three and a half tiles high with the
/// key held, and one and a half with a tap.
const JUMP_SPEED: i32 = PIXEL * 8;
const RISING_GRAVITY: i32 = PIXEL * 9 / 16;
const RELEASED_GRAVITY: i32 = PIXEL * 27 / 16;
const FALLING_GRAVITY: i32 = PIXEL * 3 / 4;
const FALL_SPEED: i32 = PIXEL * 9;
/// A spring launches a player at this upward speed, which takes them eight and a half tiles high.
pub const SPRING_SPEED: i32 = PIXEL * 99 / 8;
pub const STOMP_SPEED: i32 = PIXEL * 17 / 2;
/// A rising platform adds its own speed to a player's jump, up to this much.
const LIFT_BOOST: i32 = PIXEL * 5;
/// A jump still works if it is pressed this long after leaving a ledge (coyote time), or this long before landing.
const JUMP_GRACE: Span = 4 * FRAME;
/// A player whose head clips a corner by up to this distance slides past it, and so does one whose feet clip a step.
const CORNER_CORRECTION: i32 = PIXEL * 5;
const RESPAWN_DELAY: Span = 16 * FRAME;
/// A player can use slow motion (bullet time) for this long when the meter that limits it is full.
const METER_CAPACITY: Span = 120 * FRAME;
/// The meter that limits a player's slow-motion power refills this many times as fast as it drains, while the player is
/// on the ground.
const REFILL_SPEED: Span = 3;
/// The meter that limits a player's slow-motion power starts to refill this long after they release its button.
const REFILL_DELAY: Span = 12 * FRAME;

/// This is the player's collision box, relative to the point between their feet.
const BODY: Rect = Rect::pixels(-6, -14, 6, 0);
/// A player's movement is simulated in slices of at most this much game time, a quarter of a frame. A jump therefore
/// takes the same path whenever time runs at a multiple of a quarter of normal speed.
pub const SUBSTEP: Span = FRAME / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Alive,
    /// The player is dead, and respawns after this much more game time, in 3600ths of a frame.
    Dead(Span),
    /// The player has left the level through its exit.
    Finished,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    /// A player's position is the point between their feet, in 1024ths of a pixel.
    pub pos: Vec2,
    pub velocity: Vec2,
    pub faces_left: bool,
    pub life: Life,
    pub clock: ClockId,
    /// After dying, the player reappears at the start or checkpoint that has this index in `Level::spawns`.
    pub spawn: u16,
    /// This bit set has one bit for each checkpoint that the player has passed, so that going back past an earlier one
    /// does not make them respawn there.
    pub(super) passed: u128,
    pub deaths: u32,
    pub in_bullet_time: bool,
    pub(super) footing: Option<Footing>,
    /// This is the index of the level's switch (lever) that the player touched in the last step, if any. The switch
    /// takes effect at the start of the next step.
    pub(super) switch: Option<u16>,
    pub(super) held: Input,
    /// This is set when a spring has launched the player, so that releasing the jump key does not cut the rise short.
    pub(super) thrown: bool,
    /// The player can still jump for this much longer, in 3600ths of a frame, even if they have run off an edge.
    pub(super) coyote_time: Span,
    /// The player's last press of the jump key is remembered for this much longer, in 3600ths of a frame, so that they
    /// jump if they land in that time.
    pub(super) jump_buffer: Span,
    /// The player can use slow motion (bullet time) for this much longer before it runs out, in 3600ths of a frame.
    pub(super) meter: Span,
    /// The meter that limits the player's slow-motion power can start to refill after this long, in 3600ths of a frame.
    pub(super) refill_in: Span,
    /// Drift is the part of the player's sideways velocity that came from a moving platform. It lasts until they land,
    /// bounce or hit a wall.
    pub(super) drift: i32,
}

/// A pose is the part of a player that is needed to draw them. It is small, because a ghost (a recorded run shown
/// beside the player) stores one for each frame.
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

    /// Returns what is needed to draw the player, or `None` while they are dead or have left through the exit.
    pub fn pose(&self) -> Option<Pose> {
        let Self { pos, velocity, faces_left, .. } = *self;
        (self.life == Life::Alive).then_some(Pose { pos, velocity, faces_left, on_ground: self.on_ground() })
    }

    /// Returns how much of their slow-motion power the player has left, as a percentage from 0 to 100.
    pub fn meter_percent(&self) -> i32 {
        (self.meter * 100 / METER_CAPACITY) as i32
    }

    /// Takes in the player's buttons for one step: buffers a press of jump, and drains or refills the meter that limits
    /// their slow-motion power.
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

    /// Fills the meter that limits the player's slow-motion power, and returns whether it was low enough for the refill
    /// to deserve a sound.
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

    /// Launches the player upward off a spring or an enemy, and ends any drift from a moving platform. If `thrown` is
    /// true, releasing the jump key does not cut the rise short.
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

    /// Makes the player run, jump and fall for `delta_time`, which is at most a [`SUBSTEP`]. Returns the event of a
    /// jump or a landing, if there was one.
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
        // The mean of the two speeds gives the exact distance under a steady force, however long the substep is.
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

    /// Returns whether the player's speed and timers are within the ranges that real play can reach.
    pub(super) fn is_valid(&self, rules: Rules) -> bool {
        let dead_for = if let Life::Dead(span) = self.life { span } else { 0 };
        let spans = [self.coyote_time, self.jump_buffer, self.meter, self.refill_in, dead_for];
        self.velocity.max_abs() <= rules.max_speed()
            && self.drift.saturating_abs() <= rules.max_drift()
            && spans.iter().all(|span| (0..=METER_CAPACITY).contains(span))
    }
}
