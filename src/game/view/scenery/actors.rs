//! What moves: things, bullets and hoppers. Whatever is not on `Tower` wears its clock's mark.

use super::mark::{Mark, marked, marked_pieces};
use super::mechanisms;
use super::tiles::strip_piece;
use crate::game::view::paint::art::{HOPPER, THINGS};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH, mix};
use crate::game::view::paint::palette;
use crate::game::view::paint::widgets::beat;
use crate::game::world::sim::{Cannon, Dir, FRAME, Kind, PIXEL, Path, Pose, Thing, ThingDef, Vec2, World};

/// A cannon glows for this long before it fires.
const WARNING: i64 = 14 * FRAME;
/// No rod, chain or platform is longer than this many pixels.
const LONGEST: i32 = 64 * 16;

/// Turns places in the world into places on screen.
#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: Point,
    /// How far the picture is from the last frame (0) to this one (1).
    pub blend: f64,
}

impl Lens {
    /// Where to draw something that is at `pos` and has just `moved`.
    pub fn place(self, pos: Vec2, moved: Vec2) -> Point {
        let (x, y) = self.between(pixels(pos - moved), pixels(pos));
        (x - self.camera.0, y - self.camera.1)
    }

    pub fn between(self, from: Point, to: Point) -> Point {
        let along = |from: i32, to: i32| from + (f64::from(to - from) * self.blend).round() as i32;
        (along(from.0, to.0), along(from.1, to.1))
    }
}

pub fn pixels(pos: Vec2) -> Point {
    (pos.x.div_euclid(PIXEL), pos.y.div_euclid(PIXEL))
}

fn near_screen((x, y): Point, margin: i32) -> bool {
    (-margin..WIDTH + margin).contains(&x) && (-margin..HEIGHT + margin).contains(&y)
}

/// The dials, which hang on the wall behind all else.
pub fn draw_dials(canvas: &mut Canvas, world: &World, lens: Lens) {
    for (def, thing) in world.level().things.iter().zip(&world.things) {
        let (x, y) = lens.place(thing.pos, thing.moved);
        if let Kind::Dial(radius) = def.kind
            && near_screen((x, y), 16 * radius + 16)
        {
            let is_running = world.clocks.get(thing.clock).scale != 0;
            mechanisms::draw_dial(canvas, radius, thing.age, is_running, (x + 8, y + 8));
        }
    }
}

pub fn draw_things(canvas: &mut Canvas, world: &World, lens: Lens) {
    let things = || world.level().things.iter().zip(&world.things);
    for (def, thing) in things().filter(|(def, _)| def.motion.path != Path::Still) {
        let parent = def.parent.map(|parent| &world.things[usize::from(parent)]);
        let anchor = parent
            .map_or(lens.place(def.anchor, Vec2::ZERO), |parent| lens.place(parent.pos + def.anchor, parent.moved));
        draw_mounting(canvas, def, anchor, lens.place(thing.pos, thing.moved));
    }
    for bullet in world.bullets.iter().filter(|bullet| !bullet.spent) {
        let (x, y) = lens.place(bullet.pos, bullet.moved);
        if near_screen((x, y), 16) {
            let sprite = THINGS.cell(beat(bullet.age, 8.0, 2), 5);
            marked(canvas, sprite, (x - 8, y - 8), false, Mark::of(world, bullet.clock));
        }
    }
    for (def, thing) in things().filter(|(_, thing)| thing.gone_for == 0) {
        let at = lens.place(thing.pos, thing.moved);
        let is_large = matches!(def.kind, Kind::Platform(_) | Kind::Gate(_) | Kind::Crumble(_) | Kind::Bell { .. });
        if near_screen(at, if is_large { LONGEST / 2 } else { 32 }) {
            draw_thing(canvas, world, def, thing, at);
        }
    }
}

/// The rod, chain or track that shows where a thing will go.
fn draw_mounting(canvas: &mut Canvas, def: &ThingDef, anchor: Point, at: Point) {
    let middle = if let Kind::Platform(width) = def.kind { 8 * width - 8 } else { 0 };
    let mut dots = |span: Point, gap: i32, draw: &dyn Fn(&mut Canvas, Point)| {
        let count = (span.0.abs().max(span.1.abs()) / gap).clamp(1, LONGEST);
        if near_screen(anchor, (count + 2) * gap + middle) {
            (0..=count).for_each(|dot| {
                draw(canvas, (anchor.0 + middle + span.0 * dot / count, anchor.1 + span.1 * dot / count))
            });
        }
    };
    let out = ((at.0 - anchor.0).clamp(-LONGEST, LONGEST), (at.1 - anchor.1).clamp(-LONGEST, LONGEST));
    match (def.kind, def.motion.path) {
        (Kind::Piston(aim), _) => {
            let rod = THINGS.cell(if matches!(aim, Dir::Up | Dir::Down) { 4 } else { 5 }, 6);
            dots(out, 8, &|canvas, at| canvas.blit(rod, at));
            let back = aim.times(-16);
            canvas.blit(THINGS.cell(6, 6), (anchor.0 + back.x, anchor.1 + back.y));
        }
        (Kind::Moth | Kind::Beetle, _) => {}
        (_, Path::Orbit { .. }) => {
            dots(out, 5, &|canvas, at| canvas.blit(THINGS.cell(7, 5), at));
            canvas.blit(THINGS.cell(6, 5), (anchor.0 + middle, anchor.1));
        }
        (_, Path::Shuttle { to, .. }) => {
            dots(pixels(to), 8, &|canvas, (x, y)| {
                canvas.tint((x + 7, y + if middle > 0 { 3 } else { 7 }), (2, 2), palette::MIST, 130)
            });
        }
        _ => {}
    }
}

fn draw_thing(canvas: &mut Canvas, world: &World, def: &ThingDef, thing: &Thing, (x, y): Point) {
    let mark = Mark::of(world, thing.clock);
    let beat = |per_second: f64| beat(thing.age, per_second, 4);
    let heads_left = def.motion.offset(thing.age + FRAME).x < def.motion.offset(thing.age).x;
    // The symbols leave the dangerous end in plain view.
    let behind = match def.kind {
        Kind::Piston(aim) | Kind::Cannon(Cannon { aim, .. }) => aim.times(-15),
        _ => Dir::Up.times(15),
    };
    let mut single = |column, row, mirrored, shiver| {
        marked(canvas, THINGS.cell(column, row), (x + shiver, y), mirrored, mark);
        mark.inspect(|mark| mark.draw(canvas, (x + 8 + behind.x, y + 8 + behind.y)));
    };
    match def.kind {
        Kind::Cannon(cannon) => {
            let glows = cannon.every - thing.age.rem_euclid(cannon.every) < WARNING.min(cannon.every / 2);
            single(cannon.aim as i32 + 4 * i32::from(glows), 4, false, 0);
        }
        Kind::Piston(aim) => {
            single(aim as i32, 7, false, i32::from(def.motion.is_winding_up(thing.age)) * (beat(20.0) % 2))
        }
        Kind::Saw => single(2 + beat(20.0), 5, false, 0),
        Kind::Beetle => single(beat(8.0), 3, heads_left, 0),
        Kind::Moth => single(4 + beat(14.0), 3, heads_left, 0),
        Kind::Hub => single(6, 5, false, 0),
        Kind::Platform(width) => {
            let piece = |nth| (THINGS.cell(strip_piece(nth > 0, nth + 1 < width), 6), (x + 16 * nth, y));
            marked_pieces(canvas, (0..width).map(piece), mark);
            mark.inspect(|mark| mark.draw(canvas, (x + 8 * width, y + 14)));
        }
        Kind::Gate(gate) => mechanisms::draw_gate(canvas, gate, thing.age, (x, y), mark),
        Kind::Crumble(ledge) => mechanisms::draw_crumble(canvas, ledge, thing.age, (x, y), mark),
        Kind::Bell { .. } => mechanisms::draw_bell(canvas, thing.age, (x, y)),
        Kind::Dial(_) => {}
    }
}

/// The column of `hopper.png` for what a player is doing. `landing` is just after a fall.
pub fn picture(pose: Pose, time: f64, landing: bool) -> i32 {
    let time = time.abs();
    match pose.velocity {
        Vec2 { y, .. } if !pose.on_ground => 11 + i32::from(y > 2 * PIXEL) - i32::from(y < -2 * PIXEL),
        _ if landing => 13,
        Vec2 { x: 0, .. } if time % 3.0 > 2.85 => 3,
        Vec2 { x: 0, .. } => [0, 1, 2, 1][(time * 6.0 % 4.0) as usize],
        _ => 4 + (time * 18.0 % 6.0) as i32,
    }
}

pub fn draw_hopper(
    canvas: &mut Canvas,
    (x, y): Point,
    slot: usize,
    picture: i32,
    faces_left: bool,
    mark: Option<Mark>,
) {
    marked(canvas, HOPPER.cell(picture, slot as i32), (x - 12, y - 24), faces_left, mark);
}

pub fn draw_ghost(canvas: &mut Canvas, (x, y): Point, picture: i32, faces_left: bool) {
    let pale = |under, pixel| mix(under, mix(pixel, palette::PAPER, 110), 120);
    canvas.blit_with(HOPPER.cell(picture, 6), (x - 12, y - 24), faces_left, pale);
}
