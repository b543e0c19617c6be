use super::*;

#[test]
fn speed_builds_over_five_frames_and_can_be_turned_in_the_air() {
    let mut play = Play::hall("", "..........P", "");
    assert_eq!(play.hold_until(RUN, |play| play.player().velocity.x == PIXEL * 7 / 2), 5);
    play.hold(LEAP, 1).hold(Input::LEFT | Input::JUMP, 12);
    assert!(!play.player().on_ground());
    assert_eq!(play.player().velocity.x, -PIXEL * 7 / 2);
}

#[test]
fn longer_press_jumps_higher_from_a_tile_and_a_half_to_three_and_a_half() {
    let heights = [1, 4, 8, 20].map(|frames| Play::hall("", "P", "").jump_height(frames));
    assert!(heights.is_sorted_by(|low, high| low < high), "{heights:?}");
    assert!((heights[0] - 24.0).abs() < 1.0 && (heights[3] - 56.0).abs() < 1.0, "{heights:?}");
}

#[test]
fn jump_works_for_four_frames_after_leaving_a_ledge() {
    let works = |late: usize| {
        let mut play = Play::new(&["........", "P.......", "##......", "##......", "##......", "##......"], "");
        play.hold_until(RUN, |play| !play.player().on_ground());
        play.hold(RUN, late - 1).hold(LEAP, 1).saw(EventKind::Jump)
    };
    assert_eq!([1, 4, 6].map(works), [true, true, false]);
}

#[test]
fn jump_pressed_four_frames_before_landing_works() {
    let falling = Play::hall("P", "", "");
    let fall = falling.clone().hold_until(Input::NONE, |play| play.player().on_ground());
    let works =
        |early: usize| falling.clone().hold(Input::NONE, fall - early - 1).hold(Input::JUMP, 20).saw(EventKind::Jump);
    assert_eq!([1, 4, 6].map(works), [true, true, false]);
}

#[test]
fn head_that_clips_a_corner_slides_past_it() {
    let height_after_a_step_of = |frames| {
        let mut play = Play::new(&["....", "....", "..##", "....", ".P..", "####"], "");
        play.hold(RUN, frames).hold(Input::NONE, 5).jump_height(20)
    };
    // After three frames the body is about 4 pixels under the block, after five most of it.
    assert!(height_after_a_step_of(3) > 49.0);
    assert_eq!(height_after_a_step_of(5).round(), 18.0);
}

#[test]
fn ledge_lets_the_player_up_and_then_holds_them() {
    let mut play = Play::new(&["..", "..", "==", "..", "P.", "##"], "");
    let floor = play.player().pos.y;
    assert_eq!(play.hold(Input::JUMP, 60).player().pos.y, floor - 3 * TILE);
}

#[test]
fn platform_carries_its_rider_exactly_at_any_speed() {
    for scale in ["0.25", "1", "8"] {
        let rows = ["..P.........", ".a..........", "............", "............", "............", "............"];
        let objects = format!("a: platform move=8,4 period=2 rest=0.2 clock=Lift\n[clocks]\nLift: scale={scale}");
        let mut play = Play::new(&rows, &objects);
        let offset = |play: &Play| play.player().pos - play.world.things[0].pos;
        let first = offset(&play);
        assert!((0..400).all(|_| offset(play.hold(Input::NONE, 1)) == first), "scale {scale}");
    }
}

#[test]
fn lift_that_runs_into_the_roof_leaves_its_rider_alive_and_free() {
    let mut play = Play::new(&["...", "...", ".P.", "a..", "...", "###"], "a: platform move=0,-5 period=20 rest=1");
    play.hold(Input::NONE, 400);
    assert_eq!((play.player().deaths, play.player().pos.y), (0, 7 * TILE));
}

#[test]
fn fastest_lift_picks_up_a_player_in_its_way() {
    let mut play = Play::hall("", "..P", "a: platform at=2,14 move=0,-8 period=2 rest=0.9");
    play.hold(Input::NONE, 60);
    assert_eq!(play.player().pos.y, 5 * TILE);
}

#[test]
fn fastest_bullet_hits_a_player_and_stops_at_a_thin_wall() {
    for (row, deaths) in [("P........................c", true), ("P.....#..................c", false)] {
        let mut play = Play::hall("", row, "c: cannon speed=40 every=8 clock=Fast\n[clocks]\nFast: scale=8");
        assert_eq!(play.hold(Input::NONE, 60).saw(EventKind::Death), deaths);
    }
}

#[test]
fn player_at_eight_times_speed_lands_on_a_ledge_and_dies_on_spikes() {
    let fast = "z: zone at=1,3 size=40x11 clock=Fast\n[clocks]\nFast: scale=8";
    assert_eq!(Play::hall("P", "=", fast).hold(Input::NONE, 10).player().pos.y, 12 * TILE);
    assert!(Play::hall("", "P.............^", fast).hold(RUN, 15).saw(EventKind::Death));
}
