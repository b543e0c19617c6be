//! One open screen, and where its cursor is.

use std::ops::Range;

use super::context::MenuContext;
use super::item::{Action, ItemName, Layout};
use super::screens::Screen;
use super::tower;
use crate::game::input::Nav;
use crate::game::storage::saves::FileList;
use crate::game::view::Canvas;
use crate::game::view::menu::page::{MAX_ROWS, Page};
use crate::game::view::menu::target::{Target, Targets};

/// A `Layer` is one open screen in the stack of menus, with its cursor and how far it is scrolled.
pub struct Layer {
    pub screen: Screen,
    pub cursor: usize,
    /// What the cursor was on when [`follow_item`](Self::follow_item) last looked.
    pub anchor: Option<Anchor>,
    /// A sentence that tells the player what their last choice on this menu screen did. It is shown in place of the
    /// screen's help text until their next choice.
    pub feedback: String,
    /// The areas of this menu screen that the mouse can click, as they were when it was last drawn.
    pub targets: Targets,
    /// The index of the menu row that the mouse is over. It is kept only on screens with text fields, where the cursor
    /// does not follow the mouse.
    hovered: Option<usize>,
    /// The index of the topmost visible row of a list that scrolls. Only keys and the wheel change it, so that rows
    /// stay still under the mouse.
    first_row: usize,
    /// The time on the menus' animation clock, in seconds, at which this screen was first drawn, or `None` until it has
    /// been.
    pub opened_at: Option<f64>,
}

pub struct Anchor {
    row: usize,
    row_count: usize,
    item: ItemName,
}

impl Layer {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            cursor: 0,
            anchor: None,
            feedback: String::new(),
            targets: Targets::default(),
            hovered: None,
            first_row: 0,
            opened_at: None,
        }
    }

    /// Keeps the cursor on its item, if rows have come or gone since the last call.
    pub fn follow_item(&mut self, context: MenuContext) {
        let files = &context.store.file_list;
        let name_at: Box<dyn Fn(usize) -> Option<ItemName>> = match &self.screen {
            Screen::List(list) if files.is_listed() => Box::new(|row| list.item_name(row, files)),
            Screen::List(_) | Screen::Tower => return,
            screen => {
                let (_, items) = screen.layout(context, self.cursor, 0..0);
                Box::new(move |row| Some(ItemName::Label(items.get(row)?.0.label.clone())))
            }
        };
        let row_count = self.row_count(context);
        if let Some(old) = self.anchor.take().filter(|old| old.row == self.cursor) {
            let found = [old.row].into_iter().chain(0..row_count).find(|&row| name_at(row).as_ref() == Some(&old.item));
            // A file's successor takes its place, and a row may just have been reworded. Otherwise the first row is safe.
            let keeps_row = match self.screen {
                Screen::List(_) => true,
                Screen::RemovePlayer => false,
                _ => row_count == old.row_count,
            };
            self.cursor = found.unwrap_or(if keeps_row { old.row.min(row_count - 1) } else { 0 });
        }
        self.anchor = name_at(self.cursor).map(|item| Anchor { row: self.cursor, row_count, item });
    }

    /// Returns this screen's page, and those of its rows that are in the range `rows`.
    fn layout(&self, context: MenuContext, rows: Range<usize>) -> Layout {
        let (page, items) = self.screen.layout(context, self.cursor, rows.clone());
        if matches!(self.screen, Screen::List(_)) {
            return (page, items);
        }
        (page, items.into_iter().take(rows.end).skip(rows.start).collect())
    }

    fn row_count(&self, context: MenuContext) -> usize {
        match &self.screen {
            Screen::List(list) => list.row_count(&context.store.file_list),
            screen => screen.layout(context, self.cursor, 0..0).1.len(),
        }
    }

    /// Returns the range of this screen's `count` rows that is on screen, which always includes the cursor.
    fn rows_shown(&self, count: usize) -> Range<usize> {
        let cursor = self.cursor.min(count - 1);
        let first =
            self.first_row.clamp(cursor.saturating_sub(MAX_ROWS - 1), cursor.min(count.saturating_sub(MAX_ROWS)));
        first..count.min(first + MAX_ROWS)
    }

    /// Returns the indexes in `files` of the entries that are on screen, if this screen is a list of them.
    pub fn indexes_shown(&self, files: &FileList) -> Vec<usize> {
        let Screen::List(list) = &self.screen else { return Vec::new() };
        list.indexes_in(self.rows_shown(list.row_count(files)), files)
    }

    /// Returns what the highlighted row of this menu screen does when the player chooses it.
    pub fn action(&self, context: MenuContext) -> Action {
        self.layout(context, self.cursor..self.cursor + 1).1.pop().map_or(Action::None, |(_, action)| action)
    }

    /// Moves this menu screen's cursor up or down, wrapping round at the ends and skipping disabled rows. On the
    /// level-select screen, the cursor moves left and right too.
    pub fn step(&mut self, nav: Nav, context: MenuContext) {
        if matches!(self.screen, Screen::Tower) {
            self.cursor = tower::step(self.cursor, nav);
            return;
        }
        let count = self.row_count(context);
        let stride = if nav == Nav::Up { count - 1 } else { 1 };
        let mut onward = (1..=count).map(|steps| (self.cursor + steps * stride) % count);
        // A list's row may be disabled only because its file is still being read, so the cursor stops there too.
        let can_stop_at = |&row: &usize| {
            matches!(self.screen, Screen::List(_)) || !self.layout(context, row..row + 1).1[0].0.disabled
        };
        self.cursor = onward.find(can_stop_at).unwrap_or(self.cursor);
        self.first_row = self.cursor.saturating_sub(MAX_ROWS / 2);
    }

    /// Turns a list of files to its previous (-1) or next (1) page. The cursor moves as far, and stops at the ends.
    pub fn turn_page(&mut self, direction: i32, context: MenuContext) {
        let (count, distance) = (self.row_count(context), direction as isize * MAX_ROWS as isize);
        self.first_row = self.rows_shown(count).start.saturating_add_signed(distance);
        self.cursor = self.cursor.saturating_add_signed(distance).min(count - 1);
    }

    /// Scrolls this menu screen by one notch of the mouse wheel, up (-1) or down (1). That is a page of a long list of
    /// files, and otherwise a row. The cursor moves with the rows, and stops at their ends.
    pub fn scroll(&mut self, direction: i32, context: MenuContext) {
        if matches!(self.screen, Screen::List(_)) && self.row_count(context) > MAX_ROWS {
            return self.turn_page(direction, context);
        }
        let (cursor, first_row) = (self.cursor, self.first_row);
        self.step(if direction < 0 { Nav::Up } else { Nav::Down }, context);
        if !matches!(self.screen, Screen::Tower) && (self.cursor > cursor) != (direction > 0) {
            self.cursor = cursor;
        }
        self.first_row = first_row.saturating_add_signed(direction as isize);
    }

    /// Moves this menu screen's cursor to what the mouse is over. In a form the cursor stays where it is, since
    /// otherwise a nudge of the mouse would send what is being typed to another field.
    pub fn hover_over(&mut self, target: Option<Target>) {
        match (&self.screen, target) {
            (Screen::Net(_) | Screen::Rename(_), _) => self.hovered = target.and_then(Target::row),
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

    /// Draws this menu screen, centred on the x coordinate `middle`. `seconds` is the time that drives its animation.
    pub fn draw(&mut self, canvas: &mut Canvas, context: MenuContext, seconds: f64, middle: i32) {
        self.follow_item(context);
        // Over a game, `seconds` comes from the world's clock, which goes back to 0 when the level restarts.
        let opened_at = *self.opened_at.insert(self.opened_at.unwrap_or(seconds).min(seconds));
        let count = self.row_count(context);
        let shown = self.rows_shown(count);
        // A list of players or files can grow shorter while it is open. One that is being read again keeps its place.
        let (cursor, first_row) = (self.cursor.min(count - 1), shown.start);
        if !matches!(self.screen, Screen::List(_)) || context.store.file_list.is_listed() {
            (self.cursor, self.first_row) = (cursor, first_row);
        }
        let has_rows_below = shown.end < count;
        let (mut page, items) = self.layout(context, shown);
        if !self.feedback.is_empty() {
            page = Page { hint: Some(self.feedback.clone()), is_hint_highlighted: true, ..page };
        }
        let rows = items.into_iter().map(|(row, _)| row).collect();
        let page = Page { rows, cursor, hovered: self.hovered, first_row, has_rows_below, ..page };
        self.targets = page.draw(canvas, seconds - opened_at, middle);
    }
}
