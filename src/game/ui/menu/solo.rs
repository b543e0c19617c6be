//! The screens of a game of one player: the pause menu, practice and the results.

use super::context::MenuContext;
use super::item::{Action, Destination, Layout, back, choice, item, link_to, panel, ranked_time};
use super::keys::checkpoint_row;
use super::tower::checkpoints_reached;
use crate::game::modes::{Command, ModeInfo, Onward, Results, Start, Transition};
use crate::game::platform::pad::Pad;
use crate::game::storage::saves::Store;
use crate::game::ui::Request;
use crate::game::view::menu::card::Card;
use crate::game::view::menu::page::Page;
use crate::game::view::menu::trophy::Trophy;
use crate::game::view::signed_time;
use crate::game::world::level::{Medal, tower};
use crate::game::world::replay::TOWER_RUN;
use crate::timing::PerfectTimer;

/// The results screen lists at most this many intermediate times, such as those at checkpoints, since more would not
/// fit.
const MAX_SPLITS: usize = 20;

pub fn pause(context: MenuContext) -> Layout {
    let mut rows = vec![item("Resume", "", Action::Back)];
    let to_checkpoint = checkpoint_row(context);
    match context.game {
        Some(ModeInfo::Solo { playlist, is_practice, .. }) => {
            let restart = if is_practice {
                choice("End practice", Command::StartOver)
            } else {
                choice("Restart level", Command::Restart)
            };
            let can_practise = !practice_checkpoints(context).is_empty();
            let practice = if can_practise { Action::Open(Destination::Practice(None)) } else { Action::None };
            rows.extend([restart, to_checkpoint, item("Practice", "", practice)]);
            if context.settings.assist_skip_level && playlist.built_in.is_some_and(tower::has_floor_above) {
                rows.push(choice("Skip level", Command::SkipLevel));
            }
        }
        Some(ModeInfo::TestPlay(_)) => {
            let leave = choice("Back to the editor", Transition::Leave);
            rows.extend([choice("Restart", Command::Restart), to_checkpoint, leave]);
            return (panel("Paused", 220, ""), rows);
        }
        _ => rows.extend([to_checkpoint, choice("Restart the run", Command::StartOver)]),
    }
    rows.extend([
        link_to("Options", Destination::Options),
        link_to("Help", Destination::Help),
        choice("Title screen", Transition::Leave),
    ]);
    (panel("Paused", 220, ""), rows)
}

/// Returns the checkpoints from which the player may practise the level that they are playing. Those are all that they
/// have ever reached in it, whether just now or in their saved progress.
fn practice_checkpoints(context: MenuContext) -> Vec<u16> {
    let Some(ModeInfo::Solo { playlist, checkpoints, .. }) = context.game else { return Vec::new() };
    let saved = playlist.built_in.map(|index| checkpoints_reached(context.store, index)).unwrap_or_default();
    let unsaved: Vec<_> = checkpoints.iter().copied().filter(|checkpoint| !saved.contains(checkpoint)).collect();
    [saved, unsaved].concat()
}

/// Returns the screen that lists the checkpoints to practise from, in the built-in level with the index `level`, or
/// with `None` in the level that is being played.
pub fn practice(context: MenuContext, level: Option<usize>) -> Layout {
    let checkpoints =
        level.map_or_else(|| practice_checkpoints(context), |index| checkpoints_reached(context.store, index));
    let row = |(nth, checkpoint): (usize, u16)| {
        let label = format!("From checkpoint {}", nth + 1);
        match level {
            Some(index) => choice(&label, Start::Practice(index, checkpoint)),
            None => choice(&label, Command::Practice(checkpoint)),
        }
    };
    let restart = context.labels.either("Backspace", Pad::Back);
    let hint = Some(format!("Practice sets no record. {restart} takes you back to where it began."));
    let rows = checkpoints.into_iter().enumerate().map(row).chain([back()]).collect();
    (Page { hint, ..panel("Practice", 260, "") }, rows)
}

pub fn results(results: &Results, store: &Store) -> Layout {
    let Results { level, built_in, frame_speed, splits, unranked, cogs_taken, cogs, mishaps, .. } = results;
    let (time, verdict) = (PerfectTimer::new(*frame_speed, results.frames()), store.last_comparison());
    let ranked_level = if unranked.is_none() { level.as_deref() } else { None };

    let mut lines = vec![format!("Time\t{time}")];
    if let Some(why) = unranked {
        lines.push(format!("Unranked\t{why}"));
    } else if let Some(best) = verdict.best_before.map(ranked_time) {
        let difference = signed_time(time.hundredths() as i64 - best.hundredths() as i64);
        lines.push(format!("Best before\t{best}  ({difference})"));
    }
    let best = results.frames().min(verdict.best_before.unwrap_or(u64::MAX));
    let is_unwon =
        |&(medal, _): &(Medal, u64)| built_in.and_then(|index| store.medal(index)).is_none_or(|won| medal < won);
    let next_medal = |level| Medal::times(level).filter(is_unwon).rfind(|&(_, limit)| best > limit);
    if let Some((medal, frames)) = ranked_level.and_then(next_medal) {
        lines.push(format!("Next medal: {}\t{}", medal.name(), ranked_time(frames)));
    }
    if let (None, Some(frames)) = (level, store.sum_of_best()) {
        lines.push(format!("Sum of best\t{}", ranked_time(frames)));
    }
    if let Some(frames) = results.beaten_run {
        lines.push(format!("You beat the best known run!\t{}", ranked_time(frames)));
    }
    if let Some(behind) = results.behind_rival {
        lines.push(format!("Against the ghost\t{}", signed_time(behind)));
    }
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

    let mut rows = vec![choice("Try again", Command::Restart)];
    match results.onward {
        Onward::NextInSet => rows.insert(0, choice("Next level", Command::Continue)),
        Onward::EndOfSet => rows.insert(0, choice("The set's total", Command::Continue)),
        Onward::Tower | Onward::Nowhere => {}
    }
    if let Some(index) = *built_in {
        if index < tower::FLOORS {
            rows.insert(0, choice("Onward and upward", Command::Continue));
        }
        rows.push(choice("Race the best known run", Command::RaceTheSearch));
    }
    rows.extend([
        choice("Watch this run", Request::WatchOwnRun),
        choice("Save this run", Command::SaveRun),
        choice("Title screen", Transition::Leave),
    ]);

    let title = level.as_ref().map_or(TOWER_RUN, |level| &level.name);
    (Page { trophies: trophies.into_iter().flatten().collect(), card, ..panel(title, 310, lines.join("\n")) }, rows)
}
