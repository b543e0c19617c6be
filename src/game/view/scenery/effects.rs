//! Particles and screen shake. They move by the time factor, so they keep their speed under
//! `ston`, and they have a generator of their own.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::actors::pixels;
use crate::game::view::paint::art::THINGS;
use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::world::sim::{Event, EventKind};

const MAX_PARTICLES: usize = 300;
/// In 60ths of a second, as all times here.
const BOUNCE_LASTS: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
enum Stuff {
    Dust,
    Sparkle,
    Scrap,
}

struct Particle {
    stuff: Stuff,
    pos: (f64, f64),
    velocity: (f64, f64),
    age: f64,
    life: f64,
}

pub struct Effects {
    rng: SmallRng,
    particles: Vec<Particle>,
    /// Springs in motion: their tile and age.
    bounces: Vec<(Point, f64)>,
    /// In pixels.
    shake: f64,
}

impl Effects {
    pub fn new() -> Self {
        Self { rng: SmallRng::seed_from_u64(0), particles: Vec::new(), bounces: Vec::new(), shake: 0.0 }
    }

    /// `own` is whether the local player caused it.
    pub fn add(&mut self, event: &Event, own: bool) {
        let (stuff, count, speed, shake) = match event.kind {
            EventKind::Jump | EventKind::Shot | EventKind::Burst => (Stuff::Dust, 3, 0.5, 0.0),
            EventKind::Land | EventKind::Slam | EventKind::Spring => (Stuff::Dust, 4, 0.8, 0.0),
            EventKind::Cog | EventKind::Rewind | EventKind::Spawn => (Stuff::Sparkle, 6, 1.0, 0.0),
            EventKind::Checkpoint(_) | EventKind::Exit => (Stuff::Sparkle, 16, 1.6, 0.0),
            EventKind::Switch => (Stuff::Sparkle, 10, 1.4, 2.0),
            EventKind::Stomp => (Stuff::Scrap, 6, 1.8, 2.0),
            EventKind::Crumble => (Stuff::Dust, 8, 1.2, 0.0),
            EventKind::Bell => (Stuff::Sparkle, 60, 4.0, 8.0),
            EventKind::Death => (Stuff::Scrap, 16, 2.8, 5.0),
        };
        if own {
            self.shake = self.shake.max(shake);
        }
        if event.kind == EventKind::Spring && self.bounces.len() < MAX_PARTICLES {
            self.bounces.push((event.pos.tile(), 0.0));
        }
        let (x, y) = pixels(event.pos);
        for _ in 0..count.min(MAX_PARTICLES - self.particles.len()) {
            let (across, down) = self.rng.random_range(0.0..std::f64::consts::TAU).sin_cos();
            let speed = speed * self.rng.random_range(0.4..1.0);
            let (down, life) = match stuff {
                Stuff::Dust => (-down.abs() / 2.0, 18.0),
                Stuff::Sparkle => (down, 24.0),
                Stuff::Scrap => (down - 0.8, 45.0),
            };
            let (pos, life) = ((x.into(), y.into()), life * self.rng.random_range(0.7..1.2));
            self.particles.push(Particle { stuff, pos, velocity: (across * speed, down * speed), age: 0.0, life });
        }
    }

    /// Particles move by `step`, which bullet time slows; the shake dies down by `real_step`.
    pub fn advance(&mut self, step: f64, real_step: f64) {
        for particle in &mut self.particles {
            particle.velocity.1 += if particle.stuff == Stuff::Scrap { 0.14 * step } else { 0.0 };
            particle.pos = (particle.pos.0 + particle.velocity.0 * step, particle.pos.1 + particle.velocity.1 * step);
            particle.age += step;
        }
        self.particles.retain(|particle| particle.age < particle.life);
        self.bounces.iter_mut().for_each(|(_, age)| *age += real_step);
        self.bounces.retain(|&(_, age)| age < BOUNCE_LASTS);
        self.shake = (self.shake - 0.35 * real_step).max(0.0);
    }

    /// How far to move the picture.
    pub fn shake(&mut self) -> Point {
        let reach = self.shake.ceil() as i32;
        (self.rng.random_range(-reach..=reach), self.rng.random_range(-reach..=reach))
    }

    /// The picture of the spring on this tile.
    pub fn bounce(&self, tile: Point) -> i32 {
        self.bounces
            .iter()
            .rfind(|bounce| bounce.0 == tile)
            .map_or(0, |&(_, age)| 1 + (age * 3.0 / BOUNCE_LASTS) as i32)
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: Point) {
        for particle in &self.particles {
            let stage = (particle.age / particle.life * 4.0) as i32;
            let sprite = match particle.stuff {
                Stuff::Dust => THINGS.cell(stage, 8),
                Stuff::Sparkle => THINGS.cell(4 + stage, 8),
                Stuff::Scrap => THINGS.cell(particle.life as i32 % 4, 9),
            };
            canvas.blit(sprite, (particle.pos.0 as i32 - 8 - camera.0, particle.pos.1 as i32 - 8 - camera.1));
        }
    }
}
