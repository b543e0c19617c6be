//! The layers drawn on top of a running game: the HUD, the timing overlay and the replay viewer's controls.

pub mod hud;
pub mod overlay;
pub mod replay_bar;
