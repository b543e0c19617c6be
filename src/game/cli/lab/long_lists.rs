//! The benchmark of the menus' lists of files. `benches/compare.py` runs it once for each list and size.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::game::app::{App, MenuScene, Setup, Title};
use crate::game::platform::{DeviceEvent, Headless, QuitFlag};
use crate::game::storage::config::ConfigFile;
use crate::game::storage::saves::{Course, DataFolder, FileList, LEVELS, REPLAYS};
use crate::game::ui::menu::Menus;
use crate::game::view::menu::page::MAX_ROWS;
use crate::game::world::level;
use crate::game::world::replay::Replay;

const MENU_TICK: Duration = Duration::from_millis(10);
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// This word is in the names of the last level and the last replay, and of no others.
const LAST: &str = "zenith";

/// Fills the data folder `dir` with `count` levels, each with a record, and `count` replays. They are copies of the
/// built-in ones.
pub fn write_files(dir: &Path, count: usize) -> Result<()> {
    let folder = DataFolder::new(Some(dir.into()));
    for (first, level) in level::built_in().iter().enumerate() {
        let replay = Replay::built_in(first)?;
        write(&folder.record_path(&Course::Level(level.clone()))?, replay.bytes())?;
        for nth in (first..count).step_by(level::built_in().len()) {
            let name = if nth + 1 == count { LAST.into() } else { format!("copy-{nth:05}") };
            let source = level.source.replacen(&level.name, &name, 1);
            write(&dir.join(format!("{LEVELS}/{name}.txt")), source.as_bytes())?;
            write(&dir.join(format!("{REPLAYS}/{name}.replay")), replay.bytes())?;
        }
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(fs::write(path, bytes)?)
}

/// Presses `keys` on the title screen, with no window, to open a list. It prints the milliseconds until the first page
/// has its names, until it has its times too, and until a name that is then typed has found the last file. Last
/// comes the most memory that the process has held, in KiB, which only Linux tells.
pub fn time_list(dir: &Path, keys: &[String]) -> Result<()> {
    let setup = Setup::new(ConfigFile::find(Some("assets/default.ini".as_ref())), &[], Some(dir.into()))?;
    let mut app = App::new(Box::new(Headless::new(QuitFlag::default())), setup);
    let mut title = Title::new(Menus::title());
    title.enter(&mut app, None);
    let mut time_until = |events: Vec<DeviceEvent>, is_done: fn(&FileList) -> bool| {
        let began = app.now();
        app.controls.events = events;
        loop {
            app.poll_workers();
            title.update(&mut app)?;
            app.controls.begin_frame();
            if is_done(&app.store.file_list) {
                return Ok((app.now() - began).as_millis());
            }
            ensure!(app.now() - began < TIME_LIMIT, "the list did not finish");
            std::thread::sleep(MENU_TICK);
        }
    };
    let press = |name: &String| {
        Ok(DeviceEvent::KeyDown { key: name.parse()?, letter: None, repeat: false, ctrl: false, shift: false })
    };
    let named = time_until(keys.iter().map(press).collect::<Result<_>>()?, FileList::is_listed)?;
    // The editor's list begins with three rows that are not files.
    let timed = named + time_until(Vec::new(), |files| (0..MAX_ROWS - 3).all(|index| files.details(index).is_some()))?;
    let found = time_until(vec![DeviceEvent::Text(LAST.into())], |files| files.row_count() == 1)?;
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("the peak of memory is unknown")?;
    println!("{named} {timed} {found} {}", peak.trim_end_matches("kB").trim());
    Ok(())
}
