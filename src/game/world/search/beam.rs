//! Finds a way through a level in which the buttons change at most ten times a second and nobody
//! dies. It is a beam search that favours places near the end of its route, and tires of places
//! where it has been for long.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::route::Route;
use crate::game::world::replay::slack::{MAX_SHIFT, has_slack};
use crate::game::world::sim::{
    Cell, ClockId, Contact, DESIGN_FPS, EventKind, FRAME, Input, Kind, Life, Memo, PIXEL, Player, TILE, Thing,
    ThingDef, Tile, Vec2, World,
};

/// Frames for which the buttons stay as they are.
const HOLD_FRAMES: usize = 4;
/// The search gives up when it has come no nearer in this many holds: 45 seconds of play.
const MAX_STALLED_HOLDS: usize = 45 * DESIGN_FPS as usize / HOLD_FRAMES;
/// A human needs this many holds to start.
const REACTION_HOLDS: usize = 2;

pub struct Search<'a> {
    pub route: &'a Route,
    /// States kept at each step.
    pub beam_width: usize,
    pub may_use_bullet_time: bool,
    /// Every jump must work on several frames in a row, as a human needs it to.
    pub needs_slack: bool,
}

/// How far a search has come: to the place nearest to the end of the route where the hopper has stood.
#[derive(Clone, Debug)]
pub struct Headway {
    pub cell: Cell,
    /// Of the whole route.
    pub percent: i64,
    /// What leads there.
    pub inputs: Vec<Input>,
}

impl fmt::Display for Headway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row) = self.cell;
        write!(f, "no way found beyond column {}, row {} of the map, {}% of the way", column + 1, row + 1, self.percent)
    }
}

impl std::error::Error for Headway {}

/// One hold of the buttons, and through `parent` all those before it.
struct Node {
    parent: Option<Arc<Node>>,
    input: Input,
    /// Button changes, jumps and bullet time so far: of two equal ways, the calmer wins.
    input_cost: i64,
}

/// A long way would overflow the stack if each node dropped its parent.
impl Drop for Node {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Arc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

#[derive(Clone)]
struct Candidate {
    node: Arc<Node>,
    world: Arc<World>,
    /// The world before the last hold.
    earlier: Arc<World>,
    /// While in the air from a jump: the world one hold before the press.
    takeoff: Option<Arc<World>>,
    /// The frame in the last hold at which the hopper first stood or was home.
    landed_at: Option<u64>,
}

/// Where a hopper is in a level's puzzles: its tile, the stops behind it, and the state of the machines.
type Place = (Cell, usize, u64);

/// Without bullet time and with it, for each frame of a hold.
type Memos = [[Memo; HOLD_FRAMES]; 2];

struct Scored {
    candidate: Candidate,
    place: Place,
    distance: i64,
    score: i64,
}

impl Search<'_> {
    /// The result is the same on any number of cores. `should_continue` is asked many times a second, and can stop it.
    pub fn run(&self, start: &World, mut should_continue: impl FnMut(&Headway) -> bool) -> Result<Vec<Input>, Headway> {
        let world = Arc::new(start.clone());
        let node = Arc::new(Node { parent: None, input: Input::NONE, input_cost: 0 });
        let origin = Candidate { node, earlier: world.clone(), world, takeoff: None, landed_at: None };
        let wait = |from, _| self.extend(&from, Input::NONE, &mut Memos::default());
        let mut beam = Vec::from_iter((0..REACTION_HOLDS).try_fold(origin, wait));
        let mut visits: HashMap<Place, i64> = HashMap::new();
        let mut headway = Headway { cell: start.level().spawn_cell(0), percent: 0, inputs: Vec::new() };
        let whole_way = self.route.progress(start, headway.cell).1.max(1);
        let mut nearest = i64::MAX;
        let mut holds_left = MAX_STALLED_HOLDS;

        while holds_left > 0 && !beam.is_empty() && should_continue(&headway) {
            holds_left -= 1;
            let scored_successors = |memos: &mut Memos, from: &Candidate| {
                let successors = self.choices(from).filter_map(|input| self.extend(from, input, memos));
                successors.map(|candidate| self.scored(candidate, &visits)).collect::<Vec<_>>()
            };
            let mut next: Vec<_> = beam.par_iter().map_init(Memos::default, scored_successors).flatten_iter().collect();
            next.sort_by_key(|scored| scored.score);

            beam.clear();
            let mut seen = HashSet::new();
            let mut places = HashSet::new();
            for Scored { candidate, place, distance, .. } in &mut next {
                let player = player(&candidate.world);
                let key = (similarity_key(&player), place.1, place.2, stop_times_hash(&candidate.world));
                // Those in front may all be doomed, so some are always kept who stand on firm ground.
                let has_room = beam.len() < self.beam_width || is_on_firm_ground(&candidate.world);
                if !has_room || seen.contains(&key) || !self.check_landing(candidate) {
                    continue;
                }
                if candidate.world.is_finished() {
                    return Ok(last_inputs(&candidate.node, (candidate.world.frame - start.frame) as usize));
                }
                if player.on_ground() && *distance < nearest {
                    nearest = *distance;
                    let inputs = last_inputs(&candidate.node, (candidate.world.frame - start.frame) as usize);
                    let percent = (100 - 100 * nearest / whole_way).clamp(0, 99);
                    headway = Headway { cell: place.0, percent, inputs };
                    holds_left = MAX_STALLED_HOLDS;
                }
                seen.insert(key);
                places.insert(*place);
                beam.push(Candidate { landed_at: None, ..candidate.clone() });
                if beam.len() == self.beam_width + self.beam_width / 8 {
                    break;
                }
            }
            for place in places {
                *visits.entry(place).or_default() += 1;
            }
            // Freeing the worlds is spread over all cores too.
            next.into_par_iter().for_each(drop);
        }
        Err(headway)
    }

    fn choices(&self, from: &Candidate) -> impl Iterator<Item = Input> {
        let unused = Input::JUMP.when(!jump_key_matters(from)) | Input::BULLET_TIME.when(!self.may_use_bullet_time);
        let inputs = (0..=Input::BUTTONS.0).map(Input);
        let both_ways = Input::LEFT | Input::RIGHT;
        inputs.filter(move |&input| !input.has(unused) && input & both_ways != both_ways)
    }

    /// Holds `input`, unless that leads to a mishap, to the exit too soon, or to a jump that cannot be judged.
    fn extend(&self, from: &Candidate, input: Input, memos: &mut Memos) -> Option<Candidate> {
        let mut world = World::clone(&from.world);
        let mut takeoff = from.takeoff.clone();
        let mut landed_at = None;
        let mut events = Vec::new();
        let pressed = input.has(Input::JUMP) && !from.node.input.has(Input::JUMP);
        for (frame, memo) in memos[usize::from(input.has(Input::BULLET_TIME))].iter_mut().enumerate() {
            events.clear();
            world.step_with_memo(&input.alone(), &mut events, memo);
            for event in &events {
                match event.kind {
                    EventKind::Death => return None,
                    EventKind::Exit if self.route.has_cogs_left(&world) => return None,
                    EventKind::Jump if self.needs_slack && (frame > 0 || takeoff.is_some() || !pressed) => return None,
                    EventKind::Jump => takeoff = Some(from.earlier.clone()),
                    _ => {}
                }
            }
            if player(&world).on_ground() || player(&world).life == Life::Finished {
                landed_at.get_or_insert(world.frame);
            }
        }
        let input_cost = from.node.input_cost
            + i64::from(input != from.node.input)
            + i64::from(pressed)
            + i64::from(input.has(Input::BULLET_TIME) && !from.node.input.has(Input::BULLET_TIME)) * 4;
        let node = Arc::new(Node { parent: Some(from.node.clone()), input, input_cost });
        Some(Candidate { node, world: Arc::new(world), earlier: from.world.clone(), takeoff, landed_at })
    }

    fn scored(&self, candidate: Candidate, visits: &HashMap<Place, i64>) -> Scored {
        let world = &candidate.world;
        let player = player(world);
        let cell = player.middle().tile();
        let (stops, distance) = self.route.progress(world, cell);
        let decay = decay_near(world, player.pos);
        let place = (cell, stops, scales_hash(world).wrapping_add(decay as u64 / 40));
        let times_visited = visits.get(&place).copied().unwrap_or(0);
        let spent = i64::from(100 - player.meter_percent()) / 8;
        let cost = distance * 24 + times_visited * 8 + candidate.node.input_cost + spent + decay;
        let score = if world.is_finished() { i64::MIN } else { cost };
        Scored { candidate, place, distance, score }
    }

    /// Whether to keep a candidate. One that has just landed from a jump is kept if the jump had slack.
    fn check_landing(&self, candidate: &mut Candidate) -> bool {
        let Some(landed_at) = candidate.landed_at else { return true };
        let Some(takeoff) = candidate.takeoff.take() else { return true };
        if !self.needs_slack {
            return true;
        }
        let inputs = last_inputs(&candidate.node, (candidate.world.frame - takeoff.frame) as usize);
        let (before, flight) = inputs[..(landed_at - takeoff.frame) as usize].split_at(HOLD_FRAMES - MAX_SHIFT);
        let mut world = World::clone(&takeoff);
        for input in before {
            world.step(&input.alone(), &mut Vec::new());
        }
        has_slack(&world, flight)
    }
}

fn player(world: &World) -> Player {
    world.players[0].expect("the input says that the player is present")
}

/// In the middle of a jump, the key matters only to keep rising, or with something near to bounce off.
fn jump_key_matters(from: &Candidate) -> bool {
    let player = player(&from.world);
    let mut bouncy = from.world.bodies(from.world.level()).filter(|body| body.contact == Contact::KillsUnlessStomped);
    from.takeoff.is_none()
        || (player.velocity.y < 0 && from.node.input.has(Input::JUMP))
        || bouncy.any(|body| (body.rect.min - player.pos).reach() < 5 * TILE)
}

/// Of hoppers that are alike in this, the search keeps one.
fn similarity_key(player: &Player) -> (Cell, bool, i32, bool, i32) {
    let cell = (player.pos.x / (12 * PIXEL), player.pos.y / (12 * PIXEL));
    let heading = player.velocity.x.signum() + player.velocity.x / (5 * PIXEL);
    (cell, player.on_ground(), heading, player.velocity.y < 0, player.meter_percent() / 51)
}

fn is_on_firm_ground(world: &World) -> bool {
    let player = player(world);
    let (column, row) = player.pos.tile();
    player.on_ground() && matches!(world.level().tile(column, row), Tile::Wall | Tile::Ledge)
}

/// A number that differs with how the level's clocks are set.
fn scales_hash(world: &World) -> u64 {
    let ids = (0..world.level().clocks.len()).map(|index| ClockId(index as u8)).filter(|id| !id.is_reserved());
    ids.fold(0, |hash: u64, id| hash.wrapping_add(world.clocks.get(id).scale as u64).wrapping_mul(1_000_003))
}

/// A number that differs with when the stopped clocks were stopped, to a fifth of a second.
fn stop_times_hash(world: &World) -> i64 {
    let clocks = (0..world.level().clocks.len()).map(|index| world.clocks.get(ClockId(index as u8)));
    clocks.filter(|clock| clock.scale == 0).map(|clock| clock.time / (8 * FRAME)).sum()
}

/// How far the gates and the long ledges have gone towards shut and fallen: up to 100 for each. The far ones
/// count as they were at the start.
fn decay_near(world: &World, pos: Vec2) -> i64 {
    let decay = |(def, thing): (&ThingDef, &Thing)| {
        let lasts = match def.kind {
            Kind::Gate(gate) => gate.falls_in,
            Kind::Crumble(ledge) if ledge.width > 4 => ledge.holds,
            _ => return 0,
        };
        let away = thing.pos + def.kind.middle() - pos;
        let is_near = away.x.abs() < 36 * TILE && away.y.abs() < 12 * TILE;
        100 * if is_near { thing.age } else { def.phase }.min(lasts) / lasts
    };
    world.level().things.iter().zip(&world.things).map(decay).sum()
}

fn last_inputs(node: &Arc<Node>, frames: usize) -> Vec<Input> {
    let nodes = std::iter::successors(Some(node), |node| node.parent.as_ref());
    let mut inputs: Vec<_> = nodes.flat_map(|node| [node.input; HOLD_FRAMES]).take(frames).collect();
    inputs.reverse();
    inputs
}
