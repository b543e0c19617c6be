use super::*;
use crate::game::modes::{Solo, beaten_run};
use crate::game::view::ReplayBar;
use crate::game::world::replay::{Replay, Run};
use crate::game::world::sim::Input;

/// Runs the game in a test until the level is finished, and returns the play time in frames.
pub fn finish(rig: &mut Rig, game: &mut Game) -> u64 {
    while !game.mode.world().is_finished() {
        rig.until(game, rig.now().as_millis() as u64 + 1);
    }
    game.mode.world().timer_frames
}

pub fn runner(from_millis: u64) -> Fake {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, from_millis, 99_000);
    fake
}

pub fn record(rig: &mut Rig) -> Option<u64> {
    let level = rig.stroll().load().unwrap();
    rig.data_folder().record(&Course::Level(level)).map(|run| run.frames())
}

#[test]
fn same_inputs_give_the_same_time_under_any_load_while_the_real_clock_does_not() {
    let run = |ini| {
        let mut rig = Rig::new(runner(0), ini);
        let mut game = rig.solo(rig.stroll());
        (finish(&mut rig, &mut game), game.instruments.stopwatch.deviation.last())
    };
    let ((frames, deviation), (loaded_frames, loaded_deviation)) =
        (run(""), run("load_update_ms = 30\nload_draw_ms = 60"));
    assert_eq!((loaded_frames, deviation), (frames, 0));
    assert!(loaded_deviation > 100);
}

#[test]
fn record_is_the_attempt_without_its_pauses_and_pton_costs_nothing() {
    let mut fake = runner(0);
    fake.tap(500, "Backspace p t o n").tap(1000, "Escape").tap(3000, "Escape");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    let frames = finish(&mut rig, &mut game);
    assert_eq!((record(&mut rig), game.instruments.stopwatch.real), (Some(frames), ms(25 * frames)));
}

#[test]
fn run_with_ston_or_in_slow_motion_sets_no_record() {
    for (ini, keys) in
        [("load_draw_ms = 10", "s t o n s t o f f"), ("frame_speed = 39", "F3"), ("load_draw_ms = 100", "F6")]
    {
        let mut fake = runner(0);
        fake.tap(0, keys);
        let mut rig = Rig::new(fake, ini);
        let mut game = rig.solo(rig.stroll());
        finish(&mut rig, &mut game);
        assert_eq!(record(&mut rig), None);
    }
}

#[test]
fn ghost_runs_the_record_and_a_checkpoint_shows_the_difference() {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, 0, 5000).tap(6000, "Enter").hold(Key::RIGHT, 6500, 99_000);
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    let best = finish(&mut rig, &mut game);
    rig.until(&mut game, 8500);
    assert_eq!(
        (mode_of::<Solo>(&mut game).attempt.recent_split(), !game.mode.roster().ghost.is_empty()),
        (Some(50), true)
    );
    assert_eq!((finish(&mut rig, &mut game), record(&mut rig)), (best + 20, Some(best)));
}

#[test]
fn level_file_is_read_again_when_saved_and_a_mistake_keeps_the_old_one() {
    let mut rig = Rig::new(Fake::alone(), "");
    let mut game = rig.solo(rig.stroll());
    rig.write("level.txt", &STROLL.replace("Stroll", "Strolling"));
    rig.until(&mut game, 1000);
    rig.write("level.txt", &STROLL.replace('o', "?"));
    rig.until(&mut game, 2000);
    assert_eq!((game.mode.world().level().name.as_str(), game.mode.world().frame), ("Strolling", 80));
    assert!(rig.says("level.txt:7:17: unknown tile"));
}

/// Scripts the key presses that play the built-in replay of the level with this index, from the time `millis` on, and
/// returns the time after its last frame.
pub fn play_on_the_keys(fake: &mut Fake, index: usize, mut millis: u64) -> u64 {
    let keys = [(Input::LEFT, Key::A), (Input::RIGHT, Key::D), (Input::JUMP, Key::Z), (Input::BULLET_TIME, Key::X)];
    let press = |moment: crate::game::world::replay::ReplayStep| {
        let Some(inputs) = moment.inputs else { return Ok(()) };
        for (_, key) in keys.into_iter().filter(|&(button, _)| inputs[0].has(button)) {
            fake.hold(key, millis, millis);
        }
        millis += 25;
        Ok(())
    };
    Replay::built_in(index).unwrap().play(press).unwrap();
    millis
}

#[test]
fn built_in_replays_played_on_the_keys_lead_through_every_floor_to_the_ending() {
    let floors = &crate::game::world::level::built_in()[..crate::game::world::level::tower::FLOORS];
    let mut fake = Fake::alone();
    let mut millis = 25;
    for index in 0..floors.len() {
        // Enter begins the next level, but the results take that frame's taps. So it is restarted with its first input.
        millis = play_on_the_keys(&mut fake, index, millis) + 6000;
        fake.tap(millis - 25, "Enter").tap(millis, "Backspace");
    }
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(Source::BuiltIn(0));
    rig.until(&mut game, millis - 50);
    assert!(matches!(rig.frame(&mut game), Some(Transition::TowerClimbed)));
    let mut folder = rig.data_folder();
    let progress = folder.progress().unwrap();
    assert_eq!([progress.cogs.len(), progress.flawless.len(), progress.checkpoints.len()], [floors.len(); 3]);
    assert!(floors.iter().all(|floor| folder.record(&Course::Level(floor.clone())).is_some()));
}

/// Records a game that has a pause, skipped draws, a spell at unlimited speed, a restart and a second finish. It
/// returns the recording's folder, and the world's checksum in each frame.
fn messy_recording() -> (TempDir, Vec<u64>) {
    let mut fake = runner(0);
    fake.tap(300, "Escape Escape F6 F6 F6 s t o n Space s t o f f Backspace").tap(7000, "Enter");
    let mut rig = Rig::with(fake, "", recording);
    let mut game = rig.solo(rig.stroll());
    let mut checksums = Vec::new();
    rig.watch(&mut game, 25_000, |_, game| checksums.push(game.mode.world().checksum()));
    rig.app.finish_saving().unwrap();
    (rig.dir, checksums)
}

#[test]
fn replay_reproduces_pauses_skips_ston_and_restarts() {
    let (dir, checksums) = messy_recording();
    let replay = Replay::open(&dir.path().join("run.replay")).unwrap();
    let outcome = replay.verify().unwrap();
    assert_eq!(
        (outcome.frames, outcome.checksum, outcome.levels_finished),
        (checksums.len() as u64, *checksums.last().unwrap(), 2)
    );
    assert!(Run::best_in(&replay, None).unwrap().finished);
}

#[test]
fn viewer_pauses_steps_changes_speed_and_seeks_to_the_very_worlds_that_were_played() {
    let (dir, checksums) = messy_recording();
    let mut fake = Fake::alone();
    fake.tap(1010, "Space")
        .tap(1110, "Right Right Right Left")
        .tap(2010, "Down Down Down Space")
        .tap(3160, "Up Up Up Up Up");
    fake.tap(5010, "Space End").at(5210, DeviceEvent::Pointer(320, ReplayBar::TOP + 20)).tap(5310, "Home");
    fake.at(5210, DeviceEvent::Mouse(MouseButton::Left, true)).at(5220, DeviceEvent::Mouse(MouseButton::Left, false));
    let mut rig = Rig::new(fake, "");
    let mut game = rig.begin(Viewer::open(&dir.path().join("run.replay")).unwrap());
    let mut position_at = |millis| {
        rig.until(&mut game, millis);
        let world = game.mode.world();
        assert!(world.frame == 0 || world.checksum() == checksums[world.frame as usize - 1]);
        world.frame as usize
    };
    assert_eq!([1100, 1225, 2150, 3150].map(&mut position_at), [40, 43, 42, 52]);
    let before = position_at(4000);
    assert_eq!([5000, 5100, 5300, 5400].map(position_at), [before + 160, checksums.len(), checksums.len() / 2, 0]);
}

#[test]
fn level_that_is_saved_under_its_results_can_be_played_at_once() {
    let mut rig = Rig::new(runner(0), "");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 6000);
    rig.write("level.txt", &STROLL.replace("Stroll", "Strolling"));
    rig.until(&mut game, 7000);
    assert!(!game.mode.world().is_finished() && me(&game).velocity.x > 0);
}

#[test]
fn real_clock_timer_starts_level_with_the_perfect_one_after_a_seek() {
    let mut fake = Fake::alone();
    fake.tap(500, "Right Right Left");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.begin(Viewer::demo(0).unwrap());
    rig.watch(&mut game, 1000, |_, game| assert_eq!(game.instruments.stopwatch.deviation.cycle(), 0));
}

#[test]
fn floor_ends_in_a_second_of_climbing_that_a_key_skips_and_that_the_time_leaves_out() {
    let run = |skip_after: Option<u64>| {
        let mut fake = with_window();
        let ends_at = play_on_the_keys(&mut fake, 0, 1000);
        if let Some(millis) = skip_after {
            fake.tap(ends_at + millis, "Left");
        }
        let mut rig = Rig::new(fake, "");
        let mut game = rig.solo(Source::BuiltIn(0));
        let (frames, finished_at) = (finish(&mut rig, &mut game), rig.now());
        while !game.shows_results() {
            rig.frame(&mut game);
        }
        assert_eq!(game.run_timer(&rig.app).frames(), frames);
        (rig.now() - finished_at).as_millis()
    };
    assert_eq!(run(None), 1600);
    assert!(run(Some(700)) < 1200);
}

#[test]
fn results_say_that_the_built_in_run_is_beaten_only_by_a_quicker_one() {
    let built_in = Run::best_in(&Replay::built_in(0).unwrap(), None).unwrap().frames();
    assert_eq!([built_in - 1, built_in].map(|frames| beaten_run(0, frames)), [Some(built_in), None]);
}
