//! The whole scheme under a bare SDL window, as a start for a game of your own:
//! `cargo run --example bare_loop`. Enter switches between the menu and the game. In the game, hold
//! Space for a slow draw, which makes it skip, or Tab for the speed test.

use std::time::{Duration, Instant};

use sdl2::{event::Event, keyboard::Scancode, rect::Rect};
use tickhopper::timing::{Rate, Timing};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sdl = sdl2::init()?;
    let mut canvas = sdl.video()?.window("Press Enter", 640, 360).build()?.into_canvas().build()?;
    let (mut events, start) = (sdl.event_pump()?, Instant::now());
    let mut timing = Timing::new(start.elapsed(), Rate::hz(40));

    // mnu_timer's events wake the menu. Each call returns the milliseconds left to the next tick.
    sdl.event()?.register_custom_event::<()>()?;
    let (timers, sender, mnu_timer) = (sdl.timer()?, sdl.event()?.event_sender(), *timing.mnu_timer());
    let wake = move || {
        let now = start.elapsed();
        sender.push_custom_event(()).ok();
        (mnu_timer.next_tick(now) - now).as_nanos().div_ceil(1_000_000) as u32
    };
    std::mem::forget(timers.add_timer(1, Box::new(wake))); // dropping a live timer races with its callback

    let (mut in_menu, mut x) = (true, 0);
    loop {
        let (mut draw_frame, mut waited_for) = (true, Vec::new());
        while in_menu && !timing.take_menu_tick(start.elapsed()) {
            waited_for.extend(events.wait_event_timeout(15));
        }
        if !in_menu {
            let frame = timing.proc_frame_delay(start.elapsed());
            frame.tally.inspect(|stats| println!("{stats:?}"));
            if let Some(deadline) = frame.wait_until {
                std::thread::sleep(deadline.saturating_sub(start.elapsed() + Duration::from_micros(400)));
                while start.elapsed() < deadline {} // a sleep alone ends late
            }
            draw_frame = frame.draw_frame;
        } else if let Some(menu_hz) = timing.tally_menu(start.elapsed()) {
            println!("menu_hz: {menu_hz}");
        }

        for event in waited_for.into_iter().chain(events.poll_iter()) {
            match event {
                Event::Quit { .. } => return Ok(()),
                Event::KeyDown { scancode: Some(Scancode::Return), repeat: false, .. } => {
                    in_menu = !in_menu;
                    if in_menu { timing.start_menu() } else { timing.start_game(0) }
                }
                _ => {}
            }
        }
        timing.set_speed_testing(events.keyboard_state().is_scancode_pressed(Scancode::Tab));

        x = (x + 4) % 640; // the update, which is never skipped
        if draw_frame {
            canvas.set_draw_color((20, 16, 31));
            canvas.clear();
            canvas.set_draw_color(if in_menu { (255, 216, 102) } else { (111, 207, 106) });
            canvas.fill_rect(Rect::new(x, 164, 32, 32))?;
            canvas.present();
            if events.keyboard_state().is_scancode_pressed(Scancode::Space) {
                std::thread::sleep(Duration::from_millis(30));
            }
        }
    }
}
