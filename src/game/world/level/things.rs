//! Turning the settings of an object's line into a thing: a body that lives on a clock, such as a platform or a saw.

use super::clocks::settable_clock;
use super::fields::Fields;
use super::kinds::{self, DIRECTIONS, MOVE, ORBIT, ObjectKind, PERIOD, REST, Setting};
use super::mistakes::Parsed;
use crate::game::world::sim::{Cannon, Crumble, DESIGN_FPS, FRAME, Gate, Kind, Level, Motion, Path, Span, TILE, Vec2};

/// Parses a level object's settings into what the simulation needs to create it: its kind, its motion, and the time
/// that counts as already passed for it at the start. `patrol_range` must return how many tiles a walking enemy can go
/// to its left (negative) and to its right.
pub fn read(
    kind: ObjectKind,
    fields: &Fields,
    level: &Level,
    patrol_range: impl FnOnce() -> (i32, i32),
) -> Parsed<(Kind, Motion, Span)> {
    let number = |setting: Setting| fields.number(setting);
    let tiles = |setting| Ok(number(setting)? as i32);
    let direction = |setting| Ok(DIRECTIONS[number(setting)? as usize]);
    let speed_per_step = |setting| Ok(number(setting)? as i32 / DESIGN_FPS as i32);
    let (kind, first_age) = match kind {
        ObjectKind::Platform => (Kind::Platform(tiles(kinds::WIDTH)?), 0),
        ObjectKind::Cannon => {
            let every = number(kinds::EVERY)?;
            let (speed, spread) = (speed_per_step(kinds::BULLET_SPEED)?, speed_per_step(kinds::SPREAD)?);
            (Kind::Cannon(Cannon { aim: direction(kinds::CANNON_AIM)?, every, speed, spread }), 0)
        }
        ObjectKind::Saw => (Kind::Saw, 0),
        ObjectKind::Moth => (Kind::Moth, 0),
        ObjectKind::Hub => (Kind::Hub, 0),
        ObjectKind::Piston => {
            let aim = direction(kinds::PISTON_AIM)?;
            let path = Path::Strike { to: aim.times(tiles(kinds::REACH)? * TILE) };
            return Ok((Kind::Piston(aim), Motion { path, period: number(kinds::PISTON_PERIOD)? }, 0));
        }
        ObjectKind::Beetle => {
            let (speed, (left, right)) = (Span::from(speed_per_step(kinds::BEETLE_SPEED)?), patrol_range());
            let time_for = |tiles: i32| Span::from(tiles * TILE) * FRAME / speed;
            let path = Path::Patrol { from: Vec2::tiles(left, 0), to: Vec2::tiles(right, 0) };
            let period = (2 * time_for(right - left)).max(FRAME);
            return Ok((Kind::Beetle, Motion { path, period }, time_for(-left)));
        }
        ObjectKind::Gate => {
            let gate = Gate { height: tiles(kinds::HEIGHT)?, falls_in: number(kinds::FALLS)? };
            (Kind::Gate(gate), gate.falls_in)
        }
        ObjectKind::Crumble => {
            let (holds, mends_in) = (number(kinds::HOLDS)?, number(kinds::MENDS)?);
            let ledge = Crumble { width: tiles(kinds::WIDTH)?, holds, mends_in };
            let is_broken = number(kinds::STARTS_AS)? == 1;
            (Kind::Crumble(ledge), if is_broken { ledge.broken() } else { 0 })
        }
        ObjectKind::Bell => {
            let starts = fields.get(kinds::STARTS_CLOCK).map(|name| settable_clock(name, level)).transpose()?;
            (Kind::Bell { starts }, 0)
        }
        ObjectKind::Dial => (Kind::Dial(tiles(kinds::RADIUS)?), 0),
        ObjectKind::Zone | ObjectKind::Lever | ObjectKind::Sign => unreachable!("`objects.rs` reads what is no thing"),
    };
    Ok((kind, motion(fields)?, first_age))
}

/// Reads an object's path and period from its `move`, `orbit`, `period` and `rest` settings. An object with no path
/// stands still, and gets the default period, which nothing then depends on.
fn motion(fields: &Fields) -> Parsed<Motion> {
    let period = fields.number(PERIOD)?;
    let path = match (fields.get(MOVE), fields.get(ORBIT)) {
        (Some(_), Some(orbit)) => {
            return Err(orbit.mistake("give `move` or `orbit`; for both, put this `on` a moving hub"));
        }
        (Some(_), None) => {
            let ((x, y), rest) = (fields.pair(MOVE)?, fields.number(REST)?);
            if rest + FRAME > period / 2 {
                return Err(fields.value(REST)?.mistake("`rest` must be less than half of `period`"));
            }
            Path::Shuttle { to: Vec2::tiles(x, y), rest }
        }
        (None, Some(_)) => Path::Orbit { radius: fields.number(ORBIT)? as i32 },
        (None, None) => Path::Still,
    };
    match (path, fields.get(PERIOD), fields.get(REST)) {
        (Path::Still, Some(unused), _) | (Path::Still | Path::Orbit { .. }, _, Some(unused)) => {
            Err(unused.mistake("this does nothing without `move=`"))
        }
        _ => Ok(Motion { path, period }),
    }
}
