use super::*;

#[test]
fn endless_bullet_time_outlasts_the_meter() {
    let lasts = |assist| Play::hall("", "P", "").hold(Input::BULLET_TIME | assist, 500).world.in_bullet_time();
    assert_eq!([Input::NONE, Input::ENDLESS].map(lasts), [false, true]);
}

#[test]
fn unharmed_player_passes_saws_spikes_and_a_pit() {
    let mut rows = vec![".".repeat(40); 10];
    rows.extend([format!("{:.<39}E", "P.s.^^^<"), format!("{:.<30}{}", "#".repeat(14), "#".repeat(10))]);
    let mut play = Play::new(&rows.iter().map(String::as_str).collect::<Vec<_>>(), "s: saw");
    play.hold_until(RUN | Input::UNHARMED, |play| play.world.is_finished());
    assert_eq!(play.player().deaths, 0);
}

#[test]
fn unharmed_player_is_thrown_out_of_a_pit_and_never_gets_under_the_map() {
    let mut rows = vec!["........"; 9];
    rows.extend(["P.......", "#...####", "#...####", "#...####"]);
    let mut play = Play::new(&rows, "");
    let player = play.hold(RUN | Input::UNHARMED, 200).player();
    assert_eq!((player.on_ground(), player.middle().tile()), (true, (7, 11)));
}
