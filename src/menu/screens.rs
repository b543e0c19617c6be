//! What each screen says.

use std::sync::Arc;

use anyhow::{Error, Result};

use super::contract::{Choice, Facts, Start};
use super::couch::Lobby;
use super::form::Form;
use super::item::{
    Action, Binding, Destination, Layout, back, between_arrows, choice, item, level_label, panel, way_to,
};
use super::{gathering, keys, options};
use crate::config::Settings;
use crate::key::Key;
use crate::mode::{Order, Results};
use crate::net::Address;
use crate::replay::RANKED_SPEED;
use crate::sim::Level;
use crate::store::{ReplayFile, Store, Verdict};
use crate::timing::PerfectTimer;
use crate::view::page::Page;
use crate::view::{glyph, hud};
use crate::{level, text};

pub enum Screen {
    Title,
    /// Holds the built-in levels.
    Levels(Vec<Arc<Level>>),
    /// `race` is whether to race a replay rather than watch it.
    Replays {
        race: bool,
    },
    /// Host or Join.
    Net(Box<Form>),
    Joining(Address),
    Couch(Lobby),
    /// Holds the set that shows.
    CouchKeys(usize),
    Options,
    Rebind(Binding),
    Help,
    /// What Esc opens over a game.
    Pause,
    /// A party's waiting room, results or ending, as its phase has it.
    Interval,
    /// Holds the built-in levels.
    ChangeLevel(Vec<Arc<Level>>),
    RemovePlayer,
    /// Asks before a party's game is ended for good.
    EndGame,
    Results(Results),
    /// Holds the built-in levels.
    Ending(Vec<Arc<Level>>),
    Notice(&'static str, String),
}

/// How the player stands in a built-in level.
struct Standing<'a> {
    level: &'a Level,
    /// `None` until it has been finished.
    cogs: Option<usize>,
    best_frames: Option<u64>,
}

fn standings<'a>(levels: &'a [Arc<Level>], store: &Store) -> Vec<Standing<'a>> {
    let standing = |(level, stem): (&'a Arc<Level>, &str)| Standing {
        level,
        cogs: store.progress().cogs.get(stem).copied(),
        best_frames: store.record(level).map(|run| run.frames()),
    };
    levels.iter().zip(level::built_in_stems()).map(standing).collect()
}

fn ranked_time(frames: u64) -> PerfectTimer {
    PerfectTimer::new(RANKED_SPEED, frames)
}

fn play(level: usize) -> Action {
    Action::Choose(Choice::Start(Start::Play(level)))
}

impl Screen {
    pub fn at(destination: Destination, facts: Facts) -> Result<Self> {
        Ok(match destination {
            Destination::Levels => Self::Levels(level::built_in()?),
            Destination::Host => Self::Net(Form::host(facts).into()),
            Destination::Join => Self::Net(Form::join(facts).into()),
            Destination::Couch => Self::Couch(Lobby::new()?),
            Destination::CouchKeys => Self::CouchKeys(0),
            Destination::ChangeLevel => Self::ChangeLevel(level::built_in()?),
            Destination::RemovePlayer => Self::RemovePlayer,
            Destination::EndGame => Self::EndGame,
            Destination::Replays => Self::Replays { race: false },
            Destination::Options => Self::Options,
            Destination::Help => Self::Help,
        })
    }

    pub fn notice(title: &'static str, error: &Error) -> Self {
        Self::Notice(title, text::capitalized(&format!("{error:#}")))
    }

    pub fn layout(&self, facts: Facts, cursor: usize) -> Layout {
        match self {
            Self::Title => title(facts),
            Self::Levels(built_in) => levels(&standings(built_in, facts.store)),
            Self::Replays { race } => replays(facts.store, *race),
            Self::Net(form) => form.layout(facts),
            Self::Joining(address) => {
                let dots = ".".repeat((facts.now.as_millis() / 300 % 4) as usize);
                (panel("Joining", 300, format!("Calling {address}{dots}")), vec![item("Cancel", "", Action::Back)])
            }
            Self::Options => options::layout(facts.settings, cursor),
            Self::Couch(lobby) => lobby.layout(facts.settings),
            Self::CouchKeys(set) => keys::couch_layout(facts.settings, *set),
            Self::Rebind(binding) => keys::waiting_layout(*binding),
            Self::Help => (panel("Help", 410, help(facts.settings)), vec![back()]),
            Self::Pause | Self::Interval => facts.gathering.map_or_else(pause, gathering::layout),
            Self::EndGame => gathering::end_game(),
            Self::ChangeLevel(levels) => gathering::change_level(levels),
            Self::RemovePlayer => facts.gathering.map_or_else(pause, |it| gathering::players_to_remove(it.party)),
            Self::Results(results) => level_results(results, facts.store.last_verdict()),
            Self::Ending(built_in) => {
                let text = ending(&standings(built_in, facts.store));
                (panel("The clock strikes!", 300, text), vec![item("Well wound", "", Action::Back)])
            }
            Self::Notice(title, text) => (panel(title, 360, text), vec![back()]),
        }
    }
}

fn title(facts: Facts) -> Layout {
    let finished = &facts.store.progress().cogs;
    let next = level::built_in_stems().iter().position(|&stem| !finished.contains_key(stem)).unwrap_or(0);
    let first = match facts.suspended_level {
        Some(name) => item("Resume", name, Action::Choose(Choice::Resume)),
        None if next > 0 => item("Continue", format!("level {}", next + 1), play(next)),
        None => item("Play", "", play(0)),
    };
    let rows = vec![
        first,
        way_to("Levels", Destination::Levels),
        way_to("Host", Destination::Host),
        way_to("Join", Destination::Join),
        way_to("Couch", Destination::Couch),
        way_to("Replays", Destination::Replays),
        choice("Demo", Choice::Start(Start::Demo)),
        way_to("Options", Destination::Options),
        way_to("Help", Destination::Help),
        choice("Quit", Choice::Quit),
    ];
    let hint =
        format!("{} {} choose     Enter start     F3 watch the loop     F11 full screen", glyph::UP, glyph::DOWN);
    (Page { hint: Some(hint), ..Page::default() }, rows)
}

fn levels(standings: &[Standing]) -> Layout {
    let row = |(index, Standing { level, cogs, best_frames }): (usize, &Standing)| {
        let label = level_label(index, &level.name);
        match cogs {
            Some(cogs) => {
                let star = if *cogs >= level.cogs { glyph::STAR } else { glyph::COG };
                let time = best_frames.map_or("-:--.-- ".into(), |frames| ranked_time(frames).to_string());
                item(&label, format!("{star} {cogs:02}/{:02}    {} {time}", level.cogs, glyph::CLOCK), play(index))
            }
            None if index == 0 || standings[index - 1].cogs.is_some() => item(&label, "new", play(index)),
            None => item(&label, glyph::LOCK, Action::None),
        }
    };
    (panel("Levels", 340, ""), standings.iter().enumerate().map(row).chain([back()]).collect())
}

fn replays(store: &Store, race: bool) -> Layout {
    let row = |file: &ReplayFile| {
        let label = match file.best_frames {
            Some(frames) => format!("{}, {}", file.title, ranked_time(frames)),
            None => file.title.clone(),
        };
        item(&label, between_arrows(if race { "race" } else { "watch" }), Action::Replay(file.path.clone()))
    };
    let text = match store.replay_files() {
        None => "Looking...",
        Some([]) => "Finish a level, and your best run of it appears here.",
        Some(_) => "",
    };
    let hint = store.replays_dir().map(|dir| format!("Other .replay files go in {}", dir.display()));
    let rows = store.replay_files().unwrap_or_default().iter().map(row);
    (Page { hint, ..panel("Replays", 380, text) }, rows.chain([back()]).collect())
}

fn pause() -> Layout {
    let rows = vec![
        item("Resume", "", Action::Back),
        choice("Restart level", Choice::Restart),
        way_to("Options", Destination::Options),
        way_to("Help", Destination::Help),
        choice("Title screen", Choice::Leave),
    ];
    (panel("Paused", 190, ""), rows)
}

fn level_results(results: &Results, verdict: Verdict) -> Layout {
    let Results { time, cogs_taken: taken, cogs, deaths, .. } = *results;
    let mut lines = vec![format!("Time\t{time}")];
    lines.extend(match (results.unranked, verdict.best_before.map(ranked_time)) {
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
    if verdict.is_record {
        lines.push(format!("\t{} New record", glyph::TICK));
    }
    let onward = results.leads_on.then(|| choice("Onward and upward", Choice::Order(Order::Onward)));
    let others = [choice("Try again", Choice::Restart), choice("Title screen", Choice::Leave)];
    (panel(&results.level_name, 240, lines.join("\n")), onward.into_iter().chain(others).collect())
}

fn ending(standings: &[Standing]) -> String {
    let taken: usize = standings.iter().filter_map(|standing| standing.cogs).sum();
    let cogs: usize = standings.iter().map(|standing| standing.level.cogs).sum();
    let frames: Option<u64> = standings.iter().map(|standing| standing.best_frames).sum();
    format!(
        "{}\n \n\
         Cogs found\t{taken} of {cogs}\nYour best times together\t{}\n \n\
         The game loop is that of Purple Martians, by Michael Weiss. Thank you for playing.",
        gathering::STORY,
        frames.map_or("not all ranked yet".into(), |frames| ranked_time(frames).to_string())
    )
}

fn help(settings: &Settings) -> String {
    let [left, right, jump, slow] = settings.solo_keys().map(Key::list);
    format!(
        "The tower's clock has stopped. Climb up and wind it.\n \n\
         Left\t{left}; stick or D-pad\n\
         Right\t{right}; stick or D-pad\n\
         Jump, higher if held\t{jump}; pad A\n\
         Bullet time, while the spring lasts\t{slow}; pad X or shoulders\n\
         Pause; restart\tEsc, pad Start; Backspace, pad Back\n \n\
         Land on beetles, moths and cannonballs. What has a coloured outline \
         runs on that colour's clock, as do zones and levers of that colour.\n \n\
         Watch the game loop\tF3, and again for more\n\
         Make drawing slower; faster\tF6; F5\n\
         Full screen\tF11\n\
         Run as fast as the machine can\ttype ston, and stoff to stop\n\
         Compare the timer with a real clock\ttype pton, and ptoff to stop"
    )
}
