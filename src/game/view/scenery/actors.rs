//! Drawing of everything that moves: the level's objects, bullets and the players' characters, which are called
//! hoppers.

use std::iter::{once, successors};

use super::projection::Projection;
use super::tiles::strip_piece;
use super::time_look::{Pace, TimeLook};
use super::units::pixels;
use super::{bell, looks, mechanisms};
use crate::game::view::paint::art::{HOPPER, THINGS};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH, mix};
use crate::game::view::paint::palette;
use crate::game::view::paint::widgets::animation_index;
use crate::game::world::sim::{
    Bullet, Cannon, ClockId, Dir, FRAME, Kind, PIXEL, Path, Pose, Span, ThingDef, Vec2, World,
};

/// A cannon glows for this much game time before it fires, as a warning.
const CANNON_GLOW_TIME: i64 = 14 * FRAME;
/// A bullet's streak covers the way that it has flown in this many frames.
const TRAIL_FRAMES: i64 = 6;
/// A bullet's streak is at most this many pixels long.
const MAX_TRAIL: i32 = 56;
/// The rods and chains that moving objects hang from, and platforms, are drawn at most this many pixels long.
const MAX_LENGTH: i32 = 64 * 16;

pub fn near_screen((x, y): Point, margin: i32) -> bool {
    (-margin..WIDTH + margin).contains(&x) && (-margin..HEIGHT + margin).contains(&y)
}

/// Draws the level's decorative clock faces, which hang on the wall behind the tiles and the other objects.
pub fn draw_dials(canvas: &mut Canvas, world: &World, projection: Projection) {
    for (index, (def, thing)) in world.level().things.iter().zip(&world.things).enumerate() {
        if let Kind::Dial(radius) = def.kind
            && let (x, y) = projection.thing(world, index)
            && near_screen((x, y), 16 * radius + 16)
        {
            let is_running = world.clocks.get(thing.clock).scale != 0;
            mechanisms::draw_dial(canvas, radius, thing.age, is_running, (x + 8, y + 8));
        }
    }
}

/// Draws the level's bullets and moving objects, with the rods, chains and tracks that the objects move on.
pub fn draw_things(canvas: &mut Canvas, world: &World, projection: Projection) {
    let things = || world.level().things.iter().zip(&world.things).enumerate();
    for (index, (def, _)) in things().filter(|(_, (def, _))| def.motion.path != Path::Still) {
        let anchor = match def.parent {
            Some(parent) => projection.forecast.thing(world, parent.into(), def.anchor),
            None => pixels(def.anchor),
        };
        draw_mounting(canvas, def, projection.on_screen(anchor), projection.thing(world, index));
    }
    for bullet in world.bullets.iter().filter(|bullet| !bullet.spent) {
        if near_screen(projection.on_screen(pixels(bullet.pos)), 64) {
            let (x, y) = projection.on_screen(projection.forecast.bullet(bullet));
            let pace = Pace::of(world, bullet.clock);
            if pace == Pace::Normal {
                draw_streak(canvas, world, bullet, (x, y));
            }
            let sprite = THINGS.cell(animation_index(bullet.age, 8.0, 2), 5);
            let past = || pixels(bullet.velocity.scaled(-bullet.age.clamp(0, TimeLook::MOMENT), FRAME));
            TimeLook::new(pace, past).draw(canvas, once((sprite, (x - 8, y - 8))), false);
        }
    }
    for (index, (def, thing)) in things() {
        let at = projection.thing(world, index);
        let is_large = matches!(def.kind, Kind::Platform(_) | Kind::Gate(_) | Kind::Crumble(_) | Kind::Bell { .. });
        if !near_screen(at, if is_large { MAX_LENGTH / 2 } else { 32 }) {
            continue;
        }
        if thing.gone_for == 0 {
            draw_thing(canvas, world, index, at);
        } else if def.kind == Kind::Moth {
            // A stomped moth comes back and a beetle does not, so a moth leaves a shadow.
            canvas.blit_with(THINGS.cell(4, 3), at, false, |under, _| mix(under, palette::MIST, 60));
        }
    }
}

/// Draws the streak behind a bullet whose middle is at (x, y). The faster the bullet flies, the longer the streak is.
fn draw_streak(canvas: &mut Canvas, world: &World, bullet: &Bullet, (x, y): Point) {
    let speed = world.clocks.scale_without(&world.level().clocks, bullet.clock, |id| id == ClockId::PAUSEABLE);
    let (dx, dy) = pixels(bullet.velocity.scaled(speed * (bullet.age / FRAME).clamp(0, TRAIL_FRAMES), FRAME));
    let length = dx.abs().max(dy.abs());
    let shown = length.min(MAX_TRAIL);
    for step in (0..shown).step_by(2) {
        let at = (x - 1 - dx * step / length, y - 1 - dy * step / length);
        canvas.tint(at, (2, 2), palette::ORANGE, (200 * (shown - step) / shown) as u32);
    }
}

/// Returns the offset, in pixels, to where the object with this index was a moment ago in its own time.
fn past_of(world: &World, index: usize) -> Point {
    let defs = &world.level().things;
    let (def, age) = (&defs[index], world.things[index].age);
    let own_move = |index: usize| {
        let (motion, age) = (defs[index].motion, world.things[index].age);
        motion.offset(age - TimeLook::MOMENT) - motion.offset(age)
    };
    match def.kind {
        // A gate goes back by rising. Going forward, it moves too little for a trail.
        Kind::Gate(_) if age > 0 && Pace::of(world, world.things[index].clock) == Pace::Backward => (0, -1),
        Kind::Gate(_) => (0, 0),
        _ => {
            let carriers = successors(Some(index), |&index| defs[index].parent.map(usize::from));
            pixels(carriers.map(own_move).fold(Vec2::ZERO, |sum, part| sum + part))
        }
    }
}

/// Draws the rod, chain or track that shows where a moving object will go. `anchor` is the fixed end and `at` is the
/// object's position, both on screen.
fn draw_mounting(canvas: &mut Canvas, def: &ThingDef, anchor: Point, at: Point) {
    let middle = if let Kind::Platform(width) = def.kind { 8 * width - 8 } else { 0 };
    let mut dots = |span: Point, gap: i32, draw: &dyn Fn(&mut Canvas, Point)| {
        let count = (span.0.abs().max(span.1.abs()) / gap).clamp(1, MAX_LENGTH);
        if near_screen(anchor, (count + 2) * gap + middle) {
            for dot in 0..=count {
                draw(canvas, (anchor.0 + middle + span.0 * dot / count, anchor.1 + span.1 * dot / count));
            }
        }
    };
    let out = ((at.0 - anchor.0).clamp(-MAX_LENGTH, MAX_LENGTH), (at.1 - anchor.1).clamp(-MAX_LENGTH, MAX_LENGTH));
    match (def.kind, def.motion.path) {
        (Kind::Piston(aim), Path::Strike { to }) => {
            dots(pixels(to), 8, &|canvas, (x, y)| canvas.tint((x + 7, y + 7), (2, 2), palette::RED, 110));
            let rod = THINGS.cell(if matches!(aim, Dir::Up | Dir::Down) { 4 } else { 5 }, 6);
            dots(out, 8, &|canvas, at| canvas.blit(rod, at));
            let back = aim.times(-16);
            canvas.blit(THINGS.cell(6, 6), (anchor.0 + back.x, anchor.1 + back.y));
        }
        (Kind::Moth, Path::Orbit { .. }) => {}
        (_, Path::Orbit { .. }) => {
            dots(out, 5, &|canvas, at| canvas.blit(THINGS.cell(7, 5), at));
            canvas.blit(THINGS.cell(6, 5), (anchor.0 + middle, anchor.1));
        }
        (_, Path::Shuttle { to, .. }) => {
            let down = if middle > 0 { 3 } else { 7 };
            dots(pixels(to), 8, &|canvas, (x, y)| canvas.tint((x + 7, y + down), (2, 2), palette::MIST, 130));
        }
        _ => {}
    }
}

fn draw_thing(canvas: &mut Canvas, world: &World, index: usize, (x, y): Point) {
    let (def, thing) = (&world.level().things[index], &world.things[index]);
    let look = TimeLook::new(Pace::of(world, thing.clock), || past_of(world, index));
    let phase = |per_second: f64| animation_index(thing.age, per_second, 4);
    let heads_left = def.motion.offset(thing.age + FRAME).x < def.motion.offset(thing.age).x;
    let mut draw_sprite = |sprite, mirrored, shake| look.draw(canvas, once((sprite, (x + shake, y))), mirrored);
    match def.kind {
        Kind::Cannon(cannon) => {
            let glows = cannon.every - thing.age.rem_euclid(cannon.every) < CANNON_GLOW_TIME.min(cannon.every / 2);
            draw_sprite(looks::cannon(cannon, glows), false, 0);
            if let Some(muzzle) = looks::flared_muzzle(cannon) {
                canvas.blit(muzzle, (x, y));
            }
            draw_gauge(canvas, cannon, thing.age, (x, y));
        }
        Kind::Piston(aim) => {
            let shake = i32::from(def.motion.is_winding_up(thing.age)) * (phase(20.0) % 2);
            draw_sprite(looks::piston(aim, def.motion), false, shake);
        }
        Kind::Saw => draw_sprite(looks::saw(def.motion, phase(20.0)), false, 0),
        Kind::Beetle => draw_sprite(looks::beetle(def.motion, phase(8.0)), heads_left, 0),
        Kind::Moth => draw_sprite(THINGS.cell(4 + phase(14.0), 3), heads_left, 0),
        Kind::Hub => draw_sprite(THINGS.cell(6, 5), false, 0),
        Kind::Platform(width) => {
            let piece = |nth| (looks::platform(def.motion, strip_piece(nth > 0, nth + 1 < width)), (x + 16 * nth, y));
            look.draw(canvas, (0..width).map(piece), false);
        }
        Kind::Gate(gate) => mechanisms::draw_gate(canvas, gate, thing.age, (x, y), look),
        Kind::Crumble(ledge) => mechanisms::draw_crumble(canvas, ledge, thing.age, (x, y), look),
        Kind::Bell { .. } => bell::draw(canvas, world, index, (x, y)),
        Kind::Dial(_) => {}
    }
}

/// Draws the gauge across the back of a cannon, which fills up until the next shot.
fn draw_gauge(canvas: &mut Canvas, cannon: Cannon, age: Span, (x, y): Point) {
    let full = (age.rem_euclid(cannon.every) * 11 / cannon.every) as i32;
    for (length, color) in [(10, palette::INK), (full, palette::GOLD)] {
        let (at, size) = match cannon.aim {
            Dir::Up => ((x + 3, y + 12), (length, 2)),
            Dir::Down => ((x + 3, y + 2), (length, 2)),
            Dir::Left => ((x + 12, y + 13 - length), (2, length)),
            Dir::Right => ((x + 2, y + 13 - length), (2, length)),
        };
        canvas.fill(at, size, color);
    }
}

/// Returns which image of the player's character to draw for `pose`, as a column of the sprite sheet `hopper.png`.
/// `time` is the animation's time in seconds, and `landing` is true just after a fall.
pub fn hopper_sprite(pose: Pose, time: f64, landing: bool) -> i32 {
    let time = time.abs();
    match pose.velocity {
        Vec2 { y, .. } if !pose.on_ground => 11 + i32::from(y > 2 * PIXEL) - i32::from(y < -2 * PIXEL),
        _ if landing => 13,
        Vec2 { x: 0, .. } if time % 3.0 > 2.85 => 3,
        Vec2 { x: 0, .. } => [0, 1, 2, 1][(time * 6.0 % 4.0) as usize],
        _ => 4 + (time * 18.0 % 6.0) as i32,
    }
}

/// Draws a player's character with its feet at (x, y), in the colour of player number `slot`. `sprite` is a column of
/// the sprite sheet `hopper.png`.
pub fn draw_hopper(canvas: &mut Canvas, (x, y): Point, slot: usize, sprite: i32, faces_left: bool, look: TimeLook) {
    look.draw(canvas, once((HOPPER.cell(sprite, slot as i32), (x - 12, y - 24))), faces_left);
}

/// Draws the menus' cursor, which is the player's character running on the spot, `seconds` into its animation.
pub fn draw_cursor(canvas: &mut Canvas, feet: Point, seconds: f64) {
    draw_hopper(canvas, feet, 0, cursor_image(seconds), false, TimeLook::default());
}

/// Returns the column of `hopper.png` that the menus' cursor shows, `seconds` into its animation.
pub fn cursor_image(seconds: f64) -> i32 {
    4 + (seconds * 12.0 % 6.0) as i32
}

/// Draws the ghost, a pale and translucent character that replays an earlier playthrough for the player to race, with
/// its feet at (x, y).
pub fn draw_ghost(canvas: &mut Canvas, (x, y): Point, sprite: i32, faces_left: bool) {
    let pale = |under, pixel| mix(under, mix(pixel, palette::PAPER, 110), 120);
    canvas.blit_with(HOPPER.cell(sprite, 6), (x - 12, y - 24), faces_left, pale);
}
