//! The panel beside the map, which shows the settings of the selected object, of the level, or of a clock.

use std::time::Duration;

use super::buffer::Buffer;
use super::preview::Preview;
use super::property::Property;
use super::viewport::{MAP_TOP, Viewport};
use super::widget::{Action, Page, Widget};
use crate::game::input::Field;
use crate::game::view::editor::widgets::Face;
use crate::game::view::palette::{Color, GOLD, MIST, SLATE};
use crate::game::view::{WIDTH, glyph};
use crate::game::world::level::kinds::{AT, CLOCK_SETTINGS, ObjectKind, Setting};
use crate::game::world::level::{Document, HEADING_KEYS, Object, Section};

const PANEL_WIDTH: i32 = 168;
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
}

impl Panel {
    /// Lays out the side panel, and returns its widgets from back to front. There are none while the panel is closed.
    pub fn widgets(&self, buffer: &Buffer, preview: &Preview, viewport: &Viewport, now: Duration) -> Vec<Widget> {
        // The panel moves to the left side if it would cover the selected object.
        let is_at_right = |object: &Object| viewport.camera.corner_of(object.cell).0 > WIDTH - PANEL_WIDTH - 64;
        let left = if buffer.selected_object().is_some_and(is_at_right) { 0 } else { WIDTH - PANEL_WIDTH };
        let document = &buffer.document;
        let mut layout = Layout { panel: self, document, now, left, y: MAP_TOP + 5, widgets: Vec::new() };
        match (buffer.selected_object(), self.page) {
            (Some(object), _) => layout.object(object, &preview.compiled.objects),
            (_, Some(Page::Level)) => layout.level(),
            (_, Some(Page::Clocks(index))) => layout.clocks(index),
            (_, None) => return Vec::new(),
        }
        let size = (PANEL_WIDTH, layout.y + 3 - MAP_TOP);
        layout.widgets.insert(0, Widget::passive((left, MAP_TOP - 1), size, Face::Background(SLATE)));
        layout.widgets
    }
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
        self.row(label, face, Action::Change(property), hint);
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
        self.buttons(vec![("Delete".into(), Action::Delete), ("Close".into(), Action::Back)]);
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
        self.buttons(vec![("Close".into(), Action::Back)]);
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
