//! Chooses where the window opens, and keeps track of where the user moves it.

use std::time::Duration;

use sdl2::VideoSubsystem;
use sdl2::rect::Rect;
use sdl2::video::{FullscreenType, Window, WindowPos};

use super::scale::Size;
use crate::game::platform::{Placement, clock};

/// How long a window must stay still before a move or resize counts as finished. The system reports maximising, or a
/// change to full screen, as several separate moves.
pub const SETTLING_TIME: Duration = Duration::from_millis(300);
/// The picture's own size. In a smaller window its text could not be read.
pub const MIN_SIZE: Size = (640, 360);

/// Returns the area of each screen that is not covered by panels and docks, with the main screen first.
pub fn usable_areas(video: &VideoSubsystem) -> Vec<Rect> {
    (0..video.num_video_displays().unwrap_or(0)).filter_map(|nth| video.display_usable_bounds(nth).ok()).collect()
}

/// Returns the position and size at which to open the window. The `remembered` ones, from the last session, are used if
/// at least half of that area is still on a screen. Otherwise the window is centred on the main screen, at twice the
/// size of the game's unscaled `picture`, or larger on a high-resolution screen.
pub fn initial_rect(remembered: Option<Placement>, picture: Size, screens: &[Rect]) -> Rect {
    let is_on_a_screen = |place: &Rect| 2 * screens.iter().map(|it| overlap(*place, *it)).sum::<u64>() >= area(*place);
    let place = remembered.map(rect_of).filter(is_on_a_screen).unwrap_or_else(|| {
        let main = screens.first().copied().unwrap_or(Rect::new(0, 0, 2 * picture.0, 2 * picture.1));
        let scale = (main.width() * 3 / 4 / picture.0).min(main.height() * 3 / 4 / picture.1).max(2);
        Rect::from_center(main.center(), scale * picture.0, scale * picture.1)
    });
    fitted(place, [0; 4], screens)
}

/// Returns the window rectangle `place`, shrunk and moved as needed to fit on the screen that it overlaps most. The
/// array holds the widths of the window's borders, which must fit too. The aspect ratio is kept.
fn fitted(place: Rect, [top, left, bottom, right]: [u16; 4], screens: &[Rect]) -> Rect {
    let Some(screen) = screens.iter().rev().max_by_key(|&&screen| overlap(place, screen)) else { return place };
    let [top, left, bottom, right] = [top, left, bottom, right].map(i32::from);
    let room = ((screen.w - left - right).max(1), (screen.h - top - bottom).max(1));
    let scale = (f64::from(room.0) / f64::from(place.w)).min(f64::from(room.1) / f64::from(place.h)).min(1.0);
    let [width, height] = [place.w, place.h].map(|length| (f64::from(length) * scale).round() as i32);
    let (x, y) = (place.center().x - width / 2, place.center().y - height / 2);
    let x = x.min(screen.right() - right - width).max(screen.x + left);
    let y = y.min(screen.bottom() - bottom - height).max(screen.y + top);
    Rect::new(x, y, width as u32, height as u32)
}

fn rect_of(Placement { corner: (x, y), size: (width, height), .. }: Placement) -> Rect {
    Rect::new(x.into(), y.into(), MIN_SIZE.0.max(width.into()), MIN_SIZE.1.max(height.into()))
}

fn area(rect: Rect) -> u64 {
    u64::from(rect.width()) * u64::from(rect.height())
}

fn overlap(one: Rect, other: Rect) -> u64 {
    one.intersection(other).map_or(0, area)
}

/// Keeps track of an open window's position and size, and reports them when the user has finished moving or resizing
/// it.
pub struct PlacementTracker {
    /// The position and size that the window had when it last stopped moving.
    last: Placement,
    /// The position and size that a newly opened window should have, or `None` once it has been fitted on the screen.
    /// Fitting has to wait, because the system reports the width of a window's borders only once the window is visible.
    wanted: Option<Rect>,
    settles_at: Option<Duration>,
}

impl PlacementTracker {
    pub fn new(wanted: Rect, is_maximised: bool) -> Self {
        Self { last: placement_at(wanted, is_maximised), wanted: Some(wanted), settles_at: None }
    }

    /// Records that the window has just been moved or resized. For a new window, this method also fits it on the screen
    /// as soon as the width of its borders is known.
    pub fn note_move(&mut self, window: &mut Window) {
        self.settles_at = Some(clock::now() + SETTLING_TIME);
        if let Some(wanted) = self.wanted
            && let Ok(frame) = window.border_size().map(<[u16; 4]>::from)
            && frame != [0; 4]
            && window.fullscreen_state() == FullscreenType::Off
        {
            let place = fitted(wanted, frame, &usable_areas(window.subsystem()));
            self.wanted = None;
            self.last = placement_at(place, self.last.is_maximised);
            window.set_size(place.width(), place.height()).ok();
            window.set_position(WindowPos::Positioned(place.x), WindowPos::Positioned(place.y));
            if self.last.is_maximised {
                window.maximize();
            }
        }
    }

    /// Returns the window's new position and size, once, after it has been moved or resized and has stopped moving.
    /// Returns `None` at all other times.
    pub fn new_placement(&mut self, window: &mut Window) -> Option<Placement> {
        if clock::now() < self.settles_at? {
            return None;
        }
        self.settles_at = None;
        if window.fullscreen_state() != FullscreenType::Off || window.is_minimized() {
            return None;
        }
        // The system never reported a border, so the window was never fitted, and has yet to be maximised.
        if self.wanted.take().is_some() && self.last.is_maximised {
            window.maximize();
            return None;
        }
        let ((x, y), (width, height)) = (window.position(), window.size());
        let now = if window.is_maximized() {
            Placement { is_maximised: true, ..self.last }
        } else {
            placement_at(Rect::new(x, y, width, height), false)
        };
        (std::mem::replace(&mut self.last, now) != now).then_some(now)
    }
}

fn placement_at(place: Rect, is_maximised: bool) -> Placement {
    Placement { corner: (place.x as i16, place.y as i16), size: (place.w as u16, place.h as u16), is_maximised }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PICTURE: Size = (640, 360);

    #[test]
    fn new_window_is_as_large_as_suits_the_screen_and_never_outside_it() {
        let on = |width, height| initial_rect(None, PICTURE, &[Rect::new(0, 0, width, height)]);
        assert_eq!(on(1024, 600), Rect::new(0, 12, 1024, 576));
        assert_eq!(on(1280, 720), Rect::new(0, 0, 1280, 720));
        assert_eq!(on(1920, 1040), Rect::new(320, 160, 1280, 720));
        assert_eq!(on(3840, 2100).size(), (2560, 1440));
    }

    #[test]
    fn frame_fits_too() {
        let (place, screen) = (Rect::new(43, 4, 1280, 720), Rect::new(0, 0, 1366, 728));
        assert_eq!(fitted(place, [31, 8, 8, 8], &[screen]), Rect::new(71, 31, 1225, 689));
    }

    #[test]
    fn remembered_place_counts_only_while_it_is_on_a_screen() {
        let screens = [Rect::new(0, 0, 1920, 1080), Rect::new(-1280, 0, 1280, 1024)];
        let remembered = Some(Placement { corner: (-1001, 51), size: (801, 601), is_maximised: false });
        assert_eq!(initial_rect(remembered, PICTURE, &screens), Rect::new(-1001, 51, 801, 601));
        assert_eq!(initial_rect(remembered, PICTURE, &screens[..1]), initial_rect(None, PICTURE, &screens));
    }
}
