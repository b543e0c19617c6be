//! A fixed-rate server on tokio: `cargo run --example tokio_server --no-default-features --features examples`.
//! It steps its world 40 times a second for five seconds, and takes in messages while it waits.

use std::time::Duration;

use tickhopper::timing::{Pacer, Rate};
use tokio::sync::mpsc;
use tokio::time::{interval, sleep};

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (sender, mut messages) = mpsc::channel(64);
    tokio::spawn(pretend_client(sender));

    let mut pacer = Pacer::new(Rate::hz(40));
    let mut moves = Vec::new();
    let mut position = 0;
    while pacer.frame_num() <= 200 {
        tokio::select! {
            Some(distance) = messages.recv() => moves.push(distance),
            () = sleep(pacer.time_to_next_frame()) => {}
        }

        // The pacer is asked after either branch, so that a flood of messages cannot hold up a frame.
        if let Some(frame) = pacer.try_next_frame() {
            position += moves.drain(..).sum::<u32>();
            if let Some(stats) = frame.tally {
                println!("{} updates, position {position}", stats.actual_fps);
            }
        }
    }
}

/// Sends a move every 10 ms, as a task that reads a player's socket would.
async fn pretend_client(server: mpsc::Sender<u32>) {
    let mut ticks = interval(Duration::from_millis(10));
    while server.send(1).await.is_ok() {
        ticks.tick().await;
    }
}
