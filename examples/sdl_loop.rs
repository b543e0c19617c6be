//! One game loop under an SDL window: `cargo run --example sdl_loop`.
//! Hold Space to make drawing slow. The square then moves in larger steps, at the same speed.

use std::error::Error;
use std::thread;
use std::time::Duration;

use sdl2::event::Event;
use sdl2::keyboard::Scancode;
use sdl2::pixels::Color;
use sdl2::rect::Rect;
use tickhopper::timing::{Pacer, Rate};

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let mut canvas = sdl.video()?.window("Hold Space", 640, 360).build()?.into_canvas().build()?;
    let mut events = sdl.event_pump()?;

    let mut pacer = Pacer::new(Rate::hz(40));
    let mut x = 0;
    loop {
        let frame = pacer.next_frame();

        // Input comes after the wait, so that it is as fresh as it can be.
        if events.poll_iter().any(|event| matches!(event, Event::Quit { .. })) {
            return Ok(());
        }

        x = (x + 4) % 640;

        if frame.draw_frame {
            canvas.set_draw_color(Color::BLACK);
            canvas.clear();
            canvas.set_draw_color(Color::GREEN);
            canvas.fill_rect(Rect::new(x, 164, 32, 32))?;
            canvas.present();
            if events.keyboard_state().is_scancode_pressed(Scancode::Space) {
                thread::sleep(Duration::from_millis(60));
            }
        }

        if let Some(stats) = frame.tally {
            println!("{} updates, {} pictures", stats.actual_fps, stats.drawn_fps);
        }
    }
}
