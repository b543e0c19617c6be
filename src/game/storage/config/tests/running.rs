//! Tests of finding the settings file, noticing edits to it, and saving to it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::utf16;
use crate::game::storage::config::file::{DEFAULT_FILE, MAX_FILE_BYTES};
use crate::game::storage::config::*;

/// A test fixture that holds the settings of a running game, with their file in a temporary folder.
struct Running {
    config: Config,
    file: ConfigFile,
    path: PathBuf,
    _folder: TempDir,
}

impl Running {
    /// Writes a settings file with the given contents, and loads it as `--config` would, with `overrides` as `--set`
    /// options.
    fn start(file: impl AsRef<[u8]>, overrides: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ini");
        fs::write(&path, file).unwrap();
        let overrides: Vec<_> = overrides.iter().map(|text| parse_override(text).unwrap()).collect();
        let mut file = ConfigFile::find(Some(&path));
        Self { config: Config::load(&mut file, &overrides).unwrap().0, file, path, _folder: folder }
    }

    /// Loads the settings as for a new user, who has no settings file yet.
    fn with_no_file() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tickhopper/game.ini");
        let mut file = ConfigFile::first_of(None, &folder.path().join("none"), Some(path.clone()));
        Self { config: Config::load(&mut file, &[]).unwrap().0, file, path, _folder: folder }
    }

    /// Overwrites the settings file as a user would, and returns the result of reloading it. Each edit must have a
    /// different length, because the file's modification time may not advance within a test.
    fn edit(&mut self, file: &str) -> Option<Result<Vec<String>>> {
        fs::write(&self.path, file).unwrap();
        self.poll()
    }

    /// Reloads the settings file if it has changed, and returns its warnings or its error. Returns `None` if it is
    /// unchanged.
    fn poll(&mut self) -> Option<Result<Vec<String>>> {
        assert!(self.file.read_if_changed().is_none());
        let edit = self.file.read_if_changed()?;
        Some(edit.inspect(|edit| drop(self.config.apply(edit))).map(|edit| edit.warnings))
    }

    fn save(&mut self, key: &str, value: &str) -> Result<()> {
        self.config.set(key, value)?;
        self.file.save(key, value)
    }

    fn volumes(&self) -> (u32, u32) {
        (self.config.settings().volume, self.config.settings().music_volume)
    }
}

#[test]
fn named_file_comes_before_the_local_one_and_that_before_the_users() {
    let folder = tempfile::tempdir().unwrap();
    let [named, local, users] = ["named", "local", "users"].map(|name| folder.path().join(name));
    let in_use = |explicit: Option<&Path>| {
        ConfigFile::first_of(explicit, &local, Some(users.clone())).path().map(Path::to_owned)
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
    let error = || Config::load(&mut ConfigFile::find(Some(&path)), &[]).err().unwrap().to_string();
    assert!(error().starts_with("cannot read") && error().ends_with("mine.ini"));
    fs::File::create(&path).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(error().ends_with("the limit of 262144 bytes"));
}

#[test]
fn edit_takes_effect_and_overrides_stay() {
    let mut game = Running::start("volume = 1\nmusic_volume = 2\nvsync = on", &["volume=9"]);
    assert_eq!(game.volumes(), (9, 2));
    let warnings = game.edit("volume = 3\nmusic_volume = 4\nvsnyc = on\n").unwrap().unwrap();
    assert_eq!((game.volumes(), game.config.settings().vsync), ((9, 4), None));
    assert_eq!(warnings.len(), 1);
}

#[test]
fn bad_empty_or_missing_file_keeps_the_old_values_until_it_is_mended() {
    let good = "volume = 1\nmusic_volume = 2";
    let mut game = Running::start(good, &[]);
    for bad in ["volume = 5\nmusic_volume = loud", "volume = 5\nmusic_vol", "\n", ""] {
        assert!(game.edit(bad).unwrap().is_err());
        assert_eq!(game.volumes(), (1, 2));
    }
    fs::remove_file(&game.path).unwrap();
    assert!(game.poll().unwrap().is_err());
    assert_eq!(game.volumes(), (1, 2));
    game.edit(good).unwrap().unwrap();
}

#[test]
fn value_set_for_the_run_yields_only_to_an_edit_of_its_own_key() {
    let mut game = Running::start("volume = 1", &[]);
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
    let marked = |text: &str| format!("\u{FEFF}{text}").into_bytes();
    for (before, after) in cases {
        let saved =
            [before.into(), marked(before), utf16(before)].map(|file: Vec<u8>| edit::with_value(&file, "volume", "55"));
        assert_eq!(saved, [after.into(), marked(after), marked(after)], "{before:?}");
    }
}

#[test]
fn save_replaces_an_override_and_is_not_reported_as_an_edit() {
    let mut game = Running::start("volume = 1", &["volume=9", "music_volume=8"]);
    game.save("volume", "55").unwrap();
    assert_eq!(fs::read(&game.path).unwrap(), b"volume = 55");
    assert!(game.poll().is_none());
    assert_eq!(game.volumes(), (55, 8));
    game.edit("volume = 1").unwrap().unwrap();
    assert_eq!(game.volumes(), (1, 8));
}

#[test]
fn save_loses_no_edit_that_came_just_before() {
    let mut game = Running::start("volume = 1", &[]);
    fs::write(&game.path, "volume = 1\nmusic_volume = 2").unwrap();
    game.save("volume", "55").unwrap();
    game.poll().unwrap().unwrap();
    assert_eq!(game.volumes(), (55, 2));
}

#[test]
fn bad_value_is_neither_set_nor_saved() {
    let mut game = Running::start("volume = 1", &[]);
    assert!(game.save("volume", "101").is_err());
    assert_eq!((game.volumes().0, fs::read(&game.path).unwrap()), (1, b"volume = 1".to_vec()));
}

#[test]
fn first_save_makes_the_users_file_from_the_commented_default() {
    let mut game = Running::with_no_file();
    game.save("volume", "55").unwrap();
    assert_eq!(fs::read_to_string(&game.path).unwrap(), DEFAULT_FILE.replace("volume = 70", "volume = 55"));
    assert_eq!(game.file.path(), Some(game.path.as_path()));
    assert!(game.poll().is_none());
}

#[test]
fn users_file_is_picked_up_when_it_appears() {
    let mut game = Running::with_no_file();
    fs::create_dir(game.path.parent().unwrap()).unwrap();
    game.edit("volume = 1").unwrap().unwrap();
    assert_eq!((game.volumes().0, game.file.path()), (1, Some(game.path.as_path())));
}

#[test]
fn value_is_in_force_even_if_it_cannot_be_saved() {
    let mut game = Running::start("volume = 1", &[]);
    fs::remove_file(&game.path).unwrap();
    fs::create_dir(&game.path).unwrap();
    assert!(game.save("volume", "55").unwrap_err().to_string().starts_with("cannot write"));
    assert_eq!(game.volumes().0, 55);
}

#[test]
fn save_while_the_file_is_missing_or_blank_keeps_its_other_values() {
    for left in [None, Some(""), Some("\u{feff} \r\n")] {
        let mut game = Running::start("volume = 10", &[]);
        match left {
            Some(left) => fs::write(&game.path, left).unwrap(),
            None => fs::remove_file(&game.path).unwrap(),
        }
        assert!(game.poll().unwrap().is_err());
        game.save("music_volume", "5").unwrap();
        assert!(game.poll().unwrap().is_ok());
        assert_eq!(game.volumes(), (10, 5));
    }
}

#[test]
fn step_stops_at_the_ends_of_a_range_and_goes_round_a_choice() {
    let settings = Settings::default();
    let steps = [("volume", 5), ("volume", 500), ("server_lead_frames", -2), ("server_lead_frames", 99), ("wait", -1)];
    assert_eq!(steps.map(|(key, steps)| settings.stepped_text_of(key, steps)), ["75", "100", "0", "40", "spin"]);
}

#[test]
fn new_file_is_private_and_a_legacy_one_is_never_overwritten() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("game.ini");
    ConfigFile::find(Some(&path)).save("volume", "5").unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&path.metadata().unwrap().permissions()) & 0o777, 0o600);

    std::fs::write(&path, b"# caf\xe9").unwrap();
    let error = ConfigFile::find(Some(&path)).save("volume", "6").unwrap_err().to_string();
    assert!(error.contains("game.ini:1: this line is not UTF-8") && std::fs::read(&path).unwrap() == b"# caf\xe9");
}
