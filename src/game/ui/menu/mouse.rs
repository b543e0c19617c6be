//! Making the mouse forgiving in the menus: a hand shakes a little, clicks twice, and does not follow an arrow that
//! moves.

use std::time::Duration;

use crate::game::view::Point;
use crate::game::view::menu::target::{Target, Targets};

/// After a click, the mouse may move this many of the picture's pixels and still count as being in the same place.
const MAX_SHAKE: i32 = 3;
const DOUBLE_CLICK: Duration = Duration::from_millis(300);

struct Click {
    place: Point,
    time: Duration,
    target: Target,
    screens_open: usize,
}

/// `Mouse` remembers where the mouse is and what it last clicked, so that a shaky or double click acts only once.
#[derive(Default)]
pub struct Mouse {
    place: Point,
    /// The last mouse click in a menu, which is remembered until the mouse moves away from it.
    click: Option<Click>,
}

impl Mouse {
    /// Records the mouse's new position, and returns the menu item there, if any. It returns `None` until the mouse has
    /// left the place of the last click, so that a screen which that click opened keeps its highlighted row.
    pub fn move_to(&mut self, (x, y): Point, targets: &Targets) -> Option<Target> {
        self.place = (x, y);
        if self
            .click
            .as_ref()
            .is_some_and(|click| (x - click.place.0).abs().max((y - click.place.1).abs()) <= MAX_SHAKE)
        {
            return None;
        }
        self.click = None;
        targets.at(self.place)
    }

    /// Records a mouse click in a menu, and returns the item that was clicked. It returns `None` if there is none, or
    /// for the second half of a double click whose first half opened or closed a screen.
    pub fn click(&mut self, targets: &Targets, screens_open: usize, now: Duration) -> Option<Target> {
        let target = match &self.click {
            Some(last) if last.screens_open != screens_open && now < last.time + DOUBLE_CLICK => return None,
            // The last click may have changed a value's width and so moved its arrow, which the user still means.
            Some(last) if last.screens_open == screens_open && matches!(last.target, Target::Arrow(..)) => last.target,
            _ => targets.at(self.place)?,
        };
        self.click = Some(Click { place: self.place, time: now, target, screens_open });
        Some(target)
    }

    /// Stops further mouse clicks from repeating the last one, if that was on an arrow beside a menu row's value. Call
    /// it when a key or the wheel may have put something else under the mouse.
    pub fn forget_arrow(&mut self) {
        if matches!(self.click, Some(Click { target: Target::Arrow(..), .. })) {
            self.click = None;
        }
    }
}
