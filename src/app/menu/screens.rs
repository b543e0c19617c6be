//! What each screen says.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result};

use super::connect::{Connecting, Form};
use super::{Action, Choice, Item, item, options};
use crate::app::game::Exit;
use crate::app::mode::Results;
use crate::app::{App, Scene};
use crate::replay::{RANKED_SPEED, Replay};
use crate::sim::Level;
use crate::timing::PerfectTimer;
use crate::view::page::Page;
use crate::view::{glyph, hud};
use crate::{level, text};

pub enum Screen {
    Title,
    Levels(Vec<Standing>),
    /// Each file with its label, and whether to race it rather than watch.
    Replays {
        files: Vec<(String, PathBuf)>,
        race: bool,
    },
    /// Host or Join.
    Net(Form),
    Connecting(Connecting),
    Options,
    Rebind(options::Setting),
    Help,
    Pause {
        solo: bool,
    },
    Results(Results),
    Ending(Vec<Standing>),
    Notice(&'static str, String),
}

/// How the player stands in a built-in level.
pub struct Standing {
    level: Arc<Level>,
    /// `None` until it has been finished.
    cogs: Option<usize>,
    best_frames: Option<u64>,
}

pub fn standings(app: &mut App) -> Result<Vec<Standing>> {
    let standing = |(level, stem): (Arc<Level>, &str)| Standing {
        cogs: app.store.progress.cogs.get(stem).copied(),
        best_frames: app.store.record(&level).map(|run| run.frames()),
        level,
    };
    Ok(level::built_in()?.into_iter().zip(level::built_in_stems()).map(standing).collect())
}

fn ranked_time(frames: u64) -> PerfectTimer {
    PerfectTimer::new(RANKED_SPEED, frames)
}

pub fn panel(title: &str, width: i32, text: impl Into<String>) -> Page {
    Page { title: title.into(), width, text: text.into(), ..Page::default() }
}

pub fn back() -> Item {
    item("Back", "", Action::Back)
}

impl Screen {
    pub fn notice(title: &'static str, error: &Error) -> Self {
        let text = format!("{error:#}");
        let (first, rest) = text.split_at(usize::from(text.starts_with(|c: char| c.is_ascii_lowercase())));
        Self::Notice(title, format!("{}{rest}", first.to_uppercase()))
    }

    /// The page without its rows, and the rows with what they do. There is always a row.
    pub(super) fn page(&self, app: &App, cursor: usize) -> (Page, Vec<Item>) {
        match self {
            Self::Title => title(app),
            Self::Levels(standings) => levels(standings),
            Self::Replays { files, race } => replays(app, files, *race),
            Self::Net(form) => form.page(app),
            Self::Connecting(connecting) => connecting.page(app),
            Self::Options => options::page(app, cursor),
            Self::Rebind(setting) => (
                panel(setting.label, 240, "Press the new key, or Esc to keep the old."),
                vec![item("Waiting...", "", Action::Back)],
            ),
            Self::Help => (panel("Help", 410, help(app)), vec![back()]),
            Self::Pause { solo } => pause(*solo),
            Self::Results(results) => level_results(results),
            Self::Ending(standings) => {
                (panel("The clock strikes!", 300, ending(standings)), vec![item("Well wound", "", Action::Back)])
            }
            Self::Notice(title, text) => (panel(title, 360, text), vec![back()]),
        }
    }
}

fn title(app: &App) -> (Page, Vec<Item>) {
    let next =
        level::built_in_stems().iter().position(|&stem| !app.store.progress.cogs.contains_key(stem)).unwrap_or(0);
    let first = match &app.suspended {
        Some(game) => item("Resume", &game.mode.shown().level().name, Action::Resume),
        None if next > 0 => item("Continue", format!("level {}", next + 1), Action::Play(next)),
        None => item("Play", "", Action::Play(0)),
    };
    let rows = vec![
        first,
        item("Levels", "", Action::Open(|app| standings(app).map(Screen::Levels))),
        item("Host", "", Action::Open(|app| Form::host(app).map(Screen::Net))),
        item("Join", "", Action::Open(|app| Ok(Screen::Net(Form::join(app))))),
        item("Replays", "", Action::Open(list_replays)),
        item("Demo", "", Action::Demo),
        item("Options", "", Action::Open(|_| Ok(Screen::Options))),
        item("Help", "", Action::Open(|_| Ok(Screen::Help))),
        item("Quit", "", Action::Choose(|| Choice::Exit(Exit::To(Scene::Quit)))),
    ];
    let hint =
        format!("{} {} choose     Enter start     F3 watch the loop     F11 full screen", glyph::UP, glyph::DOWN);
    (Page { hint: Some(hint), ..Page::default() }, rows)
}

fn levels(standings: &[Standing]) -> (Page, Vec<Item>) {
    let row = |(index, Standing { level, cogs, best_frames }): (usize, &Standing)| {
        let label = format!("{:02}  {}", index + 1, level.name);
        match cogs {
            Some(cogs) => {
                let star = if *cogs >= level.cogs { glyph::STAR } else { glyph::COG };
                let time = best_frames.map_or("-:--.-- ".into(), |frames| ranked_time(frames).to_string());
                item(
                    &label,
                    format!("{star} {cogs:02}/{:02}    {} {time}", level.cogs, glyph::CLOCK),
                    Action::Play(index),
                )
            }
            None if index == 0 || standings[index - 1].cogs.is_some() => item(&label, "new", Action::Play(index)),
            None => item(&label, glyph::LOCK, Action::None),
        }
    };
    (panel("Levels", 340, ""), standings.iter().enumerate().map(row).chain([back()]).collect())
}

fn list_replays(app: &mut App) -> Result<Screen> {
    let records = standings(app)?.into_iter().filter_map(|Standing { level, best_frames, .. }| {
        Some((format!("{}, {}", level.name, ranked_time(best_frames?)), app.store.record_path(&level)?))
    });
    let mut files: Vec<_> = records.collect();
    for path in app.store.replay_files() {
        if files.iter().all(|listed| listed.1 != path) {
            // A record's file name is a hash, which says nothing to a player.
            let is_record = path.parent() != app.store.replays_dir().as_deref();
            let level_name = is_record.then(|| Replay::open(&path).ok()?.level_name()).flatten();
            files.push((
                level_name.unwrap_or_else(|| text::plain(&path.file_stem().unwrap_or_default().to_string_lossy(), 36)),
                path,
            ));
        }
    }
    Ok(Screen::Replays { files, race: false })
}

fn replays(app: &App, files: &[(String, PathBuf)], race: bool) -> (Page, Vec<Item>) {
    let verb = format!("{} {} {}", glyph::LEFT, if race { "race" } else { "watch" }, glyph::RIGHT);
    let rows = files.iter().map(|(label, path)| item(label, &verb, Action::Replay(path.clone())));
    let text = if files.is_empty() { "Finish a level, and your best run of it appears here." } else { "" };
    let hint = app.store.replays_dir().map(|dir| format!("Other .replay files go in {}", dir.display()));
    (Page { hint, ..panel("Replays", 380, text) }, rows.chain([back()]).collect())
}

fn pause(solo: bool) -> (Page, Vec<Item>) {
    let rows = vec![
        item("Resume", "", Action::Back),
        item(if solo { "Restart level" } else { "Back to checkpoint" }, "", Action::Choose(|| Choice::Restart)),
        item("Options", "", Action::Open(|_| Ok(Screen::Options))),
        item("Help", "", Action::Open(|_| Ok(Screen::Help))),
        item(if solo { "Title screen" } else { "Leave the netgame" }, "", Action::Choose(|| Choice::Exit(Exit::Leave))),
    ];
    (if solo { panel("Paused", 190, "") } else { panel("Menu", 190, "The game goes on meanwhile.") }, rows)
}

fn level_results(results: &Results) -> (Page, Vec<Item>) {
    let Results { time, cogs: (taken, cogs), deaths, .. } = *results;
    let mut lines = vec![format!("Time\t{time}")];
    lines.extend(match (results.unranked, results.best) {
        (Some(why), _) => Some(format!("Unranked\t{why}")),
        (None, Some(best)) => Some(format!(
            "Best before\t{best}  ({})",
            hud::signed_time(time.hundredths() as i64 - best.hundredths() as i64)
        )),
        (None, None) => None,
    });
    lines.extend(results.behind_rival.map(|behind| format!("Against the ghost\t{}", hud::signed_time(behind))));
    lines.push(format!("Cogs\t{} {taken} of {cogs}", if taken == cogs { glyph::STAR } else { glyph::COG }));
    lines.push(format!("Mishaps\t{deaths}"));
    if results.is_record {
        lines.push(format!("\t{} New record", glyph::TICK));
    }
    let onward = results.leads_on.then(|| item("Onward and upward", "", Action::Choose(|| Choice::NextLevel)));
    let others = [
        item("Try again", "", Action::Choose(|| Choice::Restart)),
        item("Title screen", "", Action::Choose(|| Choice::Exit(Exit::Leave))),
    ];
    let width = (2 * crate::view::text_width(&results.level_name) + 40).max(240);
    (panel(&results.level_name, width, lines.join("\n")), onward.into_iter().chain(others).collect())
}

fn ending(standings: &[Standing]) -> String {
    let taken: usize = standings.iter().filter_map(|standing| standing.cogs).sum();
    let cogs: usize = standings.iter().map(|standing| standing.level.cogs).sum();
    let frames: Option<u64> = standings.iter().map(|standing| standing.best_frames).sum();
    format!(
        "One small spring has wound the great one. The hands move, the bell rings, \
         and the town gets its morning at last.\n \n\
         Cogs found\t{taken} of {cogs}\nYour best times together\t{}\n \n\
         The game loop is that of Purple Martians, by Michael Weiss. Thank you for playing.",
        frames.map_or("not all ranked yet".into(), |frames| ranked_time(frames).to_string())
    )
}

fn help(app: &App) -> String {
    let settings = app.settings();
    let [left, right, jump, slow] =
        [&settings.key_left, &settings.key_right, &settings.key_jump, &settings.key_bullet_time]
            .map(|keys| options::key_names(keys));
    format!(
        "The tower's clock has stopped. Climb up and wind it.\n \n\
         Left\t{left}; stick or D-pad\n\
         Right\t{right}; stick or D-pad\n\
         Jump, higher if held\t{jump}; pad A\n\
         Bullet time, while the spring lasts\t{slow}; pad X or shoulders\n\
         Pause; restart\tEsc, pad Start; Backspace, pad Back\n \n\
         Land on beetles, moths and cannonballs. What has a coloured outline \
         runs on that colour's clock, as do zones and levers of that colour.\n \n\
         Watch the game loop\tF3\n\
         Make drawing slower; faster\tF6; F5\n\
         Full screen\tF11\n\
         Run as fast as the machine can\ttype ston, and stoff to stop\n\
         Compare the timer with a real clock\ttype pton, and ptoff to stop"
    )
}
