//! Gates, crumbling ledges and the bell.

use super::*;

fn gated(lever: &str) -> Play {
    let objects = format!("g: gate height=3 falls=2 clock=G\nw: switch set=G {lever}\n[clocks]\nG: scale=1");
    Play::new(&["......g.....", "............", "P.w.........", "############"], &objects)
}

#[test]
fn shut_gate_stops_a_run_and_a_jump() {
    let mut play = gated("to=1");
    for _ in 0..20 {
        play.hold(LEAP, 9).hold(RUN, 7);
    }
    assert_eq!(play.player().body().max.x, 6 * TILE);
}

#[test]
fn gate_opens_as_its_clock_runs_back_and_then_falls_in_the_time_given() {
    let mut play = gated("to=-8 for=0.5");
    play.hold_until(RUN, |play| play.world.clocks.get(ClockId(6)).scale < 0);
    play.hold_until(RUN, |play| play.world.clocks.get(ClockId(6)).scale > 0);
    assert_eq!(play.hold_until(RUN, |play| play.saw(EventKind::Slam)), 80);
    assert_eq!(play.player().pos.tile().0, 11);
}

#[test]
fn gate_that_falls_on_a_player_pushes_them_out_unhurt() {
    let mut play = gated("to=-8 for=0.5");
    play.hold_until(RUN, |play| play.player().pos.x > 6 * TILE + TILE / 2);
    let player = play.hold(Input::NONE, 200).player();
    assert!(player.body().min.x >= 7 * TILE && player.deaths == 0);
}

fn on_a_ledge(settings: &str) -> Play {
    let objects = format!("c: crumble holds=0.5 clock=C {settings}\nw: switch set=C to=-1\n[clocks]\nC: scale=1");
    Play::new(&["P...........", "#c..........", "............", "........w...", "############"], &objects)
}

#[test]
fn ledge_holds_for_its_time_from_the_first_touch_and_twelve_times_as_long_in_bullet_time() {
    for (input, frames) in [(Input::NONE, 20), (Input::BULLET_TIME | Input::ENDLESS, 240)] {
        let mut play = on_a_ledge("");
        play.hold(Input::NONE, 99).hold_until(RUN, |play| play.world.things[0].age > 0);
        assert_eq!(play.hold_until(input, |play| play.saw(EventKind::Crumble)), frames);
        assert!(!play.player().on_ground());
    }
}

#[test]
fn fallen_ledge_mends_in_its_time_or_else_only_on_a_backward_clock() {
    let is_whole = |play: &Play| play.world.things[0].age == 0;
    let mut play = on_a_ledge("mends=2");
    play.hold(RUN, 12).hold_until(Input::NONE, |play| play.saw(EventKind::Crumble));
    assert_eq!(play.hold_until(Input::NONE, is_whole), 80);

    let mut play = on_a_ledge("mends=0 starts=broken");
    assert!(!is_whole(play.hold(Input::NONE, 999)));
    play.hold_until(RUN, |play| play.saw(EventKind::Switch));
    assert!(is_whole(play.hold(Input::NONE, 50)));
}

#[test]
fn bell_ends_the_level_and_starts_its_clock() {
    let mut play =
        Play::hall("", "P", "b: bell at=9,7 starts=Great\nd: dial at=20,5 clock=Great\n[clocks]\nGreat: scale=0");
    let ages = |play: &Play| [0, 1].map(|nth| play.world.things[nth].age / FRAME);
    assert_eq!(ages(play.hold(Input::NONE, 50)), [0, 0]);
    play.hold_until(RUN, |play| play.world.is_finished());
    assert!(play.saw(EventKind::Bell));
    assert_eq!(ages(play.hold(Input::NONE, 10)), [10, 10]);
}
