//! The screens of a game of several players: the waiting room, the menu, the results and the ending.

use std::cmp::Reverse;

use super::context::MenuContext;
use super::item::{Action, Destination, Item, Layout, back, choice, item, link_to, panel};
use super::keys::checkpoint_row;
use super::level_choice;
use super::level_files::folder_hint;
use crate::game::modes::{Command, ModeInfo, MultiplayerInfo, Onward, Role, Transition};
use crate::game::net::{Address, RemovedPlayer};
use crate::game::storage::saves::Store;
use crate::game::ui::Request;
use crate::game::view::menu::page::{Page, Row};
use crate::game::view::menu::table::{Line, Table};
use crate::game::view::palette;
use crate::game::world::level::{self, tower};
use crate::game::world::party::Phase;
use crate::timing::{PerfectTimer, Rate};

/// The screen on which a network game waits for players lists at most this many of the host's addresses, since more
/// would not fit.
const MAX_ADDRESSES: usize = 4;

pub const STORY: &str = "One small spring has wound the great one. The hands move, the bell strikes six, and the town gets its morning at last.";

/// Returns the menu screen for the present stage of a multiplayer game, such as its waiting room or its results. During
/// play, that is the menu that Esc opens. `picked` is the index of the level that a host last chose, if any.
pub fn layout(info: MultiplayerInfo, context: MenuContext, picked: Option<usize>) -> Layout {
    match info.party.phase {
        Phase::WaitingRoom => waiting_room(info, context.store, picked),
        Phase::Playing => menu(info, context),
        Phase::Results => results(info, ModeInfo::Multiplayer(info).frame_speed(context.settings)),
        Phase::Ending => ending(info),
    }
}

/// Returns the menu row for leaving a multiplayer game. It asks for confirmation if others would lose their game or
/// their score by it.
fn leave(MultiplayerInfo { party, role, .. }: MultiplayerInfo) -> Item {
    match role {
        Role::Host { .. } if party.slots().count() > 1 => link_to("End the netgame", Destination::EndGame),
        Role::Host { .. } => choice("End the netgame", Transition::Leave),
        Role::Client { .. } => choice("Leave the netgame", Transition::Leave),
        Role::Couch { .. } if party.phase == Phase::Results => link_to("Title screen", Destination::EndGame),
        Role::Couch { .. } => choice("Title screen", Transition::Leave),
    }
}

pub fn end_game() -> Layout {
    let rows = vec![back(), choice("End it", Transition::Leave)];
    (panel("End the game?", 240, "It ends for everyone, and the score is not kept."), rows)
}

/// Returns the menu row with which a network game's client saves the level that the host has sent. It returns `None` if
/// this machine is not a client, or if the level is a built-in one.
fn keep_level(MultiplayerInfo { level, role, .. }: MultiplayerInfo) -> Option<Item> {
    let is_new = matches!(role, Role::Client { .. }) && level::built_in_index(level).is_none();
    is_new.then(|| choice("Keep this level", Request::KeepLevel(level.clone())))
}

fn removed_players(role: Role<'_>) -> &[RemovedPlayer] {
    if let Role::Host { removed, .. } = role { removed } else { &[] }
}

fn remove_player(info: MultiplayerInfo) -> Item {
    let has_removed = !removed_players(info.role).is_empty();
    let action = if has_removed || info.party.slots().count() > 1 {
        Action::Open(Destination::RemovePlayer)
    } else {
        Action::None
    };
    item("Remove a player", if has_removed { "or let back" } else { "" }, action)
}

/// Returns the line for the player with the index `slot` in an on-screen table of players. In a network game, "(you)"
/// follows the name of this machine's own player.
fn line(MultiplayerInfo { party, role, .. }: MultiplayerInfo, slot: usize, rank: String, cells: Vec<String>) -> Line {
    let is_own = match role {
        Role::Host { .. } => slot == 0,
        Role::Client { slot: own, .. } => slot == own,
        Role::Couch { .. } => false,
    };
    Line { slot, rank, name: format!("{}{}", party.names[slot], if is_own { " (you)" } else { "" }), cells }
}

fn waiting_room(info: MultiplayerInfo, store: &Store, picked: Option<usize>) -> Layout {
    let MultiplayerInfo { party, level, role, .. } = info;
    let ping = |slot: usize| match party.pings_ms[slot] {
        Some(ping) => format!("{ping} ms"),
        None => if slot == 0 { "host" } else { "..." }.into(),
    };
    let line = |slot| line(info, slot, String::new(), vec![ping(slot)]);
    let table = Table { headings: vec!["Player", "Ping"], lines: party.slots().map(line).collect() };
    let (text, mut rows) = match role {
        Role::Host { addresses, .. } => {
            let picker = level_choice::picker(&store.file_list, level, level_choice::index_of(level, picked));
            (where_to_join(addresses), vec![choice("Start", Command::Continue), picker, remove_player(info)])
        }
        Role::Client { .. } | Role::Couch { .. } => {
            (format!("Level\t{}", level.credit()), vec![item("Waiting for the host to start", "", Action::None)])
        }
    };
    rows.extend(keep_level(info));
    rows.extend([link_to("Options", Destination::Options), leave(info)]);
    // The hint has no room under a table of more than four players.
    let hint = if matches!(role, Role::Host { .. }) && party.slots().count() <= 4 { folder_hint(store) } else { None };
    (Page { table, hint, ..panel("Waiting room", 380, text) }, rows)
}

fn where_to_join(addresses: &[Address]) -> String {
    let labels = ["Others join at"].into_iter().chain(std::iter::repeat("or"));
    let lines: Vec<_> =
        labels.zip(addresses).take(MAX_ADDRESSES).map(|(label, address)| format!("{label}\t{address}")).collect();
    lines.join("\n")
}

fn menu(info: MultiplayerInfo, context: MenuContext) -> Layout {
    let MultiplayerInfo { party, role, .. } = info;
    let own_restart = checkpoint_row(context);
    let for_all = [choice("Restart level", Command::StartOver), link_to("Change level", Destination::ChangeLevel)];
    let mut rows = vec![item("Resume", "", Action::Back)];
    match role {
        Role::Host { .. } => rows.extend([own_restart].into_iter().chain(for_all).chain([remove_player(info)])),
        Role::Couch { .. } => rows.extend(for_all),
        Role::Client { slot, .. } => {
            rows.push(own_restart);
            if let Some(ballot) = party.ballot {
                let label = if ballot.votes[slot] { "Take back your vote" } else { "Vote to restart" };
                let votes = format!("{} of {}", ballot.cast(), ballot.needed());
                rows.push(item(label, votes, Action::send(Command::Vote)));
            }
        }
    }
    rows.extend(keep_level(info));
    let keys = match role {
        Role::Couch { .. } => link_to("Keys", Destination::CouchKeys),
        Role::Host { .. } | Role::Client { .. } => link_to("Help", Destination::Help),
    };
    rows.extend([link_to("Options", Destination::Options), keys, leave(info)]);
    match role {
        Role::Couch { .. } => (panel("Paused", 190, ""), rows),
        Role::Host { .. } | Role::Client { .. } => (panel("Menu", 240, "The game goes on meanwhile."), rows),
    }
}

/// Returns the first menu row of a multiplayer game's screen between levels, which continues to whatever comes next. A
/// network client's row does nothing, and is there so that a late press of jump does not choose the row that leaves.
fn onward(MultiplayerInfo { party, role, .. }: MultiplayerInfo, label: &str) -> Item {
    let time_left = party.moves_on_in.map(|seconds| format!("in {seconds}")).unwrap_or_default();
    match role {
        Role::Client { .. } if time_left.is_empty() => item("Waiting for the host", "", Action::None),
        Role::Client { .. } => item(label, time_left, Action::None),
        Role::Host { .. } | Role::Couch { .. } => item(label, time_left, Action::send(Command::Continue)),
    }
}

fn results(info: MultiplayerInfo, frame_speed: Rate) -> Layout {
    let MultiplayerInfo { party, level, role, .. } = info;
    let mut slots: Vec<_> = party.slots().collect();
    slots.sort_unstable_by_key(|&slot| {
        let score = party.scores[slot];
        (score.arrival.map_or(u8::MAX, |arrival| arrival.place), Reverse(score.cogs), slot)
    });
    let line = |slot: usize| {
        let score = party.scores[slot];
        let time = score.arrival.map_or("not home".into(), |it| PerfectTimer::new(frame_speed, it.frames).to_string());
        let (cogs, mishaps) = (score.cogs.to_string(), score.mishaps.to_string());
        let cells = vec![time, cogs, mishaps, format!("+{}", score.points()), score.total().to_string()];
        line(info, slot, score.arrival.map_or("-".into(), |arrival| arrival.place.to_string()), cells)
    };
    let headings = vec!["Player", "Time", "Cogs", "Mishaps", "Points", "Score"];
    let table = Table { headings, lines: slots.into_iter().map(line).collect() };
    let mut rows = match role {
        Role::Host { playlist, .. } | Role::Couch { playlist } => {
            let again = choice("Play it again", Command::StartOver);
            match playlist.onward() {
                Onward::Tower => vec![onward(info, "Onward and upward"), again],
                Onward::NextInSet => vec![onward(info, "Next level"), again],
                Onward::EndOfSet => vec![onward(info, "Final scores"), again],
                Onward::Nowhere => vec![onward(info, "Play it again")],
            }
        }
        Role::Client { .. } => vec![onward(info, "The game goes on")],
    };
    if !matches!(role, Role::Client { .. }) {
        rows.push(link_to("Change level", Destination::ChangeLevel));
    }
    rows.extend(keep_level(info));
    rows.push(leave(info));
    (Page { table, ..panel(&level.name, 460, "") }, rows)
}

fn ending(info: MultiplayerInfo) -> Layout {
    let party = info.party;
    let total = |slot: usize| party.scores[slot].total();
    let mut slots: Vec<_> = party.slots().collect();
    slots.sort_unstable_by_key(|&slot| (Reverse(total(slot)), slot));
    let line = |slot: usize| {
        let place = 1 + party.slots().filter(|&other| total(other) > total(slot)).count();
        line(info, slot, place.to_string(), vec![total(slot).to_string()])
    };
    let table = Table { headings: vec!["Player", "Score"], lines: slots.into_iter().map(line).collect() };
    // A client is not told of sets, but the tower's own ending comes only after its top floor.
    let (title, text, again) = if level::built_in_index(info.level) == Some(tower::FLOORS - 1) {
        ("The clock strikes!", STORY, "Climb again")
    } else {
        ("The set is finished!", "", "Play it again")
    };
    (Page { table, ..panel(title, 300, text) }, vec![onward(info, again), leave(info)])
}

/// Returns the screen on which a host picks a player to remove. Back is its first row, so that a second press of Enter
/// removes no one.
pub fn players_to_remove(MultiplayerInfo { party, role, .. }: MultiplayerInfo) -> Layout {
    let clients = party.slots().skip(1).map(|slot| {
        let (row, action) = item(&party.names[slot], "remove", Action::send(Command::RemovePlayer(slot)));
        (Row { color: Some(palette::PLAYERS[slot]), ..row }, action)
    });
    let let_back =
        |removed: &RemovedPlayer| choice(&format!("Let {} back", removed.name), Command::LetBack(removed.ticket));
    let rows = [back()].into_iter().chain(clients).chain(removed_players(role).iter().map(let_back));
    let hint = Some("They stay out until this game ends, or until you let them back here.".into());
    (Page { hint, ..panel("Remove a player", 260, "") }, rows.collect())
}
