//! The window. The picture arrives finished, and all that is left is to scale it once.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use sdl2::mouse::MouseUtil;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::surface::Surface;
use sdl2::video::{self, FullscreenType};
use sdl2::{Sdl, VideoSubsystem};

use super::error::start_subsystem;
use super::events::WindowEvent;
use super::gpu::Gpu;
use super::placement::{self, PlacementTracker};
use super::sandbox;
use super::scale::{Size, fit};
use super::software::Software;
use crate::game::platform::{DeviceEvent, Part, Placement, Renderer, Window, WindowMode, WindowSpec, clock};
use crate::timing::{Rate, RealClock, TimeSource, Timer};

/// The shortest time between two redraws of a menu on Wayland with no GPU. There SDL must use emulated OpenGL, which is
/// so slow that only every third frame of a menu is shown.
const SLOW_MENU_PERIOD: Duration = Duration::from_millis(25);

/// The means by which the game's rendered frames are scaled and shown: the GPU or the CPU. Each variant owns the SDL
/// window.
enum Presenter {
    Gpu(Gpu),
    Software(Box<Software>),
}

/// The game's real window, which SDL provides.
pub struct SdlWindow {
    picture_size: Size,
    presenter: Presenter,
    video: VideoSubsystem,
    mouse: MouseUtil,
    tracker: PlacementTracker,
    mode: WindowMode,
    /// The earliest time at which the window may next be redrawn, while a menu is skipping frames to save CPU time. It
    /// is `None` when every frame is shown.
    next_picture_at: Option<Duration>,
    clock: RealClock,
    last_present_took: Duration,
}

impl SdlWindow {
    /// Creates the window, which stays hidden until [`show`](Self::show) is called.
    pub fn open(sdl: &Sdl, spec: &WindowSpec) -> Result<Self> {
        let no_display =
            |cause: &str| anyhow!("there is no display to open a window on ({cause}); --headless runs without one");
        let video = start_subsystem(sdl2::sys::SDL_INIT_VIDEO, || sdl.video()).map_err(|error| no_display(&error))?;
        let driver = video.current_video_driver();
        let asked_for = std::env::var("SDL_VIDEODRIVER").is_ok_and(|name| name.contains(driver));
        let shows_nothing = ["offscreen", "dummy", "evdev"].contains(&driver);
        ensure!(asked_for || !shows_nothing, no_display(&format!("SDL found only its {driver} driver")));
        video.text_input().stop();
        #[cfg(target_os = "linux")]
        super::x11::leave_compositing_on();

        let place = placement::initial_rect(spec.placement, spec.picture_size, &placement::usable_areas(&video));
        let mut presenter = Presenter::open(&video, spec, place)?;
        let name = match &presenter {
            Presenter::Gpu(gpu) => gpu.canvas.info().name,
            Presenter::Software(_) => "software",
        };
        log::info!("drawing with SDL's {name} renderer on {driver}");

        let mut icon = bytemuck::cast_slice(spec.icon).to_vec();
        let icon = Surface::from_data(&mut icon, 32, 32, 32 * 4, PixelFormatEnum::ARGB8888).map_err(Error::msg)?;
        let window = presenter.window_mut();
        window.set_icon(icon);
        window.set_minimum_size(placement::MIN_SIZE.0, placement::MIN_SIZE.1)?;
        let tracker = PlacementTracker::new(place, spec.placement.is_some_and(|last| last.is_maximised));
        Ok(Self {
            picture_size: spec.picture_size,
            presenter,
            video,
            mouse: sdl.mouse(),
            tracker,
            mode: WindowMode::default(),
            next_picture_at: None,
            clock: RealClock::new(),
            last_present_took: Duration::ZERO,
        })
    }

    pub fn show(&mut self) {
        self.presenter.window_mut().show();
        self.handle(WindowEvent::Moved);
    }

    #[cfg(target_os = "linux")]
    pub fn sdl_window(&self) -> &video::Window {
        self.presenter.window()
    }

    /// Returns whether pictures go through a graphics driver, real or emulated, which may make a present wait.
    pub fn presents_through_a_driver(&self) -> bool {
        matches!(self.presenter, Presenter::Gpu(_)) || self.video.current_video_driver() == "wayland"
    }

    /// Scales a picture to the window, and hands it to the display.
    fn draw_and_show(&mut self, pixels: &[u32], changed: &[Part]) -> Result<(), String> {
        let refresh_rate = self.mode.vsync.then(|| self.refresh_rate());
        match &mut self.presenter {
            Presenter::Gpu(gpu) => {
                gpu.draw(pixels, self.mode.integer_scaling)?;
                gpu.canvas.present();
            }
            Presenter::Software(software) => {
                software.draw(pixels, changed, self.mode.integer_scaling)?;
                // Drawing without a GPU cannot be synchronised with the display, so a timer imitates vsync.
                if let Some(rate) = refresh_rate {
                    self.clock.wait_until(Timer::new(Duration::ZERO, rate).next_tick(self.clock.now()), self.mode.wait);
                }
                software.show()?;
            }
        }
        Ok(())
    }

    /// Tells the window whether a menu is open. On systems where redrawing the window is slow, it then skips some
    /// frames to save CPU time.
    pub fn set_in_menu(&mut self, in_menu: bool) {
        let is_costly =
            matches!(self.presenter, Presenter::Software(_)) && self.video.current_video_driver() == "wayland";
        self.next_picture_at = (in_menu && is_costly).then_some(Duration::ZERO);
    }

    pub fn new_placement(&mut self) -> Option<Placement> {
        self.tracker.new_placement(self.presenter.window_mut())
    }

    /// Reacts to the window having been moved or uncovered, or to a reset of the GPU.
    pub fn handle(&mut self, event: WindowEvent) {
        match (event, &mut self.presenter) {
            (WindowEvent::Moved, presenter) => self.tracker.note_move(presenter.window_mut()),
            (WindowEvent::Exposed, Presenter::Software(software)) => software.forget_picture(),
            (WindowEvent::DeviceReset, Presenter::Gpu(gpu)) => {
                if let Err(error) = gpu.remake_texture() {
                    log::warn!("cannot draw since the GPU was reset: {error}");
                }
            }
            _ => {}
        }
    }

    /// Converts a mouse position from window coordinates to pixels of the game's picture, and returns it as an event.
    pub fn pointer_at(&mut self, x: i32, y: i32) -> DeviceEvent {
        let units = self.presenter.window().size();
        let pixels = match &mut self.presenter {
            Presenter::Gpu(gpu) => gpu.canvas.output_size().ok(),
            Presenter::Software(software) => software.size(),
        };
        let pixels = pixels.unwrap_or(units);
        let (x, y) = (x * pixels.0 as i32 / units.0.max(1) as i32, y * pixels.1 as i32 / units.1.max(1) as i32);
        let place = fit(self.picture_size, pixels, self.mode.integer_scaling);
        let (width, height) = self.picture_size;
        DeviceEvent::Pointer((x - place.x) * width as i32 / place.w, (y - place.y) * height as i32 / place.h)
    }
}

impl Window for SdlWindow {
    fn present(&mut self, pixels: &[u32]) {
        self.present_parts(pixels, &[Part::whole(self.picture_size)]);
    }

    fn present_parts(&mut self, pixels: &[u32], changed: &[Part]) {
        let whole = [Part::whole(self.picture_size)];
        let changed = match &mut self.next_picture_at {
            Some(due) if clock::now() < *due => return,
            // A picture that was left out may have changed other parts.
            Some(due) => {
                *due = clock::now() + SLOW_MENU_PERIOD;
                &whole
            }
            None => changed,
        };
        let began = self.clock.now();
        // Showing a picture can fail while the display changes mode. The next picture replaces it anyway.
        if let Err(error) = self.draw_and_show(pixels, changed) {
            log::debug!("a picture was not shown: {error}");
        }
        self.last_present_took = self.clock.now() - began;
    }

    fn wait_for_present(&mut self, _: Duration) -> Option<Duration> {
        Some(self.last_present_took)
    }

    fn set_mode(&mut self, mode: WindowMode) {
        let old = std::mem::replace(&mut self.mode, mode);
        if mode.vsync != old.vsync
            && let Presenter::Gpu(gpu) = &mut self.presenter
        {
            gpu.set_vsync(mode.vsync);
        }
        if mode.fullscreen != old.fullscreen {
            let kind = if mode.fullscreen { FullscreenType::Desktop } else { FullscreenType::Off };
            #[cfg(target_os = "linux")]
            super::x11::bypass_compositor(self.presenter.window(), mode.fullscreen);
            if let Err(error) = self.presenter.window_mut().set_fullscreen(kind) {
                log::warn!("cannot change full screen: {error}");
            }
            self.handle(WindowEvent::Exposed);
        }
        if mode.hides_pointer != old.hides_pointer {
            self.mouse.show_cursor(!mode.hides_pointer);
        }
        match (old.text_input, mode.text_input) {
            (false, true) => self.video.text_input().start(),
            (true, false) => self.video.text_input().stop(),
            _ => {}
        }
    }

    /// Returns the refresh rate of the display that the window is on, or 60 Hz if the display does not report one.
    fn refresh_rate(&self) -> Rate {
        let mode = self.presenter.window().display_index().and_then(|display| self.video.current_display_mode(display));
        mode.ok().and_then(|mode| Rate::new(mode.refresh_rate.try_into().ok()?, 1)).unwrap_or(Rate::hz(60))
    }

    fn has_gpu(&self) -> bool {
        matches!(&self.presenter, Presenter::Gpu(gpu) if !gpu.is_emulated)
    }
}

impl Presenter {
    fn open(video: &VideoSubsystem, spec: &WindowSpec, place: Rect) -> Result<Self> {
        let size = spec.picture_size;
        let make_window = || {
            let mut window = video.window(spec.title, place.width(), place.height());
            Ok(window.position(place.x, place.y).resizable().allow_highdpi().hidden().build()?)
        };
        let open_gpu = || make_window().and_then(|window| Gpu::new(video, window, size));
        let gpu = match spec.renderer {
            Renderer::Gpu => Some(open_gpu().context("cannot draw with the GPU; try renderer = software")?),
            // A graphics driver's threads set their own priority.
            Renderer::Auto if !sandbox::kills_for_priority() => Gpu::if_real(video, make_window, size),
            Renderer::Auto | Renderer::Software => None,
        };
        if let Some(gpu) = gpu {
            return Ok(Self::Gpu(gpu));
        }
        if video.current_video_driver() == "x11" {
            // By default SDL shows even a software picture through OpenGL, which without a GPU is several times slower.
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        match make_window().and_then(|window| Software::new(window, size)) {
            Ok(software) => Ok(Self::Software(Box::new(software))),
            // SDL has no surface for a 30-bit X display. OpenGL will do, even done in software.
            Err(error) => open_gpu().map(Self::Gpu).map_err(|gpu_error| {
                anyhow!("cannot open a window, either without OpenGL ({error}) or with it ({gpu_error})")
            }),
        }
    }

    fn window(&self) -> &video::Window {
        match self {
            Self::Gpu(gpu) => gpu.canvas.window(),
            Self::Software(software) => &software.window,
        }
    }

    fn window_mut(&mut self) -> &mut video::Window {
        match self {
            Self::Gpu(gpu) => gpu.canvas.window_mut(),
            Self::Software(software) => &mut software.window,
        }
    }
}
