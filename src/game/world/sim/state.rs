//! The part of a world that changes.

use rand::rngs::Xoshiro128PlusPlus;

use super::clock::BULLET_TIME_SCALE;
use super::collide::Footing;
use super::thing::Bullet;
use super::{
    ClockId, Clocks, DESIGN_FPS, Event, EventKind, FRAME, Input, Inputs, Level, Life, MAX_PLAYERS, Player, Thing, Vec2,
};

/// Once one player is through the exit, the others have this many frames to follow.
const CLOSING_FRAMES: u32 = 15 * DESIGN_FPS;

/// All that changes. What a checksum covers and a snapshot holds is written out for each version of
/// the rules, in a file such as `encoding_v1.rs`.
#[derive(Clone, Debug)]
pub struct State {
    /// Steps taken. It goes on across restarts and levels, and no rule depends on it.
    pub frame: u64,
    /// The perfect timer: frames played since the level began, without the paused ones.
    pub timer_frames: u64,
    /// Frames until the level ends, once a player is home. At 0 it has ended.
    pub closing_in: Option<u32>,
    pub clocks: Clocks,
    pub players: [Option<Player>; MAX_PLAYERS],
    pub things: Vec<Thing>,
    pub bullets: Vec<Bullet>,
    /// The last checkpoint that someone was first to reach, where a newcomer appears.
    pub(super) spawn: u16,
    /// A bit for each cog taken.
    pub(super) cogs: Vec<u64>,
    pub(super) rng: Xoshiro128PlusPlus,
}

impl State {
    pub fn is_finished(&self) -> bool {
        self.closing_in == Some(0)
    }

    pub fn is_paused(&self) -> bool {
        self.clocks.get(ClockId::PAUSEABLE).scale == 0
    }

    pub fn in_bullet_time(&self) -> bool {
        self.clocks.get(ClockId::TOWER).scale != FRAME
    }

    pub fn has_taken(&self, cog: u16) -> bool {
        self.cogs[usize::from(cog / 64)] >> (cog % 64) & 1 == 1
    }

    pub fn cogs_taken(&self) -> usize {
        self.cogs.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Takes a cog, and says whether it was still there.
    pub(super) fn take_cog(&mut self, cog: u16) -> bool {
        let was_there = !self.has_taken(cog);
        self.cogs[usize::from(cog / 64)] |= 1 << (cog % 64);
        was_there
    }

    /// How far the thing under a player's feet went in this frame.
    pub(super) fn platform_move(&self, player: &Player) -> Vec2 {
        match player.footing {
            Some(Footing::Thing(thing)) => self.things[usize::from(thing)].moved,
            _ => Vec2::ZERO,
        }
    }

    pub(super) fn add_and_remove_players(&mut self, level: &Level, inputs: &Inputs) {
        for (player, input) in self.players.iter_mut().zip(inputs) {
            if !input.has(Input::PRESENT) {
                *player = None;
            } else if player.is_none() {
                *player = Some(Player::new(level.spawns[usize::from(self.spawn)], self.spawn));
            }
        }
    }

    /// Buttons, switches and bullet time. One player's bullet time slows the tower for all.
    pub(super) fn read_controls(&mut self, level: &Level, inputs: &Inputs, events: &mut Vec<Event>) {
        let mut bullet_time = false;
        for (slot, (player, &input)) in self.players.iter_mut().zip(inputs).enumerate() {
            let Some(player) = player else { continue };
            player.read_input(input);
            bullet_time |= player.in_bullet_time;
            if let Some(switch) = player.switch.take().map(|switch| level.switches[usize::from(switch)]) {
                if self.clocks.get(switch.clock).scale != switch.scale {
                    events.push(Event {
                        kind: EventKind::Switch,
                        pos: player.middle(),
                        clock: switch.clock,
                        player: Some(slot),
                    });
                }
                self.clocks.set(switch.clock, switch.scale, switch.lasts);
            }
        }
        self.clocks.set(ClockId::TOWER, if bullet_time { BULLET_TIME_SCALE } else { FRAME }, 0);
    }

    /// The perfect timer, and the end of the level.
    pub(super) fn update_timers(&mut self) {
        let present = self.players.iter().flatten().count();
        let finished = self.players.iter().flatten().filter(|player| player.life == Life::Finished).count();
        self.timer_frames += u64::from(present > 0);
        self.closing_in = match self.closing_in {
            _ if finished > 0 && finished == present => Some(0),
            Some(frames) => Some(frames - 1),
            None => (finished > 0).then_some(CLOSING_FRAMES),
        };
        if self.is_finished() {
            self.clocks.set(ClockId::TOWER, FRAME, 0);
        }
    }
}
