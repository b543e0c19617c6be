//! Recordings of whole sittings, in which the player goes from game to game.

use rand::rngs::Xoshiro128PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::input::Device;
use crate::game::modes::Start;
use crate::game::world::level;

/// Returns the scene that follows when the player picks something at random in the scene `menu`.
fn pick(rig: &mut Rig, waiting: &mut WaitingScenes, menu: Scene, random: &mut Xoshiro128PlusPlus) -> Scene {
    let index = random.random_range(0..level::built_in().len());
    let starts = [
        Start::Play(Source::BuiltIn(index)),
        Start::Play(Source::File(rig.write("short.txt", "[map]\n...\nP.E\n###"))),
        Start::Practice(index, 1),
        Start::TowerRun,
        Start::Edit(None),
        Start::Edit(None),
        Start::Couch(Source::BuiltIn(index), vec![Device::Keys(0), Device::Keys(1)]),
        Start::Host,
        Start::Demo,
        Start::RaceTheSearch(index),
        Start::Lesson(crate::game::modes::Bookmark::at(random.random_range(12..15))),
    ];
    let transition = match menu {
        Scene::Editor(_) if random.random() => Transition::TestPlay(level::built_in()[index].clone()),
        Scene::Editor(_) | Scene::MenuLesson(_) => Transition::Leave,
        _ if waiting.suspended.is_some() && random.random_ratio(1, 3) => Transition::Resume,
        _ if waiting.suspended.is_some() && random.random() => Transition::Start(Start::Edit(None)),
        _ => Transition::Start(starts.choose(random).unwrap().clone()),
    };
    waiting.scene_after(&mut rig.app, menu, transition).unwrap().unwrap()
}

#[test]
fn every_order_of_menus_modes_restarts_and_test_plays_gives_a_recording_that_verifies() {
    let keys =
        [Key::RIGHT, Key::RIGHT, Key::LEFT, Key::SPACE, Key::X, Key::BACKSPACE, Key::ESCAPE, Key::DOWN, Key::ENTER];
    for seed in 0..20 {
        let (mut random, mut fake) = (Xoshiro128PlusPlus::seed_from_u64(seed), Fake::alone());
        for at in (0..120_000).step_by(150) {
            fake.hold(*keys.choose(&mut random).unwrap(), at, at + 400);
        }
        let mut rig = Rig::with(fake, if seed % 2 == 0 { "" } else { "assist_no_mishaps = on" }, recording);
        let (mut waiting, mut scene, mut last_checksum) = (WaitingScenes::default(), Scene::title(Menus::title()), 0);
        for _ in 0..60 {
            waiting.enter(&mut rig.app, &mut scene);
            let Scene::Game(game) = &mut scene else {
                scene = pick(&mut rig, &mut waiting, scene, &mut random);
                continue;
            };
            let ended = (0..random.random_range(1..120)).find_map(|_| rig.frame(game));
            if !game.mode.info().is_replay() {
                last_checksum = game.mode.confirmed_world().checksum();
            }
            let next = waiting.scene_after(&mut rig.app, scene, ended.unwrap_or(Transition::Leave)).unwrap();
            scene = next.unwrap_or_else(|| Scene::title(Menus::title()));
        }
        rig.app.finish_saving().unwrap();
        let verified = Replay::open(&rig.dir.path().join("run.replay")).unwrap().verify();
        let checksum = verified.unwrap_or_else(|error| panic!("seed {seed}: {error}")).checksum;
        assert!(checksum == last_checksum || matches!(scene, Scene::Game(_)), "seed {seed}");
    }
}

#[test]
fn recording_that_outgrows_the_viewer_says_so_at_that_frame() {
    let dir = TempDir::new().unwrap();
    let mut outputs = Outputs::claim(None, Some(&dir.path().join("run.replay"))).unwrap();
    let (settings, world) = (Settings::default(), World::new(Arc::new(level::parse(STROLL).unwrap()), 0));
    outputs.record(&settings, settings.frame_speed, None, &world);
    let warns = |_: &u64| {
        outputs.record(&settings, settings.frame_speed, Some(&Default::default()), &world);
        outputs.take_warnings().concat().contains("too large for `tickhopper replay`")
    };
    let twelve_hours = 12 * 3600 * 40;
    assert_eq!((1..twelve_hours + 9).filter(warns).collect::<Vec<_>>(), [twelve_hours + 1]);
}
