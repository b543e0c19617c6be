//! The layers drawn on top of a running game: the HUD, the timing overlay and the replay viewer's controls.

pub mod climb;
mod countdowns;
pub mod hud;
pub mod replay_bar;
pub mod timing_overlay;
