use super::*;

/// Runs the whole program from the title screen, and returns what its window was shown, with the folder that holds its
/// files.
pub fn run_from_title(fake: Fake, ini: &str, millis: u64) -> (Arc<Mutex<Seen>>, TempDir) {
    let rig = Rig::with(fake, ini, |setup, dir| Setup {
        seconds: Some(ms(millis)),
        outputs: Outputs::claim(Some(&dir.join("trace.csv")), None).unwrap(),
        ..setup
    });
    loops::run(rig.app, Scene::title(Menus::title())).unwrap();
    assert!(rig.universe.now() >= ms(millis), "it quit early");
    (rig.seen, rig.dir)
}

pub fn column(dir: &TempDir, name: &str) -> Vec<u64> {
    column_without(dir, name, usize::MAX)
}

fn column_without(dir: &TempDir, name: &str, left_out: usize) -> Vec<u64> {
    let mut trace = csv::Reader::from_path(dir.path().join("trace.csv")).unwrap();
    let index = trace.headers().unwrap().iter().position(|header| header == name).unwrap();
    trace
        .records()
        .enumerate()
        .filter(|row| row.0 != left_out)
        .map(|(_, row)| row.unwrap()[index].parse().unwrap())
        .collect()
}

#[test]
fn menu_draws_at_every_tick_of_100_hz_whatever_other_events_come() {
    let mut fake = with_window();
    for nth in 0..300 {
        fake.at(3 * nth, DeviceEvent::Pointer(0, 0));
    }
    let (seen, _) = run_from_title(fake, "", 1005);
    assert_eq!(seen.lock().unwrap().pictures, (1..=100).map(|tick| ms(10 * tick)).collect::<Vec<_>>());
}

#[test]
fn menu_keeps_its_rate_when_the_timers_events_are_lost() {
    let mut fake = with_window();
    fake.loses_menu_ticks = true;
    assert_eq!(run_from_title(fake, "", 1005).0.lock().unwrap().pictures.len(), 100);
}

#[test]
fn enter_starts_a_game_from_a_clean_count_with_no_menu_ticks() {
    let mut fake = with_window();
    fake.tap(2000, "Enter");
    let (seen, dir) = run_from_title(fake, "", 3010);
    assert_eq!(column(&dir, "time_ns"), (1..=40).map(|frame| (2000 + 25 * frame) * 1_000_000).collect::<Vec<_>>());
    assert!(!seen.lock().unwrap().sending_menu_ticks);
}

#[test]
fn esc_never_quits_and_a_run_goes_on_from_where_it_was_left() {
    let mut fake = Fake::alone();
    fake.tap(0, "Escape Escape Enter")
        .hold(Key::RIGHT, 200, 500)
        .tap(1000, "Escape Escape Escape Up Enter Escape Escape")
        .tap(1950, "Up Up Enter Down Down Enter")
        .tap(2210, "Escape")
        .tap(9000, "Enter Escape");
    let (_, dir) = run_from_title(fake, "", 9500);
    // The demo, which was opened and left in between, has the row after the first game's last.
    let demo = column(&dir, "frame_num").iter().skip(1).position(|&frame| frame == 1).unwrap() + 1;
    let [timer, x] = ["timer_frames", "player_x"].map(|name| column_without(&dir, name, demo));

    assert!(timer.windows(2).all(|pair| pair[1] - pair[0] <= 1));
    // 35 frames before the first pause, two between pauses, and one after Resume.
    assert_eq!(timer.last(), Some(&38));
    assert!(x.is_sorted() && x[0] < x[x.len() - 1]);
}

#[test]
fn pause_holds_pauseable_at_0_while_the_loop_and_its_menu_go_on() {
    let mut fake = with_window();
    fake.tap(0, "Left").tap(500, "Escape");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 2000);
    let before = rig.seen().last_pixels.clone();
    rig.until(&mut game, 2200);
    let world = game.mode.world();
    assert_eq!(
        (world.is_paused(), world.timer_frames, world.frame, rig.app.pacer.stats().drawn_fps),
        (true, 19, 88, 40)
    );
    assert!(before != rig.seen().last_pixels, "the menu animates");
}

#[test]
fn losing_focus_pauses_and_lets_go_of_held_keys() {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, 0, 99_000).at(500, DeviceEvent::FocusLost).hold(Key::ENTER, 1000, 1200);
    let mut rig = Rig::new(fake, "key_jump = Enter");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 900);
    assert!(game.mode.world().is_paused());
    rig.watch(&mut game, 1500, |_, game| assert!(me(game).on_ground(), "the key that resumes is no jump"));
    assert_eq!((game.mode.world().is_paused(), me(&game).velocity.x), (false, 0));
}

#[test]
fn stick_that_is_held_through_a_loss_of_focus_works_at_once_and_a_pad_does_nothing_meanwhile() {
    let mut fake = Fake::alone();
    fake.at(0, DeviceEvent::Pad(PadId(0), Pad::Left, true)).at(100, DeviceEvent::FocusLost);
    fake.tap_pad(300, 0, Pad::A).at(500, DeviceEvent::FocusGained).tap_pad(700, 0, Pad::A);
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 600);
    assert!(game.mode.world().is_paused());
    rig.until(&mut game, 1100);
    assert!(me(&game).velocity.x < 0 && !game.mode.world().is_paused());
}

#[test]
fn unplugged_pad_pauses_a_solo_game_and_lets_go_of_its_stick() {
    let mut fake = Fake::alone();
    fake.at(0, DeviceEvent::Pad(PadId(0), Pad::Left, true))
        .at(100, DeviceEvent::PadUnplugged(PadId(0)))
        .tap(500, "Enter");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 400);
    assert!(game.mode.world().is_paused());
    rig.until(&mut game, 1000);
    assert_eq!((game.mode.world().is_paused(), me(&game).velocity.x), (false, 0));
}

#[test]
fn key_that_goes_down_and_up_within_a_frame_counts() {
    let mut fake = Fake::alone();
    fake.hold(Key::Z, 505, 510);
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 525);
    assert!(me(&game).velocity.y < 0);
}

#[test]
fn pad_works_the_menus_and_the_hopper() {
    let mut fake = Fake::alone();
    for (at, pad) in [(100, Pad::Down), (200, Pad::A), (300, Pad::B), (400, Pad::Up), (500, Pad::A), (800, Pad::A)] {
        fake.tap_pad(at, 0, pad);
    }
    fake.at(900, DeviceEvent::Pad(PadId(0), Pad::Right, true));
    let mut inputs = column(&run_from_title(fake, "", 1000).1, "input");
    inputs.dedup();
    assert_eq!(inputs, [0, 4, 0, 2]);
}

#[test]
fn options_are_saved_with_the_comments_kept_and_a_taken_key_swaps() {
    let mut fake = with_window();
    let to_advanced =
        "Up Up Up Enter Left Down Down Enter Down Down Down Down Down Enter Down Down Down Down Down Enter";
    fake.tap(0, &format!("{to_advanced} Left Down Right Right Escape Up Enter Down Down Enter F3 X"));
    let (seen, dir) = run_from_title(fake, "# mine\r\nvolume = 50 ; quiet\r\n", 2000);
    let saved = fs::read_to_string(dir.path().join("game.ini")).unwrap();
    assert!(saved.starts_with("# mine\r\nvolume = 45 ; quiet\r\n"), "{saved}");
    for line in [
        "fullscreen = true",
        "bullet_time_tint = false",
        "wait = spin",
        "server_lead_frames = 3",
        "key_jump = X, Z",
        "key_bullet_time = Left Shift, Space",
    ] {
        assert!(saved.contains(line), "{saved}");
    }
    assert!(seen.lock().unwrap().mode.fullscreen);
}

#[test]
fn joining_keeps_the_menu_at_100_hz_can_be_cancelled_and_remembers_the_address() {
    let run = |millis| {
        let mut fake = with_window();
        fake.tap(0, "Down Down Enter Down Enter")
            .at(300, DeviceEvent::Text("towerx".into()))
            .tap(350, "Backspace Enter")
            .tap(1000, "Escape Escape");
        let (seen, dir) = run_from_title(fake, "", millis);
        let seen = seen.lock().unwrap();
        let progress = DataFolder::new(Some(dir.path().join("data"))).progress().unwrap_or_default();
        (seen.mode.text_input, seen.pictures.len(), progress.addresses.concat())
    };
    assert_eq!(run(335), (true, 33, String::new()));
    assert_eq!(run(1205), (false, 120, "tower".into()));
}

#[test]
fn remembered_address_is_a_row_that_joins_again() {
    let mut fake = Fake::alone();
    fake.tap(0, "Down Down Enter Down Enter").at(300, DeviceEvent::Text("one".into())).tap(350, "Enter Escape");
    fake.at(500, DeviceEvent::Text("-two".into())).tap(550, "Enter Escape Down Down Down Down Down Enter");
    let dir = run_from_title(fake, "", 1200).1;
    assert_eq!(DataFolder::new(Some(dir.path().join("data"))).progress().unwrap().addresses, ["one-two", "one"]);
}

#[test]
fn pause_menus_cursor_stays_on_options_when_a_row_appears_above_it() {
    let mut fake = Fake::alone();
    fake.tap(100, "Escape Up Up Up Enter").tap(1000, "Escape Enter Enter");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(Source::BuiltIn(0));
    rig.until(&mut game, 600);
    let (level, settings) = (game.mode.world().level().id, rig.app.settings().to_string());
    rig.app.set_for_this_run("assist_skip_level", true);
    rig.until(&mut game, 2000);
    rig.app.set_for_this_run("assist_skip_level", false);
    assert!(game.mode.world().level().id == level && rig.app.settings().to_string() != settings);
}
