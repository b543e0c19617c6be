//! The real program in a real window under Xvfb, with real key presses.

#![cfg(target_os = "linux")]

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use common::{Running, tickhopper};
use tempfile::TempDir;

/// X's key codes for s, t, o, n and f. The Russian layout has no Latin letters, so places count.
const LAYOUTS: [(&str, [u8; 5]); 3] =
    [("us", [39, 28, 32, 57, 41]), ("ru", [39, 28, 32, 57, 41]), ("us(dvorak)", [47, 45, 39, 46, 29])];

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap: scripts/test installs them and runs it"]
fn from_the_menu_to_ston_and_stoff_on_three_layouts() {
    let mut xvfb = Running::start(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped()),
    );
    let display = format!(":{}", BufReader::new(xvfb.child.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let x = |tool: &str, arguments: &str| {
        assert!(
            Command::new(tool).args(arguments.split(' ')).env("DISPLAY", &display).status().unwrap().success(),
            "{tool} {arguments}"
        );
    };

    for (layout, [s, t, o, n, f]) in LAYOUTS {
        let home = TempDir::new().unwrap();
        // The first press makes xdotool's keyboard the one whose layout is set.
        x("xdotool", "key shift");
        x("setxkbmap", layout);
        let mut game = Running::start(
            tickhopper(&home, "--trace trace.csv").env("DISPLAY", &display).env("SDL_AUDIODRIVER", "none"),
        );
        game.wait_for(&["WARN", "playing without sound"]);
        game.wait_for(&["stats loop=menu menu_hz="]);
        x("xdotool", "key Return");
        game.wait_for(&["stats loop=game", "speed_testing=false"]);
        x("xdotool", &format!("keydown Left key {s} {t} {o} {n}"));
        game.wait_for(&["speed_testing=true"]);
        x("xdotool", &format!("keyup Left key {s} {t} {o} {f} {f}"));
        game.wait_for(&["speed_testing=false"]);
        assert!(game.terminate(), "{layout}");

        let trace = std::fs::read_to_string(home.path().join("trace.csv")).unwrap();
        assert!(trace.lines().any(|row| row.split(',').nth(6) == Some("1")), "Left reached the game on {layout}");
    }
    xvfb.terminate();
}
