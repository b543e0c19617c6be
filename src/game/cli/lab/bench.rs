//! The benchmarks that need no other process. `benches/compare.py` has the rest.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use crate::game::platform::{DeviceEvent, MouseButton, run_on_a_thread};
use crate::game::ui::editor::{Editor, Folders};
use crate::game::view::{Canvas, DrawOptions, Forecast, Roster, WorldView};
use crate::game::world::level::{self, MAX_HEIGHT, MAX_WIDTH, Source};
use crate::game::world::replay::{Replay, Take, Timeline};
use crate::game::world::sim::{Bot, DESIGN_FPS, Input, Inputs, Level, MAX_PLAYERS, World};

use crate::timing::{RealClock, TimeFactor, TimeSource};

const FRAMES: usize = 4000;
const ROUNDS: usize = 9;

pub fn run() -> Result<()> {
    let levels = level::built_in();
    let step_costs: Vec<_> = levels.iter().map(|level| median(|| step_cost(level))).collect();
    let busiest = (0..levels.len()).max_by_key(|&index| step_costs[index]).context("there are no levels")?;
    let level = &levels[busiest];
    println!("busiest level: {} ({} moving things)", level::built_in_stems()[busiest], level.things.len());
    println!("one step with eight players: {:.2?}", step_costs[busiest]);
    let world = play_eight_bots(level).1;
    println!("one clone: {:.2?}", median(|| mean_time(FRAMES, |_| drop(black_box(world.clone())))));

    let large = Arc::new(level::parse(&ten_times_as_large(level)).map_err(|mistakes| anyhow!("{}", mistakes[0]))?);
    let ratio = |cost: fn(&Arc<Level>) -> Duration| {
        median(|| (1000.0 * cost(&large).div_duration_f64(cost(level))) as u32) as f64 / 1000.0
    };
    let (times, step, draw) = (large.tiles.len() / level.tiles.len(), ratio(step_cost), ratio(draw_cost));
    println!("a level {times} times as large: step x{step:.2}, draw x{draw:.2}");

    let hour = 3600 * DESIGN_FPS as usize;
    let (mut world, mut bot) = (World::new(level.clone(), 0), Bot::new(1));
    let play = |_| {
        let input = bot.input(&world, 0);
        world.step(&input.alone(), &mut Vec::new());
        input
    };
    let take = Take::new(World::new(level.clone(), 0), (0..hour).map(play).collect());
    let replay = Replay::of_takes(&[take], "")?;
    let mut timeline = Timeline::new(&replay)?;
    let loading = mean_time(1, |_| drop(Timeline::new(&replay)));
    let seeks = (0..2000).map(|nth| mean_time(1, |_| timeline.seek(nth * 77_777 % hour, &mut Vec::new())));
    let slowest = seeks.max().unwrap_or_default();
    println!("an hour's replay: opens in {loading:.0?}; the slowest of 2000 seeks takes {slowest:.2?}");
    time_editor_stroke()
}

/// Times each frame of the level editor during one long drag of the brush on the largest legal level, and prints the
/// result.
fn time_editor_stroke() -> Result<()> {
    let row = |y| format!("{:.<MAX_WIDTH$}\n", if y == 0 { "PE" } else { "" });
    let saw = |nth| format!("s{nth}: saw move=3,0 at={},{}\n", nth % 64 * 16 + 1, nth / 64 * 16 + 3);
    let (map, objects) = (String::from_iter((0..MAX_HEIGHT).map(row)), String::from_iter((0..2048).map(saw)));
    let text = format!("[map]\n{map}[objects]\n{objects}");
    let dir = tempfile::tempdir()?;
    let path = dir.path().join("largest.txt");
    std::fs::write(&path, &text)?;
    let folders = Folders { levels: None, unsaved: Some(dir.path().into()) };
    let mut editor = Editor::open(Some(&Source::File(path)), folders, "", run_on_a_thread)?;

    let (clock, mut canvas) = (RealClock::new(), Canvas::new());
    editor.handle(&DeviceEvent::Mouse(MouseButton::Left, true));
    let pass = |nth: i32| {
        std::thread::sleep(Duration::from_millis(8));
        mean_time(1, |_| {
            editor.handle(&DeviceEvent::Pointer(8 + nth % 38 * 16, 56 + nth / 38 * 16));
            editor.update(clock.now());
            editor.draw(&mut canvas);
        })
    };
    let mut passes: Vec<_> = (0..38 * 14).map(pass).collect();
    passes.sort();
    let [p50, p99] = [passes.len() / 2, passes.len() * 99 / 100].map(|index| passes[index]);
    let compiling = median(|| mean_time(1, |_| drop(level::parse(&text))));
    println!(
        "a stroke on the largest level: {p50:.2?} a pass, p99 {p99:.2?}; compiling it, on another thread: {compiling:.1?}"
    );
    Ok(())
}

/// Prepares a game for benchmarking: lets eight bots play a level for a while, and returns their inputs in each step
/// and the final world.
fn play_eight_bots(level: &Arc<Level>) -> (Vec<Inputs>, World) {
    let mut world = World::new(level.clone(), 0);
    let mut bots: [Bot; MAX_PLAYERS] = std::array::from_fn(|seed| Bot::new(seed as u64));
    let play = |_| {
        let inputs = std::array::from_fn(|slot| bots[slot].input(&world, slot) | Input::PRESENT);
        world.step(&inputs, &mut Vec::new());
        inputs
    };
    ((0..FRAMES).map(play).collect(), world)
}

fn step_cost(level: &Arc<Level>) -> Duration {
    let (inputs, mut world, mut events) = (play_eight_bots(level).0, World::new(level.clone(), 0), Vec::new());
    mean_time(FRAMES, |frame| {
        events.clear();
        world.step(&inputs[frame], &mut events);
    })
}

fn draw_cost(level: &Arc<Level>) -> Duration {
    let (world, mut view, mut canvas) = (play_eight_bots(level).1, WorldView::default(), Canvas::new());
    let options = DrawOptions {
        has_words: false,
        screen_shake: true,
        bullet_time_tint: true,
        free_corner: (0, 0),
        key_names: &[Default::default()],
    };
    view.update(&world, &Roster::SOLO, &[]);
    let (forecast, time) = (Forecast::default(), TimeFactor::new());
    mean_time(200, |_| view.draw(black_box(&mut canvas), &world, &Roster::SOLO, &forecast, &time, options))
}

/// Returns the text of a level file for benchmarking, with ten times the area of `level`: five times as wide and twice
/// as high. The added parts repeat its walls, spikes and collectables, but have nothing that moves.
fn ten_times_as_large(level: &Level) -> String {
    let is_row = |line: &&str| line.len() == level.width as usize && line.starts_with('#') && !line.contains(' ');
    let rows: Vec<_> = level.source.lines().filter(is_row).collect();
    let still = |row: &str| row.replace(|tile| !"#=^>v<oSW".contains(tile), ".");
    let upper = rows.iter().map(|row| format!("{row}{}", still(row).repeat(4)));
    let map: Vec<_> = upper.chain(rows.iter().map(|row| still(row).repeat(5))).collect();
    level.source.replace(&rows.join("\n"), &map.join("\n"))
}

/// Calls `work` `count` times, passing the number of the call, and returns the mean time of one call.
fn mean_time(count: usize, work: impl FnMut(usize)) -> Duration {
    let clock = RealClock::new();
    let began = clock.now();
    (0..count).for_each(work);
    (clock.now() - began) / count as u32
}

fn median<T: Ord>(mut measure: impl FnMut() -> T) -> T {
    let mut results: Vec<_> = (0..ROUNDS).map(|_| measure()).collect();
    results.sort();
    results.swap_remove(ROUNDS / 2)
}
