//! The panel beside the map, which shows the settings of the selected object, of the level or of a clock, or else a list
//! of all that the level has.

use std::time::Duration;

use super::buffer::Buffer;
use super::preview::{Preview, Problem};
use super::property::Property;
use super::viewport::{MAP_TOP, Viewport};
use super::widget::{Action, Page, Widget};
use crate::game::input::Field;
use crate::game::view::editor::widgets::Face;
use crate::game::view::palette::{CYAN, Color, GOLD, MIST, PAPER, SLATE};
use crate::game::view::{WIDTH, glyph, text_width, wrap_text};
use crate::game::world::level::kinds::{AT, CLOCK_SETTINGS, ObjectKind, Setting, ValueType};
use crate::game::world::level::{Document, HEADING_KEYS, Object, Section};

pub const PANEL_WIDTH: i32 = 168;
/// The side panel's list shows this many rows at a time.
const LIST_ROWS: usize = 17;
const ROW_HEIGHT: i32 = 15;
/// A value in the editor's side panel begins this many pixels from the panel's left edge, after its label.
const VALUE_LEFT: i32 = 56;

/// A `Panel` is the state of the editor's side panel: which page is open, and what is being typed into it.
#[derive(Default)]
pub struct Panel {
    /// This is the page that is open in the editor's side panel, or `None` if no page is. While an object is selected,
    /// the panel shows that object's settings instead.
    pub page: Option<Page>,
    /// This is the value in the editor's side panel that the user is retyping, if any, with the text field that they
    /// type in.
    pub typing: Option<(Property, Field)>,
    /// If this is true, resizing the level in the editor adds or removes tiles at its left and top edges, and otherwise
    /// at its right and bottom edges.
    pub resizes_at_top_left: bool,
    /// This is the index of the first row that the side panel's list shows.
    first_list_row: usize,
}

impl Panel {
    /// Returns the pixel column of the panel's left edge. The panel is at the right, unless it would cover the selected
    /// object there.
    pub fn left(&self, buffer: &Buffer, viewport: &Viewport) -> i32 {
        let is_at_right = |object: &Object| viewport.camera.corner_of(object.cell).0 > WIDTH - PANEL_WIDTH - 64;
        if buffer.selected_object().is_some_and(is_at_right) { 0 } else { WIDTH - PANEL_WIDTH }
    }

    pub fn scroll_list(&mut self, rows: i32, preview: &Preview) {
        let last = list_rows(preview).count().saturating_sub(LIST_ROWS);
        self.first_list_row = self.first_list_row.min(last).saturating_add_signed(rows as isize).min(last);
    }

    /// Lays out the side panel, and returns its widgets from back to front. There are none while the panel is closed.
    pub fn widgets(&self, buffer: &Buffer, preview: &Preview, viewport: &Viewport, now: Duration) -> Vec<Widget> {
        let (left, document) = (self.left(buffer, viewport), &buffer.document);
        let mut layout = Layout { panel: self, document, now, left, y: MAP_TOP + 5, widgets: Vec::new() };
        match (buffer.selected_object(), self.page) {
            (Some(object), _) => layout.object(object, &preview.compiled.objects),
            (_, Some(Page::Level)) => layout.level(),
            (_, Some(Page::Clocks(index))) => layout.clocks(index),
            (_, Some(Page::List)) => layout.list(preview),
            (_, None) => return Vec::new(),
        }
        let size = (PANEL_WIDTH, layout.y + 3 - MAP_TOP);
        layout.widgets.insert(0, Widget::passive((left, MAP_TOP - 1), size, Face::Background(SLATE)));
        layout.widgets
    }
}

/// A `ListRow` is one row of the side panel's list. Only the rows that are in sight are turned into text.
enum ListRow<'a> {
    Problem(&'a Problem, Color),
    Clock(usize, &'a str),
    Object(usize, &'a Object),
}

/// Returns all rows of the side panel's list: the level's mistakes and warnings, its clocks, and its objects.
fn list_rows(preview: &Preview) -> impl Iterator<Item = ListRow<'_>> {
    let problems = preview.problems().map(|(problem, color)| ListRow::Problem(problem, color));
    let clocks = preview.compiled.document.names(Section::Clocks).enumerate();
    let objects = preview.compiled.objects.iter().enumerate().map(|(index, object)| ListRow::Object(index, object));
    problems.chain(clocks.map(|(index, name)| ListRow::Clock(index, name))).chain(objects)
}

/// A `Layout` builds the widgets of the editor's side panel, one row at a time from the top down.
struct Layout<'a> {
    panel: &'a Panel,
    document: &'a Document,
    now: Duration,
    left: i32,
    y: i32,
    widgets: Vec<Widget>,
}

impl Layout<'_> {
    fn text(&mut self, text: &str, lines: i32, color: Color) {
        let face = Face::Text(text.into(), color);
        self.widgets.push(Widget::passive((self.left + 6, self.y), (PANEL_WIDTH - 12, 12 * lines), face));
        self.y += 12 * lines + 3;
    }

    /// Adds a row with a label and an editable value to the editor's side panel. If the level's file does not set that
    /// value, the row shows `default`.
    fn property(&mut self, label: &str, property: Property, default: &str) {
        let (value, hint) = (property.read(self.document), property.hint());
        let face = match &self.panel.typing {
            Some((typed, field)) if *typed == property => Face::Field(field.row(), self.now.as_secs_f64()),
            _ if value.is_empty() => Face::Value(if default.is_empty() { "-" } else { default }.into(), true),
            _ => Face::Value(value, false),
        };
        self.row(label, face, Action::Change(property.clone()), hint);
        // A text that is longer than its field shows whole below it while it is typed.
        if let Some((_, field)) = self.panel.typing.as_ref().filter(|(typed, _)| *typed == property)
            && text_width(field.text()) > PANEL_WIDTH - VALUE_LEFT - 13
        {
            self.text(field.text(), wrap_text(field.text(), PANEL_WIDTH - 12).len() as i32, PAPER);
        }
    }

    fn row(&mut self, label: &str, face: Face, action: Action, hint: &'static str) {
        let label = Widget::passive((self.left + 6, self.y), (VALUE_LEFT, 12), Face::Text(label.into(), MIST));
        let (at, size) = ((self.left + VALUE_LEFT, self.y), (PANEL_WIDTH - VALUE_LEFT - 5, 13));
        self.widgets.extend([Widget { hint, ..label }, Widget { at, size, face, action, hint }]);
        self.y += ROW_HEIGHT;
    }

    fn settings(&mut self, section: Section, name: &str, settings: &[Setting]) {
        for &setting in settings.iter().filter(|&&setting| setting != AT) {
            self.property(setting.key, Property::Setting(section, name.into(), setting), setting.default);
            let is_a_link =
                matches!(setting.value_type, ValueType::Object | ValueType::Clock | ValueType::SettableClock);
            if is_a_link && let Some(value) = self.widgets.last_mut() {
                let hint = "Link by pointing: click here, and then click the other object on the map";
                let button = Widget::button(value.at, "Link", false, Action::PointAtLink(setting), hint);
                value.size.0 -= button.size.0 + 1;
                let at = (value.at.0 + value.size.0 + 1, value.at.1);
                self.widgets.push(Widget { at, size: (button.size.0, 13), ..button });
            }
        }
    }

    fn buttons(&mut self, buttons: Vec<(String, Action)>) {
        self.widgets.extend(Widget::button_row((self.left + 6, self.y + 1), 3, buttons));
        self.y += ROW_HEIGHT + 4;
    }

    fn object(&mut self, object: &Object, all_objects: &[Object]) {
        let name = &object.entry.name;
        self.text(&format!("{name}: {}", object.kind_name()), 1, GOLD);
        let sharers = all_objects.iter().filter(|other| other.entry.name == *name).count();
        if sharers > 1 {
            self.text(&format!("{sharers} share these settings"), 1, MIST);
        }
        self.settings(Section::Objects, name, &object.entry.kind.map(ObjectKind::settings).unwrap_or_default());
        let part = (sharers > 1).then(|| ("Part them".into(), Action::Part));
        self.buttons(
            [("Delete".into(), Action::Delete), ("Close".into(), Action::Back)].into_iter().chain(part).collect(),
        );
    }

    fn list(&mut self, preview: &Preview) {
        let count = list_rows(preview).count();
        let first = self.panel.first_list_row.min(count.saturating_sub(LIST_ROWS));
        self.text(if count == 0 { "No mistake, clock or object" } else { "Mistakes, clocks and objects" }, 1, GOLD);
        for row in list_rows(preview).skip(first).take(LIST_ROWS) {
            let (text, color, action) = match row {
                ListRow::Problem(problem, color) => (
                    problem.text.clone(),
                    color,
                    problem.cell.map_or(Action::TogglePage(Page::Level), Action::ShowProblem),
                ),
                ListRow::Clock(index, name) => (format!("clock {name}"), CYAN, Action::TogglePage(Page::Clocks(index))),
                ListRow::Object(index, object @ &Object { cell: (x, y), .. }) => {
                    (format!("{} at {},{}", object.label(), x + 1, y + 1), PAPER, Action::GoTo(index))
                }
            };
            let row = Widget::passive((self.left + 3, self.y), (PANEL_WIDTH - 6, 13), Face::ListRow(text, color));
            self.widgets.push(Widget { action, hint: "Click to go there. The wheel scrolls the list", ..row });
            self.y += 13;
        }
        self.y += 2;
        let mut buttons = vec![("Close".into(), Action::Back)];
        if count > LIST_ROWS {
            let pages = [(glyph::UP, -(LIST_ROWS as i32)), (glyph::DOWN, LIST_ROWS as i32)];
            buttons.extend(pages.map(|(arrow, rows)| (arrow.to_string(), Action::ScrollList(rows))));
        }
        self.buttons(buttons);
    }

    fn level(&mut self) {
        self.text("The level", 1, GOLD);
        for key in HEADING_KEYS {
            self.property(key, Property::Heading(key), if key == "version" { "1" } else { "" });
        }
        self.property("width", Property::Width, "");
        self.property("height", Property::Height, "");
        let corner = if self.panel.resizes_at_top_left { "left and top" } else { "right and bottom" };
        let hint = "Where a new width or height adds tiles, or cuts them off";
        self.row("grows at", Face::Value(corner.into(), false), Action::ToggleResizeCorner, hint);
        self.buttons(vec![("Propose medals".into(), Action::ProposeMedals), ("Close".into(), Action::Back)]);
    }

    fn clocks(&mut self, index: usize) {
        let names: Vec<_> = self.document.names(Section::Clocks).collect();
        let index = index.min(names.len().saturating_sub(1));
        let mut buttons = vec![("Add".into(), Action::AddClock)];
        if let Some(&name) = names.get(index) {
            self.text(&format!("Clock {} of {}", index + 1, names.len()), 1, GOLD);
            self.property("name", Property::ClockName(name.into()), "");
            self.settings(Section::Clocks, name, CLOCK_SETTINGS);
            buttons.push(("Remove".into(), Action::RemoveClock(name.into())));
        } else {
            self.text("Clocks", 1, GOLD);
            self.text("This level has none of its own. Add one for a lever to set, and put things on it.", 4, MIST);
        }
        if names.len() > 1 {
            for (arrow, other) in [(glyph::LEFT, index + names.len() - 1), (glyph::RIGHT, index + 1)] {
                buttons.push((arrow.to_string(), Action::TogglePage(Page::Clocks(other % names.len()))));
            }
        }
        self.buttons(buttons);
    }
}
