//! The settings of each kind of thing.

use super::clocks::settable_clock;
use super::fields::Fields;
use super::kinds::{AIMS, STATES};
use super::mistakes::Parsed;
use super::word::Word;
use crate::game::world::sim::{
    Cannon, Crumble, DESIGN_FPS, Dir, FRAME, Gate, Kind, Level, Motion, Path, Span, TILE, Vec2,
};

const SECOND: Span = DESIGN_FPS as Span * FRAME;
/// In tiles.
pub const LONGEST_MOVE: i32 = 200;

/// What a thing is, how it moves, and its age when the level begins.
type Reading = (Kind, Motion, Span);

/// `name` is any kind's but the beetle's.
pub fn read(name: &str, fields: &Fields, level: &Level) -> Parsed<Reading> {
    let aim = || Ok([Dir::Up, Dir::Right, Dir::Down, Dir::Left][fields.choice("aim", "direction", &AIMS)?]);
    let width = || fields.value("width").whole(1..=32);
    let (kind, first_age) = match name {
        "platform" => (Kind::Platform(width()?), 0),
        "cannon" => {
            let (every, speed) = (period(fields.value("every"))?, speed(fields.value("speed"), 100)?);
            let spread = self::speed(fields.value("spread"), 0)?;
            (Kind::Cannon(Cannon { aim: aim()?, every, speed, spread }), 0)
        }
        "piston" => {
            let aim = aim()?;
            let path = Path::Strike { to: aim.times(fields.value("reach").whole(1..=32)? * TILE) };
            return Ok((Kind::Piston(aim), Motion { path, period: period(fields.value("period"))? }, 0));
        }
        "gate" => {
            let height = fields.value("height").whole(2..=32)?;
            let falls_in = period(fields.value("falls"))?;
            (Kind::Gate(Gate { height, falls_in }), falls_in)
        }
        "crumble" => {
            let (holds, mends_in) = (period(fields.value("holds"))?, seconds(fields.value("mends"))?);
            let ledge = Crumble { width: width()?, holds, mends_in };
            let is_broken = fields.choice("starts", "state", &STATES)? == 1;
            (Kind::Crumble(ledge), if is_broken { ledge.broken() } else { 0 })
        }
        "bell" => (Kind::Bell { starts: fields.get("starts").map(|name| settable_clock(name, level)).transpose()? }, 0),
        "dial" => (Kind::Dial(fields.value("radius").whole(1..=8)?), 0),
        "saw" => (Kind::Saw, 0),
        "moth" => (Kind::Moth, 0),
        _ => (Kind::Hub, 0),
    };
    Ok((kind, motion(fields)?, first_age))
}

/// It walks so many tiles to the left (negative) and to the right of its marker.
pub fn beetle(fields: &Fields, (left, right): (i32, i32)) -> Parsed<Reading> {
    let pace = Span::from(speed(fields.value("speed"), 100)?);
    let time_for = |tiles: i32| Span::from(tiles * TILE) * FRAME / pace;
    let path = Path::Patrol { from: Vec2::tiles(left, 0), to: Vec2::tiles(right, 0) };
    Ok((Kind::Beetle, Motion { path, period: (2 * time_for(right - left)).max(FRAME) }, time_for(-left)))
}

fn motion(fields: &Fields) -> Parsed<Motion> {
    // A kind that has no path still has a period, which nothing depends on.
    let period = if fields.value("period").text.is_empty() && fields.get("period").is_none() {
        4 * SECOND
    } else {
        period(fields.value("period"))?
    };
    let path = match (fields.get("move"), fields.get("orbit")) {
        (Some(_), Some(orbit)) => {
            return Err(orbit.mistake("give `move` or `orbit`; for both, put this `on` a moving hub"));
        }
        (Some(to), None) => {
            let ((x, y), rest) = (to.pair(-LONGEST_MOVE..=LONGEST_MOVE)?, fields.value("rest"));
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
