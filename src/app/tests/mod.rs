//! The loops that ship, on pretend machines and virtual time.

mod chase;
mod group;
mod menus;
mod pacing;
mod runs;

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use tempfile::TempDir;

use super::*;
use crate::level::Source;
use crate::net::LinkStats;
use crate::platform::fake::{Fake, Program, Seen, Universe};
use crate::sim::{Player, World};

/// Flat and harmless, with a checkpoint, and an exit about four seconds to the right.
const STROLL: &str = "name = Stroll
[map]
..................................................
..................................................
..................................................
..................................................
..........P.....o.......C....................E....
##################################################";

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// A machine with its own config file and data folder.
struct Rig {
    app: App,
    universe: Universe,
    seen: Arc<Mutex<Seen>>,
    dir: TempDir,
}

impl Rig {
    fn new(fake: Fake, ini: &str) -> Self {
        Self::with(fake, ini, |_| Extras::default())
    }

    /// `extras` is given the rig's folder.
    fn with(fake: Fake, ini: &str, extras: impl FnOnce(PathBuf) -> Extras) -> Self {
        let dir = TempDir::new().unwrap();
        fs::write(dir.path().join("game.ini"), ini).unwrap();
        let config = Config::load(Some(&dir.path().join("game.ini")), &[]).unwrap();
        let extras = Extras { data_dir: Some(dir.path().join("data")), ..extras(dir.path().into()) };
        let (universe, seen) = (fake.universe.clone(), fake.seen.clone());
        Self { app: App::new(Box::new(fake), config, extras).unwrap(), universe, seen, dir }
    }

    fn with_bot(fake: Fake, ini: &str, seed: u64) -> Self {
        Self::with(fake, ini, |_| Extras { bot: Some(seed), ..Extras::default() })
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.dir.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    fn stroll(&self) -> Source {
        Source::File(self.write("level.txt", STROLL))
    }

    fn begin(&mut self, mode: impl Into<Mode>) -> Box<Game> {
        let mut game = Game::new(mode.into());
        game.enter(&mut self.app);
        game
    }

    fn solo(&mut self, source: Source) -> Box<Game> {
        let solo = Solo::start(&mut self.app, source, |_| Ok(None)).unwrap();
        self.begin(solo)
    }

    fn host(&mut self, source: Source) -> Box<Game> {
        let host = Host::start(&mut self.app, source).unwrap();
        self.begin(host)
    }

    /// Runs the menu loop until it starts a game.
    fn through_menus(&mut self, menus: Menus) -> Result<Box<Game>> {
        let Scene::Game(mut game) = menu_loop(&mut self.app, menus)? else { anyhow::bail!("no game was started") };
        game.enter(&mut self.app);
        Ok(game)
    }

    fn join(&mut self) -> Result<Box<Game>> {
        let menus = Menus::joining(&mut self.app, &"tower".parse().unwrap());
        self.through_menus(menus)
    }

    /// Runs frames until the true time `millis`, and looks after each.
    fn watch(&mut self, game: &mut Game, millis: u64, mut look: impl FnMut(&Self, &Game)) {
        while self.now() < ms(millis) {
            assert!(game.frame(&mut self.app).unwrap().is_none(), "the game ended at {:?}", self.now());
            look(self, game);
        }
    }

    fn until(&mut self, game: &mut Game, millis: u64) {
        self.watch(game, millis, |_, _| {});
    }

    fn now(&self) -> Duration {
        self.universe.now()
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap()
    }

    fn says(&self, words: &str) -> bool {
        self.app.messages.shown().any(|(text, _)| text.contains(words))
    }
}

fn with_screen() -> Fake {
    let mut fake = Fake::alone();
    fake.has_screen = true;
    fake
}

fn me(game: &Game) -> Player {
    game.mode.shown().players[game.mode.cast().local].unwrap()
}

fn link(game: &Game) -> LinkStats {
    game.mode.link().unwrap()
}

fn program<'a>(body: impl FnOnce(Fake) + Send + 'a) -> Program<'a> {
    Box::new(body)
}

/// A host who stands in the stroll until `millis`.
fn idle_host(ini: &str, millis: u64) -> Program<'_> {
    program(move |fake| {
        let mut rig = Rig::new(fake, ini);
        let mut game = rig.host(rig.stroll());
        rig.until(&mut game, millis);
    })
}

/// The worst link that the figures are promised for.
fn bad_link(loss_percent: u32) -> String {
    format!("sim_latency_ms = 100\nsim_jitter_ms = 20\nsim_loss_percent = {loss_percent}\n")
}
