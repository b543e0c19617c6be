//! What each screen says.

use anyhow::Error;

use super::contract::{Choice, Facts, Start};
use super::couch::Lobby;
use super::form::Form;
use super::item::{Action, Binding, Destination, Layout, back, choice, item, panel, ranked_time, way_to};
use super::replays::Verb;
use super::{gathering, keys, options, replays, solo, tower, workshop};
use crate::game::files::text;
use crate::game::modes::Results;
use crate::game::net::Address;
use crate::game::platform::pad::Pad;
use crate::game::storage::saves::Store;
use crate::game::view::glyph;
use crate::game::view::menu::page::Page;
use crate::game::world::level;

pub enum Screen {
    Title,
    Tower,
    /// Holds its place in the tower.
    Level(usize),
    Practice(Option<usize>),
    LevelFiles,
    Editor,
    CopyLevel,
    Replays(Verb),
    /// Host or Join.
    Net(Box<Form>),
    Joining(Address),
    Couch(Lobby),
    /// Holds the set that shows.
    CouchKeys(usize),
    Options,
    Assists,
    Keys {
        column: usize,
    },
    ResetKeys,
    /// The prompt for a key or a button.
    Rebind(Binding),
    Help,
    /// What Esc opens over a game.
    Pause,
    /// A party's waiting room, results or ending, as its phase has it.
    Interval,
    ChangeLevel,
    RemovePlayer,
    /// Asks before a party's game is ended for good.
    EndGame,
    Results(Results),
    Ending,
    Notice(&'static str, String),
}

fn play(level: usize) -> Action {
    Action::Choose(Choice::Start(Start::Play(level)))
}

impl Screen {
    pub fn at(destination: Destination, facts: Facts) -> Self {
        match destination {
            Destination::Levels => Self::Tower,
            Destination::Level(index) => Self::Level(index),
            Destination::Practice(level) => Self::Practice(level),
            Destination::LevelFiles => Self::LevelFiles,
            Destination::Editor => Self::Editor,
            Destination::CopyLevel => Self::CopyLevel,
            Destination::Host => Self::Net(Form::host(facts).into()),
            Destination::Join => Self::Net(Form::join(facts).into()),
            Destination::Couch => Self::Couch(Lobby::default()),
            Destination::CouchKeys => Self::CouchKeys(0),
            Destination::ChangeLevel => Self::ChangeLevel,
            Destination::RemovePlayer => Self::RemovePlayer,
            Destination::EndGame => Self::EndGame,
            Destination::Replays => Self::Replays(Verb::default()),
            Destination::Options => Self::Options,
            Destination::Assists => Self::Assists,
            Destination::Keys => Self::Keys { column: 0 },
            Destination::ResetKeys => Self::ResetKeys,
            Destination::Help => Self::Help,
        }
    }

    pub fn notice(title: &'static str, error: &Error) -> Self {
        Self::Notice(title, text::capitalized(&format!("{error:#}")))
    }

    pub fn layout(&self, facts: Facts, cursor: usize) -> Layout {
        let pause = || solo::pause(facts);
        match self {
            Self::Title => title(facts),
            Self::Tower => tower::layout(facts, cursor),
            &Self::Level(index) => tower::level_layout(facts.store, index),
            &Self::Practice(level) => solo::practice(facts, level),
            Self::LevelFiles => workshop::levels_layout(facts.store),
            Self::Editor => workshop::editor_layout(facts.store),
            Self::CopyLevel => workshop::copy_layout(),
            &Self::Replays(verb) => replays::layout(facts.store, verb),
            Self::Net(form) => form.layout(facts),
            Self::Joining(address) => {
                let dots = ".".repeat((facts.now.as_millis() / 300 % 4) as usize);
                (panel("Joining", 300, format!("Calling {address}{dots}")), vec![item("Cancel", "", Action::Back)])
            }
            Self::Options => options::layout(facts.settings, cursor),
            Self::Assists => options::assists_layout(facts.settings, cursor),
            &Self::Keys { column } => keys::solo_layout(facts, cursor, column),
            Self::ResetKeys => keys::reset_layout(),
            Self::Couch(lobby) => lobby.layout(facts),
            Self::CouchKeys(set) => keys::couch_layout(facts, *set),
            Self::Rebind(binding) => keys::prompt_layout(facts, *binding),
            Self::Help => (panel("Help", 410, help(facts)), vec![back()]),
            Self::Pause | Self::Interval => facts.gathering.map_or_else(pause, |it| gathering::layout(it, facts.store)),
            Self::EndGame => gathering::end_game(),
            Self::ChangeLevel => gathering::change_level(facts.store),
            Self::RemovePlayer => facts.gathering.map_or_else(pause, |it| gathering::players_to_remove(it.party)),
            Self::Results(results) => solo::results(results, facts.store),
            Self::Ending => {
                (panel("The clock strikes!", 300, ending(facts.store)), vec![item("Well wound", "", Action::Back)])
            }
            Self::Notice(title, text) => (panel(title, 360, text), vec![back()]),
        }
    }
}

fn title(facts: Facts) -> Layout {
    let next = facts.store.progress().next_floor();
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
        way_to("Editor", Destination::Editor),
        choice("Demo", Choice::Start(Start::Demo)),
        way_to("Options", Destination::Options),
        way_to("Help", Destination::Help),
        choice("Quit", Choice::Quit),
    ];
    let (up, down, start) = (glyph::UP, glyph::DOWN, facts.labels.either("Enter", Pad::A));
    let hint = format!("{up} {down} choose     {start} start     F3 watch the loop     F11 full screen");
    (Page { hint: Some(hint), ..Page::default() }, rows)
}

fn ending(store: &Store) -> String {
    let taken = store.progress().all_cogs();
    let cogs: usize = level::built_in().iter().map(|level| level.cogs).sum();
    let frames = store.sum_of_best();
    format!(
        "{}\n \n\
         Cogs found\t{taken} of {cogs}\nYour best times together\t{}\n \n\
         Cogs open six turrets, under Levels. A tower run is there too.\n \n\
         The game loop is that of Purple Martians, by Michael Weiss. Thank you for playing.",
        gathering::STORY,
        frames.map_or("not all ranked yet".into(), |frames| ranked_time(frames).to_string())
    )
}

fn help(Facts { settings, labels, .. }: Facts) -> String {
    let [left, right, jump, slow] = std::array::from_fn(|action| {
        format!("{}; pad {}", labels.keys(settings.solo_keys()[action]), labels.buttons(settings.pad_buttons()[action]))
    });
    let [start, back] = [Pad::Start, Pad::Back].map(|button| labels.button(button));
    let (bolt, rewind) = (glyph::BOLT, glyph::REWIND);
    format!(
        "The tower's clock has stopped. Climb up and ring the bell.\n \n\
         Left\t{left}\n\
         Right\t{right}\n\
         Jump, higher if held\t{jump}\n\
         Bullet time, while its meter lasts\t{slow}\n\
         Pause; restart\tEsc, pad {start}; Backspace, pad {back}\n \n\
         Land on beetles, moths and cannonballs. Things, zones and levers with the same colour and symbol \
         share a clock. {bolt} ignores bullet time, and {rewind} is running backward.\n \n\
         Watch the game loop\tF3, and again for more\n\
         Make drawing slower; faster\tF6; F5\n\
         Full screen\tF11 or Alt+Enter\n\
         Run as fast as the machine can\ttype ston, and stoff to stop\n\
         Compare the timer with a real clock\ttype pton, and ptoff to stop"
    )
}
