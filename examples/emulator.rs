//! An emulator that follows its sound buffer: `cargo run --example emulator --no-default-features --features sdl`.
//! It plays a quiet tone for eight seconds.
//!
//! A sound card has a clock of its own, so at any fixed frame rate its queue would in the end run dry or pile up.
//! This loop runs a little faster when the queue is short, and a little slower when it is long.

use std::error::Error;

use sdl2::audio::AudioSpecDesired;
use tickhopper::timing::{Pacer, Rate};

const SAMPLE_RATE: u32 = 48_000;
const FPS: u32 = 60;
const SAMPLES_PER_FRAME: u32 = SAMPLE_RATE / FPS;
/// The loop aims to keep this many samples waiting to be played, which is 67 ms of sound.
const TARGET_SAMPLES: u32 = 4 * SAMPLES_PER_FRAME;
/// The loop's speed changes by this fraction when the sound queue is empty, or is twice as long as it should be.
const MAX_NUDGE: f64 = 0.05;

fn main() -> Result<(), Box<dyn Error>> {
    let spec = AudioSpecDesired { freq: Some(SAMPLE_RATE as i32), channels: Some(1), samples: Some(1024) };
    let queue = sdl2::init()?.audio()?.open_queue::<i16, _>(None, &spec)?;
    queue.queue_audio(&[0; TARGET_SAMPLES as usize])?;
    queue.resume();

    let mut pacer = Pacer::new(Rate::hz(FPS));
    while pacer.frame_num() <= 8 * u64::from(FPS) {
        let frame = pacer.next_frame();

        let queued_samples = queue.size() / size_of::<i16>() as u32;
        let fullness = f64::from(queued_samples) / f64::from(TARGET_SAMPLES);
        pacer.set_time_scale(1.0 + MAX_NUDGE * (1.0 - fullness).clamp(-1.0, 1.0));

        queue.queue_audio(&emulate_frame())?;
        if let Some(stats) = frame.tally {
            println!("{} frames, {} ms of sound queued", stats.actual_fps, queued_samples * 1000 / SAMPLE_RATE);
        }
    }
    Ok(())
}

/// Pretends to run the emulated machine for one frame, and returns the sound that it made: a square wave of 240 Hz.
fn emulate_frame() -> Vec<i16> {
    (0..SAMPLES_PER_FRAME).map(|sample| if sample % 200 < 100 { 500 } else { -500 }).collect()
}
