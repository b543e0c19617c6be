//! Start here. This file holds the program's two loops, which follow the timing scheme of Purple Martians.
//!
//! The scheme has three timers, which both loops share through `app.pacer`:
//!
//! | timer | ticks a second | job |
//! |---|---|---|
//! | `mnu_timer` | 100 | It paces [`menu_loop`], and is the only timer that sends events. |
//! | `fps_timer` | 40 | It paces [`game_loop`]. Its count is the frame that the game should have reached. |
//! | `sec_timer` | 1 | It is the stats timer, which tells either loop when to report the last second. |
//!
//! The timers are in [`crate::timing`], which is the library that you can take for a game of your own. These loops
//! use only its public API.

use anyhow::Result;

use super::app::{App, Game, MenuScene, Scene, WaitingScenes};
use super::modes::Transition;

/// Runs one scene after another, each on the loop that suits it, until the program quits or fails.
pub fn run(mut app: App, first_scene: Scene) -> Result<()> {
    let result = run_scenes(&mut app, first_scene);
    // Records and settings are saved even after a failure, but that failure is the one to report.
    result.and(app.finish_saving())
}

fn run_scenes(app: &mut App, first_scene: Scene) -> Result<()> {
    let mut waiting = WaitingScenes::default();
    let mut next_scene = Some(first_scene);
    while let Some(mut scene) = next_scene {
        waiting.enter(app, &mut scene);
        let transition = match &mut scene {
            Scene::Title(title) => menu_loop(app, &mut **title)?,
            Scene::Editor(editor) => menu_loop(app, &mut **editor)?,
            Scene::MenuLesson(lesson) => menu_loop(app, &mut **lesson)?,
            Scene::Game(game) => game_loop(app, game)?,
        };
        next_scene = waiting.scene_after(app, scene, transition)?;
    }
    Ok(())
}

/// Runs a menu, such as the title screen, 100 times a second, until it asks for another scene. The loop sleeps
/// between the ticks of `mnu_timer`, so an idle menu uses little of the processor.
pub fn menu_loop(app: &mut App, scene: &mut impl MenuScene) -> Result<Transition> {
    // Have `mnu_timer` send an event at each of its ticks, for as long as this loop runs.
    app.pacer.start_menu();
    app.platform.send_menu_ticks(Some(*app.pacer.mnu_timer()));

    loop {
        // 1. Read input, and sleep until `mnu_timer` ticks.
        proc_controllers(app, InLoop::Menu);

        // 2. The stats timer: each time that `sec_timer` ticks, report how many passes that second had.
        if let Some(menu_hz) = app.pacer.tally_menu() {
            app.report_menu_rate(menu_hz);
        }

        // 3. Take in what other threads have read from the disk, such as an edited config file.
        app.poll_workers();

        // 4. Update the scene with that input, and stop if it asks for another scene.
        if let Some(transition) = scene.update(app)? {
            app.platform.send_menu_ticks(None);
            return Ok(transition);
        }

        // 5. Draw. A menu never skips a draw, and never makes up for a tick that it has missed.
        scene.draw(app);
    }
}

/// Runs a game of any kind, 40 frames a second, until it asks for another scene. Every frame updates the world. A
/// frame that is late is not drawn, so a slow machine shows fewer pictures but the game keeps its speed.
pub fn game_loop(app: &mut App, game: &mut Game) -> Result<Transition> {
    loop {
        // 1. `proc_frame_delay`: add 1 to `frame_num`, and compare it with the count of `fps_timer`.
        //
        //      frame_num >  count    The game is early. Wait until the count catches up, and draw.
        //      frame_num <= count    The game is late. Do not wait, and skip the draw.
        //
        //    A late frame is still drawn if the nine before it were not, so that the picture never freezes, or if it
        //    is late by less than a frame because a picture waited for the display. A game that is more than ten
        //    frames late gives those frames up. The cheat `ston` turns the rule off: nothing waits, and all is drawn.
        let frame = app.pacer.next_frame();

        // 2. The stats timer: each time that `sec_timer` ticks, report how many frames were run, drawn and skipped.
        if let Some(stats) = frame.tally {
            game.report_stats(app, stats);
        }

        // 3. Read input. That comes after the wait, so that a key press is as fresh as it can be when it is drawn.
        proc_controllers(app, InLoop::Game);
        app.poll_workers();
        if app.should_quit() {
            return Ok(Transition::Quit);
        }
        let input = game.read_input(app);

        // 4. Exchange packets and step the world, and record, save and play what came of that. This is never skipped.
        game.update(app, input)?;
        app.pacer.end_update();

        // 5. Draw, unless step 1 found that this frame is late.
        if frame.draw_frame {
            game.draw(app);
        }

        // 6. Note how long each step took, for the F3 overlay and for `--trace`.
        game.end_frame(app);

        // 7. Stop if the player or the game has asked for another scene.
        if let Some(transition) = game.transition.take() {
            return Ok(transition);
        }
    }
}

/// `InLoop` tells `proc_controllers` whether the menu loop or the game loop is calling it.
#[derive(PartialEq)]
enum InLoop {
    Menu,
    Game,
}

/// Collects all waiting key, gamepad, mouse and window events in `app.controls`. In the menu loop it then blocks
/// until `mnu_timer` has ticked. In the game loop it never blocks, because `next_frame` paces that loop.
fn proc_controllers(app: &mut App, in_loop: InLoop) {
    // 1. Take every event that is waiting.
    app.controls.begin_frame();
    while let Some(event) = app.platform.poll_event() {
        app.controls.add(event);
    }

    // 2. In a menu, sleep in the system's event queue until the timer ticks, and keep the events that come meanwhile.
    if in_loop == InLoop::Menu {
        app.pacer.wait_for_menu_tick(|at_most| {
            if let Some(event) = app.platform.wait_event(at_most) {
                app.controls.add(event);
            }
        });
    }

    // 3. Note whether the window was closed, hidden or moved.
    app.handle_window_events();
}
