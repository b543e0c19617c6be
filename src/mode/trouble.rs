//! Telling of a netgame's trouble, in the log and on screen.

use std::mem::discriminant;

use crate::net::Trouble;
use crate::text;
use crate::view::{Canvas, hud};

/// A speed that changes is no new trouble.
pub fn log_if_new(before: Option<Trouble>, now: Option<Trouble>) {
    if let Some(trouble) = now
        && before.as_ref().map(discriminant) != Some(discriminant(&trouble))
    {
        log::warn!("{trouble}");
    }
}

pub fn draw(canvas: &mut Canvas, trouble: Option<Trouble>) {
    match trouble {
        Some(Trouble::Silent) => hud::alarm(canvas, "No word from the host. Waiting..."),
        Some(trouble) => hud::alarm(canvas, &text::capitalized(&trouble.to_string())),
        None => {}
    }
}
