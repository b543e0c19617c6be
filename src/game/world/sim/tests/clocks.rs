use super::*;

const SLOWER: ClockId = ClockId(4);

#[test]
fn jump_is_as_high_and_as_long_at_any_scale() {
    let jump = |scale: &str| {
        let mut play = Play::hall("", "P", &format!("z: zone at=1,3 size=40x11 clock=Z\n[clocks]\nZ: scale={scale}"));
        let height = play.clone().hold(Input::NONE, 10).jump_height(200);
        play.hold_until(RUN, |play| play.player().velocity.x == PIXEL * 7 / 2);
        let start = play.player().pos.x;
        play.hold_until(LEAP, |play| play.saw(EventKind::Land));
        (height, f64::from(play.events.last().unwrap().pos.x - start) / f64::from(PIXEL))
    };
    let (height, length) = jump("1");
    for scale in ["0.25", "0.5", "0.75", "1/3"] {
        let (slow_height, slow_length) = jump(scale);
        let is_the_same = (slow_height - height).abs() < 1.0 && (slow_length - length).abs() < 1.0;
        assert!(is_the_same, "{scale}: {slow_height} {slow_length}");
    }
}

#[test]
fn slow_thing_moves_every_frame() {
    let mut play = Play::hall("", "P#......b", "b: beetle clock=\"Even Slower\"");
    assert!((0..200).all(|_| play.hold(Input::BULLET_TIME, 1).world.things[0].moved != Vec2::ZERO));
}

#[test]
fn bullet_time_runs_hazards_at_a_twelfth_and_the_player_at_full_speed() {
    for zone in ["", "z: zone at=1,3 size=40x11 clock=Slower"] {
        let after = |input| {
            let mut play = Play::hall("....s", "P", &format!("s: saw orbit=1\n{zone}"));
            let age = play.world.things[0].age;
            (play.hold(input, 24).player().pos.x, play.world.things[0].age - age)
        };
        let ((x, age), (slowed_x, slowed_age)) = (after(RUN), after(RUN | Input::BULLET_TIME));
        assert_eq!((slowed_x, slowed_age * 12), (x, age));
    }
}

#[test]
fn bullet_time_lasts_three_seconds_and_winds_up_again_on_the_ground() {
    let mut play = Play::hall("", "P", "");
    assert_eq!(play.hold_until(Input::BULLET_TIME, |play| !play.world.in_bullet_time()), 121);
    assert_eq!(play.hold(Input::BULLET_TIME, 50).player().meter_percent(), 0);
    assert_eq!(play.hold(Input::NONE, 52).player().meter_percent(), 100);
}

#[test]
fn bullet_inherits_the_clock_of_its_cannons_platform_until_a_zone_takes_it() {
    let objects = "a: platform clock=Slower\nh: hub on=a\nc: cannon on=h aim=right every=9 phase=8.9\nz: zone size=9x1 clock=Slow";
    let mut play = Play::hall("a..hc......z", "P", objects);
    play.hold_until(Input::NONE, |play| !play.world.bullets.is_empty());
    let bullet = play.hold(Input::NONE, 1).world.bullets[0];
    assert_eq!((bullet.clock, bullet.moved.x), (SLOWER, bullet.velocity.x / 2));
    play.hold_until(Input::NONE, |play| play.world.bullets[0].clock == ClockId(3));
    play.hold_until(Input::NONE, |play| play.world.bullets[0].clock == SLOWER);
}

#[test]
fn scales_multiply_down_the_chain_and_real_time_is_never_scaled() {
    let mut play = Play::hall("", "P", "[clocks]\nInner: scale=0.5 parent=Slow");
    let clocks = &play.hold(Input::NONE, 7).world.clocks;
    let inner = clocks.get(ClockId(6));
    assert_eq!((inner.delta_time, inner.time, clocks.real_time()), (FRAME * 3 / 8, 3 * FRAME, 8 * FRAME));
}

#[test]
fn set_clock_stops_all_on_it_in_one_frame_and_they_go_on_from_there() {
    let objects = "p: piston clock=Row stagger=0.3\ns: switch set=Row to=0 for=1\n[clocks]\nRow:";
    let mut play = Play::hall("........p.p.p", "P.s", objects);
    let ages = |play: &Play| play.world.things.iter().map(|thing| thing.age).collect::<Vec<_>>();
    let mut before = ages(&play);
    while !play.hold(RUN, 1).saw(EventKind::Switch) {
        before = ages(&play);
    }
    assert_eq!(ages(&play), before);
    play.hold_until(RUN, |play| ages(play) != before);
    assert_eq!(ages(&play), before.iter().map(|age| age + FRAME).collect::<Vec<_>>());
}

#[test]
fn default_cannot_be_changed() {
    let mut clocks = Clocks::new(&ClockDef::built_in());
    clocks.set(ClockId::DEFAULT, 0, 0);
    assert_eq!(clocks.get(ClockId::DEFAULT).scale, FRAME);
}

#[test]
fn pause_stops_every_clock_but_default_and_the_perfect_timer_too() {
    let mut play = Play::hall("", "P", "");
    let world = &play.hold(Input::BULLET_TIME, 9).hold(Input::PAUSE, 5).world;
    let steps = [0, 1, 2, 3, 4, 5].map(|id| world.clocks.get(ClockId(id)).delta_time);
    assert_eq!((steps, world.timer_frames, world.frame), ([FRAME, 0, 0, 0, 0, 0], 10, 15));
}
