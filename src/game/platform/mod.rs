//! The boundary between the game and the machine. Apart from `timing`, only this module uses SDL, opens a socket, reads
//! a clock or sleeps, and it knows nothing of the game.
//!
//! Start with the [`Platform`] trait. The tests implement it with a fake machine that runs on virtual time.

pub mod binding;
mod clock;
mod console;
mod desktop;
mod event;
#[cfg(test)]
pub mod fake;
mod headless;
pub mod key;
mod lock;
#[cfg(windows)]
mod logoff;
mod machine;
pub mod pad;
mod port;
mod quit;
mod socket;
mod task;
mod udp;
mod window;
mod window_thread;
mod worker;

pub use console::find_console;
pub use desktop::{run_on_desktop, show_error};
pub use event::{DeviceEvent, MouseButton};
pub use headless::Headless;
pub use lock::lock_file;
pub use machine::{Platform, SampleSource};
pub use pad::{PadId, PadModel};
pub use quit::QuitFlag;
pub use socket::{Delay, LinkConditions, MAX_PACKET_BYTES, ResolvedHost, Socket};
pub use task::{Reporter, Task};
pub use window::{Part, Placement, Renderer, Window, WindowMode, WindowSpec};
#[cfg(any(test, feature = "lab"))]
pub use worker::run_on_a_thread;
#[cfg(test)]
pub use worker::{Job, run_at_once};
pub use worker::{Runner, Worker};
