//! A jump's slack is its margin for human timing: the number of frames in a row on which it could have been pressed.

use crate::game::world::sim::{EventKind, Input, Life, PIXEL, TILE, Vec2, World};

/// A jump is fair to a human if pressing it on any of this many frames in a row works. That is a tenth of a second.
pub const MIN_SLACK: usize = 4;
/// To test a jump's timing margin, the key press is moved up to this many frames earlier and later.
pub const MAX_SHIFT: usize = MIN_SLACK - 1;
/// When a jump's timing margin is tested by pressing the key earlier or later, the altered jump may take this many
/// frames longer than the original to land.
const MAX_EXTRA_FRAMES: usize = 16;

/// Returns whether a jump leaves a human enough margin: pressed on any of [`MIN_SLACK`] frames in a row, with the same
/// steering, it must land alive in about the same place. `inputs` lead from `world` to the landing, and the jump is
/// pressed at `inputs[MAX_SHIFT]`.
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

/// Plays `inputs`, and returns where the player first lands after a jump, or reaches the exit. Returns `None` if they
/// die or the inputs run out first.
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
