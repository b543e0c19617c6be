//! The settings of each kind of thing.

use super::clocks::settable_clock;
use super::fields::{Fields, Word};
use super::mistakes::Parsed;
use crate::sim::{Cannon, Crumble, DESIGN_FPS, Dir, FRAME, Gate, Kind, Level, Motion, Path, Span, TILE, Vec2};

const SECOND: Span = DESIGN_FPS as Span * FRAME;
/// In tiles.
pub const LONGEST_MOVE: i32 = 200;

/// What a thing is, how it moves, and its age when the level begins.
type Reading = (Kind, Motion, Span);

/// `name` is any kind's but the beetle's.
pub fn read(name: &str, fields: &Fields, level: &Level) -> Parsed<Reading> {
    let aim = |default| {
        let aim = fields.or("aim", default).one_of("direction", ["up", "right", "down", "left"].into_iter())?;
        Ok([Dir::Up, Dir::Right, Dir::Down, Dir::Left][aim])
    };
    let width = || fields.or("width", "3").whole(1..=32);
    let (kind, first_age) = match name {
        "platform" => (Kind::Platform(width()?), 0),
        "cannon" => {
            let (every, speed) = (period(fields.or("every", "2"))?, speed(fields.or("speed", "8"), 100)?);
            let spread = self::speed(fields.or("spread", "0"), 0)?;
            (Kind::Cannon(Cannon { aim: aim("left")?, every, speed, spread }), 0)
        }
        "piston" => {
            let aim = aim("down")?;
            let path = Path::Strike { to: aim.times(fields.or("reach", "3").whole(1..=32)? * TILE) };
            return Ok((Kind::Piston(aim), Motion { path, period: period(fields.or("period", "2"))? }, 0));
        }
        "gate" => {
            let height = fields.or("height", "4").whole(2..=32)?;
            let falls_in = period(fields.or("falls", "3"))?;
            (Kind::Gate(Gate { height, falls_in }), falls_in)
        }
        "crumble" => {
            let (holds, mends_in) = (period(fields.or("holds", "0.5"))?, seconds(fields.or("mends", "2"))?);
            let ledge = Crumble { width: width()?, holds, mends_in };
            let is_broken = fields.or("starts", "whole").one_of("state", ["whole", "broken"].into_iter())? == 1;
            (Kind::Crumble(ledge), if is_broken { ledge.broken() } else { 0 })
        }
        "bell" => (Kind::Bell { starts: fields.get("starts").map(|name| settable_clock(name, level)).transpose()? }, 0),
        "dial" => (Kind::Dial(fields.or("radius", "2").whole(1..=8)?), 0),
        "saw" => (Kind::Saw, 0),
        "moth" => (Kind::Moth, 0),
        _ => (Kind::Hub, 0),
    };
    Ok((kind, motion(fields)?, first_age))
}

/// It walks so many tiles to the left (negative) and to the right of its marker.
pub fn beetle(fields: &Fields, (left, right): (i32, i32)) -> Parsed<Reading> {
    let pace = Span::from(speed(fields.or("speed", "2"), 100)?);
    let time_for = |tiles: i32| Span::from(tiles * TILE) * FRAME / pace;
    let path = Path::Patrol { from: Vec2::tiles(left, 0), to: Vec2::tiles(right, 0) };
    Ok((Kind::Beetle, Motion { path, period: (2 * time_for(right - left)).max(FRAME) }, time_for(-left)))
}

fn motion(fields: &Fields) -> Parsed<Motion> {
    let period = period(fields.or("period", "4"))?;
    let path = match (fields.get("move"), fields.get("orbit")) {
        (Some(_), Some(orbit)) => {
            return Err(orbit.mistake("give `move` or `orbit`; for both, put this `on` a moving hub"));
        }
        (Some(to), None) => {
            let ((x, y), rest) = (to.pair(-LONGEST_MOVE..=LONGEST_MOVE)?, fields.or("rest", "0"));
            match seconds(rest)? {
                span if span + FRAME > period / 2 => {
                    return Err(rest.mistake("`rest` must be less than half of `period`"));
                }
                rest => Path::Shuttle { to: Vec2::tiles(x, y), rest },
            }
        }
        (None, Some(radius)) => Path::Orbit { radius: radius.number(TILE.into(), -64_000..=64_000)? as i32 },
        (None, None) => Path::Still,
    };
    match (path, fields.get("period"), fields.get("rest")) {
        (Path::Still, Some(idle), _) | (Path::Still | Path::Orbit { .. }, _, Some(idle)) => {
            Err(idle.mistake("this does nothing without `move=`"))
        }
        _ => Ok(Motion { path, period }),
    }
}

pub fn seconds(word: Word) -> Parsed<Span> {
    word.number(SECOND, 0..=3_600_000)
}

fn period(word: Word) -> Parsed<Span> {
    word.number(SECOND, 100..=3_600_000)
}

/// From tiles a second, of at least `least` thousandths, to a length per frame.
fn speed(word: Word, least: i64) -> Parsed<i32> {
    Ok(word.number(TILE.into(), least..=40_000)? as i32 / DESIGN_FPS as i32)
}
