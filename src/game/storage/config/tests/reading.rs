//! Tests of parsing the settings file.

use proptest::prelude::*;

use super::{seeded, utf16};
use crate::game::platform::Renderer;
use crate::game::platform::binding::Bindable;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::storage::config::file::DEFAULT_FILE;
use crate::game::storage::config::settings::{Setting, TABLE};
use crate::game::storage::config::*;
use crate::timing::Rate;

const SAMPLE_V1: &[u8] = include_bytes!("../../../../../tests/samples/config-v1.ini");

/// Parses a settings file and returns its settings, asserting that it causes no error or warning.
fn read(file: impl AsRef<[u8]>) -> Settings {
    let (settings, warnings) = parse("game.ini", file.as_ref()).unwrap();
    assert_eq!(warnings, [""; 0]);
    settings
}

fn warnings(file: &str) -> Vec<String> {
    parse("game.ini", file.as_bytes()).unwrap().1
}

fn error(file: &str) -> String {
    parse("game.ini", file.as_bytes()).unwrap_err().to_string()
}

#[test]
fn default_file_lists_every_key_at_its_default() {
    assert_eq!(read(DEFAULT_FILE), Settings::default());
    for line in Settings::default().to_string().lines() {
        assert!(DEFAULT_FILE.lines().any(|other| other == line), "{line}");
    }
}

#[test]
fn manual_lists_every_key() {
    let manual = include_str!("../../../../../docs/settings.md");
    for setting in TABLE {
        assert!(manual.contains(&format!("| `{}` |", setting.key)), "{}", setting.key);
    }
}

#[test]
fn version_1_file_keeps_its_meaning() {
    let expected = Settings {
        frame_speed: Rate::new(30_000, 1001).unwrap(),
        max_catch_up_frames: 0,
        wait: crate::timing::Wait::Precise,
        load_update_ms: 2,
        load_draw_ms: 30,
        renderer: Renderer::Software,
        vsync: Some(true),
        smooth: Some(true),
        fullscreen: true,
        integer_scaling: true,
        screen_shake: false,
        ghost: false,
        volume: 35,
        music_volume: 0,
        key_left: vec![Key(13), Key(92)],
        key_right: vec![Key(15), Key(94)],
        key_jump: vec![Key::UP, Key::W, Key::COMMA, Key(135)],
        key_bullet_time: vec![Key(228)],
        server_lead_frames: 3,
        bind: Some(std::net::Ipv6Addr::LOCALHOST.into()),
        port: 4000,
        player_name: "Zoë #1".into(),
        password: "a;b \"c\"".into(),
        sim_latency_ms: 50,
        sim_jitter_ms: 10,
        sim_loss_percent: 5,
        ..Settings::default()
    };
    assert_eq!(read(SAMPLE_V1), expected);
    assert_eq!(read(expected.to_string()), expected);
}

#[test]
fn every_spelling_reads_in_every_section_and_encoding() {
    let lines = [
        "server_lead_frames=3",
        "Server_Lead_Frames = 3   ; a comment",
        "server_lead_frames = \"3\" # another",
        "server_lead_frames: 3",
        "server-lead-frames = '3'",
        "  server lead frames = “3”;",
        "server_lead_frames = 3;",
    ];
    for line in lines {
        for section in ["", "[network]\n", "[ Any Other ] ; why not\n"] {
            let text = format!("{section}{line}\n");
            let files = [
                text.replace('\n', "\r\n").into_bytes(),
                text.replace('\n', "\r").into_bytes(),
                text.trim_end().into(),
                text.replace(" =", "\t=\t").into_bytes(),
                text.replace(' ', "\u{A0}").into_bytes(),
                format!("\u{FEFF}{text}").into_bytes(),
                utf16(&text),
                text.into_bytes(),
            ];
            for file in files {
                assert_eq!(read(&file).server_lead_frames, 3, "{}", file.escape_ascii());
            }
        }
    }
}

#[test]
fn booleans_take_four_pairs_of_words() {
    for (yes, no) in [("true", "false"), ("Yes", "No"), ("ON", "OFF"), ("1", "0")] {
        let settings = read(format!("vsync = {yes}\nghost = {no}"));
        assert_eq!((settings.vsync, settings.ghost), (Some(true), false));
    }
}

#[test]
fn frame_speed_takes_a_decimal_comma() {
    assert_eq!(read("frame_speed = 59,94").frame_speed, Rate::new(5994, 100).unwrap());
}

#[test]
fn comment_marks_count_as_text_only_inside_quotes() {
    let settings = read("player_name = \"#1; me\" # who\npassword = 'a#b;c'");
    assert_eq!((settings.player_name.as_str(), settings.password.as_str()), ("#1; me", "a#b;c"));
    assert_eq!(read("player_name = O'Hara ; who").player_name, "O'Hara");
    assert_eq!(read("password = ; none").password, "");
    for file in ["password = a#b", "password = #ab", "player_name = a;b"] {
        assert!(warnings(file)[0].contains("put it in quotes"), "{file}");
    }
}

#[test]
fn bad_value_is_an_error_with_file_line_key_and_what_is_allowed() {
    for value in ["-1", "fast", "2.5", "9999"] {
        let expected = format!("game.ini:2: server_lead_frames = {value}: expected a whole number from 0 to 40");
        assert_eq!(error(&format!("[network]\r\nserver_lead_frames = {value}")), expected);
    }
    let cases = [
        ("frame_speed = 0", "from 5 to 1000"),
        ("frame_speed = 1/0", "from 5 to 1000"),
        ("frame_speed = nan", "from 5 to 1000"),
        ("frame_speed = 1000.5", "from 5 to 1000"),
        ("vsync = maybe", "true or false"),
        ("renderer = vulkan", "auto, gpu, software"),
        ("port = 65536", "from 0 to 65535"),
        ("bind = 127.0.0.1:80", "no port"),
        ("player_name = Seventeen letters", "1 to 16 characters"),
        ("key_jump = Esc", "cannot be bound"),
        ("key_jump = A, B, C, D, E", "1 to 4"),
        ("key_jump = ,", "1 to 4"),
        ("key_jump = Spcae", "the nearest is Space"),
    ];
    for (line, allowed) in cases {
        let error = error(line);
        assert!(error.starts_with(&format!("game.ini:1: {line}: ")) && error.contains(allowed), "{error}");
    }
}

#[test]
fn half_written_line_is_an_error() {
    for line in ["server_lead_fr", "[netw", "player_name = \"Zo", "volume 3", "= 3", "volume = \"3\" 4"] {
        assert!(error(line).starts_with("game.ini:1: "), "{line}");
    }
}

#[test]
fn unknown_key_is_a_warning_that_names_the_nearest() {
    let expected = "game.ini:1: no setting is called \"server_lead_frame\"; the nearest is server_lead_frames";
    assert_eq!(warnings("server_lead_frame = 3"), [expected]);
}

#[test]
fn key_given_twice_takes_the_last_and_names_both_lines() {
    let (settings, warnings) = parse("game.ini", b"volume = 1\n[sound]\nVOLUME = 2").unwrap();
    assert_eq!(settings.volume, 2);
    assert_eq!(warnings, ["game.ini:3: volume is on line 1 and on line 3; the last wins"]);
}

#[test]
fn empty_value_or_file_is_the_default() {
    for file in ["", "\u{FEFF}", "version =\nvolume =\nplayer_name = \"\"\nkey_left = ; none"] {
        assert_eq!(read(file), Settings::default());
    }
}

#[test]
fn newer_version_is_named_before_any_other_error() {
    assert!(error("volume = loud\nversion = 2").starts_with("game.ini:2: version = 2: the file is for a newer"));
    assert_eq!(error("version = one"), "game.ini:1: version: expected 1");
}

#[test]
fn password_is_in_no_message() {
    let files = [
        &format!("password = {}", "secret".repeat(11)),
        "password = \"secret",
        "password = \"a\"secret",
        "password secret",
        "password secret:1",
        "pasword = secret",
        "password = secret\npassword = secret#secret",
        "volume = 70 password = secret",
        "key_jump = Z password = secret",
    ];
    for file in files {
        let messages = parse("game.ini", file.as_bytes()).map_or_else(|error| format!("{error:?}"), |ok| ok.1.concat());
        assert!(!messages.is_empty() && !messages.contains("secret"), "{messages}");
    }
}

#[test]
fn junk_gives_few_short_plain_warnings() {
    let warnings = warnings(&format!("\x1B{} = 1\n", "x".repeat(100)).repeat(100));
    assert_eq!((warnings.len(), warnings[10].as_str()), (11, "game.ini: and 90 more"));
    assert!(warnings.iter().all(|warning| warning.len() < 120 && !warning.contains('\x1B')));
}

#[test]
fn override_is_checked_in_full_and_taken_literally() {
    assert_eq!(parse_override("Password=a=b#c").unwrap(), ("password".into(), "a=b#c".into()));
    for (text, cause) in [("volume", "KEY=VALUE"), ("volum=1", "nearest is volume"), ("volume=101", "0 to 100")] {
        assert!(parse_override(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_accepted_text_is_printed_and_saved_so_that_it_reads_back(value in "[ \t\u{A0}#;\"'“”‘=:\\\\aé雪]{0,12}") {
        for setting in ["player_name", "password"].map(|key| Setting::named(key).unwrap()) {
            let mut settings = read(SAMPLE_V1);
            if setting.set(&mut settings, &value).is_ok() {
                prop_assert_eq!(&read(settings.to_string()), &settings);
                prop_assert_eq!(&read(edit::with_value(SAMPLE_V1, setting.key, &setting.get(&settings))), &settings);
            }
        }
    }

    #[test]
    fn damaged_file_never_panics(damage in prop::collection::vec((0..SAMPLE_V1.len(), any::<u8>()), 0..8)) {
        let mut file = SAMPLE_V1.to_vec();
        for (at, byte) in damage {
            file[at] = byte;
        }
        let _ = parse("game.ini", &file);
        edit::with_value(&file, "frame_speed", "60");
    }
}

#[test]
fn set_of_couch_keys_is_four_different_keys_that_have_no_fixed_job() {
    assert_eq!(read("couch_keys_3 = z,x , SPACE, tab").couch_keys_3, [Key::Z, Key::X, Key::SPACE, Key::TAB]);
    for keys in ["A, B, C", "A, B, C, D, E", "A, B, C, A", "A, A, B, C, D", "A, B, C, Escape"] {
        assert!(Setting::named("couch_keys_3").unwrap().set(&mut Settings::default(), keys).is_err(), "{keys}");
    }
}

#[test]
fn key_with_two_jobs_gets_a_warning_that_names_both_settings() {
    let expected = "game.ini:1: LB has two jobs: it is in pad_jump and in pad_bullet_time";
    assert_eq!(warnings("pad_jump = cross, lb"), [expected]);
    assert_eq!(warnings("\nkey_left = Space"), ["game.ini:2: Space has two jobs: it is in key_left and in key_jump"]);
    let expected = "game.ini:1: W has two jobs: it is in couch_keys_2 and in couch_keys_3";
    assert_eq!(warnings("couch_keys_3 = J, L, W, U"), [expected]);
}

#[test]
fn checkpoint_keys_give_way_with_no_warning_to_a_file_that_uses_them_for_something_else() {
    let checkpoints = |file: &str| {
        let (settings, warnings) = parse("game.ini", file.as_bytes()).unwrap();
        assert_eq!(warnings, [] as [String; 0]);
        let couch = settings.couch_keys().map(|[.., key]| key);
        [Key::list(&settings.solo_keys()[4]), Pad::list(&settings.pad_buttons()[4]), Key::list(&couch)]
    };
    assert_eq!(checkpoints(""), ["R", "Y", "Period, R, Y, Keypad Minus"]);
    let old = "key_jump = R, 1\npad_jump = Y\ncouch_keys_3 = Period, Y, 2, U";
    assert_eq!(checkpoints(old), ["2", "B", "1, R, 3, Keypad Minus"]);
    let chosen = "key_checkpoint = Q, E\npad_jump = Y, B, LS, RS\ncouch_checkpoint_4 = R";
    assert_eq!(checkpoints(chosen), ["Q, E", "", "Period, 1, Y, R"]);
}

#[test]
fn chosen_checkpoint_key_is_checked_like_any_other() {
    assert_eq!(warnings("key_checkpoint = Z"), ["game.ini:1: Z has two jobs: it is in key_jump and in key_checkpoint"]);
    let expected = "game.ini:1: W has two jobs: it is in couch_keys_2 and in couch_checkpoint_1";
    assert_eq!(warnings("couch_checkpoint_1 = W"), [expected]);
    assert!(error("couch_checkpoint_1 = Q, E").ends_with("expected one key name"));
    assert!(error("pad_checkpoint = Start").ends_with("cannot be bound"));
}
