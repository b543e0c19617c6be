//! Those who play together, on a couch or in a netgame: who is there, what they are doing, and how
//! they stand. It is no part of the world. A server sends it whole to each client when it changes.

use serde::{Deserialize, Serialize};

use super::sim::{Event, EventKind, MAX_PLAYERS};

/// What each place in the order of finishing earns. A cog earns one more.
const PLACE_POINTS: [u32; MAX_PLAYERS] = [20, 15, 12, 10, 8, 6, 4, 2];

/// The arrays are by slot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// Empty where there is no one.
    pub names: [String; MAX_PLAYERS],
    /// Kept up to date in the waiting room only. The host has none.
    pub pings_ms: [Option<u16>; MAX_PLAYERS],
    pub scores: [Score; MAX_PLAYERS],
    pub phase: Phase,
    /// Counts each start of a level.
    pub round: u32,
    /// The world is held still up to this frame, for a countdown.
    pub starts_after: u64,
    /// Seconds until the results or the ending give way by themselves. `None` if the host decides.
    pub moves_on_in: Option<u8>,
    /// In a game that no person hosts.
    pub ballot: Option<Ballot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    WaitingRoom,
    #[default]
    Playing,
    Results,
    /// The results of the last level have been seen.
    Ending,
}

/// One player's round, and their points from those before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub arrival: Option<Arrival>,
    pub cogs: u32,
    pub mishaps: u32,
    pub earlier_points: u32,
}

/// When a player reached the exit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// From 1. Players who arrive in one frame share it.
    pub place: u8,
    /// On the level's timer.
    pub frames: u64,
}

/// The vote on restarting the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    pub votes: [bool; MAX_PLAYERS],
    /// Those who have voted, or have pressed a key lately.
    pub voters: u8,
}

impl Party {
    /// The slots that have a player.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (0..MAX_PLAYERS).filter(|&slot| !self.names[slot].is_empty())
    }

    /// Whether the step that leads to `frame` is a paused one. A client predicts by this too.
    pub fn holds_still(&self, frame: u64) -> bool {
        self.phase == Phase::WaitingRoom || frame <= self.starts_after
    }

    /// Adds a step's events to the scores. `timer_frames` is the world's after the step.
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

    /// A round that was broken off earns nothing, and after the ending all start from nothing.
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
    /// What this round has earned.
    pub fn points(&self) -> u32 {
        let for_place = self.arrival.and_then(|arrival| PLACE_POINTS.get(usize::from(arrival.place).checked_sub(1)?));
        self.cogs.saturating_add(for_place.copied().unwrap_or(0))
    }

    pub fn total(&self) -> u32 {
        self.earlier_points.saturating_add(self.points())
    }
}

impl Ballot {
    pub fn cast(&self) -> usize {
        self.votes.iter().filter(|&&vote| vote).count()
    }

    /// More than half of the voters.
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
