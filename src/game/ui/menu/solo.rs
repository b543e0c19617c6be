//! The screens of a game of one player: the pause menu, practice and the results.

use super::contract::{Choice, Facts, Start};
use super::item::{Action, Destination, Item, Layout, back, choice, item, panel, ranked_time, way_to};
use super::tower::checkpoints_reached;
use crate::game::modes::{Alone, Order, Results};
use crate::game::platform::pad::Pad;
use crate::game::storage::saves::Store;
use crate::game::view::menu::card::Card;
use crate::game::view::menu::page::Page;
use crate::game::view::menu::trophy::Trophy;
use crate::game::view::signed_time;
use crate::game::world::level::{Medal, tower};
use crate::game::world::replay::TOWER_RUN;
use crate::timing::PerfectTimer;

/// More would not fit on the screen.
const MAX_SPLITS: usize = 20;

fn order(label: &str, order: Order) -> Item {
    choice(label, Choice::Order(order))
}

pub fn pause(facts: Facts) -> Layout {
    let mut rows = vec![item("Resume", "", Action::Back)];
    let to_checkpoint = choice("Back to checkpoint", Choice::ToCheckpoint);
    match facts.alone {
        Some(Alone::Level { built_in, is_practice, .. }) => {
            let restart = if is_practice {
                order("End practice", Order::Restart)
            } else {
                choice("Restart level", Choice::Restart)
            };
            let can_practise = !checkpoints_in_this_game(facts).is_empty();
            let practice = item(
                "Practice",
                "",
                if can_practise { Action::Open(Destination::Practice(None)) } else { Action::None },
            );
            rows.extend([restart, to_checkpoint, practice]);
            if facts.settings.assist_skip_level && built_in.is_some_and(tower::leads_up) {
                rows.push(order("Skip level", Order::Skip));
            }
        }
        Some(Alone::Trial) => {
            rows.extend([
                choice("Restart", Choice::Restart),
                to_checkpoint,
                choice("Back to the editor", Choice::Leave),
            ]);
            return (panel("Paused", 190, ""), rows);
        }
        Some(Alone::TowerRun) | None => rows.extend([to_checkpoint, order("Restart the run", Order::Restart)]),
    }
    rows.extend([
        way_to("Options", Destination::Options),
        way_to("Help", Destination::Help),
        choice("Title screen", Choice::Leave),
    ]);
    (panel("Paused", 190, ""), rows)
}

fn checkpoints_in_this_game(facts: Facts) -> Vec<u16> {
    let Some(Alone::Level { built_in, checkpoints, .. }) = facts.alone else { return Vec::new() };
    let saved = built_in.map(|index| checkpoints_reached(facts.store, index)).unwrap_or_default();
    let unsaved: Vec<_> = checkpoints.iter().copied().filter(|checkpoint| !saved.contains(checkpoint)).collect();
    [saved, unsaved].concat()
}

/// `level` is a place in the tower. With none, it is the level that is being played.
pub fn practice(facts: Facts, level: Option<usize>) -> Layout {
    let checkpoints =
        level.map_or_else(|| checkpoints_in_this_game(facts), |index| checkpoints_reached(facts.store, index));
    let row = |(nth, checkpoint): (usize, u16)| {
        let chosen = match level {
            Some(index) => Choice::Start(Start::Practice(index, checkpoint)),
            None => Choice::Order(Order::Practice(checkpoint)),
        };
        choice(&format!("From checkpoint {}", nth + 1), chosen)
    };
    let restart = facts.labels.either("Backspace", Pad::Back);
    let hint = Some(format!("Practice sets no record. {restart} takes you back to where it began."));
    (
        Page { hint, ..panel("Practice", 260, "") },
        checkpoints.into_iter().enumerate().map(row).chain([back()]).collect(),
    )
}

pub fn results(results: &Results, store: &Store) -> Layout {
    let Results { level, built_in, frame_speed, splits, unranked, cogs_taken, cogs, mishaps, .. } = results;
    let (time, verdict) = (PerfectTimer::new(*frame_speed, results.frames()), store.last_verdict());
    let ranked_level = level.as_deref().filter(|_| unranked.is_none());

    let mut lines = vec![format!("Time\t{time}")];
    if let Some(why) = unranked {
        lines.push(format!("Unranked\t{why}"));
    } else if let Some(best) = verdict.best_before.map(ranked_time) {
        lines.push(format!(
            "Best before\t{best}  ({})",
            signed_time(time.hundredths() as i64 - best.hundredths() as i64)
        ));
    }
    let best = results.frames().min(verdict.best_before.unwrap_or(u64::MAX));
    let next_medal = ranked_level.and_then(|level| Medal::next(level, best));
    lines.extend(next_medal.map(|(medal, frames)| format!("Next medal: {}\t{}", medal.name(), ranked_time(frames))));
    if level.is_none() {
        lines.extend(store.sum_of_best().map(|frames| format!("Sum of best\t{}", ranked_time(frames))));
    }
    lines.extend(results.behind_rival.map(|behind| format!("Against the ghost\t{}", signed_time(behind))));
    lines.push(format!("Cogs\t{cogs_taken} of {cogs}\nMishaps\t{mishaps}"));

    let trophies = [
        ranked_level.and_then(|level| Medal::won(level, results.frames())).map(Trophy::Medal),
        (cogs_taken == cogs && *cogs > 0).then_some(Trophy::EveryCog),
        (*mishaps == 0 && unranked.is_none()).then_some(Trophy::NoMishap),
        verdict.is_record.then_some(Trophy::NewRecord),
    ];
    let entries =
        splits[splits.len().saturating_sub(MAX_SPLITS)..].iter().map(|split| split.entry(*frame_speed)).collect();
    let card = (splits.len() > 1).then(|| Card { title: "Splits".into(), entries });

    let is_a_floor = built_in.is_some_and(|index| index < tower::FLOORS);
    let mut rows = Vec::from_iter(is_a_floor.then(|| order("Onward and upward", Order::Onward)));
    rows.push(choice("Try again", Choice::Restart));
    rows.extend(built_in.map(|_| order("Race the search's ghost", Order::RaceTheSearch)));
    rows.extend([
        choice("Watch this run", Choice::Watch),
        choice("Save this run", Choice::Save),
        choice("Title screen", Choice::Leave),
    ]);

    let title = level.as_ref().map_or(TOWER_RUN, |level| &level.name);
    (Page { trophies: trophies.into_iter().flatten().collect(), card, ..panel(title, 310, lines.join("\n")) }, rows)
}
