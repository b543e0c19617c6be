//! Tests of smooth motion, on each kind of pretend display.

use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::game::modes::{ModeContext, ModeInfo, Outcome, Solo};
use crate::game::platform::fake::{Driver, Screen};
use crate::game::view::{Forecast, Roster};
use crate::game::world::sim::{Event, Inputs, PIXEL, Vec2};
use crate::timing::Rate;

const JITTER: Duration = Duration::from_micros(500);

/// A `Shown` says what one picture showed: the world's time in milliseconds, and the hopper's height in pixels.
#[derive(Clone, Copy)]
struct Shown {
    time: f64,
    y: i32,
}

/// A `Watched` is a solo game that notes what each of its smoothed pictures shows.
struct Watched(Solo, Rc<RefCell<Vec<Shown>>>);

impl Mode for Watched {
    fn opening(&self) -> Vec<Outcome> {
        self.0.opening()
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        self.0.step(context, events)
    }

    fn world(&self) -> &World {
        self.0.world()
    }

    fn forecast(&self, frames_ahead: f64, inputs: Inputs) -> Forecast {
        let (world, forecast) = (self.world(), self.0.forecast(frames_ahead, inputs));
        let (_, y) = forecast.player(0, world.players[0].unwrap().pos, Vec2::ZERO);
        self.1.borrow_mut().push(Shown { time: 25.0 * (world.frame as f64 + frames_ahead), y });
        forecast
    }

    fn roster(&self) -> Roster<'_> {
        self.0.roster()
    }

    fn info(&self) -> ModeInfo<'_> {
        self.0.info()
    }
}

fn rates() -> [Rate; 6] {
    [Rate::new(60_000, 1001).unwrap(), Rate::hz(60), Rate::hz(144), Rate::hz(165), Rate::hz(360), Rate::hz(500)]
}

fn screen(driver: Driver, refresh_rate: Rate) -> Screen {
    Screen { driver, refresh_rate, first_refresh: Duration::from_micros(2345), has_gpu: true }
}

fn with_screen(screen: Screen) -> Fake {
    let mut fake = with_window();
    (fake.screens, fake.jitter) = (vec![(Duration::ZERO, screen)], JITTER);
    fake
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Plays with the default settings until the time `until`. It returns the rig, and what each picture
/// showed.
fn play(fake: Fake, until: u64) -> (Rig, Vec<Shown>) {
    let (mut rig, shown) = (Rig::new(fake, ""), Rc::default());
    let source = rig.stroll();
    let mut game = rig.begin(Watched(Solo::new(&source, source.load().unwrap(), None, 0), Rc::clone(&shown)));
    rig.until(&mut game, until);
    assert_eq!(shown.borrow().len(), rig.seen().pictures.len());
    (rig, shown.take())
}

/// Returns the share of the refreshes of `screen`, from `from` to `until`, at which the time that is shown advances by
/// one refresh, within 0.5 ms.
fn share_of_even_steps(rig: &Rig, shown: &[Shown], screen: Screen, from: u64, until: u64) -> f64 {
    let (seen, mut refresh, mut times) = (rig.seen(), screen.refresh_after(ms(from)), Vec::new());
    while refresh < ms(until) {
        times.push(shown[seen.refreshes.partition_point(|&time| time <= refresh) - 1].time);
        refresh = screen.refresh_after(refresh);
    }
    let is_even = |pair: &&[f64]| (pair[1] - pair[0] - millis(screen.refresh_rate.period())).abs() < 0.5;
    times.windows(2).filter(is_even).count() as f64 / (times.len() - 1) as f64
}

#[test]
fn each_refresh_moves_the_world_on_by_one_refresh_whether_the_driver_blocks_or_queues() {
    for driver in [Driver::Blocks, Driver::Queues(3)] {
        for rate in rates() {
            let (rig, shown) = play(with_screen(screen(driver, rate)), 7000);
            let share = share_of_even_steps(&rig, &shown, screen(driver, rate), 1000, 6900);
            assert!(share >= 0.99, "{driver:?} at {rate} Hz: {share}");
            assert_eq!(rig.app.pacer.stats().frames_skipped_last_second, 0);
        }
    }
}

#[test]
fn driver_that_never_blocks_gets_evenly_spaced_pictures_at_its_rate() {
    for rate in rates() {
        let (_, shown) = play(with_screen(screen(Driver::NeverBlocks, rate)), 3000);
        let even = shown.windows(2).filter(|pair| (pair[1].time - pair[0].time - millis(rate.period())).abs() < 0.5);
        assert!(even.count() as f64 >= 0.98 * 3.0 * rate.as_f64(), "{rate} Hz");
    }
}

#[test]
fn uneven_beat_gets_a_new_picture_each_time_and_none_goes_backward() {
    let (_, shown) = play(with_screen(screen(Driver::Uneven, Rate::hz(60))), 6300);
    assert!(shown.len() >= 297 && shown.is_sorted_by(|a, b| a.time < b.time), "{}", shown.len());
}

#[test]
fn pause_moves_nothing_back() {
    let mut fake = with_screen(screen(Driver::Queues(3), Rate::hz(144)));
    fake.hold(Key::RIGHT, 100, 2000).tap(1000, "Escape").tap(1300, "Escape");
    let mut rig = Rig::new(fake, "smooth = true");
    let mut game = rig.solo(rig.stroll());
    let mut places = Vec::new();
    rig.watch(&mut game, 1600, |_, game| places.push(game.forecast.player(0, me(game).pos, Vec2::ZERO).0));
    assert!(places.is_sorted() && places[42] == places[50] && places[60] > places[50], "{places:?}");
}

#[test]
fn pictures_follow_another_screen_or_an_uncovered_window_within_a_second() {
    let [ntsc, hz_60, hz_144, hz_165, ..] = rates();
    for (before, after) in [
        (screen(Driver::Blocks, hz_60), screen(Driver::Queues(3), hz_144)),
        (screen(Driver::Queues(3), hz_165), screen(Driver::Queues(2), ntsc)),
        // This screen reports the same rate as the first.
        (screen(Driver::Blocks, hz_60), Screen { first_refresh: ms(9), ..screen(Driver::Blocks, hz_60) }),
        (screen(Driver::TakesASecond, hz_60), screen(Driver::Queues(1), hz_60)),
    ] {
        let mut fake = with_screen(before);
        fake.screens.push((ms(2000), after));
        let (rig, shown) = play(fake, 6000);
        let share = share_of_even_steps(&rig, &shown, after, 3000, 5900);
        assert!(share >= 0.99, "{before:?} to {after:?}: {share}");
    }
}

#[test]
fn no_key_shows_more_than_one_refresh_later_than_without_smoothing() {
    // The presses fall at every phase of the frame and of the refresh. Each is a tap of the jump key.
    let presses = || (0..40).map(|nth| 2000 + 467 * nth);
    let [ntsc, hz_60, _, hz_165, ..] = rates();
    for (driver, rate) in [(Driver::Blocks, hz_165), (Driver::Queues(3), ntsc), (Driver::NeverBlocks, hz_60)] {
        let screen = screen(driver, rate);
        let mut fake = with_screen(screen);
        fake.tap(100, "Left");
        for press in presses() {
            fake.hold(Key::SPACE, press, press + 40);
        }
        let (rig, shown) = play(fake, 21_000);
        let (seen, ground) = (rig.seen(), shown[100].y);
        assert_eq!(ground, 5 * crate::game::world::sim::TILE / PIXEL);
        let sooner_by: Vec<_> = presses()
            .map(|press| {
                let in_the_air = |&(shown, &at): &(&Shown, &Duration)| at > ms(press) && shown.y < ground;
                let smooth = *shown.iter().zip(&seen.refreshes).find(in_the_air).unwrap().1;
                // Without smoothing the next frame reads the key, and its picture waits for a refresh.
                millis(screen.refresh_after(ms(press.next_multiple_of(25)))) - millis(smooth)
            })
            .collect();
        let is_in_time = |&sooner: &f64| sooner > -millis(rate.period()) - 0.01;
        assert!(sooner_by.iter().all(is_in_time), "{driver:?}: {sooner_by:?}");
    }
}

#[test]
fn present_that_takes_a_second_delays_no_frame_of_a_host_or_its_client() {
    for ini in ["", "smooth = false", "smooth = false\nvsync = true", "vsync = false"] {
        let covered = |fake: &mut Fake| {
            (fake.has_window, fake.screens[0].1) = (true, screen(Driver::TakesASecond, Rate::hz(60)));
        };
        let host = program(|mut fake| {
            covered(&mut fake);
            let mut rig = Rig::new(fake, ini);
            let mut game = rig.host(rig.stroll());
            rig.until(&mut game, 500);
            rig.watch(&mut game, 6000, |rig, game| {
                let frame_began = ms(25 * game.mode.world().frame);
                assert!((frame_began..frame_began + ms(25) + JITTER).contains(&rig.now()), "{ini}");
            });
        });
        let client = program(|mut fake| {
            covered(&mut fake);
            let mut rig = Rig::new(fake, ini);
            let mut game = rig.join().unwrap();
            rig.until(&mut game, 3000);
            rig.watch(&mut game, 5500, |rig, game| {
                assert!(link(game).trouble.is_none() && rig.app.pacer.stats().actual_fps.abs_diff(40) <= 1);
            });
        });
        Universe::run(vec![host, client]);
    }
}

#[test]
fn auto_draws_at_the_display_s_rate_only_on_a_gpu_and_while_pictures_are_cheap() {
    for (has_gpu, ini, pictures, vsync) in [
        (true, "", 144, true),
        (false, "", 40, false),
        (true, "load_draw_ms = 5", 40, false),
        (true, "smooth = false", 40, false),
        (true, "vsync = false", 144, false),
    ] {
        let mut rig = Rig::new(with_screen(Screen { has_gpu, ..screen(Driver::Blocks, Rate::hz(144)) }), ini);
        let mut game = rig.solo(rig.stroll());
        rig.until(&mut game, 2100);
        let seen = rig.seen();
        let in_a_second = seen.pictures.iter().filter(|time| (ms(1010)..ms(2010)).contains(time)).count();
        assert!(in_a_second.abs_diff(pictures) <= 1 && seen.mode.vsync == vsync, "{ini}: {in_a_second}");
    }
}

#[test]
fn auto_leaves_the_rule_for_skipping_and_ston_as_they_are() {
    let mut fake = with_screen(screen(Driver::Queues(3), Rate::hz(60)));
    fake.tap(500, "F6 F6 F6").tap(3100, "F5 F5 s t o n");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 3050);
    assert_eq!(rig.app.pacer.stats().drawn_fps, 20);
    rig.until(&mut game, 5100);
    assert!((95..=100).contains(&rig.app.pacer.stats().drawn_fps) && !rig.seen().mode.vsync);
}
