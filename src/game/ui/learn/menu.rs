//! The page on why a menu sleeps, which runs on the real menu loop.

use std::time::Duration;

use super::history::{Trail, time_axis};
use super::page::{Page, cpu_text};
use crate::game::view::lesson::{Axis, Figure, Findings, Graph, Note, Series, Style, Words};
use crate::game::view::palette::ORANGE;

pub const MENU: Page = Page {
    name: "menu",
    words: Words {
        question: "How does a menu's loop differ?",
        text: "A menu has no world to keep on time, so it never catches up or skips a draw. It sleeps until a timer of its \
            own wakes it, 100 times a second, as this page is doing.",
        knob: "Between ticks",
        choices: &["sleep", "keep asking"],
        unit: "",
        first_choice: 0,
        file: "src/game/loops.rs",
        code: &["loop {", "    sleep_until_menu_tick()", "    update(menu, read_keys())", "    draw(menu)", "}"],
    },
    setting: None,
    begin: None,
};

const SAMPLE_LENGTH: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
struct Sample {
    looks_a_second: f64,
    cpu_percent: Option<f64>,
}

/// `SleepingMenu` measures the menu loop.
#[derive(Default)]
pub struct SleepingMenu {
    /// The number of times that the program has looked for keys since the last sample.
    pub looks: u64,
    sampled_at: Option<Duration>,
    samples: Trail<Sample>,
}

impl SleepingMenu {
    /// Counts one pass of the menu loop, and takes a sample if one is due. `read_cpu` returns the share of a core that
    /// has been used since it was last called.
    pub fn count_pass(&mut self, now: Duration, read_cpu: impl FnOnce() -> Option<f64>) {
        self.looks += 1;
        let elapsed = self.sampled_at.map(|then| now - then);
        if elapsed.is_none_or(|elapsed| elapsed >= SAMPLE_LENGTH) {
            let (looks, cpu_percent) = (std::mem::take(&mut self.looks), read_cpu());
            if let Some(elapsed) = elapsed {
                self.samples.push(now, Sample { looks_a_second: looks as f64 / elapsed.as_secs_f64(), cpu_percent });
            }
            self.sampled_at = Some(now);
        }
    }

    pub fn is_polling(choice: &str) -> bool {
        choice == MENU.words.choices[1]
    }

    pub fn findings(&self, choice: &str) -> Findings {
        let newest = self.samples.newest().copied().unwrap_or_default();
        let cpu =
            Series::new("", ORANGE, Style::Line(2), self.samples.points(|sample| sample.cpu_percent.unwrap_or(0.0)));
        let y = Axis::new("use of one processor core, %", &[0.0, 50.0, 100.0]);
        let (verdict, note) = match Self::is_polling(choice) {
            true => ("The menu feels no quicker, and the processor never rests.", Note::alert(1, "not asleep")),
            false => ("Asleep between ticks, the menu costs only its drawing.", Note::running(1, "asleep")),
        };
        Findings {
            figure: Figure::Graph(Graph { x: time_axis(), y, series: vec![cpu] }),
            readings: vec![
                ("use of one core", cpu_text(newest.cpu_percent)),
                ("looks for keys a second", format!("{:.0}", newest.looks_a_second)),
            ],
            verdict: verdict.into(),
            notes: vec![note],
        }
    }
}
