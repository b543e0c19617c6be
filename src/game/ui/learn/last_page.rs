//! The page after the lessons, with the lines to copy and the way to the guide.

use crate::game::view::Canvas;
use crate::game::view::lesson::{self, Buttons};

const TEXT: &str = "The loop is a Rust library with no dependencies. Add the crate tickhopper with default-features = \
    false, and this is a whole program, which you can copy from README.md.";

const WHERE_TO_READ: &str = "docs/timing.md\tThe guide: menus, interpolation, pause, slow motion and loops that others own\n\
    src/game/loops.rs\tThe menu loop and the game loop that you have just been running, each on one page\n\
    docs/netplay.md\tHow a client chases its server\n\
    examples\tSmall programs to start from, for SDL, winit, tokio and an emulator\n\
    F3 in any game\tThe same figures, over the real levels";

/// Returns the lines of the first Rust program in the README.
fn program() -> Vec<&'static str> {
    let lines = include_str!("../../../../README.md").lines();
    lines.skip_while(|&line| line != "```rust").skip(1).take_while(|&line| line != "```").collect()
}

pub fn draw_last_page(canvas: &mut Canvas, buttons: &Buttons) {
    lesson::draw_last_page(canvas, ["Take it for your own game", TEXT], &program(), WHERE_TO_READ, buttons);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn program_is_whole_and_each_file_that_is_named_exists() {
        assert!((10..=15).contains(&program().len()) && program().concat().contains("pacer.next_frame()"));
        for (file, _) in WHERE_TO_READ.lines().filter_map(|line| line.split_once('\t')) {
            assert!(file.starts_with("F3") || std::path::Path::new(file).exists(), "{file}");
        }
    }
}
