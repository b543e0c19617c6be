//! What a hand on a mouse means. It shakes a little, clicks twice, and does not follow an arrow that moves.

use std::time::Duration;

use crate::game::view::Point;
use crate::game::view::menu::target::{Target, Targets};

/// In the picture's pixels.
const SHAKE: i32 = 3;
const DOUBLE_CLICK: Duration = Duration::from_millis(300);

struct Click {
    place: Point,
    time: Duration,
    target: Target,
    screens_open: usize,
}

#[derive(Default)]
pub struct Mouse {
    place: Point,
    /// The last one, until the pointer leaves its place.
    click: Option<Click>,
}

impl Mouse {
    /// Gives what is now hovered over. A screen that a click has opened keeps its cursor until the pointer moves on.
    pub fn move_to(&mut self, (x, y): Point, targets: &Targets) -> Option<Target> {
        self.place = (x, y);
        self.click.take_if(|click| (x - click.place.0).abs().max((y - click.place.1).abs()) > SHAKE);
        targets.at(self.place).filter(|_| self.click.is_none())
    }

    /// Gives what the click is meant for.
    pub fn click(&mut self, targets: &Targets, screens_open: usize, now: Duration) -> Option<Target> {
        let target = match &self.click {
            Some(last) if last.screens_open != screens_open && now < last.time + DOUBLE_CLICK => return None,
            // A value of another width has moved the arrow.
            Some(last) if last.screens_open == screens_open && matches!(last.target, Target::Arrow(..)) => last.target,
            _ => targets.at(self.place)?,
        };
        self.click = Some(Click { place: self.place, time: now, target, screens_open });
        Some(target)
    }

    /// Call when a key or the wheel may have put something else under the pointer.
    pub fn forget_arrow(&mut self) {
        self.click.take_if(|click| matches!(click.target, Target::Arrow(..)));
    }
}
