//! The HUD's countdowns: how long a lever's effect lasts, and how long the gate ahead can still be passed.

use crate::game::view::paint::canvas::Canvas;
use crate::game::view::paint::font::{self, pen};
use crate::game::view::paint::palette::{PAPER, SLATE};
use crate::game::view::paint::widgets::seconds;
use crate::game::view::scenery::clock_mark::ClockMark;
use crate::game::world::sim::{ClockId, DESIGN_FPS, FRAME, Kind, Player, Span, TILE, World};

/// The HUD shows at most this many countdowns.
const MAX_COUNTDOWNS: i32 = 4;
/// A backward lever that lasts less than this only winds a machine back, so its own time is of no use to a player.
const SHORTEST_REWIND: Span = 3 * DESIGN_FPS as Span * FRAME / 2;
/// A gate has a countdown while the player is within this many columns and rows of it.
const GATE_REACH: (i32, i32) = (48, 16);

/// A `Countdown` is one bar of the HUD.
struct Countdown {
    label: String,
    mark: ClockMark,
    time_left: Span,
    full_time: Span,
}

/// Draws the countdowns that matter to `player`. They go under the count of cogs, where they do not hide the way ahead.
pub fn draw(canvas: &mut Canvas, world: &World, player: Option<Player>) {
    let countdowns = player.and_then(|player| of_nearest_gate(world, &player)).into_iter().chain(of_levers(world));
    for (nth, Countdown { label, mark, time_left, full_time }) in (0..MAX_COUNTDOWNS).zip(countdowns) {
        let (y, bar_left) = (25 + nth * 17, font::width(&label) + 29);
        canvas.panel((4, y), (bar_left + 76, 16), SLATE);
        mark.draw(canvas, (13, y + 8));
        canvas.text((23, y + 2), pen(mark.color), &label);
        canvas.bar((bar_left, y + 6), (48, 4), (time_left as f64 * 100.0 / full_time as f64) as i32, mark.color);
        canvas.text((bar_left + 75, y + 2), pen(PAPER).right(), &format!("{:.1}", seconds(time_left)));
    }
}

/// Returns a countdown for each clock that a lever has set for a limited time.
fn of_levers(world: &World) -> impl Iterator<Item = Countdown> {
    (0..).map(ClockId).zip(&world.level().clocks).filter_map(|(id, def)| {
        let clock = Some(world.clocks.get(id)).filter(|clock| clock.data.revert_in > 0)?;
        let levers = world.level().switches.iter().filter(|switch| (switch.clock, switch.scale) == (id, clock.scale));
        let full_time = levers.map(|switch| switch.lasts).max()?;
        let mark = ClockMark::of_or_grey(world, id);
        let label = format!("{} {}", def.name, mark.change_to(clock.scale).1);
        let countdown = Countdown { label, mark, time_left: clock.data.revert_in, full_time };
        (clock.scale >= 0 || full_time >= SHORTEST_REWIND).then_some(countdown)
    })
}

/// Returns the time until the gate that is nearest to `player` is too low for them, if they fit under it now and it
/// is falling or about to.
fn of_nearest_gate(world: &World, player: &Player) -> Option<Countdown> {
    let gates = world.level().things.iter().zip(&world.things).filter_map(|(def, thing)| {
        let (Kind::Gate(gate), way) = (def.kind, thing.pos - player.pos) else { return None };
        let is_in_reach = way.x.abs() <= GATE_REACH.0 * TILE && way.y.abs() <= GATE_REACH.1 * TILE;
        // A gate behind the player's back counts as farther off, and so does one on another floor.
        let is_behind = (way.x < 0) != player.faces_left;
        is_in_reach.then(|| (way.x.abs() + 3 * way.y.abs() + i32::from(is_behind) * GATE_REACH.0 * TILE, gate, thing))
    });
    let (_, gate, thing) = gates.min_by_key(|&(distance, ..)| distance)?;
    let (delay, speed) = match world.clocks.get(thing.clock).data.revert_in {
        0 => (0, world.own_scale(thing.clock)),
        _ if world.clocks.get(thing.clock).scale > 0 => (0, world.clocks.get(thing.clock).scale),
        lever_time => (lever_time, world.level().clocks[thing.clock.index()].scale),
    };
    let last_age = gate.last_age_with_gap(player.body().max.y - player.body().min.y);
    (speed > 0 && thing.age < last_age).then(|| {
        let mark = ClockMark::of_or_grey(world, thing.clock);
        let [time_left, full_time] = [last_age - thing.age, last_age].map(|span| delay + span * FRAME / speed);
        Countdown { label: "Gate shuts in".into(), mark, time_left, full_time }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;
    use crate::game::world::sim::Input;

    #[test]
    fn gate_is_timed_until_the_player_no_longer_fits_and_the_lever_that_opened_it_is_not() {
        let text = "version = 2\n[map]\n######g#####\n......|.....\n......|.....\nPw....|....E\n############\n\
            [clocks]\nA: scale=1\n[objects]\nw: lever set=A to=-8 for=0.4\ng: gate height=4 falls=3 clock=A";
        let mut world = World::new(level::parse(&text.replace('|', ".")).unwrap().into(), 0);
        let mut times_left = Vec::new();
        let mut last_gap = 0;
        for frame in 0..200 {
            world.step(&Input::RIGHT.when(frame < 16).alone(), &mut Vec::new());
            assert_eq!(of_levers(&world).count(), 0);
            if let Some(countdown) = of_nearest_gate(&world, &world.players[0].unwrap()) {
                let Kind::Gate(gate) = world.level().things[0].kind else { unreachable!() };
                last_gap = 4 * TILE - gate.length(world.things[0].age);
                times_left.push(countdown.time_left);
            }
        }
        assert!(times_left[times_left.len() - 90..].windows(2).all(|pair| pair[0] - pair[1] == FRAME));
        let body = world.players[0].unwrap().body();
        assert!((0..TILE / 16).contains(&(last_gap - (body.max.y - body.min.y))), "{last_gap}");
    }
}
