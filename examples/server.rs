//! A fixed-rate server with no window: `cargo run --example server --no-default-features`.
//! It steps its world 20 times a second for five seconds, and sends the state when it has time.

use std::thread;
use std::time::Duration;

use tickhopper::timing::{Pacer, Rate};

fn main() {
    let mut pacer = Pacer::new(Rate::hz(20));
    let mut position = 0;

    while pacer.frame_num() < 100 {
        let frame = pacer.next_frame();

        // The update is never skipped.
        position += 3;

        // A server's "draw" is whatever it can leave out when it is late, such as sending state.
        if frame.draw_frame {
            send_state(position);
        }

        if pacer.frame_num() == 50 {
            load_next_map();
            // Without this, the frames that fell due during the load would come in a burst.
            pacer.forgive_lateness();
        }

        if let Some(stats) = frame.tally {
            println!("{} updates, {} sends, position {position}", stats.actual_fps, stats.drawn_fps);
        }
    }
}

/// Pretends that sending turns slow near the end, so that the loop has to skip.
fn send_state(position: u32) {
    thread::sleep(Duration::from_millis(if position > 200 { 60 } else { 1 }));
}

fn load_next_map() {
    println!("loading a map");
    thread::sleep(Duration::from_millis(300));
}
