//! The window. The picture arrives finished, and all that a renderer does is scale it once.

use std::ffi::{CStr, c_char};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{Texture, WindowCanvas};
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;
use sdl2::{Sdl, VideoSubsystem};

use crate::config::Renderer;
use crate::platform::{Event, WindowMode};
use crate::timing::Rate;
use crate::view::{self, HEIGHT, WIDTH};

const SIZE: (u32, u32) = (WIDTH as u32, HEIGHT as u32);

pub struct Window {
    texture: Texture<'static>,
    canvas: WindowCanvas,
    video: VideoSubsystem,
    mode: WindowMode,
}

impl Window {
    pub fn open(sdl: &Sdl, renderer: Renderer) -> Result<Self> {
        let no_display =
            |cause: &str| anyhow!("there is no display to open a window on ({cause}); --headless runs without one");
        let video = sdl.video().map_err(|error| no_display(&error))?;
        let driver = video.current_video_driver();
        let asked_for = std::env::var("SDL_VIDEODRIVER").is_ok_and(|name| name.contains(driver));
        ensure!(
            asked_for || !["offscreen", "dummy", "evdev"].contains(&driver),
            no_display(&format!("SDL found only its {driver} driver"))
        );
        video.text_input().stop();

        let on_gpu = match renderer {
            Renderer::Gpu => Some(create(&video, true).context("cannot draw with the GPU; try renderer = software")?),
            Renderer::Auto if may_have_gpu() => create(&video, true).ok().filter(|canvas| !is_emulated(&video, canvas)),
            Renderer::Auto | Renderer::Software => None,
        };
        let mut canvas = on_gpu.map_or_else(|| create(&video, false), Ok).context("cannot open a window")?;
        log::info!("drawing with SDL's {} renderer on {driver}", canvas.info().name);

        let mut icon = bytemuck::cast_slice(view::icon()).to_vec();
        canvas
            .window_mut()
            .set_icon(Surface::from_data(&mut icon, 32, 32, 32 * 4, PixelFormatEnum::ARGB8888).map_err(Error::msg)?);
        canvas.window_mut().show();
        // The texture borrows its creator, and a process has one window.
        let texture = Box::leak(Box::new(canvas.texture_creator())).create_texture_streaming(
            PixelFormatEnum::RGB888,
            SIZE.0,
            SIZE.1,
        )?;
        Ok(Self { texture, canvas, video, mode: WindowMode::default() })
    }

    pub fn present(&mut self, pixels: &[u32]) {
        let size = self.canvas.output_size().unwrap_or(SIZE);
        let place = fit(size, self.mode.integer_scaling);
        if place.size() != size {
            self.canvas.clear();
        }
        let updated = self
            .texture
            .update(None, bytemuck::cast_slice(pixels), 4 * SIZE.0 as usize)
            .map_err(|error| error.to_string());
        // It can fail while the display changes mode; the next picture is the cure.
        if let Err(error) = updated.and_then(|()| self.canvas.copy(&self.texture, None, place)) {
            log::debug!("a picture was not shown: {error}");
        }
        self.canvas.present();
    }

    pub fn set_mode(&mut self, mode: WindowMode) {
        let old = std::mem::replace(&mut self.mode, mode);
        // SAFETY: the renderer is alive, and this is its thread.
        if mode.vsync != old.vsync
            && unsafe { sdl2::sys::SDL_RenderSetVSync(self.canvas.raw(), mode.vsync.into()) } != 0
        {
            log::warn!("cannot change vsync: {}", sdl2::get_error());
        }
        if mode.fullscreen != old.fullscreen {
            let kind = if mode.fullscreen { FullscreenType::Desktop } else { FullscreenType::Off };
            self.canvas
                .window_mut()
                .set_fullscreen(kind)
                .unwrap_or_else(|error| log::warn!("cannot change full screen: {error}"));
        }
        match (old.text_input, mode.text_input) {
            (false, true) => self.video.text_input().start(),
            (true, false) => self.video.text_input().stop(),
            _ => {}
        }
    }

    /// 60 where the display does not say.
    pub fn refresh_rate(&self) -> Rate {
        let mode = self.canvas.window().display_index().and_then(|display| self.video.current_display_mode(display));
        mode.ok().and_then(|mode| Rate::new(mode.refresh_rate.try_into().ok()?, 1)).unwrap_or(Rate::hz(60))
    }

    /// From the window's pixels to the picture's.
    pub fn pointer_at(&self, x: i32, y: i32) -> Event {
        let place = fit(self.canvas.window().size(), self.mode.integer_scaling);
        Event::Pointer((x - place.x) * WIDTH / place.w, (y - place.y) * HEIGHT / place.h)
    }
}

/// The largest place for the picture in a window, with its shape kept.
pub fn fit((width, height): (u32, u32), whole: bool) -> Rect {
    let scale = (f64::from(width) / f64::from(WIDTH)).min(f64::from(height) / f64::from(HEIGHT));
    let scale = if whole && scale >= 1.0 { scale.floor() } else { scale };
    let scaled = |length: i32| (f64::from(length) * scale).round() as u32;
    Rect::from_center((width as i32 / 2, height as i32 / 2), scaled(WIDTH), scaled(HEIGHT))
}

fn create(video: &VideoSubsystem, on_gpu: bool) -> Result<WindowCanvas> {
    if !on_gpu && video.current_video_driver() == "x11" {
        // Left alone, SDL shows even a software picture through OpenGL, which without a GPU is
        // several times slower.
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    let window = video.window("Tickhopper", 2 * SIZE.0, 2 * SIZE.1).position_centered().resizable().hidden().build()?;
    Ok(if on_gpu { window.into_canvas().accelerated() } else { window.into_canvas().software() }.build()?)
}

/// Asking OpenGL loads a large software rasteriser where there is no GPU, so look for a device first.
fn may_have_gpu() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|device| Path::new(device).exists())
}

/// Whether an accelerated renderer is really OpenGL done in software.
fn is_emulated(video: &VideoSubsystem, canvas: &WindowCanvas) -> bool {
    const GL_RENDERER: u32 = 0x1f01;
    let get_string = video.gl_get_proc_address("glGetString");
    if !canvas.info().name.starts_with("opengl") || get_string.is_null() {
        return false;
    }
    // SAFETY: this is glGetString's signature, the new renderer's context is current, and what it
    // gives is null or a C string that lives as long as the context.
    let name = unsafe {
        let name = std::mem::transmute::<*const (), extern "system" fn(u32) -> *const c_char>(get_string)(GL_RENDERER);
        if name.is_null() { String::new() } else { CStr::from_ptr(name).to_string_lossy().to_lowercase() }
    };
    ["llvmpipe", "softpipe", "swrast", "software", "gdi generic"].iter().any(|emulator| name.contains(emulator))
}
