//! The list of all menu screens, and the layouts of the simple ones.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Error;

use super::context::MenuContext;
use super::couch::Lobby;
use super::form::Form;
use super::item::{Action, Binding, Destination, Layout, back, choice, item, link_to, panel, ranked_time};
use super::level_files::FileAction;
use super::list::{List, Purpose};
use super::rename::RenameForm;
use super::replays::ReplayAction;
use super::{keys, level_files, multiplayer, options, solo, tower};
use crate::game::files::text;
use crate::game::modes::{Bookmark, ModeInfo, Results, Start, Transition};
use crate::game::net::Address;
use crate::game::platform::pad::Pad;
use crate::game::storage::saves::Store;
use crate::game::view::glyph;
use crate::game::view::menu::page::Page;
use crate::game::world::level::{self, Source};

/// A `Screen` is one page of the menus, with whatever state that page keeps.
pub enum Screen {
    Title,
    Together,
    More,
    /// This screen shows the built-in levels as the rooms of a tower, to choose one from.
    Tower,
    /// This menu screen offers to play, practise, race or watch the built-in level with this index, which the player
    /// has finished before.
    Level(usize),
    Practice(Option<usize>),
    /// This screen lists replays or levels.
    List(List),
    CopyLevel,
    Rename(Box<RenameForm>),
    /// This screen shows the progress of a replay that began to open at the time `since`. Closing it stops the work.
    Opening {
        since: Duration,
        percent: u8,
    },
    /// This screen is the form for hosting or joining a netgame.
    Net(Box<Form>),
    Joining(Address),
    Couch(Lobby),
    /// This screen changes one of the sets of keys for players who share a keyboard. The number is that set's index.
    CouchKeys(usize),
    Options,
    Assists,
    AdvancedOptions,
    Keys {
        column: usize,
    },
    ResetKeys,
    /// This screen asks the player to press the key or the button that they want to bind.
    Rebind(Binding),
    Help,
    /// This screen is the menu that Esc opens over a running game.
    Pause,
    /// This menu screen shows between the levels of a multiplayer game: while it waits for players, with a level's
    /// results, or after the last level. `picked` is the index of the level that was last chosen from it, if any.
    Intermission {
        picked: Option<usize>,
    },
    RemovePlayer,
    /// This screen asks for confirmation before a game of several players is ended for all of them.
    EndGame,
    Results(Results),
    Ending,
    /// This screen sums up the player's records in the set in this folder.
    SetTotal(PathBuf),
    /// This screen shows a title and a message, such as an error.
    Notice(&'static str, String),
}

fn play(level: usize) -> Action {
    Action::send(Start::Play(Source::BuiltIn(level)))
}

impl Screen {
    pub fn at(destination: Destination, context: MenuContext) -> Self {
        match destination {
            Destination::Together => Self::Together,
            Destination::More => Self::More,
            Destination::Levels => Self::Tower,
            Destination::Level(index) => Self::Level(index),
            Destination::Practice(level) => Self::Practice(level),
            Destination::LevelFiles => Self::List(List::new(Purpose::PlayLevel)),
            Destination::Editor => Self::List(List::new(Purpose::EditLevel(FileAction::Edit))),
            Destination::PlaySet(folder) => Self::List(List::of_set(Purpose::PlayLevel, folder)),
            Destination::EditSet(folder) => Self::List(List::of_set(Purpose::EditLevel(FileAction::Edit), folder)),
            Destination::Rename(file, name) => Self::Rename(RenameForm::of_level(file, name).into()),
            Destination::NameSet(folder) => Self::Rename(RenameForm::of_set(folder).into()),
            Destination::MoveLevel(file) => Self::List(List::new(Purpose::MoveLevel(file))),
            Destination::DeletedLevels => Self::List(List::new(Purpose::Restore)),
            Destination::CouchLevel => Self::List(List::new(Purpose::CouchLevel)),
            Destination::CopyLevel => Self::CopyLevel,
            Destination::Host => Self::Net(Form::host(context).into()),
            Destination::Join => Self::Net(Form::join(context).into()),
            Destination::Couch => Self::Couch(Lobby::default()),
            Destination::CouchKeys => Self::CouchKeys(0),
            Destination::ChangeLevel => Self::List(List::new(Purpose::ChangeLevel)),
            Destination::RemovePlayer => Self::RemovePlayer,
            Destination::EndGame => Self::EndGame,
            Destination::Replays => Self::List(List::new(Purpose::Replays(ReplayAction::default()))),
            Destination::Options => Self::Options,
            Destination::Assists => Self::Assists,
            Destination::AdvancedOptions => Self::AdvancedOptions,
            Destination::Keys => Self::Keys { column: 0 },
            Destination::ResetKeys => Self::ResetKeys,
            Destination::Help => Self::Help,
        }
    }

    /// Returns the index of the level that was last chosen from this screen between levels, if any.
    pub fn picked_level(&self) -> Option<usize> {
        if let Self::Intermission { picked } = *self { picked } else { None }
    }

    pub fn notice(title: &'static str, error: &Error) -> Self {
        Self::Notice(title, text::capitalized(&format!("{error:#}")))
    }

    /// Returns the screen's page and rows. Of a list of files it returns only the rows in the range `rows`.
    pub fn layout(&self, context: MenuContext, cursor: usize, rows: Range<usize>) -> Layout {
        let multiplayer = context.game.and_then(ModeInfo::multiplayer);
        match self {
            Self::Title => title(context),
            Self::Together => together(),
            Self::More => more(),
            Self::Tower => tower::layout(context, cursor),
            &Self::Level(index) => tower::level_layout(context.store, index),
            &Self::Practice(level) => solo::practice(context, level),
            Self::List(list) => (list.page(rows.clone(), context.store), list.items(rows, &context.store.file_list)),
            Self::Rename(form) => form.layout(),
            Self::CopyLevel => level_files::copy_layout(),
            &Self::Opening { percent, .. } => {
                let page = panel("Opening", 300, format!("Playing the replay through\t{percent}%"));
                (Page { progress_percent: Some(percent), ..page }, vec![item("Cancel", "", Action::Back)])
            }
            Self::Net(form) => form.layout(context),
            Self::Joining(address) => {
                let dots = ".".repeat((context.now.as_millis() / 300 % 4) as usize);
                (panel("Joining", 300, format!("Calling {address}{dots}")), vec![item("Cancel", "", Action::Back)])
            }
            Self::Options => options::layout(context.settings, cursor),
            Self::Assists => options::assists_layout(context.settings, cursor),
            Self::AdvancedOptions => options::advanced_layout(context.settings, cursor),
            &Self::Keys { column } => keys::solo_layout(context, cursor, column),
            Self::ResetKeys => keys::reset_layout(),
            Self::Couch(lobby) => lobby.layout(context),
            Self::CouchKeys(set) => keys::couch_layout(context, *set),
            Self::Rebind(binding) => keys::prompt_layout(context, *binding),
            Self::Help => (panel("Help", 410, help(context)), vec![back()]),
            Self::Pause | Self::Intermission { .. } => match multiplayer {
                Some(info) => multiplayer::layout(info, context, self.picked_level()),
                None => solo::pause(context),
            },
            Self::EndGame => multiplayer::end_game(),
            Self::RemovePlayer => match multiplayer {
                Some(info) => multiplayer::players_to_remove(info),
                None => solo::pause(context),
            },
            Self::Results(results) => solo::results(results, context.store),
            Self::Ending => {
                (panel("The clock strikes!", 300, ending(context.store)), vec![item("Well wound", "", Action::Back)])
            }
            Self::SetTotal(folder) => level_files::set_total(folder, &context.store.file_list),
            Self::Notice(title, text) => (panel(title, 360, text), vec![back()]),
        }
    }
}

fn title(context: MenuContext) -> Layout {
    let next = context.store.progress().next_floor();
    let first = match context.suspended_level {
        Some(name) => item("Resume", name, Action::send(Transition::Resume)),
        None if next > 0 => item("Continue", format!("level {}", next + 1), play(next)),
        None => item("Play", "", play(0)),
    };
    let rows = vec![
        first,
        link_to("Levels", Destination::Levels),
        item("Together", "host, join, couch", Action::Open(Destination::Together)),
        item("The loop", "ten minutes of lessons to play with", Action::send(Start::Lesson(Bookmark::at(0)))),
        link_to("Options", Destination::Options),
        item("More", "editor, replays, demo, help", Action::Open(Destination::More)),
        choice("Quit", Transition::Quit),
    ];
    let (up, down, start) = (glyph::UP, glyph::DOWN, context.labels.either("Enter", Pad::A));
    let hint = format!("{up} {down} choose     {start} start     F3 watch the loop     F11 full screen");
    (Page { hint: Some(hint), ..Page::default() }, rows)
}

fn together() -> Layout {
    let rows = vec![
        item("Host", "up to eight on a network", Action::Open(Destination::Host)),
        item("Join", "someone else's netgame", Action::Open(Destination::Join)),
        item("Couch", "up to four on this screen", Action::Open(Destination::Couch)),
        back(),
    ];
    (panel("Together", 280, ""), rows)
}

fn more() -> Layout {
    let rows = vec![
        item("Editor", "build a level", Action::Open(Destination::Editor)),
        item("Replays", "watch or race a run", Action::Open(Destination::Replays)),
        item("Demo", "see every level played", Action::send(Start::Demo)),
        item("Help", "the keys and the rules", Action::Open(Destination::Help)),
        back(),
    ];
    (panel("More", 280, ""), rows)
}

fn ending(store: &Store) -> String {
    let taken = store.progress().total_cogs();
    let cogs: usize = level::built_in().iter().map(|level| level.cogs).sum();
    let frames = store.sum_of_best();
    format!(
        "{}\n \n\
         Cogs found\t{taken} of {cogs}\nYour best times together\t{}\n \n\
         Cogs open six turrets, under Levels. A tower run is there too.\n \n\
         The game loop is that of Purple Martians, by Michael Weiss. Thank you for playing.",
        multiplayer::STORY,
        frames.map_or("not all ranked yet".into(), |frames| ranked_time(frames).to_string())
    )
}

fn help(MenuContext { settings, labels, .. }: MenuContext) -> String {
    let [left, right, jump, slow, checkpoint] = std::array::from_fn(|action| {
        format!(
            "{}; pad {}",
            labels.keys(&settings.solo_keys()[action]),
            labels.buttons(&settings.pad_buttons()[action])
        )
    });
    let [start, back] = [Pad::Start, Pad::Back].map(|button| labels.button(button));
    let bolt = glyph::BOLT;
    format!(
        "The tower's clock has stopped. Climb up and ring the bell.\n \n\
         Left\t{left}\n\
         Right\t{right}\n\
         Jump, higher if held\t{jump}\n\
         Bullet time, while its meter lasts\t{slow}\n\
         Back to checkpoint\t{checkpoint}\n\
         Pause; restart\tEsc, pad {start}; Backspace, pad {back}\n\
         Full screen\tF11 or Alt+Enter\n \n\
         Land on beetles, moths and cannonballs. Cogs open the turrets, and a cyan winder fills your bullet time.\n \n\
         Touch a lever to pull it. Things, zones and levers with the same mark share a clock. \
         What wears a {bolt} ignores bullet time.\n \n\
         Cheats: type ston to run as fast as the machine can, and stoff to stop. pton and ptoff show two timers. \
         More is under Options, Advanced."
    )
}
