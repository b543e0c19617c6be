//! Collision: how far a box can move. Walls never move, so a player who starts outside them stays outside them. A gate
//! does move, and stops only a player who is outside it. Every move here is shorter than a tile.

use super::thing::{Body, Contact};
use super::{Level, Rect, TILE, Tile, Vec2};

/// This enum says what a player is standing on: a tile of the map, or the moving object with the given index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Tile,
    Thing(u16),
}

/// This struct holds all that one player can collide with: the level's map, and the objects near the player.
pub struct Surroundings<'a> {
    pub level: &'a Level,
    pub bodies: &'a [Body],
}

impl Surroundings<'_> {
    pub fn in_wall(&self, rect: Rect) -> bool {
        rect.tiles().any(|(column, row)| self.level.tile(column, row) == Tile::Wall)
    }

    /// Returns the nearby objects that a player can stand on.
    pub fn carriers(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| matches!(body.contact, Contact::Carries | Contact::Blocks))
    }

    pub fn gates(&self) -> impl Iterator<Item = Rect> {
        self.bodies.iter().filter(|body| body.contact == Contact::Blocks).map(|body| body.rect)
    }

    /// Returns the collision boxes of the gates (sliding walls) that `rect` does not overlap yet, but would after
    /// moving by `by`.
    fn gates_met(&self, rect: Rect, by: Vec2) -> impl Iterator<Item = Rect> {
        self.gates().filter(move |gate| gate.overlaps(rect.at(by)) && !gate.overlaps(rect))
    }

    pub fn carrier(&self, footing: Option<Footing>) -> Option<&Body> {
        self.carriers().find(|body| footing == Some(Footing::Thing(body.index as u16)))
    }

    /// Returns how much of the sideways move `by` the box `rect` can make before it hits a wall or a gate.
    pub fn slide_x(&self, rect: Rect, by: i32) -> i32 {
        let free = match by {
            _ if by == 0 || !self.in_wall(rect.at(Vec2::new(by, 0))) => by,
            1.. => to_next_edge(rect.max.x).min(by),
            _ => (-rect.min.x.rem_euclid(TILE)).max(by),
        };
        self.gates_met(rect, Vec2::new(free, 0)).fold(free, |free, gate| match by {
            1.. => free.min(gate.min.x - rect.max.x),
            _ => free.max(gate.max.x - rect.min.x),
        })
    }

    /// Returns how much of the upward move `by`, which is negative, the box `rect` can make before it hits a wall or a
    /// gate.
    pub fn rise(&self, rect: Rect, by: i32) -> i32 {
        let free = if self.in_wall(rect.at(Vec2::new(0, by))) { (-rect.min.y.rem_euclid(TILE)).max(by) } else { by };
        self.gates_met(rect, Vec2::new(0, free)).fold(free, |free, gate| free.max(gate.max.y - rect.min.y))
    }

    /// Returns how much of the downward move `by` the box `rect` can make, and what it lands on, if anything.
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

    /// Returns the smallest multiple of `nudge`, up to `max_shift` long, that shifts `rect` to where the move `by` is
    /// not blocked. This lets a player slip past a corner that they barely clip.
    pub fn find_nudge(&self, rect: Rect, by: Vec2, nudge: Vec2, max_shift: i32) -> Option<Vec2> {
        let shifts = (1..=max_shift / nudge.max_abs()).map(|count| nudge.scaled(count.into(), 1));
        let is_free = |by: Vec2| !self.in_wall(rect.at(by)) && self.gates_met(rect, by).next().is_none();
        shifts.take_while(|&shift| is_free(shift)).find(|&shift| is_free(shift + by))
    }
}

/// Returns the distance from a coordinate up to the next edge between tiles, or 0 if it is on one.
fn to_next_edge(position: i32) -> i32 {
    (-position).rem_euclid(TILE)
}
