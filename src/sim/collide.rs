//! How far a box can move. Only tiles are solid on all sides and they never move, so a player who
//! starts outside the walls stays outside them. Every move here is shorter than a tile.

use super::thing::{Body, Contact};
use super::{Level, Rect, TILE, Tile, Vec2};

/// What a player stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Tile,
    Thing(u16),
}

/// The level, and the bodies near one player.
pub struct Surroundings<'a> {
    pub level: &'a Level,
    pub bodies: &'a [Body],
}

impl Surroundings<'_> {
    pub fn in_wall(&self, rect: Rect) -> bool {
        rect.tiles().any(|(column, row)| self.level.tile(column, row) == Tile::Wall)
    }

    pub fn carriers(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| body.contact == Contact::Carries)
    }

    pub fn carrier(&self, footing: Option<Footing>) -> Option<&Body> {
        self.carriers().find(|body| footing == Some(Footing::Thing(body.index as u16)))
    }

    /// The part of a sideways move that is free.
    pub fn slide_x(&self, rect: Rect, by: i32) -> i32 {
        match by {
            _ if by == 0 || !self.in_wall(rect.at(Vec2::new(by, 0))) => by,
            1.. => to_next_edge(rect.max.x).min(by),
            _ => (-rect.min.x.rem_euclid(TILE)).max(by),
        }
    }

    /// The part of an upward move (`by` is negative) that is free.
    pub fn rise(&self, rect: Rect, by: i32) -> i32 {
        if self.in_wall(rect.at(Vec2::new(0, by))) { (-rect.min.y.rem_euclid(TILE)).max(by) } else { by }
    }

    /// The part of a downward move that is free, and what it ends on.
    pub fn fall(&self, rect: Rect, by: i32) -> (i32, Option<Footing>) {
        let mut result = (by, None);
        let gap = to_next_edge(rect.max.y);
        if gap <= by {
            let below = Rect { min: Vec2::new(rect.min.x, rect.max.y + gap), max: rect.max + Vec2::new(0, gap + 1) };
            if below.tiles().any(|(column, row)| matches!(self.level.tile(column, row), Tile::Wall | Tile::Ledge)) {
                result = (gap, Some(Footing::Tile));
            }
        }
        for body in self.carriers() {
            let gap = body.rect.min.y - rect.max.y;
            // Where a platform is level with the floor, the floor holds the player.
            if body.rect.overlaps_x(rect) && (0..result.0 + i32::from(result.1.is_none())).contains(&gap) {
                result = (gap, Some(Footing::Thing(body.index as u16)));
            }
        }
        result
    }

    /// The least shift in units of `nudge`, up to `most`, after which the move `by` is free.
    pub fn way_round(&self, rect: Rect, by: Vec2, nudge: Vec2, most: i32) -> Option<Vec2> {
        let shifts = (1..=most / nudge.reach()).map(|count| nudge.scaled(count.into(), 1));
        shifts.take_while(|&shift| !self.in_wall(rect.at(shift))).find(|&shift| !self.in_wall(rect.at(shift + by)))
    }
}

/// The distance forward to a tile's edge; 0 on one.
fn to_next_edge(position: i32) -> i32 {
    (-position).rem_euclid(TILE)
}
