//! Takes the dithering out of a way: the turns, hops and taps that the search made while it waited, or by chance.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Route;
use crate::game::world::replay::slack::every_jump_has_slack;
use crate::game::world::sim::{Input, Life, PIXEL, World};

/// One edit of a way replaces at most this many frames.
const MAX_EDIT_FRAMES: usize = 160;
/// An edit is tried to the end of the way only if it leaves the player at most this far from where they were.
const MAX_DISPLACEMENT: i32 = 10 * PIXEL;
/// No edit changes this many first frames, so a way that begins with a reaction time, or with none, still does.
const FIRST_FRAMES: usize = 8;
/// A wait at the start of a way is put off by at most this many frames.
#[cfg(feature = "lab")]
const MAX_PUT_OFF: usize = 240;

/// Returns a way from `start` along `route` that is no slower than `inputs`, and has as few presses and releases as
/// `effort` random edits for each frame can leave it with. If every jump of `inputs` has slack, that stays so.
pub fn polish(start: &World, route: &Route, mut inputs: Vec<Input>, effort: usize) -> Vec<Input> {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(0);
    let Some(mut worlds) = play(start, route, &inputs) else { return inputs };
    inputs.truncate(worlds.len() - 1);
    let needs_slack = every_jump_has_slack(&worlds, &inputs);
    for _ in 0..effort * inputs.len() {
        let Some((first, edit)) = random_edit(&inputs, &mut rng) else { continue };
        let end = first + edit.len();
        let mut edited = [&inputs[..first], &edit, &inputs[end..]].concat();
        if fuss(&edited[first - 1..(end + 1).min(inputs.len())])
            >= fuss(&inputs[first - 1..(end + 1).min(inputs.len())])
            || !rejoins(&worlds[first], &edit, &worlds[end])
        {
            continue;
        }
        let Some(rest) = play(&worlds[first], route, &edited[first..]) else { continue };
        let played = [&worlds[..first], &rest].concat();
        edited.truncate(played.len() - 1);
        if !needs_slack || every_jump_has_slack(&played, &edited) {
            (inputs, worlds) = (edited, played);
        }
    }
    inputs
}

/// Returns as many of `inputs` as lead from `start` to the end of `route`, if they get there with slack in every jump.
#[cfg(any(test, feature = "lab"))]
pub fn proved_part(start: &World, route: &Route, inputs: &[Input]) -> Option<Vec<Input>> {
    let worlds = play(start, route, inputs)?;
    let way = &inputs[..worlds.len() - 1];
    every_jump_has_slack(&worlds, way).then(|| way.to_vec())
}

/// Returns `way` without the wait at its start. As much of that wait as a machine makes necessary is put off until as late
/// as possible. Returns `None` if no such way is proved.
#[cfg(feature = "lab")]
pub fn setting_off_at_once(start: &World, route: &Route, way: &[Input]) -> Option<Vec<Input>> {
    let idle = way.iter().position(|input| input.has(Input::LEFT | Input::RIGHT))?;
    let way = [&way[idle..], &[*way.last()?; FIRST_FRAMES]].concat();
    // To stop and start again costs most of a frame's run, which a repeat of the frame before makes up for.
    let with_wait = |frames, at, repeats| [&way[..at], &vec![Input::NONE; frames], &way[at - repeats..]].concat();
    let places = || (FIRST_FRAMES..way.len().min(MAX_PUT_OFF)).rev().flat_map(|at| [(at, 0), (at, 1)]);
    let put_off = (1..=idle).flat_map(|frames| places().map(move |(at, repeats)| with_wait(frames, at, repeats)));
    [way.clone()].into_iter().chain(put_off).find_map(|way| proved_part(start, route, &way))
}

/// Returns `way` without the first of its waits that it can do without, if there is one.
#[cfg(any(test, feature = "lab"))]
pub fn without_a_wait(start: &World, route: &Route, way: &[Input]) -> Option<Vec<Input>> {
    let holds = Vec::from_iter(way.chunk_by(PartialEq::eq));
    let mut waits = (0..holds.len()).filter(|&nth| holds[nth][0] == Input::NONE);
    waits.find_map(|nth| proved_part(start, route, &[&holds[..nth], &holds[nth + 1..]].concat().concat()))
}

/// Counts the presses and releases in `inputs`.
fn fuss(inputs: &[Input]) -> u32 {
    inputs.windows(2).map(|pair| (pair[0].0 ^ pair[1].0).count_ones()).sum()
}

/// Returns a frame, and other inputs for a stretch of frames that begins there. They keep some of the buttons as they
/// were, and change the others at most twice.
fn random_edit(inputs: &[Input], rng: &mut impl RngExt) -> Option<(usize, Vec<Input>)> {
    let first = rng.random_range(FIRST_FRAMES..inputs.len().max(FIRST_FRAMES + 1));
    let longest = MAX_EDIT_FRAMES >> rng.random_range(0..4);
    let old = inputs.get(first..).filter(|rest| !rest.is_empty())?;
    let old = &old[..rng.random_range(1..=longest).min(old.len())];
    let steering = Input::LEFT | Input::RIGHT;
    let buttons = [steering, Input::JUMP, steering | Input::JUMP, Input::BULLET_TIME, Input::BUTTONS];
    let buttons = buttons[rng.random_range(0..buttons.len())];
    let between = [Input::NONE, old[rng.random_range(0..old.len())]][rng.random_range(0..2)];
    let parts = [inputs[first - 1], between, *inputs.get(first + old.len()).unwrap_or(&between)];
    let splits = [(); 2].map(|()| rng.random_range(0..=old.len() + 2).saturating_sub(1));
    let part = |frame| parts[splits.iter().filter(|&&split| split <= frame).count()];
    Some((first, old.iter().enumerate().map(|(frame, old)| old.without(buttons) | (part(frame) & buttons)).collect()))
}

/// Returns whether `inputs` take the player of `from` close to where they are in `to`.
fn rejoins(from: &World, inputs: &[Input], to: &World) -> bool {
    let mut world = from.clone();
    for input in inputs {
        world.step(&input.alone(), &mut Vec::new());
    }
    let both = world.players[0].zip(to.players[0]);
    both.is_some_and(|(new, old)| new.deaths == old.deaths && (new.pos.x - old.pos.x).abs() <= MAX_DISPLACEMENT)
}

/// Returns `start` and the world after each of `inputs` up to the end of `route`, or `None` if they do not get there
/// without a mishap.
fn play(start: &World, route: &Route, inputs: &[Input]) -> Option<Vec<World>> {
    let mut worlds = vec![start.clone()];
    for input in inputs {
        let mut world = worlds.last()?.clone();
        world.step(&input.alone(), &mut Vec::new());
        if matches!(world.players[0]?.life, Life::Dead(_)) {
            return None;
        }
        let is_done = route.has_ended(&world) && !route.has_cogs_left(&world);
        worlds.push(world);
        if is_done {
            return Some(worlds);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;
    use crate::game::world::replay::{Replay, Run, Timeline};

    #[test]
    fn every_built_in_run_sets_off_at_once_and_is_not_beaten_by_dropping_a_wait() {
        for (index, level) in level::built_in().iter().enumerate() {
            let replay = Replay::built_in(index).unwrap();
            let (run, frames) = (Timeline::new(&replay).unwrap(), Run::best_in(&replay, None).unwrap().frames());
            let way = Vec::from_iter(run.inputs_to_come().take(frames as usize).map(|inputs| inputs[0]));
            assert!(way[0].has(Input::LEFT | Input::RIGHT) && way.len() as u64 == frames, "{}", level.name);
            assert!(without_a_wait(run.world(), &Route::to_the_exit(level), &way).is_none(), "{}", level.name);
        }
    }

    #[test]
    fn needless_hops_and_turns_go_and_the_jump_over_the_gap_stays() {
        let air = format!("{:.<40}\n", "").repeat(4);
        let floor = format!("{:#<28}..{:#<10}", "", "");
        let level = level::parse(&format!("[map]\n{air}P{:.<38}E\n{floor}", "")).unwrap();
        let (route, start) = (Route::to_the_exit(&level), World::new(level.into(), 0));
        let (run, leap) = (Input::RIGHT, Input::RIGHT | Input::JUMP);
        let moves =
            [(Input::NONE, 8), (run, 10), (leap, 4), (run, 30), (Input::LEFT, 3), (run, 81), (leap, 25), (run, 80)];
        let dithering = Vec::from_iter(moves.into_iter().flat_map(|(input, frames)| vec![input; frames]));
        let frames_before = play(&start, &route, &dithering).unwrap().len();

        let polished = polish(&start, &route, dithering, 50);
        assert!(play(&start, &route, &polished).unwrap().len() <= frames_before);
        let presses = |button| polished.windows(2).filter(|pair| pair[1].has(button) && !pair[0].has(button)).count();
        assert_eq!([Input::LEFT, Input::RIGHT, Input::JUMP].map(presses), [0, 1, 1]);
    }
}
