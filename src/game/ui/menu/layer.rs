//! One open screen, and where its cursor is.

use super::contract::Facts;
use super::item::{Action, Layout};
use super::screens::Screen;
use super::tower;
use crate::game::input::Nav;
use crate::game::view::Canvas;
use crate::game::view::menu::page::{MAX_ROWS, Page};
use crate::game::view::menu::target::{Target, Targets};

pub struct Layer {
    pub screen: Screen,
    pub cursor: usize,
    /// What has just happened. It takes the hint's place until the next choice.
    pub news: String,
    /// As the screen was last drawn.
    pub targets: Targets,
    /// In a form, the row that is under the pointer.
    hovered: Option<usize>,
    /// Of a list that scrolls. Only keys and the wheel change it, so that rows stay still under the pointer.
    first_row: usize,
    /// On whichever clock draws it.
    opened_at: Option<f64>,
}

impl Layer {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            cursor: 0,
            news: String::new(),
            targets: Targets::default(),
            hovered: None,
            first_row: 0,
            opened_at: None,
        }
    }

    fn layout(&self, facts: Facts) -> Layout {
        self.screen.layout(facts, self.cursor)
    }

    /// That of the cursor's row.
    pub fn action(&self, facts: Facts) -> Action {
        self.layout(facts).1.get(self.cursor).map_or(Action::None, |(_, action)| action.clone())
    }

    /// Up or Down, round the ends and past the rows that cannot be chosen. In the tower, any direction.
    pub fn step(&mut self, nav: Nav, facts: Facts) {
        if matches!(self.screen, Screen::Tower) {
            self.cursor = tower::step(self.cursor, nav);
            return;
        }
        let (_, items) = self.layout(facts);
        let stride = if nav == Nav::Up { items.len() - 1 } else { 1 };
        let mut onward = (1..=items.len()).map(|steps| (self.cursor + steps * stride) % items.len());
        self.cursor = onward.find(|&row| !items[row].0.disabled).unwrap_or(self.cursor);
        self.first_row = self.cursor.saturating_sub(MAX_ROWS / 2);
    }

    /// A notch of the wheel: a step up (-1) or down (1) that stops at the ends, and takes the list along.
    pub fn scroll(&mut self, direction: i32, facts: Facts) {
        let (cursor, first_row) = (self.cursor, self.first_row);
        self.step(if direction < 0 { Nav::Up } else { Nav::Down }, facts);
        if !matches!(self.screen, Screen::Tower) && (self.cursor > cursor) != (direction > 0) {
            self.cursor = cursor;
        }
        self.first_row = first_row.saturating_add_signed(direction as isize);
    }

    /// In a form the cursor stays, or a nudge of the mouse would send what is typed to another field.
    pub fn hover_over(&mut self, target: Option<Target>) {
        match (&self.screen, target) {
            (Screen::Net(_), _) => self.hovered = target.and_then(Target::row),
            (_, Some(target)) => self.point_at(target),
            (_, None) => {}
        }
    }

    pub fn point_at(&mut self, target: Target) {
        self.cursor = target.row().unwrap_or(self.cursor);
        if let (Target::Cell(_, cell), Screen::Keys { column }) = (target, &mut self.screen) {
            *column = cell;
        }
    }

    /// It animates with `seconds`, and `middle` is the x of its panel's middle.
    pub fn draw(&mut self, canvas: &mut Canvas, facts: Facts, seconds: f64, middle: i32) {
        // A world's clock starts again with the level.
        let opened_at = *self.opened_at.insert(self.opened_at.unwrap_or(seconds).min(seconds));
        let (mut page, items) = self.layout(facts);
        // A list of players can grow shorter.
        self.cursor = self.cursor.min(items.len() - 1);
        let last_first_row = self.cursor.min(items.len().saturating_sub(MAX_ROWS));
        self.first_row = self.first_row.clamp(self.cursor.saturating_sub(MAX_ROWS - 1), last_first_row);
        if !self.news.is_empty() {
            page = Page { hint: Some(self.news.clone()), hint_is_news: true, ..page };
        }
        let rows = items.into_iter().map(|(row, _)| row).collect();
        let page = Page { rows, cursor: self.cursor, hovered: self.hovered, first_row: self.first_row, ..page };
        self.targets = page.draw(canvas, seconds - opened_at, middle);
    }
}
