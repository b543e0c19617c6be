//! Bare loops at 40 fps, each paced by a Rust crate as its docs show: `peers WAY SECONDS`.
//! Prints when each frame started, in nanoseconds. `scripts/bench` runs it.

use std::time::{Duration, Instant};
use std::{env, thread};

use tickhopper::timing::{Pacer, Rate, Wait};

const FPS: u32 = 40;
const PERIOD: Duration = Duration::from_millis(25);

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [way, seconds] = &arguments[..] else { return eprintln!("run this through scripts/bench") };
    let frames = seconds.parse::<usize>().expect("SECONDS is a whole number") * FPS as usize;

    let origin = Instant::now();
    let starts = match way.as_str() {
        "precise" => pacer(frames, Wait::Precise),
        "sleep" => pacer(frames, Wait::Sleep),
        "spin_sleep_util" => spin_sleep_util(frames),
        "game-loop" => game_loop(frames, Duration::ZERO),
        "game-loop-sleeping" => game_loop(frames, Duration::from_millis(1)),
        _ => panic!("no way is called {way}"),
    };
    for start in starts {
        println!("{}", (start - origin).as_nanos());
    }
}

fn pacer(frames: usize, wait: Wait) -> Vec<Instant> {
    let mut pacer = Pacer::new(Rate::hz(FPS));
    pacer.wait = wait;
    let mut starts = Vec::with_capacity(frames);
    while starts.len() < frames {
        let _frame = pacer.next_frame();
        starts.push(Instant::now());
    }
    starts
}

fn spin_sleep_util(frames: usize) -> Vec<Instant> {
    let mut interval = spin_sleep_util::interval(PERIOD);
    let mut starts = Vec::with_capacity(frames);
    while starts.len() < frames {
        interval.tick();
        starts.push(Instant::now());
    }
    starts
}

/// The crate has no wait. Its README's loop spins, and its example sleeps in the render function.
fn game_loop(frames: usize, sleep_in_render: Duration) -> Vec<Instant> {
    let update = |state: &mut game_loop::GameLoop<Vec<Instant>, _, _>| state.game.push(Instant::now());
    let ended = game_loop::game_loop(Vec::with_capacity(frames), FPS, 0.1, update, move |state| {
        if state.game.len() >= frames {
            state.exit();
        }
        thread::sleep(sleep_in_render);
    });
    ended.game
}
