//! Clocks that run backward, and the rest of what version 2 of the rules changes in a jump and a countdown.

use super::*;

const BACK: &str = "[clocks]\nBack: scale=-1\nOwn: scale=1";

#[test]
fn lever_with_a_negative_scale_takes_each_thing_back_through_the_very_places_it_has_been() {
    for thing in ["platform move=9,-3 rest=0.3", "saw orbit=3", "piston period=1", "beetle"] {
        let mut play =
            Play::hall("..........t", "P..w#", &format!("t: {thing} clock=Own\nw: switch set=Own to=-1\n{BACK}"));
        let mut places = Vec::new();
        play.hold(Input::NONE, 100);
        while !play.saw(EventKind::Switch) {
            places.push(play.world.things[0].pos);
            play.hold(RUN, 1);
        }
        places.pop();
        for place in places.into_iter().rev() {
            assert_eq!(play.world.things[0].pos, place, "{thing}");
            play.hold(Input::NONE, 1);
        }
        assert!(play.hold(Input::NONE, 400).world.things[0].age < 0);
    }
}

#[test]
fn bullets_go_back_into_their_cannon_which_fires_no_more() {
    let objects = format!("c: cannon every=0.5 clock=Own\nw: switch set=Own to=-1\n{BACK}");
    let mut play = Play::hall(&format!("{:.>40}", "c"), "P..w#", &objects);
    play.hold(Input::NONE, 100).hold_until(RUN, |play| play.saw(EventKind::Switch));
    assert_eq!(play.world.bullets.len(), 5);
    play.events.clear();
    play.hold_until(Input::NONE, |play| play.world.bullets.is_empty());
    assert!(!play.hold(Input::NONE, 100).saw(EventKind::Shot) && !play.saw(EventKind::Burst));
}

#[test]
fn backward_zone_sends_a_bullet_all_the_way_home() {
    let mut play =
        Play::hall("c.........z", "P", &format!("c: cannon aim=right every=4\nz: zone size=2x1 clock=Back\n{BACK}"));
    play.hold_until(Input::NONE, |play| play.saw(EventKind::Shot));
    let mut columns = Vec::new();
    while let Some(bullet) = play.world.bullets.first() {
        columns.push(bullet.pos.tile().0);
        play.hold(Input::NONE, 1);
    }
    assert_eq!((columns.iter().max(), columns.last()), (Some(&10), Some(&0)));
}

#[test]
fn backward_zone_sends_a_lift_back_to_its_start_from_where_it_sets_out_again() {
    let mut play =
        Play::hall("f.........z", "P", &format!("f: platform width=2 move=20,0\nz: zone size=2x1 clock=Back\n{BACK}"));
    let column = |play: &Play| play.world.things[0].pos.tile().0;
    for _ in 0..3 {
        play.hold_until(Input::NONE, |play| column(play) >= 9);
        assert_eq!(column(&play), 9);
        // It took 38 frames to come this far.
        assert!(play.hold_until(Input::NONE, |play| !play.world.things[0].is_caught && column(play) == 0) < 45);
    }
}

#[test]
fn player_in_a_backward_zone_goes_forward_at_its_pace() {
    let after = |scale| {
        let zone = format!("z: zone at=1,3 size=40x11 clock=Z\n[clocks]\nZ: scale={scale}");
        Play::hall("", "P", &zone).hold(LEAP, 20).player().pos
    };
    assert_eq!(after("-2"), after("2"));
}

#[test]
fn jump_on_a_ferry_keeps_its_speed_but_not_under_version_1() {
    let slip = |rules| {
        let air = ".".repeat(60);
        let rows = [&air, &air, &air, &air, &format!("{:.<60}", ".P"), &format!("{:.<60}", "f"), &air, &"#".repeat(60)];
        let mut play = Play::under(rules, &rows.map(String::as_str), "f: platform width=8 move=40,0 period=20");
        let on_deck = |play: &Play| play.player().pos.x - play.world.things[0].pos.x;
        // Half way along, the platform's speed is steady.
        let before = on_deck(play.hold(Input::NONE, 185));
        play.hold_until(Input::JUMP, |play| play.saw(EventKind::Land));
        (before - on_deck(&play)) / PIXEL
    };
    // The platform moves 2.4 pixels a frame, and the jump lasts at least 26 frames.
    assert!(slip(Rules::V1) > 60 && slip(Rules::V2).abs() <= 3, "{}", slip(Rules::V2));
}

#[test]
fn countdown_of_a_clock_that_ignores_bullet_time_does_so_too_but_not_under_version_1() {
    let frames_counted = |rules, parent| {
        let clocks = format!("w: switch set=A to=0 for=9\n[clocks]\nA: parent={parent}");
        let mut play = Play::under(rules, &["Pw........", "##########"], &clocks);
        let before = play.hold(RUN, 30).world.clocks.get(ClockId(6)).data.revert_in;
        (before - play.hold(Input::BULLET_TIME, 24).world.clocks.get(ClockId(6)).data.revert_in) / FRAME
    };
    let cases = [(Rules::V2, "Pauseable"), (Rules::V2, "Slow"), (Rules::V1, "Pauseable")];
    assert_eq!(cases.map(|(rules, parent)| frames_counted(rules, parent)), [24, 2, 2]);
}
