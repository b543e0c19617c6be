//! A fixed-rate game loop: the timing scheme of Michael Weiss's Purple Martians, under its names.
//!
//! The game is updated at an exact rate. When the machine falls behind, pictures are left out and
//! the game keeps its speed.
//!
//! ```
//! use tickhopper::timing::{Pacer, Rate};
//!
//! # let (update, draw) = (|| {}, || {});
//! let mut pacer = Pacer::new(Rate::hz(40));
//! for _ in 0..8 {
//!     let frame = pacer.next_frame(); // waits until the frame is due
//!     update();
//!     if frame.draw_frame {
//!         draw();
//!     }
//!     if let Some(stats) = frame.tally {
//!         println!("{} frames in the last second", stats.actual_fps);
//!     }
//! }
//! ```
//!
//! | item | job |
//! |---|---|
//! | [`Pacer`] | the loop, with pause, slow motion and interpolation: start here |
//! | [`Frame`], [`Picture`] | what to do in one frame, or for one picture of an interpolated game |
//! | [`Recorder`], [`Trace`] | how the recent frames spent their time, and a file of all of them |
//! | [`Timing`] | the scheme in a pacer, which is told the time and decides whether to wait, draw or skip |
//! | [`Wait`], [`RealClock`], [`TimeSource`] | the precise wait, and a clock of your own in its place |
//! | `MenuTimer` | with the feature `sdl`: the events that wake a 100 Hz menu loop |
//! | [`Timer`], [`Rate`] | a count that goes up at an exact speed |
//! | [`Chaser`], [`ServerClock`], [`PaceMeter`] | a netplay client that keeps in step with its server |
//! | [`fps_chase`] | the speed at which a netplay client follows its server |
//! | [`clocks::ClockTree`] | time that passes at its own speed for each part of a game, in integers |
//! | [`TimeFactor`] | motion that follows real time, for what is only shown |
//! | [`PerfectTimer`], [`Deviation`] | a run timer that counts frames, and how far a real clock strays from it |
//!
//! With `default-features = false` this module is the whole crate, and it uses only `std`.

mod chase;
mod chaser;
pub mod clocks;
mod display;
mod factor;
mod frame;
mod game_time;
#[cfg(feature = "sdl")]
mod menu_timer;
mod pace;
mod pacer;
mod perfect;
mod picture;
mod rate;
mod real_clock;
mod recorder;
#[cfg_attr(not(target_os = "linux"), path = "no_scheduler.rs")]
mod scheduler;
mod scheme;
mod timer;
mod trace;
mod wait;

pub use chase::fps_chase;
pub use chaser::{Chaser, Jump, ServerClock};
pub use factor::TimeFactor;
pub use frame::{Frame, Picture, Stats};
#[cfg(feature = "sdl")]
pub use menu_timer::MenuTimer;
pub use pace::PaceMeter;
pub use pacer::Pacer;
pub use perfect::{Deviation, PerfectTimer};
pub use rate::{ParseRateError, Rate};
pub use real_clock::{RealClock, TimeSource};
pub use recorder::{Recorder, Sample};
pub use scheme::Timing;
pub use timer::Timer;
pub use trace::Trace;
pub use wait::Wait;

#[cfg(test)]
mod tests;
