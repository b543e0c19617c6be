//! Finds a way through a level in which the buttons change at most ten times a second and nobody dies. It is a beam
//! search that favours places near the end of its route, and penalises places that it has often visited.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::care::Care;
use super::route::Route;
use crate::game::world::replay::slack::MAX_SHIFT;
use crate::game::world::sim::{
    Cell, ClockId, Contact, DESIGN_FPS, EventKind, FRAME, Input, Kind, Life, Memo, PIXEL, Player, TILE, Thing,
    ThingDef, Tile, Vec2, World,
};

/// The level solver chooses a combination of buttons once in this many frames, and keeps it pressed in between. Each
/// such stretch is called a hold.
pub const HOLD_FRAMES: usize = 4;
/// The level solver gives up after this many choices of buttons in a row (45 seconds of play) bring it no nearer to its
/// goal.
const MAX_STALLED_HOLDS: usize = 45 * DESIGN_FPS as usize / HOLD_FRAMES;
/// A search from the start of a level presses nothing in this many of its first moves, each a few frames long, because
/// a human needs time to react.
pub const REACTION_HOLDS: usize = 2;

/// This struct holds the settings of one beam search for inputs that finish a level.
pub struct Search<'a> {
    pub route: &'a Route,
    /// The search for inputs that finish a level keeps about this many of its best partial solutions each time that it
    /// extends them.
    pub beam_width: usize,
    pub may_use_bullet_time: bool,
    pub care: Care,
    /// The player presses nothing in this many first moves, each a few frames long.
    pub idle_holds: usize,
}

/// This struct says how far a search for a level's solution has got: the place nearest to the goal where the player has
/// stood.
#[derive(Clone, Debug)]
pub struct SearchProgress {
    pub cell: Cell,
    /// The search for a way to finish the level has covered this percentage of the distance to its goal.
    pub percent: i64,
    /// These inputs, one for each step, lead from the start to the farthest place that the level solver has reached.
    pub inputs: Vec<Input>,
}

impl fmt::Display for SearchProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row) = self.cell;
        write!(f, "no way found beyond column {}, row {} of the map, {}% of the way", column + 1, row + 1, self.percent)
    }
}

impl std::error::Error for SearchProgress {}

/// A node is one move of the level solver: a combination of buttons held for a few frames. Through `parent` it forms a
/// linked list of all the earlier moves.
struct Node {
    parent: Option<Arc<Node>>,
    input: Input,
    /// This penalty adds up the button changes, jumps and uses of slow motion in a partial solution to a level. Of two
    /// that are otherwise equal, the level solver prefers the one with less.
    input_cost: i64,
}

/// Drops a node's ancestors in a loop, because dropping a long chain recursively would overflow the stack.
impl Drop for Node {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Arc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

/// A candidate is one partial solution in the beam search for a way to finish a level: its inputs so far, and the game
/// state that they lead to.
#[derive(Clone)]
struct Candidate {
    node: Arc<Node>,
    world: Arc<World>,
    /// This is the game's state one move (a few frames) before the end of this partial solution to a level.
    earlier: Arc<World>,
    /// While the level solver's player is in the air from a jump, this is the game's state a few frames before the
    /// jump. It is used to test whether the jump also works when pressed slightly early or late.
    takeoff: Option<Arc<World>>,
    /// This is the first frame in the level solver's latest move (a few frames of held buttons) at which the player
    /// stood on the ground or had finished, if there was one.
    landed_at: Option<u64>,
}

/// A place is what the level solver treats as one situation: the player's tile, the number of goals that they have
/// reached, and a hash of the state of the level's time scales, gates and crumbling ledges.
type Place = (Cell, usize, u64);

/// The level solver caches the movement of objects here, for each frame of one of its moves: first with slow motion
/// off, and then with it on.
type Memos = [[Memo; HOLD_FRAMES]; 2];

struct Scored {
    candidate: Candidate,
    place: Place,
    distance: i64,
    score: i64,
}

impl Search<'_> {
    /// Searches for inputs that lead from `start` through each of the solver's goals to the level's exit, or returns
    /// how far it got. It calls `should_continue` many times a second, and stops when that returns false. The result is
    /// the same on any number of cores.
    pub fn run(
        &self,
        start: &World,
        mut should_continue: impl FnMut(&SearchProgress) -> bool,
    ) -> Result<Vec<Input>, SearchProgress> {
        let world = Arc::new(start.clone());
        let node = Arc::new(Node { parent: None, input: start.held_inputs()[0] & Input::BUTTONS, input_cost: 0 });
        let origin = Candidate { node, earlier: world.clone(), world, takeoff: None, landed_at: None };
        let wait = |from, _| self.extend(&from, Input::NONE, &mut Memos::default());
        let mut beam = Vec::from_iter((0..self.idle_holds).try_fold(origin, wait));
        let mut visits: HashMap<Place, i64> = HashMap::new();
        let first_player = beam.first().and_then(|first| first.world.players[0]);
        let cell = first_player.map_or(start.level().spawn_cell(0), |player| player.middle().tile());
        let mut progress = SearchProgress { cell, percent: 0, inputs: Vec::new() };
        let whole_way = self.route.progress(start, progress.cell).1.max(1);
        let mut nearest = i64::MAX;
        let mut holds_left = MAX_STALLED_HOLDS;

        while holds_left > 0 && !beam.is_empty() && should_continue(&progress) {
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
                // The leading candidates may all be doomed, so some that stand on firm ground are always kept.
                let has_room = beam.len() < self.beam_width || is_on_firm_ground(&candidate.world);
                if !has_room || seen.contains(&key) || !self.check_care(candidate) {
                    continue;
                }
                if self.route.has_ended(&candidate.world) {
                    return Ok(last_inputs(&candidate.node, (candidate.world.frame - start.frame) as usize));
                }
                if player.on_ground() && *distance < nearest {
                    nearest = *distance;
                    let inputs = last_inputs(&candidate.node, (candidate.world.frame - start.frame) as usize);
                    let percent = (100 - 100 * nearest / whole_way).clamp(0, 99);
                    progress = SearchProgress { cell: place.0, percent, inputs };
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
        Err(progress)
    }

    fn choices(&self, from: &Candidate) -> impl Iterator<Item = Input> {
        // A jump on the very first move could not be tested for being pressed early.
        let may_jump = from.node.parent.is_some() && jump_key_matters(from);
        let unused = Input::JUMP.when(!may_jump) | Input::BULLET_TIME.when(!self.may_use_bullet_time);
        let inputs = (0..=Input::BUTTONS.0).map(Input);
        let both_ways = Input::LEFT | Input::RIGHT;
        inputs.filter(move |&input| !input.has(unused) && input & both_ways != both_ways)
    }

    /// Extends a partial solution to a level by holding `input` for a few frames. Returns `None` if the player dies,
    /// reaches the exit with a goal left out, or makes a jump whose timing margin cannot be tested.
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
                    EventKind::Stomp if !self.care.accepts_stomp(event.pos.x - player(&world).pos.x) => return None,
                    EventKind::Jump if self.care != Care::Reckless && (frame > 0 || takeoff.is_some() || !pressed) => {
                        return None;
                    }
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
            + i64::from(input.has(Input::BULLET_TIME) && !from.node.input.has(Input::BULLET_TIME))
                * self.care.cost_of_bullet_time();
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
        let cost = distance * 24
            + times_visited * 8
            + candidate.node.input_cost * self.care.cost_of_a_change()
            + spent
            + decay;
        let score = if self.route.has_ended(world) { i64::MIN } else { cost };
        Scored { candidate, place, distance, score }
    }

    /// Returns whether the level solver may keep a partial solution. It rejects one that has just passed a hazard, or
    /// landed from a jump, with less room for error than the search asks.
    fn check_care(&self, candidate: &mut Candidate) -> bool {
        if !self.care.accepts_move(&candidate.earlier, &candidate.world) {
            return false;
        }
        let Some(landed_at) = candidate.landed_at else { return true };
        let Some(takeoff) = candidate.takeoff.take() else { return true };
        if self.care == Care::Reckless {
            return true;
        }
        let inputs = last_inputs(&candidate.node, (candidate.world.frame - takeoff.frame) as usize);
        let (before, flight) = inputs[..(landed_at - takeoff.frame) as usize].split_at(HOLD_FRAMES - MAX_SHIFT);
        let mut world = World::clone(&takeoff);
        for input in before {
            world.step(&input.alone(), &mut Vec::new());
        }
        self.care.accepts_jump(&world, flight)
    }
}

fn player(world: &World) -> Player {
    world.players[0].expect("the input says that the player is present")
}

/// Returns whether the level solver needs to try the jump key as the next move after `from`. In the middle of a jump
/// the key matters only if it can keep the player rising, or affect a bounce off something near.
fn jump_key_matters(from: &Candidate) -> bool {
    let player = player(&from.world);
    let mut bouncy = from.world.bodies(from.world.level()).filter(|body| body.contact == Contact::KillsUnlessStomped);
    from.takeoff.is_none()
        || (player.velocity.y < 0 && from.node.input.has(Input::JUMP))
        || bouncy.any(|body| (body.rect.min - player.pos).max_abs() < 5 * TILE)
}

/// Returns a coarse summary of a player's position, movement and remaining slow motion. The level solver uses it to
/// discard partial solutions that are nearly the same as another.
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

/// Returns a hash of the speeds at which time currently passes for the level's groups of objects. The level solver uses
/// it to tell apart game states in which different levers have been pulled.
fn scales_hash(world: &World) -> u64 {
    let ids = (0..world.level().clocks.len()).map(|index| ClockId(index as u8)).filter(|id| !id.is_reserved());
    ids.fold(0, |hash: u64, id| hash.wrapping_add(world.clocks.get(id).scale as u64).wrapping_mul(1_000_003))
}

/// Returns a number that sums up when time was stopped for each frozen group of objects, to a fifth of a second. The
/// level solver uses it to tell apart game states whose objects are frozen in different places.
fn stop_times_hash(world: &World) -> i64 {
    let clocks = (0..world.level().clocks.len()).map(|index| world.clocks.get(ClockId(index as u8)));
    clocks.filter(|clock| clock.scale == 0).map(|clock| clock.time / (8 * FRAME)).sum()
}

/// Returns the level solver's penalty for how far gates have shut and wide ledges have crumbled, of up to 100 for each.
/// Those that are far from `pos` count as they were at the start of the level.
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

/// Returns the last `frames` inputs, oldest first, of the partial solution to a level that ends at `node`.
fn last_inputs(node: &Arc<Node>, frames: usize) -> Vec<Input> {
    let nodes = std::iter::successors(Some(node), |node| node.parent.as_ref());
    let mut inputs: Vec<_> = nodes.flat_map(|node| [node.input; HOLD_FRAMES]).take(frames).collect();
    inputs.reverse();
    inputs
}
