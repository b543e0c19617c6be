//! An interpolated game, with a read-out in its title: `cargo run --example interpolated [TRACE.csv]`.
//! It has only 10 updates a second, and its square still glides. Space pauses, Right runs one update, Down and Up make
//! it slower and faster, and S stalls it.

use std::error::Error;
use std::time::Duration;
use std::{env, thread};

use sdl2::event::Event;
use sdl2::keyboard::Keycode;
use sdl2::pixels::Color;
use sdl2::rect::Rect;
use tickhopper::timing::{Pacer, Rate, Trace};

const PIXELS_A_SECOND: f64 = 160.0;

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let mut canvas = sdl.video()?.window("", 640, 360).build()?.into_canvas().present_vsync().build()?;
    let mut events = sdl.event_pump()?;
    let mut trace = env::args_os().nth(1).map(Trace::create).transpose()?;

    let mut pacer = Pacer::new(Rate::from_period(Duration::from_millis(100)).ok_or("no such rate")?);
    // Without a cap, a present that does not block would take a whole core.
    pacer.max_picture_rate = Some(Rate::hz(240));
    pacer.max_updates_per_picture = Some(2);
    let (mut previous_x, mut x) = (0.0, 0.0);
    loop {
        let picture = pacer.next_picture();
        for event in events.poll_iter() {
            match event {
                Event::Quit { .. } => return Ok(()),
                Event::KeyDown { keycode: Some(key), .. } => press(&mut pacer, key),
                _ => {}
            }
        }

        for _ in 0..picture.updates {
            previous_x = x;
            x += PIXELS_A_SECOND * pacer.step_length().as_secs_f64();
        }
        pacer.end_update();

        canvas.set_draw_color(Color::BLACK);
        canvas.clear();
        canvas.set_draw_color(Color::GREEN);
        let shown_x = previous_x + (x - previous_x) * picture.blend;
        canvas.fill_rect(Rect::new(shown_x as i32 % 640, 164, 32, 32))?;
        canvas.present();

        let sample = pacer.end_frame();
        if let Some(trace) = &mut trace {
            trace.write(sample)?;
        }
        if let Some(stats) = picture.tally {
            let (updates, pictures, time, scale) =
                (stats.actual_fps, stats.drawn_fps, pacer.elapsed(), pacer.time_scale());
            let draw = pacer.recorder.percentile(99, |frame| frame.draw).unwrap_or_default();
            let title = format!("{time:.1?} at {scale}x: {updates} updates, {pictures} pictures, draw p99 {draw:.1?}");
            canvas.window_mut().set_title(&title)?;
        }
    }
}

fn press(pacer: &mut Pacer, key: Keycode) {
    match key {
        Keycode::SPACE if pacer.is_paused() => pacer.resume(),
        Keycode::SPACE => pacer.pause(),
        Keycode::RIGHT => pacer.step(),
        Keycode::DOWN => pacer.set_time_scale((pacer.time_scale() / 2.0).max(0.125)),
        Keycode::UP => pacer.set_time_scale((pacer.time_scale() * 2.0).min(8.0)),
        Keycode::S => thread::sleep(Duration::from_millis(200)),
        _ => {}
    }
}
