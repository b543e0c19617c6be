//! The whole scheme under a bare SDL window, as a start for a game of your own:
//! `cargo run --example bare_loop`. Enter switches between the menu and the game. In the game, hold
//! Space for a slow draw, which makes it skip, or Tab for the speed test.

use std::error::Error;
use std::thread;
use std::time::Duration;

use sdl2::EventPump;
use sdl2::event::Event;
use sdl2::keyboard::Scancode;
use sdl2::pixels::Color;
use sdl2::rect::Rect;
use sdl2::render::WindowCanvas;
use tickhopper::timing::{MenuTimer, Pacer, Rate};

/// Why a loop ended.
#[derive(PartialEq)]
enum Exit {
    OtherLoop,
    Quit,
}

/// What both loops use.
struct Program {
    pacer: Pacer,
    menu_timer: MenuTimer,
    events: EventPump,
    canvas: WindowCanvas,
}

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let mut program = Program {
        pacer: Pacer::new(Rate::hz(40)),
        menu_timer: MenuTimer::new(&sdl)?,
        events: sdl.event_pump()?,
        canvas: sdl.video()?.window("Press Enter", 640, 360).build()?.into_canvas().build()?,
    };
    while menu_loop(&mut program)? == Exit::OtherLoop && game_loop(&mut program)? == Exit::OtherLoop {}
    Ok(())
}

/// 100 passes a second. Between them it sleeps until the menu timer's event.
fn menu_loop(Program { pacer, menu_timer, events, canvas }: &mut Program) -> Result<Exit, String> {
    pacer.start_menu();
    menu_timer.start(pacer.mnu_timer());
    let mut x = 0;
    loop {
        if let Some(exit) = menu_timer.wait(pacer, events).into_iter().find_map(exit_for) {
            menu_timer.stop();
            return Ok(exit);
        }
        x = (x + 1) % 640;
        draw(canvas, x, Color::YELLOW)?;
        if let Some(menu_hz) = pacer.tally_menu() {
            println!("menu_hz: {menu_hz}");
        }
    }
}

/// 40 updates a second, each drawn unless the loop is late.
fn game_loop(Program { pacer, events, canvas, .. }: &mut Program) -> Result<Exit, String> {
    pacer.start_game(0);
    let mut x = 0;
    loop {
        let frame = pacer.next_frame();
        if let Some(exit) = events.poll_iter().find_map(exit_for) {
            return Ok(exit);
        }
        let keys = events.keyboard_state();
        pacer.set_speed_testing(keys.is_scancode_pressed(Scancode::Tab));

        x = (x + 4) % 640;
        if frame.draw_frame {
            draw(canvas, x, Color::GREEN)?;
            if keys.is_scancode_pressed(Scancode::Space) {
                thread::sleep(Duration::from_millis(30));
            }
        }
        if let Some(stats) = frame.tally {
            println!("{stats:?}");
        }
    }
}

fn exit_for(event: Event) -> Option<Exit> {
    match event {
        Event::Quit { .. } => Some(Exit::Quit),
        Event::KeyDown { scancode: Some(Scancode::Return), repeat: false, .. } => Some(Exit::OtherLoop),
        _ => None,
    }
}

fn draw(canvas: &mut WindowCanvas, x: i32, color: Color) -> Result<(), String> {
    canvas.set_draw_color(Color::BLACK);
    canvas.clear();
    canvas.set_draw_color(color);
    canvas.fill_rect(Rect::new(x, 164, 32, 32))?;
    canvas.present();
    Ok(())
}
