//! The screens of a game of several players: the waiting room, the menu, the results and the ending.

use std::cmp::Reverse;
use std::sync::Arc;

use super::contract::Choice;
use super::item::{
    Action, Destination, Item, Layout, back, between_arrows, choice, item, level_label, panel, ranked_time, stepped,
    way_to,
};
use super::workshop::{credit, folder_hint};
use crate::game::modes::{Gathering, Order, Part};
use crate::game::net::Address;
use crate::game::storage::saves::Store;
use crate::game::view::menu::page::Page;
use crate::game::view::menu::table::{Line, Table};
use crate::game::world::level;
use crate::game::world::party::{Party, Phase};
use crate::game::world::sim::Level;
use crate::timing::PerfectTimer;

/// More would not fit above a full room.
const MAX_ADDRESSES: usize = 4;

pub const STORY: &str = "One small spring has wound the great one. The hands move, the bell strikes six, and the town gets its morning at last.";

/// The screen of the party's phase, which while they play is the Esc menu.
pub fn layout(gathering: Gathering, store: &Store) -> Layout {
    match gathering.party.phase {
        Phase::WaitingRoom => waiting_room(gathering, store),
        Phase::Playing => menu(gathering),
        Phase::Results => results(gathering),
        Phase::Ending => ending(gathering),
    }
}

fn order(label: &str, order: Order) -> Item {
    choice(label, Choice::Order(order))
}

/// It asks first where others would lose their game or their score. A couch's paused game can be resumed.
fn leave(Gathering { party, part, .. }: Gathering) -> Item {
    match part {
        Part::Host { .. } if party.slots().count() > 1 => way_to("End the netgame", Destination::EndGame),
        Part::Host { .. } => choice("End the netgame", Choice::Leave),
        Part::Guest { .. } => choice("Leave the netgame", Choice::Leave),
        Part::Couch { .. } if party.phase == Phase::Results => way_to("Title screen", Destination::EndGame),
        Part::Couch { .. } => choice("Title screen", Choice::Leave),
    }
}

pub fn end_game() -> Layout {
    (
        panel("End the game?", 240, "It ends for everyone, and the score is not kept."),
        vec![back(), choice("End it", Choice::Leave)],
    )
}

/// For a guest whose host has sent a level of their own.
fn keep_level(Gathering { level, part, .. }: Gathering) -> Option<Item> {
    let is_new = matches!(part, Part::Guest { .. }) && level::place_of(level).is_none();
    is_new.then(|| item("Keep this level", "", Action::KeepLevel))
}

/// `index` is its place among the playable levels.
fn list_label(index: usize, level: &Level) -> String {
    if index < level::built_in().len() { level_label(index, &level.name) } else { credit(level) }
}

fn remove_player(party: &Party) -> Item {
    let has_guests = party.slots().count() > 1;
    item("Remove a player", "", if has_guests { Action::Open(Destination::RemovePlayer) } else { Action::None })
}

fn line(Gathering { party, part, .. }: Gathering, slot: usize, rank: String, cells: Vec<String>) -> Line {
    let is_own = match part {
        Part::Host { .. } => slot == 0,
        Part::Guest { slot: own } => slot == own,
        Part::Couch { .. } => false,
    };
    Line { slot, rank, name: format!("{}{}", party.names[slot], if is_own { " (you)" } else { "" }), cells }
}

fn waiting_room(gathering: Gathering, store: &Store) -> Layout {
    let Gathering { party, level, part, .. } = gathering;
    let ping = |slot: usize| match party.pings_ms[slot] {
        Some(ping) => format!("{ping} ms"),
        None => if slot == 0 { "host" } else { "..." }.into(),
    };
    let line = |slot| line(gathering, slot, String::new(), vec![ping(slot)]);
    let table = Table { headings: vec!["Player", "Ping"], lines: party.slots().map(line).collect() };
    let (text, mut rows) = match part {
        Part::Host { addresses, .. } => {
            let index = store.playable_levels().position(|listed| listed.id == level.id).unwrap_or(0);
            let count = store.playable_levels().count();
            let [before, after] = [-1, 1].map(|step| Choice::Order(Order::Level(stepped(index, step, count))));
            let picker = item("Level", between_arrows(&list_label(index, level)), Action::Either(before, after));
            (where_to_join(addresses), vec![order("Start", Order::Onward), picker, remove_player(party)])
        }
        Part::Guest { .. } | Part::Couch { .. } => {
            (format!("Level\t{}", credit(level)), vec![item("Waiting for the host to start", "", Action::None)])
        }
    };
    rows.extend(keep_level(gathering));
    rows.extend([way_to("Options", Destination::Options), leave(gathering)]);
    // The hint needs room that a full table takes.
    let hint = folder_hint(store).filter(|_| matches!(part, Part::Host { .. }) && party.slots().count() <= 4);
    (Page { table, hint, ..panel("Waiting room", 380, text) }, rows)
}

fn where_to_join(addresses: &[Address]) -> String {
    let labels = ["Others join at"].into_iter().chain(std::iter::repeat("or"));
    let lines: Vec<_> =
        labels.zip(addresses).take(MAX_ADDRESSES).map(|(label, address)| format!("{label}\t{address}")).collect();
    lines.join("\n")
}

fn menu(gathering: Gathering) -> Layout {
    let Gathering { party, part, .. } = gathering;
    let own_restart = choice("Back to checkpoint", Choice::ToCheckpoint);
    let for_all = [order("Restart level", Order::Restart), way_to("Change level", Destination::ChangeLevel)];
    let mut rows = vec![item("Resume", "", Action::Back)];
    match part {
        Part::Host { .. } => rows.extend([own_restart].into_iter().chain(for_all).chain([remove_player(party)])),
        Part::Couch { .. } => rows.extend(for_all),
        Part::Guest { slot } => {
            rows.push(own_restart);
            rows.extend(party.ballot.map(|ballot| {
                let label = if ballot.votes[slot] { "Take back your vote" } else { "Vote to restart" };
                item(
                    label,
                    format!("{} of {}", ballot.cast(), ballot.needed()),
                    Action::Choose(Choice::Order(Order::Vote)),
                )
            }));
        }
    }
    rows.extend(keep_level(gathering));
    let keys = match part {
        Part::Couch { .. } => way_to("Keys", Destination::CouchKeys),
        Part::Host { .. } | Part::Guest { .. } => way_to("Help", Destination::Help),
    };
    rows.extend([way_to("Options", Destination::Options), keys, leave(gathering)]);
    match part {
        Part::Couch { .. } => (panel("Paused", 190, ""), rows),
        Part::Host { .. } | Part::Guest { .. } => (panel("Menu", 220, "The game goes on meanwhile."), rows),
    }
}

/// The first row of the results and of the ending. A guest's does nothing, so that a late jump leaves no game.
fn onward(Gathering { party, part, .. }: Gathering, label: &str) -> Item {
    let time_left = party.moves_on_in.map(|seconds| format!("in {seconds}")).unwrap_or_default();
    match part {
        Part::Guest { .. } if time_left.is_empty() => item("Waiting for the host", "", Action::None),
        Part::Guest { .. } => item(label, time_left, Action::None),
        Part::Host { .. } | Part::Couch { .. } => item(label, time_left, Action::Choose(Choice::Order(Order::Onward))),
    }
}

fn results(gathering: Gathering) -> Layout {
    let Gathering { party, level, frame_speed, part } = gathering;
    let mut slots: Vec<_> = party.slots().collect();
    slots.sort_by_key(|&slot| {
        let score = party.scores[slot];
        (score.arrival.map_or(u8::MAX, |arrival| arrival.place), Reverse(score.cogs))
    });
    let line = |slot: usize| {
        let score = party.scores[slot];
        let time = score.arrival.map_or("not home".into(), |it| PerfectTimer::new(frame_speed, it.frames).to_string());
        let cells = vec![
            time,
            score.cogs.to_string(),
            score.mishaps.to_string(),
            format!("+{}", score.points()),
            score.total().to_string(),
        ];
        line(gathering, slot, score.arrival.map_or("-".into(), |arrival| arrival.place.to_string()), cells)
    };
    let table = Table {
        headings: vec!["Player", "Time", "Cogs", "Mishaps", "Points", "Score"],
        lines: slots.into_iter().map(line).collect(),
    };
    let mut rows = match part {
        Part::Host { built_in: None, .. } | Part::Couch { built_in: None } => vec![onward(gathering, "Play it again")],
        Part::Host { .. } | Part::Couch { .. } => {
            vec![onward(gathering, "Onward and upward"), order("Play it again", Order::Restart)]
        }
        Part::Guest { .. } => vec![onward(gathering, "The game goes on")],
    };
    if !matches!(part, Part::Guest { .. }) {
        rows.push(way_to("Change level", Destination::ChangeLevel));
    }
    rows.extend(keep_level(gathering));
    rows.push(leave(gathering));
    (Page { table, ..panel(&level.name, 460, "") }, rows)
}

fn ending(gathering: Gathering) -> Layout {
    let party = gathering.party;
    let total = |slot: usize| party.scores[slot].total();
    let mut slots: Vec<_> = party.slots().collect();
    slots.sort_by_key(|&slot| Reverse(total(slot)));
    let line = |slot: usize| {
        let place = 1 + party.slots().filter(|&other| total(other) > total(slot)).count();
        line(gathering, slot, place.to_string(), vec![total(slot).to_string()])
    };
    let table = Table { headings: vec!["Player", "Score"], lines: slots.into_iter().map(line).collect() };
    (
        Page { table, ..panel("The clock strikes!", 300, STORY) },
        vec![onward(gathering, "Climb again"), leave(gathering)],
    )
}

pub fn change_level(store: &Store) -> Layout {
    let row = |(index, level): (usize, &Arc<Level>)| {
        let record = store.record(level).map(|run| ranked_time(run.frames()).to_string()).unwrap_or_default();
        item(&list_label(index, level), record, Action::Choose(Choice::Order(Order::Level(index))))
    };
    let rows = store.playable_levels().enumerate().map(row).chain([back()]).collect();
    (Page { hint: folder_hint(store), ..panel("Change level", 380, "") }, rows)
}

/// Back comes first, so that a second Enter removes no one.
pub fn players_to_remove(party: &Party) -> Layout {
    let guests = party.slots().skip(1).map(|slot| order(&party.names[slot], Order::Remove(slot)));
    let hint = Some("They are told, and may join again. A password keeps strangers out.".into());
    (Page { hint, ..panel("Remove a player", 260, "") }, [back()].into_iter().chain(guests).collect())
}
