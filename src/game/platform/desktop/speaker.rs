//! Plays sound through SDL's audio thread.

use std::ffi::{c_int, c_void};
use std::path::Path;
use std::{ptr, slice};

use sdl2::audio::AudioFormat;
use sdl2::{AudioSubsystem, Sdl, sys};

use super::error::{last_error, start_subsystem};
use crate::game::platform::SampleSource;

/// An open audio device, which plays sound until it is dropped.
pub struct Speaker {
    device: sys::SDL_AudioDeviceID,
    /// SDL's audio thread uses the source for as long as the device is open.
    _source: Box<SampleSource>,
    _subsystem: AudioSubsystem,
}

impl Speaker {
    pub fn open(sdl: &Sdl, sample_rate: u32, source: SampleSource) -> Result<Self, String> {
        if super::sandbox::kills_for_priority() {
            return Err("SDL's audio thread sets its priority, which a seccomp filter forbids on pain of death".into());
        }
        // With no sound card, ALSA prints a screenful before it fails. The environment variable overrides this hint.
        if cfg!(target_os = "linux") && !Path::new("/dev/snd").exists() {
            sdl2::hint::set("SDL_AUDIODRIVER", "pulseaudio");
        }
        let subsystem = start_subsystem(sys::SDL_INIT_AUDIO, || sdl.audio())?;
        let mut source = Box::new(source);
        let spec = sys::SDL_AudioSpec {
            freq: sample_rate as c_int,
            format: AudioFormat::f32_sys() as sys::SDL_AudioFormat,
            channels: 2,
            silence: 0,
            samples: 1024,
            padding: 0,
            size: 0,
            callback: Some(fill_buffer),
            userdata: (&raw mut *source).cast(),
        };
        // SAFETY: the source outlives the device, and SDL converts from this format to whichever the device needs.
        let device = unsafe { sys::SDL_OpenAudioDevice(ptr::null(), 0, &spec, ptr::null_mut(), 0) };
        if device == 0 {
            return Err(last_error());
        }
        // SAFETY: the device is open.
        unsafe { sys::SDL_PauseAudioDevice(device, 0) };
        Ok(Self { device, _source: source, _subsystem: subsystem })
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        // SAFETY: the device is open. The call waits for the audio thread to end.
        unsafe { sys::SDL_CloseAudioDevice(self.device) };
    }
}

unsafe extern "C" fn fill_buffer(source: *mut c_void, buffer: *mut u8, bytes: c_int) {
    // SAFETY: only this thread uses the source, and SDL's buffer holds samples of the format that `open` asked for.
    unsafe {
        let samples = slice::from_raw_parts_mut(buffer.cast::<f32>(), bytes as usize / size_of::<f32>());
        (*source.cast::<SampleSource>())(samples);
    }
}
