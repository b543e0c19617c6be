//! One player's part of a step: being carried, moving, and touching tiles and objects on the way.

use super::collide::{Footing, Surroundings};
use super::player::{SPRING_SPEED, STOMP_SPEED, SUBSTEP};
use super::state::State;
use super::thing::{Body, Contact};
use super::{ClockId, Dir, Event, EventKind, FRAME, Input, Level, Life, PIXEL, Player, Rect, TILE, Tile, Vec2};

/// A player stomps an enemy only if their feet began the step no more than this far below its top.
const STOMP_DEPTH: i32 = 6 * PIXEL;
/// When a player lands on an enemy, the stomp reaches this far to each side of the player's body, so that a near miss
/// counts.
const STOMP_REACH: i32 = 3 * PIXEL;

/// A gate (a sliding wall) that comes down on a player pushes them out by this distance in each step, which is faster
/// than they run.
const GATE_PUSH: i32 = 4 * PIXEL;

/// A player is tested against at most this many objects and bullets in a step, so that no level can make a step slow.
const MAX_NEARBY: usize = 96;

/// Returns the part of a tile that acts on a player, relative to its top left corner. Hazards are smaller than they
/// look, and pickups are larger.
fn hitbox(tile: Tile) -> Rect {
    match tile {
        Tile::Spikes(Dir::Up) => Rect::pixels(3, 11, 13, 16),
        Tile::Spikes(Dir::Right) => Rect::pixels(0, 3, 5, 13),
        Tile::Spikes(Dir::Down) => Rect::pixels(3, 0, 13, 5),
        Tile::Spikes(Dir::Left) => Rect::pixels(11, 3, 16, 13),
        Tile::Spring => Rect::pixels(1, 9, 15, 16),
        _ => Rect::pixels(0, 0, 16, 16),
    }
}

/// This struct holds a copy of one player, and all that is needed to advance that player by one step.
pub struct PlayerStep<'a> {
    pub level: &'a Level,
    pub state: &'a mut State,
    pub events: &'a mut Vec<Event>,
    pub slot: usize,
    pub player: Player,
    pub input: Input,
}

impl PlayerStep<'_> {
    /// Advances the player by one step, and returns their new state. `nearby` is a scratch buffer that callers reuse.
    pub fn run(mut self, nearby: &mut Vec<Body>) -> Player {
        match self.player.life {
            Life::Alive if self.input.has(Input::RESPAWN) => self.die(),
            Life::Alive => self.step_alive(nearby),
            Life::Dead(left) if left > FRAME => self.player.life = Life::Dead(left - FRAME),
            Life::Dead(_) => {
                self.player.respawn(self.level.spawns[usize::from(self.player.spawn)]);
                self.add_event(EventKind::Spawn, self.player.middle());
            }
            Life::Finished => {}
        }
        self.player
    }

    fn step_alive(&mut self, nearby: &mut Vec<Body>) {
        let level = self.level;
        self.player.clock = level.zone_at(self.player.middle()).unwrap_or(ClockId::TOWER);
        // Bullet time slows the level and not the player, in a zone or out of one. A player's time also never runs
        // backward: they go forward at their clock's speed.
        let mut time_left =
            self.state.clocks.scale_without(&level.clocks, self.player.clock, |id| id == ClockId::TOWER).abs();

        let start = self.player.body();
        let ride = self.state.platform_move(&self.player);
        let reach = TILE * (2 + (time_left / FRAME) as i32);
        let range = start.swept(ride).swept(Vec2::new(reach, reach)).swept(Vec2::new(-reach, -reach));
        nearby.clear();
        self.state
            .bodies(level)
            .filter(|body| body.before().swept(body.moved).overlaps(range))
            .take(MAX_NEARBY)
            .for_each(|body| nearby.push(body));
        let around = Surroundings { level, bodies: nearby };

        self.shift(ride, &around);
        // A lift that came up through the player's feet takes the player with it.
        let lifts = around
            .carriers()
            .filter(|lift| start.max.y <= lift.before().min.y && lift.rect.overlaps_x(self.player.body()));
        let depth = lifts.map(|lift| self.player.pos.y - lift.rect.min.y).fold(0, i32::max);
        self.shift(Vec2::new(0, -depth), &around);
        if let Some(gate) = around.gates().find(|gate| gate.overlaps(self.player.body())) {
            let side = if self.player.pos.x < gate.min.x + TILE / 2 { Dir::Left } else { Dir::Right };
            self.shift(side.times(GATE_PUSH), &around);
        }
        while time_left > 0 && self.player.life == Life::Alive {
            if let Some(kind) = self.player.substep(time_left.min(SUBSTEP), &around) {
                self.add_event(kind, self.player.pos);
            }
            if let Some(Footing::Thing(thing)) = self.player.footing {
                self.state.trigger(level, thing.into());
            }
            self.touch_tiles();
            time_left -= SUBSTEP;
        }
        self.touch_bodies(start, around.bodies);
    }

    /// Moves the player by `by`, or as far as the walls allow. A platform that goes on through a wall leaves them
    /// behind.
    fn shift(&mut self, by: Vec2, around: &Surroundings) {
        for step in by.in_steps(TILE / 4).filter(|&step| step != Vec2::ZERO && step.max_abs() < TILE / 2) {
            self.player.pos.x += around.slide_x(self.player.body(), step.x);
            let body = self.player.body();
            self.player.pos.y += if step.y < 0 { around.rise(body, step.y) } else { around.fall(body, step.y).0 };
            self.touch_tiles();
        }
    }

    fn touch_tiles(&mut self) {
        let body = self.player.body();
        // A player with the `UNHARMED` assist is bounced out of the pit before they can get under the walls.
        let depth = if self.input.has(Input::UNHARMED) { body.max.y } else { body.min.y };
        if depth > self.level.size().y {
            self.hit_spikes_or_pit();
        }
        for (column, row) in body.tiles() {
            let (tile, corner) = (self.level.tile(column, row), Vec2::tiles(column, row));
            if tile != Tile::Air && self.player.life == Life::Alive && hitbox(tile).at(corner).overlaps(body) {
                self.touch(tile, corner + Vec2::new(TILE / 2, TILE / 2));
            }
        }
        // A checkpoint also catches a player who jumps over it.
        let (column, row) = self.player.middle().tile();
        let mut below = (row..row + 5).map(|row| self.level.tile(column, row));
        if let Some(Tile::Checkpoint(spawn)) =
            below.find(|tile| matches!(tile, Tile::Checkpoint(_) | Tile::Wall | Tile::Ledge))
            && self.player.passed >> (spawn - 1) & 1 == 0
            && self.player.life == Life::Alive
        {
            let bit = 1 << (spawn - 1);
            if self.state.players.iter().flatten().all(|player| player.passed & bit == 0) {
                self.state.spawn = spawn;
            }
            self.player.spawn = spawn;
            self.player.passed |= bit;
            self.add_event(EventKind::Checkpoint(spawn), self.level.spawns[usize::from(spawn)] - Vec2::new(0, TILE));
        }
    }

    fn touch(&mut self, tile: Tile, middle: Vec2) {
        match tile {
            Tile::Spikes(Dir::Up) => self.hit_spikes_or_pit(),
            Tile::Spikes(_) => self.hurt(),
            Tile::Spring if self.player.velocity.y >= 0 => {
                self.player.bounce(SPRING_SPEED, true);
                self.add_event(EventKind::Spring, middle);
            }
            Tile::Winder if self.player.refill_meter() => self.add_event(EventKind::MeterRefill, middle),
            Tile::Cog(cog) if self.state.take_cog(cog) => self.add_event(EventKind::Cog, middle),
            Tile::Switch(switch) => self.player.switch = Some(switch),
            Tile::Exit => self.finish(middle),
            _ => {}
        }
    }

    /// Handles the player's collisions with hazards, enemies and the bell that ends a level. Hazards and enemies are
    /// tested along the whole of their movement and the player's, so that nothing tunnels through. `start` is the
    /// player's box at the start of the step.
    fn touch_bodies(&mut self, start: Rect, bodies: &[Body]) {
        let moved = self.player.body().min - start.min;
        let falling = moved.y >= 0;
        let feet = start.swept(Vec2::new(STOMP_REACH, 0)).swept(Vec2::new(-STOMP_REACH, 0));
        for body in bodies.iter().filter(|body| body.contact.is_deadly()) {
            let (before, relative) = (body.before(), moved - body.moved);
            let from_above = body.contact == Contact::KillsUnlessStomped && start.max.y <= before.min.y + STOMP_DEPTH;
            if self.player.life != Life::Alive {
                return;
            } else if from_above && (falling || relative.y > 0) && feet.hits(relative, before) {
                self.state.stomp(body);
                self.player.bounce(STOMP_SPEED, false);
                self.add_event(EventKind::Stomp, (body.rect.min + body.rect.max).scaled(1, 2));
            } else if !from_above && start.hits(relative, before) {
                self.hurt();
            }
        }
        let body = self.player.body();
        if let Some(bell) = bodies.iter().find(|bell| bell.contact == Contact::Rings && bell.rect.overlaps(body))
            && self.player.life == Life::Alive
        {
            self.state.trigger(self.level, bell.index);
            self.add_event(EventKind::Bell, self.player.middle());
            self.finish(self.player.middle());
        }
    }

    fn finish(&mut self, at: Vec2) {
        self.player.life = Life::Finished;
        self.add_event(EventKind::Exit, at);
    }

    /// Kills a player who has landed on spikes or fallen off the bottom of the map, or bounces them up if the
    /// invulnerability option (`UNHARMED`) is on.
    fn hit_spikes_or_pit(&mut self) {
        if !self.input.has(Input::UNHARMED) {
            self.die();
        } else if self.player.velocity.y >= 0 {
            self.player.bounce(SPRING_SPEED, true);
            self.add_event(EventKind::Spring, self.player.pos);
        }
    }

    fn hurt(&mut self) {
        if !self.input.has(Input::UNHARMED) {
            self.die();
        }
    }

    fn die(&mut self) {
        if self.player.life == Life::Alive {
            self.player.die();
            self.add_event(EventKind::Death, self.player.middle());
        }
    }

    fn add_event(&mut self, kind: EventKind, pos: Vec2) {
        self.events.push(Event { kind, pos, clock: self.player.clock, player: Some(self.slot) });
    }
}
