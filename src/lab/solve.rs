//! Finds a way through a level that a human could follow: the buttons change at most ten times a
//! second, nobody dies, and every jump has slack. It is a beam search that favours places near
//! the exit and tires of places where it has been for long.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::replay::slack::{MAX_SHIFT, has_slack};
use crate::sim::{ClockId, EventKind, Input, Level, Life, PIXEL, Player, Tile, World};

/// Frames for which the buttons stay as they are.
const HOLD: usize = 4;
const LONGEST_RUN: usize = 180 * 40;

pub struct Solution {
    pub inputs: Vec<Input>,
    /// The column and row, from 1, of each cog that no state of the search touched.
    pub unseen_cogs: Vec<(i32, i32)>,
}

/// A state of the search, and through `parent` the way to it.
struct Node {
    parent: Option<Rc<Node>>,
    input: Input,
    /// Button changes, jumps and bullet time so far: of two equal ways, the calmer wins.
    fuss: i64,
}

#[derive(Clone)]
struct Candidate {
    node: Rc<Node>,
    world: Rc<World>,
    /// The world `MAX_SHIFT` frames ago.
    earlier: Rc<World>,
    /// While in the air from a jump: the world `MAX_SHIFT` frames before the press.
    takeoff: Option<Rc<World>>,
    landed: bool,
}

pub fn solve(level: &Arc<Level>, beam_width: usize, bullet_time: bool) -> Result<Solution> {
    let distances = distances_to_exit(level);
    let choices: Vec<Input> = (0..16)
        .map(Input)
        .filter(|input| input.0 & 3 != 3 && (bullet_time || !input.has(Input::BULLET_TIME)))
        .collect();
    let start = Rc::new(World::new(level.clone(), 0));
    let root = Rc::new(Node { parent: None, input: Input::NONE, fuss: 0 });
    let origin = Candidate { node: root, world: start.clone(), earlier: start, takeoff: None, landed: false };
    // A human needs a moment to start.
    let mut beam: Vec<_> =
        (0..4).try_fold(origin, |from, _| extend(&from, Input::NONE, &mut BTreeSet::new())).into_iter().collect();
    let mut visits: HashMap<_, i64> = HashMap::new();
    let mut seen_cogs = BTreeSet::new();
    let mut nearest = (i64::MAX, (0, 0));

    for _ in 0..LONGEST_RUN / HOLD {
        let mut next = Vec::new();
        for from in &beam {
            for &input in &choices {
                let Some(to) = extend(from, input, &mut seen_cogs) else { continue };
                let (player, switches) = (player(&to.world), switches(&to.world));
                let tile = player.middle().tile();
                let distance = level.index(tile.0, tile.1).map_or(i64::from(i32::MAX), |index| distances[index]);
                let boredom = visits.get(&(tile, switches)).copied().unwrap_or(0);
                let score = if to.world.is_finished() { i64::MIN } else { distance * 24 + boredom * 8 + to.node.fuss };
                next.push((score, distance, to));
            }
        }
        next.sort_by_key(|&(score, ..)| score);

        beam.clear();
        let (mut kinds, mut places) = (HashSet::new(), HashSet::new());
        for (_, distance, mut candidate) in next {
            let (player, switches) = (player(&candidate.world), switches(&candidate.world));
            let cell = (player.pos.x / (12 * PIXEL), player.pos.y / (12 * PIXEL));
            let heading = (player.velocity.x.signum(), player.velocity.y < 0);
            let kind = (cell, player.on_ground(), heading, player.meter_percent() / 51, switches);
            if kinds.contains(&kind) {
                continue;
            }
            if candidate.landed
                && let Some(takeoff) = candidate.takeoff.take()
                && !has_slack(&takeoff, &last_inputs(&candidate.node, (candidate.world.frame - takeoff.frame) as usize))
            {
                continue;
            }
            if candidate.world.is_finished() {
                let inputs = last_inputs(&candidate.node, candidate.world.frame as usize);
                return Ok(Solution { inputs, unseen_cogs: unseen_cogs(level, &seen_cogs) });
            }
            if player.on_ground() {
                nearest = nearest.min((distance, player.middle().tile()));
            }
            kinds.insert(kind);
            places.insert((player.middle().tile(), switches));
            beam.push(candidate);
            if beam.len() == beam_width {
                break;
            }
        }
        places.into_iter().for_each(|place| *visits.entry(place).or_default() += 1);
    }
    let (column, row) = nearest.1;
    bail!("no way found; the nearest stand to the exit was at column {}, row {} of the map", column + 1, row + 1)
}

/// Holds `input`, unless the player dies of it or it is a jump that comes too soon to judge.
fn extend(from: &Candidate, input: Input, seen_cogs: &mut BTreeSet<(i32, i32)>) -> Option<Candidate> {
    let mut world = World::clone(&from.world);
    let (mut takeoff, mut earlier, mut landed) = (from.takeoff.clone(), None, false);
    let mut events = Vec::new();
    for frame in 0..HOLD {
        events.clear();
        world.step(&input.alone(), &mut events);
        for event in &events {
            match event.kind {
                EventKind::Death => return None,
                EventKind::Jump if frame > 0 || takeoff.is_some() || from.node.input.has(Input::JUMP) => return None,
                EventKind::Jump => takeoff = Some(from.earlier.clone()),
                EventKind::Cog => drop(seen_cogs.insert(event.pos.tile())),
                _ => {}
            }
        }
        landed |= player(&world).on_ground() || player(&world).life == Life::Home;
        if frame + 1 + MAX_SHIFT == HOLD {
            earlier = Some(Rc::new(world.clone()));
        }
    }
    let pressed = input.has(Input::JUMP) && !from.node.input.has(Input::JUMP);
    let fuss = from.node.fuss
        + i64::from(input != from.node.input)
        + i64::from(pressed)
        + i64::from(input.has(Input::BULLET_TIME));
    let node = Rc::new(Node { parent: Some(from.node.clone()), input, fuss });
    Some(Candidate { node, world: Rc::new(world), earlier: earlier?, takeoff, landed })
}

fn player(world: &World) -> Player {
    world.players[0].expect("the input says that the player is present")
}

/// A bit for each clock that a switch has changed.
fn switches(world: &World) -> u64 {
    let clocks = world.level().clocks.iter().enumerate().map(|(index, def)| (ClockId(index as u8), def));
    let changed = clocks.filter(|&(id, def)| !id.is_reserved() && world.clocks.get(id).scale != def.scale);
    changed.map(|(id, _)| 1 << id.0).sum()
}

fn last_inputs(node: &Rc<Node>, frames: usize) -> Vec<Input> {
    let nodes = std::iter::successors(Some(node), |node| node.parent.as_ref());
    let mut inputs: Vec<_> = nodes.flat_map(|node| [node.input; HOLD]).take(frames).collect();
    inputs.reverse();
    inputs
}

/// For each tile, the steps to an exit for someone who could fly.
fn distances_to_exit(level: &Level) -> Vec<i64> {
    let far = i64::from(i32::MAX);
    let mut distances = vec![far; level.tiles.len()];
    let mut queue: VecDeque<_> =
        cells(level).filter(|&(x, y)| level.tile(x, y) == Tile::Exit).map(|cell| (cell, 0)).collect();
    while let Some(((x, y), distance)) = queue.pop_front() {
        if let Some(index) =
            level.index(x, y).filter(|&index| distances[index] == far && level.tiles[index] != Tile::Wall)
        {
            distances[index] = distance;
            queue.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|cell| (cell, distance + 1)));
        }
    }
    distances
}

fn unseen_cogs(level: &Level, seen: &BTreeSet<(i32, i32)>) -> Vec<(i32, i32)> {
    let unseen = cells(level).filter(|&(x, y)| matches!(level.tile(x, y), Tile::Cog(_)) && !seen.contains(&(x, y)));
    unseen.map(|(x, y)| (x + 1, y + 1)).collect()
}

fn cells(level: &Level) -> impl Iterator<Item = (i32, i32)> {
    (0..level.height).flat_map(|y| (0..level.width).map(move |x| (x, y)))
}
