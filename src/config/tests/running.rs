//! Finding the file, following it and saving to it.

use std::fs;

use tempfile::TempDir;

use super::utf16;
use crate::config::*;

/// A game that was started with `--config` and `--set`.
struct Game {
    config: Config,
    path: PathBuf,
    _folder: TempDir,
}

impl Game {
    fn start(file: impl AsRef<[u8]>, overrides: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ini");
        fs::write(&path, file).unwrap();
        let overrides: Vec<_> = overrides.iter().map(|text| parse_override(text).unwrap()).collect();
        Self { config: Config::load(Some(&path), &overrides).unwrap(), path, _folder: folder }
    }

    /// Give each edit another length: a file's time may not move within a test.
    fn edit(&mut self, file: &str) -> Option<Result<()>> {
        fs::write(&self.path, file).unwrap();
        poll(&mut self.config)
    }

    fn volumes(&self) -> (u32, u32) {
        (self.config.settings().volume, self.config.settings().music_volume)
    }
}

fn poll(config: &mut Config) -> Option<Result<()>> {
    assert!(config.reload_if_changed().is_none());
    config.reload_if_changed()
}

#[test]
fn named_file_comes_before_the_local_one_and_that_before_the_users() {
    let folder = tempfile::tempdir().unwrap();
    let [named, local, users] = ["named", "local", "users"].map(|name| folder.path().join(name));
    let in_use = |explicit: Option<&Path>| {
        Config::load_first(explicit, &local, Some(users.clone()), &[]).unwrap().path().map(Path::to_owned)
    };
    assert_eq!(in_use(None), None);
    for path in [&users, &local] {
        fs::write(path, "").unwrap();
        assert_eq!(in_use(None).as_ref(), Some(path));
    }
    fs::write(&named, "").unwrap();
    assert_eq!(in_use(Some(&named)), Some(named));
}

#[test]
fn named_file_that_is_missing_or_huge_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ini");
    let error = || Config::load(Some(&path), &[]).err().unwrap().to_string();
    assert!(error().starts_with("cannot read") && error().ends_with("mine.ini"));
    fs::File::create(&path).unwrap().set_len(LIMIT_BYTES + 1).unwrap();
    assert!(error().ends_with("the limit of 262144 bytes"));
}

#[test]
fn edit_takes_effect_and_overrides_stay() {
    let mut game = Game::start("volume = 1\nmusic_volume = 2\nvsync = on", &["volume=9"]);
    assert_eq!(game.volumes(), (9, 2));
    game.edit("volume = 3\nmusic_volume = 4\nvsnyc = on\n").unwrap().unwrap();
    assert_eq!((game.volumes(), game.config.settings().vsync), ((9, 4), false));
    assert_eq!((game.config.take_warnings().len(), game.config.take_warnings().len()), (1, 0));
}

#[test]
fn bad_empty_or_missing_file_keeps_the_old_values_until_it_is_mended() {
    let good = "volume = 1\nmusic_volume = 2";
    let mut game = Game::start(good, &[]);
    for bad in ["volume = 5\nmusic_volume = loud", "volume = 5\nmusic_vol", "\n", ""] {
        assert!(game.edit(bad).unwrap().is_err());
        assert_eq!(game.volumes(), (1, 2));
    }
    fs::remove_file(&game.path).unwrap();
    assert!(poll(&mut game.config).unwrap().is_err());
    assert_eq!(game.volumes(), (1, 2));
    game.edit(good).unwrap().unwrap();
}

#[test]
fn value_set_for_the_run_yields_only_to_an_edit_of_its_own_key() {
    let mut game = Game::start("volume = 1", &[]);
    game.config.set("volume", "9").unwrap();
    assert_eq!(fs::read(&game.path).unwrap(), b"volume = 1");
    game.edit("volume = 1\nmusic_volume = 2").unwrap().unwrap();
    assert_eq!(game.volumes(), (9, 2));
    game.edit("volume = 33\nmusic_volume = 2").unwrap().unwrap();
    assert_eq!(game.volumes(), (33, 2));
}

#[test]
fn save_changes_only_the_value() {
    let cases = [
        ("# é\r\n Volume\u{A0}:\t'1'  ; loud\r\nghost=no", "# é\r\n Volume\u{A0}:\t55  ; loud\r\nghost=no"),
        ("volume=1\rvolume=2\r#volume=3\r", "volume=1\rvolume=55\r#volume=3\r"),
        ("volume =\r\nghost = no\r\n", "volume =55\r\nghost = no\r\n"),
        ("volume = ; none\n", "volume = 55 ; none\n"),
        ("[é]\r\nmusic_volume = 1", "[é]\r\nmusic_volume = 1\r\nvolume = 55\r\n"),
        ("", "volume = 55\n"),
    ];
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        utf16,
    ];
    for (before, after) in cases {
        for encode in encodings {
            assert_eq!(edit::with_value(&encode(before), "volume", "55"), encode(after), "{before:?}");
        }
    }
}

#[test]
fn name_that_the_files_encoding_cannot_hold_turns_the_file_into_utf8() {
    assert_eq!(edit::with_value(b"# caf\xE9\n", "player_name", "雪"), "# café\nplayer_name = 雪\n".as_bytes());
}

#[test]
fn save_replaces_an_override_and_is_not_reported_as_an_edit() {
    let mut game = Game::start("volume = 1", &["volume=9", "music_volume=8"]);
    game.config.save("volume", "55").unwrap();
    assert_eq!(fs::read(&game.path).unwrap(), b"volume = 55");
    assert!(poll(&mut game.config).is_none());
    assert_eq!(game.volumes(), (55, 8));
    game.edit("volume = 1").unwrap().unwrap();
    assert_eq!(game.volumes(), (1, 8));
}

#[test]
fn save_loses_no_edit_that_came_just_before() {
    let mut game = Game::start("volume = 1", &[]);
    fs::write(&game.path, "volume = 1\nmusic_volume = 2").unwrap();
    game.config.save("volume", "55").unwrap();
    poll(&mut game.config).unwrap().unwrap();
    assert_eq!(game.volumes(), (55, 2));
}

#[test]
fn bad_value_is_neither_set_nor_saved() {
    let mut game = Game::start("volume = 1", &[]);
    assert!(game.config.save("volume", "101").is_err());
    assert_eq!((game.volumes().0, fs::read(&game.path).unwrap()), (1, b"volume = 1".to_vec()));
}

#[test]
fn first_save_makes_the_users_file_from_the_commented_default() {
    let folder = tempfile::tempdir().unwrap();
    let users = folder.path().join("tickhopper/game.ini");
    let mut config = Config::load_first(None, &folder.path().join("none"), Some(users.clone()), &[]).unwrap();
    config.save("volume", "55").unwrap();
    assert_eq!(fs::read_to_string(&users).unwrap(), DEFAULT_FILE.replace("volume = 70", "volume = 55"));
    assert_eq!(config.path(), Some(users.as_path()));
    assert!(poll(&mut config).is_none());
}

#[test]
fn users_file_is_picked_up_when_it_appears() {
    let folder = tempfile::tempdir().unwrap();
    let users = folder.path().join("game.ini");
    let mut config = Config::load_first(None, &folder.path().join("none"), Some(users.clone()), &[]).unwrap();
    fs::write(&users, "volume = 1").unwrap();
    poll(&mut config).unwrap().unwrap();
    assert_eq!((config.settings().volume, config.path()), (1, Some(users.as_path())));
}

#[test]
fn value_is_in_force_even_if_it_cannot_be_saved() {
    let mut game = Game::start("volume = 1", &[]);
    fs::remove_file(&game.path).unwrap();
    fs::create_dir(&game.path).unwrap();
    assert!(game.config.save("volume", "55").unwrap_err().to_string().starts_with("cannot write"));
    assert_eq!(game.volumes().0, 55);
}

#[test]
fn save_while_the_file_is_missing_keeps_its_other_values() {
    let mut game = Game::start("volume = 10", &[]);
    fs::remove_file(&game.path).unwrap();
    assert!(poll(&mut game.config).unwrap().is_err());
    game.config.save("music_volume", "5").unwrap();
    assert!(poll(&mut game.config).unwrap().is_ok());
    assert_eq!(game.volumes(), (10, 5));
}
