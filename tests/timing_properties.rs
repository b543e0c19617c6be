//! Properties of `timing` on virtual time. They stand here so that `src/timing` needs no crate, even for its tests.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickhopper::timing::{
    Deviation, Frame, Pacer, PerfectTimer, Picture, Rate, TimeFactor, TimeSource, Timer, Timing, Wait,
};

const ZERO: Duration = Duration::ZERO;

const fn us(micros: u64) -> Duration {
    Duration::from_micros(micros)
}

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// This clock moves only when it is waited on, or when a test moves it.
#[derive(Clone)]
struct Virtual(Duration);

impl TimeSource for Virtual {
    fn now(&self) -> Duration {
        self.0
    }

    fn wait_until(&mut self, deadline: Duration, _: Wait) {
        self.0 = self.0.max(deadline);
    }
}

fn pacer(rate: u32) -> Pacer<Virtual> {
    Pacer::with_clock(Virtual(ZERO), Rate::hz(rate))
}

/// Sets the pacer's clock to `now`, unless it is past that.
fn at(pacer: &mut Pacer<Virtual>, now: Duration) -> &mut Pacer<Virtual> {
    pacer.clock.wait_until(now, Wait::Sleep);
    pacer
}

/// Runs a blocking loop with these costs, and returns the updates that it reaches in a second once it has settled.
fn updates_a_second(rate: u32, update: Duration, draw: Duration) -> f64 {
    let (mut timing, mut now) = (Timing::new(ZERO, Rate::hz(rate)), ZERO);
    timing.max_catch_up_frames = 10;
    let mut drawn = Vec::new();
    while drawn.len() < 400 {
        let frame = timing.proc_frame_delay(now);
        now = frame.wait_until.unwrap_or(now);
        if frame.draw_frame {
            drawn.push((now, timing.frame_num()));
        }
        now += if frame.draw_frame { update + draw } else { update };
    }
    (drawn[399].1 - drawn[20].1) as f64 / (drawn[399].0 - drawn[20].0).as_secs_f64()
}

#[test]
fn draw_of_14_ms_allows_ten_updates_however_many_more_are_asked_for() {
    assert_eq!([700, 800, 900].map(|rate| updates_a_second(rate, ZERO, ms(14)).round()), [700.0, 714.0, 714.0]);
}

/// Returns a game whose first frame has just been run, at its tick.
fn running(rate: Rate) -> (Pacer<Virtual>, Duration) {
    let mut pacer = Pacer::with_clock(Virtual(ZERO), rate);
    let now = pacer.next_frame().wait_until.unwrap();
    (pacer, now)
}

#[test]
fn stall_of_three_seconds_at_40_hz_drops_119_frames() {
    let (mut timing, now) = running(Rate::hz(40));
    assert_eq!(timing.proc_frame_delay(now + ms(3000)).dropped_frames, 119);
    assert_eq!(timing.proc_frame_delay(now + ms(3001)).dropped_frames, 0);
}

/// A `Call` is one thing that a program may do to its timers between two frames.
#[derive(Clone, Copy, Debug)]
enum Call {
    StartGame(u64),
    SetFrameNum(u64),
    Forgive,
    StartMenu,
    Speed(Rate),
    Scale(f64),
    SpeedTesting(bool),
    Pause,
    Resume,
    Step,
    Frame,
    TryFrame,
    Picture,
    SmoothPicture,
    Ask,
}

impl Call {
    fn make(self, timing: &mut Pacer<Virtual>, now: Duration) {
        timing.clock.wait_until(now, Wait::Sleep);
        match self {
            Self::StartGame(frame_num) => timing.start_game(frame_num),
            Self::SetFrameNum(frame_num) => timing.set_frame_num(frame_num),
            Self::Forgive => timing.forgive_lateness(),
            Self::StartMenu => timing.start_menu(),
            Self::Speed(rate) => timing.set_speed(rate),
            Self::Scale(scale) => timing.set_time_scale(scale),
            Self::SpeedTesting(on) => timing.set_speed_testing(on),
            Self::Pause => timing.pause(),
            Self::Resume => timing.resume(),
            Self::Step => timing.step(),
            Self::Frame => assert!(timing.next_frame().wait_until.is_none_or(|deadline| deadline >= now)),
            Self::TryFrame => drop(timing.try_next_frame()),
            Self::Picture => assert!((0.0..=1.0).contains(&timing.next_picture().blend)),
            Self::SmoothPicture => assert!(timing.next_smooth_picture(|_| true).is_none_or(|ahead| ahead >= 0.0)),
            Self::Ask => drop((timing.time_to_next_frame(), timing.tally_menu(), timing.elapsed(), timing.end_frame())),
        }
    }
}

fn frame_num() -> impl Strategy<Value = u64> {
    prop_oneof![0_u64..100, u64::MAX - 3.., any::<u64>()]
}

fn reset() -> impl Strategy<Value = Call> {
    prop_oneof![frame_num().prop_map(Call::StartGame), frame_num().prop_map(Call::SetFrameNum), Just(Call::Forgive)]
}

fn any_rate() -> impl Strategy<Value = Rate> {
    let part = || prop_oneof![1_u32..100, Just(u32::MAX), 1_u32..];
    (part(), part()).prop_map(|(ticks, seconds)| Rate::new(ticks, seconds).unwrap())
}

fn any_call() -> impl Strategy<Value = Call> {
    use Call::*;
    prop_oneof![
        reset(),
        any_rate().prop_map(Speed),
        prop::num::f64::ANY.prop_map(Scale),
        any::<bool>().prop_map(SpeedTesting),
        prop::sample::select(vec![StartMenu, Pause, Resume, Step, Frame, Frame, TryFrame, Picture, SmoothPicture, Ask]),
    ]
}

/// Returns a call that changes how the game's time passes.
fn control() -> impl Strategy<Value = Call> {
    prop_oneof![
        1 => (5_u32..500).prop_map(|rate| Call::Speed(Rate::hz(rate))),
        4 => prop::sample::select(vec![0.0, 0.05, 0.25, 1.0, 8.0]).prop_map(Call::Scale),
        12 => prop::sample::select(vec![Call::Pause, Call::Resume, Call::Resume, Call::Step]),
    ]
}

fn stall() -> impl Strategy<Value = Duration> {
    prop_oneof![20 => 0_u64..20_000, 1 => 0_u64..3_000_000].prop_map(us)
}

/// Returns the times at which a program wakes for this many refreshes of a display, each up to 0.5 ms early or late.
fn wake_ups(display: Rate, refreshes: u64, mut seed: u64) -> impl Iterator<Item = (Duration, Duration)> {
    (1..=refreshes).map(move |nth| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let refresh = display.time_for(nth);
        (refresh, refresh - us(500) + us((seed >> 33) % 1001))
    })
}

/// Returns the game's time that a picture shows, in seconds, given the game's number of updates a second.
fn shown(timing: &Timing, picture: Picture, rate: u32) -> f64 {
    (timing.frame_num() as f64 + picture.blend) / f64::from(rate)
}

const DISPLAYS: [Rate; 4] = [Rate::new(60_000, 1001).unwrap(), Rate::hz(60), Rate::hz(144), Rate::hz(165)];

#[test]
fn interpolated_game_does_not_drift_in_an_hour_and_adds_an_update_only_where_the_display_is_slower() {
    for (display, extra_updates) in [(Rate::hz(60), 0), (DISPLAYS[0], 216)] {
        let mut timing = pacer(60);
        let pictures: Vec<_> =
            wake_ups(display, 216_001, 1).map(|(_, now)| at(&mut timing, now).next_picture().updates).collect();
        assert_eq!(timing.frame_num(), Rate::hz(60).ticks_in(display.time_for(216_000)));
        assert_eq!(pictures[1..].iter().filter(|&&updates| updates != 1).count(), extra_updates);
    }
}

#[test]
fn matching_rates_give_each_refresh_one_update_up_to_500_hz() {
    for rate in [330, 360, 500] {
        let mut timing = pacer(rate);
        let pictures =
            wake_ups(Rate::hz(rate), 120 * u64::from(rate), 1).map(|(_, now)| at(&mut timing, now).next_picture());
        let uneven = pictures.filter(|picture| picture.updates != 1).count();
        assert!(uneven <= 4, "{uneven} at {rate} Hz");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(40), failure_persistence: None, ..Default::default() })]

    /// A wait may end at once, or up to five frames late.
    #[test]
    fn rate_holds_however_early_or_late_a_wait_ends(
        ticks in 5_u32..=60_000,
        seconds in prop_oneof![Just(1_u32), Just(1001)],
        misses in prop::collection::vec(-1.0..=5.0_f64, 1..20),
        is_always_early in any::<bool>(),
    ) {
        let rate = Rate::new(ticks, seconds).unwrap();
        let (mut timing, mut now) = (Timing::new(Duration::ZERO, rate), Duration::ZERO);
        timing.max_catch_up_frames = 10;
        for (frame_num, &miss) in (1..=400).zip(misses.iter().cycle()) {
            let tick = rate.time_for(frame_num);
            match timing.proc_frame_delay(now).wait_until {
                Some(deadline) => prop_assert_eq!(deadline, tick),
                None => {
                    prop_assert!((tick..=rate.time_for(frame_num + 6)).contains(&now));
                    continue;
                }
            }
            now = if is_always_early || miss < 0.0 {
                tick - (tick - now).mul_f64(miss.abs().min(1.0)).min(tick - now)
            } else {
                tick + rate.period().mul_f64(miss)
            };
        }
    }

    #[test]
    fn asking_for_more_updates_never_gives_fewer(
        rate in 5_u32..1500, more in 1_u32..300, update in 0_u64..3000, draw in prop_oneof![0_u64..30, 0_u64..500],
    ) {
        let reached = |rate| updates_a_second(rate, us(update), ms(draw));
        // The measurement begins and ends at a picture, which may be up to a cycle of skips from its tick.
        prop_assert!(reached(rate + more) >= reached(rate) * 0.997);
    }

    #[test]
    fn change_of_speed_makes_at_most_one_frame_due(from in 5_u32..1000, to in 5_u32..5000, phase in 0.0..0.999) {
        let (mut timing, now) = running(Rate::hz(from));
        let now = now + Rate::hz(from).period().mul_f64(phase);
        at(&mut timing, now).set_speed(Rate::hz(to));
        prop_assert!(std::iter::from_fn(|| at(&mut timing, now).try_next_frame()).count() <= 1);
        prop_assert!(at(&mut timing, now).time_to_next_frame() <= Rate::hz(to).period());
    }

    #[test]
    fn every_tick_is_either_run_or_reported_as_dropped(
        rate in 5_u32..1000, stalls in prop::collection::vec(prop_oneof![0_u64..30, 0_u64..5000], 1..60), waits: bool,
    ) {
        let (mut timing, mut now) = running(Rate::hz(rate));
        let mut dropped = 0;
        for stall in stalls {
            now += ms(stall);
            if waits {
                let frame = timing.proc_frame_delay(now);
                now = frame.wait_until.unwrap_or(now);
                dropped += frame.dropped_frames;
            } else {
                dropped += at(&mut timing, now).try_next_frame().map_or(0, |frame| frame.dropped_frames);
            }
        }
        while let Some(frame) = at(&mut timing, now).try_next_frame() {
            dropped += frame.dropped_frames;
        }
        prop_assert_eq!(timing.frame_num() + dropped, Rate::hz(rate).ticks_in(now));
    }

    #[test]
    fn stop_causes_no_burst_of_frames_under_any_load_that_the_loop_can_carry(draw in 0_u64..200, frames in 1..60) {
        let (mut timing, mut now) = running(Rate::hz(40));
        for _ in 0..frames {
            let frame = timing.proc_frame_delay(now);
            now = frame.wait_until.unwrap_or(now) + ms(if frame.draw_frame { draw } else { 0 });
        }
        now += ms(3000);
        prop_assert!(timing.proc_frame_delay(now).draw_frame && timing.proc_frame_delay(now).wait_until.is_some());
    }

    /// This is a `select!` between a sleep until the next frame and a message that keeps cutting that sleep short.
    #[test]
    fn loop_that_asks_for_the_time_left_again_and_again_runs_40_frames_a_second(
        resets in prop::collection::vec(reset(), 0..4), is_new: bool, message_every in 1_u64..30, waits: bool,
    ) {
        let (mut timing, mut now) = if is_new { (pacer(40), ZERO) } else { running(Rate::hz(40)) };
        for reset in resets {
            now += ms(70);
            reset.make(&mut timing, now);
        }
        let (end, mut frames) = (now + ms(1000), 0);
        while now < end {
            let sleep = at(&mut timing, now).time_to_next_frame();
            now += sleep.min(ms(message_every));
            if sleep < ms(message_every) && now <= end {
                let frame = if waits { Some(at(&mut timing, now).next_frame()) } else { at(&mut timing, now).try_next_frame() };
                frames += u32::from(frame.is_some() && timing.clock.0 <= end);
                now = timing.clock.0;
            }
        }
        prop_assert!((39..=40).contains(&frames), "{} frames", frames);
    }

    #[test]
    fn asking_a_running_loop_for_the_time_left_or_for_a_frame_that_is_not_due_changes_no_decision(
        gaps in prop::collection::vec(prop_oneof![0_u64..60, 0_u64..900], 1..40),
    ) {
        let (mut asked, mut now) = running(Rate::hz(40));
        let mut unasked = asked.clone();
        for gap in gaps {
            now += ms(gap);
            if !at(&mut asked, now).time_to_next_frame().is_zero() {
                prop_assert_eq!(at(&mut asked, now).try_next_frame(), None);
            }
            let frame = asked.proc_frame_delay(now);
            prop_assert_eq!(frame, unasked.proc_frame_delay(now));
            now = frame.wait_until.unwrap_or(now);
        }
    }

    #[test]
    fn no_calls_panic_at_any_frame_number_rate_or_time(
        rate in any_rate(),
        start in prop_oneof![Just(ZERO), Just(Duration::MAX), Just(Duration::MAX - ms(100))],
        calls in prop::collection::vec((any_call(), prop_oneof![9 => (0_u64..40).prop_map(ms), 1 => Just(Duration::MAX)]), 1..30),
    ) {
        let (mut timing, mut timer, mut now) = (Pacer::with_clock(Virtual(start), rate), Timer::new(start, rate), start);
        for (call, gap) in calls {
            now = now.saturating_add(gap);
            call.make(&mut timing, now);
            timer.set_speed(now, timing.fps_timer().speed());
            prop_assert!(timer.next_tick(now) >= now);
            TimeFactor::new().update(now);
            Deviation::default().record(now, PerfectTimer::new(rate, timing.frame_num()));
        }
    }

    #[test]
    fn frame_number_wraps_round_to_0_and_the_loop_keeps_its_rate(before_the_end in 0_u64..5) {
        let (mut timing, mut now) = running(Rate::hz(40));
        timing.set_frame_num(u64::MAX - before_the_end);
        for _ in 0..10 {
            now = timing.proc_frame_delay(now).wait_until.unwrap();
        }
        prop_assert_eq!((timing.frame_num(), now), (9 - before_the_end, ms(275)));
    }

    #[test]
    fn pause_steps_and_a_time_scale_keep_the_phase_within_the_frame(
        into_frame in 0_u64..25_000, pause in 0_u64..5000, steps in 0_u64..4, quarters in 1_u32..12, waits: bool,
    ) {
        let (mut pacer, now) = running(Rate::hz(40));
        let time_left = at(&mut pacer, now + us(into_frame)).time_to_next_frame();
        pacer.pause();
        (0..steps).for_each(|_| pacer.step());
        let mut updates = 0;
        while pacer.clock.0 < now + ms(pause) || updates < steps {
            let frame = if waits { Some(pacer.next_frame()) } else { pacer.try_next_frame() };
            updates += u64::from(frame.is_some_and(|frame| !frame.is_paused));
            pacer.clock.0 += pacer.time_to_next_frame();
        }
        pacer.resume();
        prop_assert_eq!((updates, pacer.frame_num(), pacer.time_to_next_frame()), (steps, 1 + steps, time_left));

        pacer.set_time_scale(f64::from(quarters) / 4.0);
        prop_assert!(pacer.time_to_next_frame().abs_diff(time_left * 4 / quarters) < us(1));
    }

    /// A pause of the right length makes the ticks fall at any distance from the refreshes, down to none.
    #[test]
    fn at_60_updates_on_60_hz_every_refresh_gets_one_even_where_ticks_and_refreshes_coincide(seed: u64, offset in 0_u64..200) {
        let mut timing = pacer(60);
        for (nth, (refresh, now)) in wake_ups(Rate::hz(60), 1000, seed).enumerate() {
            prop_assert_eq!(at(&mut timing, now).next_picture().updates, u32::from(nth > 0));
            if nth == 200 {
                let late_by = (refresh + Rate::hz(60).period() - timing.fps_timer().next_tick(now)) - us(100) + us(offset);
                at(&mut timing, now).pause();
                at(&mut timing, now + late_by).resume();
            }
        }
    }

    #[test]
    fn picture_moves_on_by_the_time_between_refreshes_to_half_a_millisecond(
        seed: u64, rate in prop::sample::select(vec![30_u32, 40, 60, 120, 1000]), first in 0..4_usize, second in 0..4_usize,
    ) {
        // The window moves to another display halfway, and every hundredth picture misses its refresh.
        let mut timing = pacer(rate);
        let moved_at = DISPLAYS[first].time_for(1500);
        let later = wake_ups(DISPLAYS[second], 1500, !seed).map(|(refresh, now)| (refresh + moved_at, now + moved_at));
        let times = wake_ups(DISPLAYS[first], 1500, seed).chain(later).enumerate().filter(|(nth, _)| nth % 100 != 99);
        let mut lags = Vec::new();
        for (_, (refresh, now)) in times {
            let picture = at(&mut timing, now).next_picture();
            lags.push(refresh.as_secs_f64() - shown(&timing, picture, rate));
        }
        let uneven = lags.windows(2).filter(|pair| (pair[1] - pair[0]).abs() > 0.0005).count();
        prop_assert!(uneven * 100 <= lags.len(), "{} of {}", uneven, lags.len());
        prop_assert!((lags[lags.len() - 1] - lags[0]).abs() < 0.0015);
    }

    #[test]
    fn interpolated_game_stands_still_in_a_pause_and_goes_at_its_time_scale_after_it(seed: u64, display in 0..4_usize) {
        let mut timing = pacer(40);
        let mut times = Vec::new();
        for (nth, (_, now)) in wake_ups(DISPLAYS[display], 601, seed).enumerate() {
            let picture = at(&mut timing, now).next_picture();
            times.push(shown(&timing, picture, 40));
            match nth {
                100 => at(&mut timing, now).pause(),
                150 => at(&mut timing, now).step(),
                200 => at(&mut timing, now).resume(),
                300 => at(&mut timing, now).set_time_scale(0.25),
                _ => {}
            }
        }
        let period = DISPLAYS[display].period().as_secs_f64();
        for (from, to, passed) in [(100, 150, 0.0), (150, 200, 0.025), (200, 300, 100.0 * period), (300, 600, 75.0 * period)] {
            prop_assert!((times[to] - times[from] - passed).abs() < 0.0015, "from {} to {}", from, to);
        }
        prop_assert!(times[100] == times[150] && times.is_sorted());
    }

    #[test]
    fn pause_that_is_asked_for_between_two_pictures_causes_no_jump_on_resuming(after_picture in 0_u64..10_000) {
        let mut timing = pacer(60);
        let mut times = Vec::new();
        for nth in 0..40 {
            let picture = at(&mut timing, ms(10 * nth)).next_picture();
            times.push(shown(&timing, picture, 60));
            let now = ms(10 * nth) + us(after_picture);
            if nth == 20 {
                at(&mut timing, now).pause();
            } else if nth == 30 {
                at(&mut timing, now).set_time_scale(0.25);
                at(&mut timing, now).resume();
            }
        }
        prop_assert!(times[20..].windows(2).all(|pair| (0.0..=0.0101).contains(&(pair[1] - pair[0]))), "{:?}", times);
    }

    #[test]
    fn interpolated_game_runs_a_quarter_of_a_second_after_a_stop_and_is_told_what_was_dropped(rate in 20_u32..1000, stop in 1000_u64..9000) {
        let mut timing = pacer(rate);
        let _first = at(&mut timing, ZERO).next_picture();
        let picture = at(&mut timing, ms(stop)).next_picture();
        prop_assert_eq!(picture.updates, rate.div_ceil(4));
        prop_assert!((picture.dropped_frames + u64::from(picture.updates)).abs_diff(Rate::hz(rate).ticks_in(ms(stop))) <= 1);
    }

    #[test]
    fn under_any_calls_and_stalls_time_only_goes_forward_and_is_all_accounted_for(
        kind in prop::sample::select(vec![Call::Frame, Call::TryFrame, Call::Picture]),
        rate in 5_u32..500,
        passes in prop::collection::vec((prop::collection::vec(control(), 0..3), stall()), 1..200),
    ) {
        let mut pacer = pacer(rate);
        // These count updates: all that have fallen due, those that have been run or reported, and the furthest shown.
        let (mut due, mut accounted, mut furthest, mut changes) = (0.0, 0.0, 0.0, 0.0);
        let (mut updates_since_tally, mut pictures_since_tally) = (0, 0);
        let speed = |pacer: &Pacer<Virtual>| if pacer.is_paused() { 0.0 } else { pacer.time_scale() * pacer.frame_speed().as_f64() };
        for (calls, stall) in [(Vec::new(), ZERO)].into_iter().chain(passes) {
            for call in calls {
                let now = pacer.clock.0;
                call.make(&mut pacer, now);
                due += f64::from(matches!(call, Call::Step));
                changes += f64::from(matches!(call, Call::Speed(_)));
            }
            let (began, called_at) = (pacer.clock.0, pacer.clock.0 + stall);
            pacer.clock.0 = called_at;
            let of_frame = |frame: Frame| (u64::from(!frame.is_paused), frame.draw_frame, frame.dropped_frames, frame.tally);
            let (updates, is_drawn, dropped, tally) = match kind {
                Call::Frame => of_frame(pacer.next_frame()),
                Call::TryFrame => pacer.try_next_frame().map_or((0, false, 0, None), of_frame),
                _ => {
                    let picture = pacer.next_picture();
                    let shown = pacer.frame_num() as f64 + picture.blend;
                    prop_assert!(shown >= furthest, "a picture went backward");
                    furthest = shown;
                    (picture.updates.into(), true, picture.dropped_frames, picture.tally)
                }
            };
            let slow_motion = if speed(&pacer) > 0.0 { pacer.time_scale().min(1.0) } else { 1.0 };
            prop_assert!(pacer.clock.0 - called_at <= pacer.step_length().div_f64(slow_motion) + us(1));

            if let Some(stats) = tally {
                prop_assert_eq!((stats.actual_fps, stats.drawn_fps), (updates_since_tally, pictures_since_tally));
                (updates_since_tally, pictures_since_tally) = (0, 0);
            }
            updates_since_tally += updates;
            pictures_since_tally += u64::from(is_drawn);
            due += (pacer.clock.0 - began).as_secs_f64() * speed(&pacer);
            accounted += (updates + dropped) as f64;
        }
        // A change of rate moves the next tick by up to a frame, and the display's jitter moves a picture by 1.5 ms.
        pacer.resume();
        pacer.set_time_scale(1.0);
        let backlog = std::iter::from_fn(|| pacer.try_next_frame());
        accounted += backlog.map(|frame| f64::from(!frame.is_paused) + frame.dropped_frames as f64).sum::<f64>();
        prop_assert!((due - accounted).abs() <= 1.5 + changes + 0.0015 * 8.0 * 500.0, "{} of {}", accounted, due);
    }
}

#[test]
fn single_step_is_run_even_if_the_game_resumes_before_its_next_frame() {
    let (mut timing, now) = running(Rate::hz(40));
    at(&mut timing, now + ms(5)).step();
    at(&mut timing, now + ms(5)).resume();
    assert!(at(&mut timing, now + ms(5)).try_next_frame().is_some());
    assert_eq!(at(&mut timing, now + ms(5)).time_to_next_frame(), ms(20));
}
