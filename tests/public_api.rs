//! Programs written against release 7c72202, which between them use every public item of that release.
//! They are never rewritten: if one stops compiling or passing, a later change has broken a user's program.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use tickhopper::timing::{
    Deviation, Frame, Pacer, ParseRateError, PerfectTimer, Rate, RealClock, Stats, TimeFactor, TimeSource, Timer,
    Timing, Wait, fps_chase,
};

const FORTY: Rate = Rate::hz(40);
const NTSC: Rate = Rate::new(30_000, 1001).unwrap();
const NTSC_FRACTION: (u32, u32) = NTSC.fraction();

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// A user's own clock, which implements only the two methods that the release asks for.
#[derive(Clone, Debug)]
struct VirtualClock(Duration);

impl TimeSource for VirtualClock {
    fn now(&self) -> Duration {
        self.0
    }

    fn wait_until(&mut self, deadline: Duration, _: Wait) {
        self.0 = self.0.max(deadline);
    }
}

#[test]
fn types_keep_their_traits() {
    fn state<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() -> String {
        std::any::type_name::<T>().to_owned()
    }
    fn value<T: Copy + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() -> String {
        state::<T>()
    }
    fn shown<T: Display>(value: T) -> String {
        value.to_string()
    }
    let states = [state::<Pacer>, state::<Timing>, state::<Timer>, state::<RealClock>, state::<TimeFactor>];
    let values =
        [value::<Frame>, value::<Stats>, value::<Rate>, value::<Wait>, value::<PerfectTimer>, value::<Deviation>];
    assert!(states.iter().chain(&values).all(|name| name().starts_with("tickhopper::timing::")));

    let error: ParseRateError = "fast".parse::<Rate>().unwrap_err();
    assert_eq!(error.clone(), error);
    let error: Box<dyn Error + Send + Sync> = Box::new(error);
    assert_eq!(shown(error), "expected a rate above 0, such as 60, 59.94 or 30000/1001");
    assert_eq!((Wait::default(), Stats::default().actual_fps, Deviation::default().last()), (Wait::Precise, 0, 0));
}

#[test]
fn rate_and_timer() {
    assert_eq!(
        (NTSC_FRACTION, NTSC.to_string(), "30000/1001".parse()),
        ((30_000, 1001), "30000/1001".into(), Ok(NTSC))
    );
    assert_eq!(
        (FORTY.as_f64(), FORTY.period(), FORTY.ticks_in(ms(110)), FORTY.time_for(4)),
        (40.0, ms(25), 4, ms(100))
    );
    assert_eq!(fps_chase(FORTY, 21_i64, 1_u32), Rate::hz(60));

    let mut timer = Timer::new(ms(0), FORTY);
    let copy = timer;
    timer.set_count(ms(60), 7);
    timer.set_speed(ms(60), Rate::hz(10));
    assert_eq!((timer.count(ms(60)), timer.next_tick(ms(60)), timer.speed()), (7, ms(150), Rate::hz(10)));
    assert_eq!(copy.count(ms(60)), 2_u64);
}

#[test]
fn game_loop_that_is_told_the_time() {
    let mut now = ms(0);
    let mut timing = Timing::new(now, FORTY);
    assert_eq!((timing.max_catch_up_frames, timing.vsync), (10_u32, false));
    timing.start_game(100);
    let mut tallies = Vec::new();
    while now < ms(2500) {
        let Frame { wait_until, draw_frame, tally, .. } = timing.proc_frame_delay(now);
        tallies.extend(tally);
        now = wait_until.unwrap_or(now) + if draw_frame { ms(31) } else { ms(1) };
    }
    let Stats { actual_fps, drawn_fps, frames_skipped_last_second, .. } = timing.stats();
    assert_eq!([actual_fps, drawn_fps, frames_skipped_last_second], [40_u64, 20, 20]);
    assert_eq!((tallies.len(), tallies[1]), (2, timing.stats()));

    timing.set_frame_num(7);
    timing.forgive_lateness();
    assert!(!timing.is_frame_due(ms(5010)));
    assert_eq!((timing.frame_num(), timing.time_to_next_frame(ms(5010)), timing.blend(ms(5010))), (7, ms(15), 0.4));
    timing.set_speed(ms(5010), Rate::hz(50));
    timing.chase(ms(5010), Rate::hz(50), Rate::hz(51));
    assert_eq!(timing.fps_timer().speed(), Rate::hz(51));
    timing.set_speed_testing(true);
    assert!(timing.speed_testing() && timing.proc_frame_delay(ms(5010)).wait_until.is_none());
}

#[test]
fn menu_loops() {
    let mut timing = Timing::new(ms(0), FORTY);
    timing.start_menu();
    assert_eq!([ms(9), ms(10), ms(11)].map(|now| timing.take_menu_tick(now)), [false, true, false]);
    let tallies: Vec<u64> = (1..=250).filter_map(|pass| timing.tally_menu(ms(10 * pass))).collect();
    assert_eq!((tallies, timing.mnu_timer().speed()), (vec![100, 100], Rate::hz(100)));

    let mut pacer = Pacer::new(FORTY);
    let began = pacer.clock.now();
    pacer.timing.start_menu();
    pacer.wait_for_menu_tick(|at_most: Duration| std::thread::sleep(at_most));
    assert!(pacer.tally_menu().is_none() && pacer.clock.now() > began);
}

#[test]
fn pacer_on_a_users_clock() {
    let clock: Box<dyn TimeSource> = Box::new(VirtualClock(ms(0)));
    let mut pacer: Pacer<Box<dyn TimeSource>> = Pacer::with_clock(clock, FORTY);
    pacer.wait = Wait::Sleep;
    let drawn = (0..40).filter(|_| pacer.next_frame().draw_frame).count();
    assert_eq!((drawn, pacer.clock.now(), pacer.time_to_next_frame(), pacer.blend()), (40, ms(1000), ms(25), 0.0));
    pacer.set_speed(Rate::hz(10));
    assert_eq!(pacer.next_frame().wait_until, Some(ms(1100)));
    pacer.chase(Rate::hz(10), Rate::hz(20));
    assert_eq!(pacer.next_frame().wait_until, Some(ms(1150)));
}

#[test]
fn loop_that_is_called_back_draws_the_last_of_the_frames_that_are_due() {
    let mut pacer = Pacer::with_clock(VirtualClock(ms(0)), FORTY);
    let mut calls = Vec::new();
    for now in [0, 10, 26, 110, 3110] {
        pacer.clock.0 = ms(now);
        let mut frames = String::new();
        while pacer.is_frame_due() {
            let is_drawn = pacer.next_frame().draw_frame;
            frames.push(if is_drawn { 'D' } else { 's' });
            if is_drawn {
                break;
            }
        }
        calls.push(frames);
    }
    assert_eq!(calls, ["", "", "D", "ssD", "sssssssssD"]);
}

#[test]
fn real_clock_waits_in_each_way() {
    for (mut clock, wait) in
        [(RealClock::new(), Wait::Precise), (RealClock::default(), Wait::Sleep), (RealClock::new(), Wait::Spin)]
    {
        let deadline = clock.now() + ms(2);
        clock.wait_until(deadline, wait);
        assert!(clock.now() >= deadline);
    }
}

#[test]
fn time_factor_and_perfect_timer() {
    let mut time = TimeFactor::default();
    assert_eq!((time.cap, TimeFactor::new().factor(60.0)), (Some(2.0), 1.0));
    time.cap = None;
    time.update(ms(0));
    assert_eq!((time.present(|| ms(250)), time.factor(60.0)), (ms(250), 15.0));

    let timer = PerfectTimer::new(FORTY, 2439);
    assert_eq!((timer.frames(), timer.hundredths(), timer.to_string()), (2439_u64, 6097_u64, "1:00.97".into()));
    assert_eq!(timer.digit_cycle(), vec![0_u8, 2, 5, 7]);
    let mut deviation = Deviation::default();
    deviation.record(ms(61_000), timer);
    deviation.record(ms(60_990), timer);
    assert_eq!((deviation.last(), deviation.cycle()), (2_i64, 5_i64));
}

/// These items need SDL or a whole program around them, so only their signatures are frozen here.
/// `menu_timer.rs` and `program` run them.
#[cfg(feature = "sdl")]
const _: () = {
    use sdl2::event::Event;
    use sdl2::{EventPump, Sdl};
    use tickhopper::timing::MenuTimer;

    let _: fn(&Sdl) -> Result<MenuTimer, String> = MenuTimer::new;
    let _: fn(&mut MenuTimer, &Timer) = MenuTimer::start;
    let _: fn(&mut MenuTimer) = MenuTimer::stop;
    let _: fn(&MenuTimer, &mut Pacer, &mut EventPump) -> Vec<Event> = MenuTimer::wait;
    #[cfg(feature = "game")]
    let _: fn() -> std::process::ExitCode = tickhopper::run;
    #[cfg(feature = "lab")]
    let _ = (tickhopper::lab::main, tickhopper::fuzz::TARGETS);
};
