//! How much room a jump leaves a human: on how many frames in a row it could have been pressed.

use crate::game::world::sim::{EventKind, Input, Life, PIXEL, TILE, Vec2, World};

/// Every jump of a built-in level's replay works on at least this many frames: a tenth of a second.
pub const MIN_SLACK: usize = 4;
/// How far a press is moved each way.
pub const MAX_SHIFT: usize = MIN_SLACK - 1;
/// How much longer than the original a moved jump may take to land.
const MAX_EXTRA_FRAMES: usize = 16;

/// `inputs` lead from `world` to the end of a flight, whose jump is pressed at `inputs[MAX_SHIFT]`.
/// The press is moved earlier and later with the steering left as it is, and must still land
/// alive in the same place.
pub fn has_slack(world: &World, inputs: &[Input]) -> bool {
    let Some(goal) = landing(world, inputs.iter().copied()) else { return false };
    let held = inputs[MAX_SHIFT..].iter().take_while(|input| input.has(Input::JUMP)).count();
    let works = |&press: &usize| {
        let moved = (0..inputs.len() + MAX_EXTRA_FRAMES).map(|frame| {
            let input = inputs[frame.min(inputs.len() - 1)];
            let other_press = input.has(Input::JUMP) && frame > MAX_SHIFT + held;
            input.without(Input::JUMP) | Input::JUMP.when(other_press || (press..press + held).contains(&frame))
        });
        landing(world, moved)
            .is_some_and(|pos| (pos.x - goal.x).abs() <= 2 * TILE && (pos.y - goal.y).abs() <= 12 * PIXEL)
    };
    let earlier = (0..MAX_SHIFT).rev().take_while(works).count();
    (MAX_SHIFT + 1..MAX_SHIFT + MIN_SLACK - earlier).all(|press| works(&press))
}

/// Where the player first stands, or leaves by the exit, after a jump.
fn landing(world: &World, inputs: impl Iterator<Item = Input>) -> Option<Vec2> {
    let mut world = world.clone();
    let mut events = Vec::new();
    for input in inputs {
        world.step(&input.alone(), &mut events);
        let player = world.players[0]?;
        match player.life {
            Life::Dead(_) => return None,
            Life::Alive if !player.on_ground() || !events.iter().any(|event| event.kind == EventKind::Jump) => {}
            _ => return Some(player.pos),
        }
    }
    None
}
