//! The party is the group of players in a multiplayer game, on one machine or over a network: who is there, what they
//! are doing, and their scores. It is not part of the world. A server sends all of it to each client when it changes.

use serde::{Deserialize, Serialize};

use super::sim::{Event, EventKind, MAX_PLAYERS};

/// In a multiplayer round, a player earns these points for finishing the level first, second and so on. Each cog
/// (collectable) picked up earns one more point.
const PLACE_POINTS: [u32; MAX_PLAYERS] = [20, 15, 12, 10, 8, 6, 4, 2];

/// A party is the group of players in a multiplayer game, with their names, their scores and the stage that the game is
/// in. Its arrays are indexed by player number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// This holds each player's name, by player number. It is an empty string for a number that no one is using.
    pub names: [String; MAX_PLAYERS],
    /// This holds each client's round-trip time to the server, in milliseconds. It is updated only in the waiting room,
    /// and the host has none.
    pub pings_ms: [Option<u16>; MAX_PLAYERS],
    pub scores: [Score; MAX_PLAYERS],
    pub phase: Phase,
    /// This numbers the rounds of a multiplayer game. It goes up by one each time that a level is started or restarted.
    pub round: u32,
    /// A multiplayer game stays paused up to and including this frame, while the countdown to the level's start is
    /// shown.
    pub starts_after: u64,
    /// A multiplayer game moves on from its results or ending screen in this many seconds. It is `None` if the host
    /// decides when.
    pub moves_on_in: Option<u8>,
    /// This is the players' vote on restarting the level. Only a dedicated server, where no person hosts, has one.
    pub ballot: Option<Ballot>,
}

/// This enum says which stage a multiplayer game is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    WaitingRoom,
    #[default]
    Playing,
    Results,
    /// The multiplayer game is showing its closing screen, which comes after the results of the last level.
    Ending,
}

/// A score holds what one player has achieved on the current level of a multiplayer game, and their points from earlier
/// levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub arrival: Option<Arrival>,
    pub cogs: u32,
    pub mishaps: u32,
    pub earlier_points: u32,
}

/// An arrival records when a player reached the exit, and in which place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// This is the player's place in the order of finishing, from 1. Players who finish in the same step share a place.
    pub place: u8,
    /// The level's timer had counted this many frames when the player reached the exit.
    pub frames: u64,
}

/// A ballot is the state of the players' vote on restarting the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    pub votes: [bool; MAX_PLAYERS],
    /// This many players count towards the majority in a vote to restart the level: those who have voted, or have
    /// pressed a key recently.
    pub voters: u8,
}

impl Party {
    /// Returns the player number (slot) of each player who is in the multiplayer game.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (0..MAX_PLAYERS).filter(|&slot| !self.names[slot].is_empty())
    }

    /// Returns whether a multiplayer game is paused in the step that leads to `frame`, because the players are in the
    /// waiting room or the countdown to the start is running.
    pub fn is_paused_at(&self, frame: u64) -> bool {
        self.phase == Phase::WaitingRoom || frame <= self.starts_after
    }

    /// Adds the pickups, deaths and finishes among one simulation step's events to the players' scores. `timer_frames`
    /// is the level's timer after that step.
    pub fn keep_score(&mut self, events: &[Event], timer_frames: u64) {
        let place = self.scores.iter().filter(|score| score.arrival.is_some()).count() as u8 + 1;
        for event in events {
            let Some(score) = event.player.map(|slot| &mut self.scores[slot]) else { continue };
            match event.kind {
                EventKind::Cog => score.cogs += 1,
                EventKind::Death => score.mishaps += 1,
                EventKind::Exit if score.arrival.is_none() => {
                    score.arrival = Some(Arrival { place, frames: timer_frames });
                }
                _ => {}
            }
        }
    }

    /// Starts a new round (one go at a level) of a multiplayer game in `phase`, paused up to the frame `starts_after`.
    /// The last round's points are kept only if it reached its results screen, and every score goes back to zero if the
    /// whole game had been completed.
    pub fn begin_round(&mut self, phase: Phase, starts_after: u64) {
        for score in &mut self.scores {
            let earlier_points = match self.phase {
                Phase::Results => score.total(),
                Phase::Ending => 0,
                Phase::WaitingRoom | Phase::Playing => score.earlier_points,
            };
            *score = Score { earlier_points, ..Score::default() };
        }
        self.phase = phase;
        self.round += 1;
        self.starts_after = starts_after;
        self.moves_on_in = None;
    }
}

impl Score {
    /// Returns the points that a player has earned in the current multiplayer round, for their finishing position and
    /// the cogs (collectables) that they picked up.
    pub fn points(&self) -> u32 {
        let for_place = self.arrival.and_then(|arrival| PLACE_POINTS.get(usize::from(arrival.place).checked_sub(1)?));
        self.cogs.saturating_add(for_place.copied().unwrap_or(0))
    }

    pub fn total(&self) -> u32 {
        self.earlier_points.saturating_add(self.points())
    }
}

impl Ballot {
    /// Returns how many players have voted to restart.
    pub fn cast(&self) -> usize {
        self.votes.iter().filter(|&&vote| vote).count()
    }

    /// Returns how many votes are needed to restart the level, which is more than half of the active players.
    pub fn needed(&self) -> usize {
        usize::from(self.voters) / 2 + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::sim::{ClockId, Vec2};

    fn by(slot: usize, kind: EventKind) -> Event {
        Event { kind, pos: Vec2::ZERO, clock: ClockId::TOWER, player: Some(slot) }
    }

    fn totals(party: &Party) -> Vec<u32> {
        party.scores[..4].iter().map(Score::total).collect()
    }

    #[test]
    fn points_are_those_of_the_place_and_one_for_each_cog_and_a_tie_shares_the_place() {
        let mut party = Party::default();
        party.keep_score(&[by(3, EventKind::Cog), by(2, EventKind::Cog), by(2, EventKind::Death)], 10);
        party.keep_score(&[by(1, EventKind::Exit), by(2, EventKind::Exit)], 20);
        party.keep_score(&[by(0, EventKind::Exit), by(1, EventKind::Exit)], 30);
        assert_eq!(totals(&party), [12, 20, 21, 1]);
        assert_eq!(party.scores[1].arrival, Some(Arrival { place: 1, frames: 20 }));
    }

    #[test]
    fn only_a_finished_round_counts_and_the_ending_clears_the_score() {
        let mut party = Party::default();
        let rounds = [(Phase::Results, 20), (Phase::Playing, 20), (Phase::Results, 40), (Phase::Ending, 0)];
        for (ended_in, total) in rounds {
            party.keep_score(&[by(0, EventKind::Exit)], 20);
            party.phase = ended_in;
            party.begin_round(Phase::Playing, 0);
            assert_eq!(totals(&party), [total, 0, 0, 0]);
        }
    }
}
