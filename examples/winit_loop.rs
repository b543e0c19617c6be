//! A game loop inside winit's event loop: `cargo run --example winit_loop --no-default-features --features examples`.
//! winit does the waiting, and the pacer says until when. The "picture" is the window's title.

use std::error::Error;
use std::time::Instant;

use tickhopper::timing::{Pacer, Rate};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

struct Game {
    pacer: Pacer,
    window: Option<Window>,
    x: u32,
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.window = Some(event_loop.create_window(Window::default_attributes()).expect("a window can be opened"));
    }

    /// Runs the next frame if it is due. winit calls this after every batch of events, and whenever its wait ends.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = &self.window else { return };
        if let Some(frame) = self.pacer.try_next_frame() {
            self.x = (self.x + 4) % 640;
            if frame.draw_frame {
                window.request_redraw();
            }
            if let Some(stats) = frame.tally {
                println!("{} updates, {} pictures", stats.actual_fps, stats.drawn_fps);
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(Instant::now() + self.pacer.time_to_next_frame()));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &self.window else { return };
        match event {
            WindowEvent::RedrawRequested => window.set_title(&format!("x = {}", self.x)),
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game { pacer: Pacer::new(Rate::hz(60)), window: None, x: 0 };
    Ok(EventLoop::new()?.run_app(&mut game)?)
}
