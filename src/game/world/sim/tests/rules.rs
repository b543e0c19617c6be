use super::*;

#[test]
fn death_returns_to_the_checkpoint_within_half_a_second_with_the_cogs_kept() {
    let mut play = Play::hall("", "P..C..o..^", "");
    play.hold_until(RUN, |play| play.saw(EventKind::Death));
    assert!(play.hold_until(Input::NONE, |play| play.player().life == Life::Alive) <= 20);
    assert_eq!((play.player().pos.tile().0, play.player().deaths, play.world.cogs_taken()), (3, 1, 1));
}

#[test]
fn beetle_is_stomped_from_above_and_kills_from_the_side() {
    let mut above = Play::hall(".P", "#b#", "b: beetle");
    assert!(above.hold(Input::NONE, 60).saw(EventKind::Stomp) && !above.saw(EventKind::Death));
    assert!(Play::hall("", "P..b.#", "b: beetle").hold(Input::NONE, 200).saw(EventKind::Death));
}

#[test]
fn saw_cannot_be_stomped() {
    assert!(Play::hall(".P", ".s", "s: saw").hold(Input::NONE, 60).saw(EventKind::Death));
}

#[test]
fn spring_throws_over_eight_tiles_with_no_key_held() {
    let mut play = Play::hall("", "PS", "");
    play.hold_until(RUN, |play| play.saw(EventKind::Spring));
    let floor = play.events.last().unwrap().pos.y + TILE / 2;
    play.hold_until(Input::NONE, |play| play.player().velocity.y >= 0);
    assert_eq!((floor - play.player().pos.y) / TILE, 8);
}

#[test]
fn restart_is_a_fresh_level_with_the_frame_count_kept() {
    let mut play = Play::hall("", "P..o", "");
    play.hold(RUN, 30).hold(Input::RESTART, 1);
    let mut fresh = World::new(play.world.level().clone(), 31);
    fresh.step(&Input::NONE.alone(), &mut Vec::new());
    assert_eq!(play.world.checksum(), fresh.checksum());
}

#[test]
fn group_has_fifteen_seconds_to_follow_the_first_one_home() {
    let mut world = Play::hall("", "P..E", "").world;
    let mut inputs = RUN.alone();
    inputs[5] = Input::PRESENT;
    let mut frames_until = |done: fn(&World) -> bool| {
        (1..1000).find(|_| {
            world.step(&inputs, &mut Vec::new());
            done(&world)
        })
    };
    assert!(frames_until(|world| world.closing_in.is_some()).is_some());
    assert_eq!(frames_until(|world| world.is_finished()), Some(600));
}

#[test]
fn one_players_bullet_time_slows_the_tower_for_all_and_spends_only_their_meter() {
    let mut world = Play::hall("", "P", "").world;
    let mut inputs = Input::NONE.alone();
    inputs[7] = Input::PRESENT | Input::BULLET_TIME;
    for _ in 0..60 {
        world.step(&inputs, &mut Vec::new());
    }
    assert!(world.in_bullet_time());
    assert_eq!([0, 7].map(|slot| world.players[slot].unwrap().meter_percent()), [100, 50]);
}

#[test]
fn newcomer_appears_at_the_groups_last_checkpoint() {
    let mut play = Play::hall("", "P....C", "");
    play.hold(RUN, 50).world.step(&[Input::PRESENT; MAX_PLAYERS], &mut Vec::new());
    assert_eq!(play.world.players[1].unwrap().pos.tile().0, 5);
}

#[test]
fn checkpoint_in_a_cannons_line_is_under_fire() {
    let play = Play::hall("", "P#..C.....c", "c: cannon");
    assert_eq!(World::spawns_under_fire(play.world.level()), [1]);
}

#[test]
fn checkpoint_is_under_fire_from_a_cannon_that_a_switch_starts() {
    let play = Play::hall("", "Ps#.C.....c", "c: cannon clock=Idle\ns: switch set=Idle to=1\n[clocks]\nIdle: scale=0");
    assert_eq!(World::spawns_under_fire(play.world.level()), [1]);
}

#[test]
fn going_back_past_a_checkpoint_keeps_the_later_one() {
    let mut play = Play::hall("", "P..C....C", "");
    assert_eq!(play.hold(RUN, 60).hold(Input::LEFT, 80).player().spawn, 2);
}
