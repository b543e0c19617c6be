//! The commands and options of the command line. Clap turns the doc comments here into the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::game::input::cheat::Cheat;
use crate::game::net::Address;
use crate::game::storage::config;
use crate::game::storage::saves::DataFolder;
use crate::game::ui::learn;
use crate::game::world::limits::MAX_COUCH_PLAYERS;

/// A wind-up hopper climbs a clock tower. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "tickhopper", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Game(GameCommand),
    #[command(flatten)]
    Tool(Tool),
}

// These commands run a loop. A doc comment here would show in the help.
#[derive(Subcommand)]
pub enum GameCommand {
    /// Plays a level at once
    Play {
        /// A level's number or name, a set's name, a folder, or a file, which is read again when saved
        #[arg(default_value = "1")]
        level: String,
        /// Races this replay instead of your best run
        #[arg(long, value_name = "FILE")]
        ghost: Option<PathBuf>,
        /// Up to 4 on this machine: gamepads first, then the arrows, then A and D
        #[arg(long, value_name = "N", conflicts_with = "ghost")]
        #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_COUCH_PLAYERS as i64))]
        players: Option<u8>,
    },
    /// Opens the level editor
    Edit {
        /// A file, which need not exist yet, one of your levels, or a built-in one to copy [default: a new level]
        #[arg(value_name = "FILE")]
        level: Option<String>,
    },
    /// Teaches the game loop in pages that you play with
    Learn {
        /// The page to begin at, by number or by name, such as `chase`
        #[arg(default_value = "loop", value_parser = learn::page_named)]
        page: usize,
    },
    /// Starts a tower run: all twelve floors on one timer
    Tower,
    /// Serves a netgame and plays in it; with --headless, a dedicated server
    Host {
        /// A level's number or name, a set's name, a folder or a file
        #[arg(default_value = "1")]
        level: String,
    },
    /// Joins a netgame
    Join {
        #[arg(value_name = "HOST[:PORT]")]
        address: Address,
    },
    /// Runs a server with a bot and a client on loopback, with the overlay open
    Netlab,
    /// Shows a recorded run
    Replay { file: PathBuf },
}

// These commands print something and end.
#[derive(Subcommand)]
pub enum Tool {
    /// Runs replays with no window, and fails if one does not reproduce
    Verify {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Checks levels or sets, given by name or by path
    Check {
        #[arg(required = true, value_name = "LEVEL")]
        levels: Vec<String>,
        /// Looks for a way to the exit too, for --seconds at most [default: 120]. --record writes it
        #[arg(long)]
        solve: bool,
        /// With --solve, also shows how often a model player with human limits gets through each stretch
        #[arg(long, requires = "solve")]
        fairness: bool,
    },
    /// Prints the settings in force
    Config,
    /// Sums up a trace
    Report {
        #[arg(value_name = "TRACE")]
        file: PathBuf,
        /// Draws the trace as well
        #[arg(long, value_name = "FILE.svg")]
        plot: Option<PathBuf>,
    },
}

// A doc comment here would replace every command's own in the help.
#[derive(Args)]
pub struct Options {
    /// The settings file [default: config/game.ini if there is one, else your own]
    #[arg(long, value_name = "FILE", overrides_with = "config")]
    pub config: Option<PathBuf>,
    /// Overrides a setting for this run; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
    /// Where records and replays live
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// As if typed at the first frame: ston, stoff, pton or ptoff; repeatable
    #[arg(long, value_name = "CODE", value_parser = Cheat::from_code)]
    pub cheat: Vec<Cheat>,
    /// Quits after N seconds of real time
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// Runs the same loop with no window, sound or display
    #[arg(long)]
    pub headless: bool,
    /// A seeded bot holds the controls
    #[arg(long, value_name = "SEED")]
    pub bot: Option<u64>,
    /// Writes the run as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Writes a CSV row for each game frame
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

impl Cli {
    /// Parses the program's command line, and exits with a message if it is wrong. An option counts the same before and
    /// after the command. Clap's global options would not do, since there a `--set` after the command drops those
    /// before it.
    pub fn read() -> Self {
        let matches = Self::command().mut_subcommands(Options::augment_args).get_matches();
        let read = || {
            let mut cli = Self::from_arg_matches(&matches)?;
            if let Some((_, after)) = matches.subcommand() {
                cli.options = cli.options.followed_by(Options::from_arg_matches(after)?);
            }
            Ok(cli)
        };
        read().unwrap_or_else(|error: clap::Error| error.exit())
    }
}

impl Options {
    pub fn data_folder(&self) -> DataFolder {
        DataFolder::new(self.data_dir.clone())
    }

    /// Merges these command-line options, given before the subcommand, with the `later` ones given after it, which win
    /// where both have a value.
    fn followed_by(self, later: Self) -> Self {
        Self {
            config: later.config.or(self.config),
            set: [self.set, later.set].concat(),
            data_dir: later.data_dir.or(self.data_dir),
            cheat: [self.cheat, later.cheat].concat(),
            seconds: later.seconds.or(self.seconds),
            headless: later.headless || self.headless,
            bot: later.bot.or(self.bot),
            record: later.record.or(self.record),
            trace: later.trace.or(self.trace),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 2.5")
}

fn setting(text: &str) -> Result<(String, String), String> {
    config::parse_override(text).map_err(|error| format!("{error:#}"))
}
