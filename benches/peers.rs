//! Bare loops, each paced by a Rust crate as its docs show: `peers WAY SECONDS FPS`.
//! Prints when each frame started and ended, in nanoseconds. `scripts/bench` runs it.

use std::time::{Duration, Instant};
use std::{env, thread};

use tickhopper::timing::{Pacer, Rate, Wait};

const WORK: Duration = Duration::from_micros(200);
const INTERRUPTED: Duration = Duration::from_micros(20);

/// A `Frame` holds the times at which one frame's work started and ended.
type Frame = (Instant, Instant);

/// Uses the processor for as long as a small game's frame does. An empty loop looks steadier than any real one.
/// Time spent interrupted is no work. Asking the kernel for the time used would itself invite an interruption.
fn run_frame() -> Frame {
    let start = Instant::now();
    let (mut last, mut worked) = (start, Duration::ZERO);
    while worked < WORK {
        let now = Instant::now();
        if now - last < INTERRUPTED {
            worked += now - last;
        }
        last = now;
    }
    (start, last)
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [way, seconds, fps] = &arguments[..] else { return eprintln!("run this through scripts/bench") };
    let fps: u32 = fps.parse().expect("FPS is a whole number");
    let frames = seconds.parse::<usize>().expect("SECONDS is a whole number") * fps as usize;

    let origin = Instant::now();
    let log = match way.as_str() {
        "precise" => pacer(fps, frames, Wait::Precise),
        "sleep" => pacer(fps, frames, Wait::Sleep),
        "spin_sleep_util" => spin_sleep_util(fps, frames),
        "game-loop" => game_loop(fps, frames, Duration::ZERO),
        "game-loop-sleeping" => game_loop(fps, frames, Duration::from_millis(1)),
        _ => panic!("no way is called {way}"),
    };
    for (start, end) in log {
        println!("{},{}", (start - origin).as_nanos(), (end - origin).as_nanos());
    }
}

fn pacer(fps: u32, frames: usize, wait: Wait) -> Vec<Frame> {
    let mut pacer = Pacer::new(Rate::hz(fps));
    pacer.wait = wait;
    let mut log = Vec::with_capacity(frames);
    while log.len() < frames {
        let _frame = pacer.next_frame();
        log.push(run_frame());
    }
    log
}

fn spin_sleep_util(fps: u32, frames: usize) -> Vec<Frame> {
    let mut interval = spin_sleep_util::interval(Duration::from_secs(1) / fps);
    let mut log = Vec::with_capacity(frames);
    while log.len() < frames {
        interval.tick();
        log.push(run_frame());
    }
    log
}

/// The crate has no wait. Its README's loop spins, and its example sleeps in the render function.
fn game_loop(fps: u32, frames: usize, sleep_in_render: Duration) -> Vec<Frame> {
    let update = |state: &mut game_loop::GameLoop<Vec<Frame>, _, _>| state.game.push(run_frame());
    let ended = game_loop::game_loop(Vec::with_capacity(frames), fps, 0.1, update, move |state| {
        if state.game.len() >= frames {
            state.exit();
        }
        thread::sleep(sleep_in_render);
    });
    ended.game
}
