//! The panel beside the map: the settings of the selected object, of the level, or of a clock.

use super::bars::{Action, Widget};
use super::state::{Editor, MAP_TOP, Selection, Sheet, Slot};
use crate::game::files::text;
use crate::game::input::Field;
use crate::game::view::editor::widgets::Face;
use crate::game::view::palette::{Color, GOLD, MIST, SLATE};
use crate::game::view::{WIDTH, glyph};
use crate::game::world::level::kinds::{AIMS, CLOCK_SETTINGS, STATES, Setting, THEMES};
use crate::game::world::level::{HEADING_KEYS, Object, Section};
use crate::game::world::sim::{ClockDef, Rules};

const PANEL_WIDTH: i32 = 168;
const ROW: i32 = 15;
const VALUE_LEFT: i32 = 56;
/// A click goes through at most this many of the nearest things, for a parent.
const MAX_PARENTS: usize = 12;

/// A panel, as it is built from the top down.
struct Builder<'a> {
    editor: &'a Editor,
    left: i32,
    y: i32,
    widgets: Vec<Widget>,
}

impl Builder<'_> {
    fn text(&mut self, text: &str, lines: i32, color: Color) {
        self.widgets.push(Widget::still(
            (self.left + 6, self.y),
            (PANEL_WIDTH - 12, 12 * lines),
            Face::Text(text.into(), color),
        ));
        self.y += 12 * lines + 3;
    }

    /// `default` shows while the slot is empty.
    fn slot(&mut self, label: &str, slot: Slot, default: &str) {
        let (value, hint) = (self.editor.read(&slot), hint_of(&slot));
        let face = match &self.editor.typing {
            Some((typed, field)) if *typed == slot => Face::Field(field.row(), self.editor.now.as_secs_f64()),
            _ if value.is_empty() => Face::Value(if default.is_empty() { "-" } else { default }.into(), true),
            _ => Face::Value(value, false),
        };
        self.row(label, face, Action::Change(slot), hint);
    }

    fn row(&mut self, label: &str, face: Face, action: Action, hint: &'static str) {
        self.widgets.push(Widget {
            hint,
            ..Widget::still((self.left + 6, self.y), (VALUE_LEFT, 12), Face::Text(label.into(), MIST))
        });
        self.widgets.push(Widget {
            at: (self.left + VALUE_LEFT, self.y),
            size: (PANEL_WIDTH - VALUE_LEFT - 5, 13),
            face,
            action,
            hint,
        });
        self.y += ROW;
    }

    fn settings(&mut self, section: Section, name: &str, settings: &[Setting]) {
        for setting in settings.iter().filter(|setting| setting.key != "at") {
            self.slot(setting.key, Slot::Setting(section, name.into(), setting.key), setting.default);
        }
    }

    fn buttons(&mut self, buttons: Vec<(String, Action)>) {
        let mut x = self.left + 6;
        for (label, action) in buttons {
            let button = Widget::button((x, self.y + 1), &label, false, action, "");
            x += button.size.0 + 3;
            self.widgets.push(button);
        }
        self.y += ROW + 4;
    }

    fn object(&mut self, object: &Object) {
        let name = &object.entry.name;
        self.text(&format!("{name}: {}", object.kind()), 1, GOLD);
        let sharers =
            self.editor.jobs.preview.compiled.objects.iter().filter(|other| other.entry.name == *name).count();
        if sharers > 1 {
            self.text(&format!("{sharers} share these settings"), 1, MIST);
        }
        self.settings(Section::Objects, name, &object.entry.kind.map(|kind| kind.settings()).unwrap_or_default());
        self.buttons(vec![("Delete".into(), Action::Delete), ("Close".into(), Action::Back)]);
    }

    fn level(&mut self) {
        self.text("The level", 1, GOLD);
        for key in HEADING_KEYS {
            self.slot(key, Slot::Heading(key), if key == "version" { "1" } else { "" });
        }
        self.slot("width", Slot::Width, "");
        self.slot("height", Slot::Height, "");
        let corner = if self.editor.resizes_at_top_left { "left and top" } else { "right and bottom" };
        self.row(
            "grows at",
            Face::Value(corner.into(), false),
            Action::ResizeCorner,
            "Where a new width or height adds tiles, or cuts them off",
        );
        self.buttons(vec![("Close".into(), Action::Back)]);
    }

    fn clocks(&mut self, place: usize) {
        let names: Vec<_> = self.editor.document().names(Section::Clocks).collect();
        let place = place.min(names.len().saturating_sub(1));
        let mut buttons = vec![("Add".into(), Action::AddClock)];
        if let Some(&name) = names.get(place) {
            self.text(&format!("Clock {} of {}", place + 1, names.len()), 1, GOLD);
            self.slot("name", Slot::ClockName(name.into()), "");
            self.settings(Section::Clocks, name, CLOCK_SETTINGS);
            buttons.push(("Remove".into(), Action::RemoveClock(name.into())));
            let others = [(glyph::LEFT, place + names.len() - 1), (glyph::RIGHT, place + 1)]
                .into_iter()
                .filter(|_| names.len() > 1);
            buttons.extend(
                others.map(|(arrow, other)| (arrow.to_string(), Action::Sheet(Sheet::Clocks(other % names.len())))),
            );
        } else {
            self.text("Clocks", 1, GOLD);
            self.text("This level has none of its own. Add one for a lever to set, and put things on it.", 4, MIST);
        }
        self.buttons(buttons);
    }
}

impl Editor {
    pub(super) fn panel(&self) -> Vec<Widget> {
        // It keeps out of the way of the object that it is about.
        let covers_it = matches!(&self.selection, Selection::Object(object) if self.chart.corner_of(object.cell).0 > WIDTH - PANEL_WIDTH - 64);
        let left = if covers_it { 0 } else { WIDTH - PANEL_WIDTH };
        let mut panel = Builder { editor: self, left, y: MAP_TOP + 5, widgets: Vec::new() };
        match (&self.selection, self.sheet) {
            _ if self.drag.is_some() && matches!(self.selection, Selection::Object(_)) => return Vec::new(),
            (Selection::Object(object), _) => panel.object(object),
            (_, Some(Sheet::Level)) => panel.level(),
            (_, Some(Sheet::Clocks(place))) => panel.clocks(place),
            (_, None) => return Vec::new(),
        }
        panel
            .widgets
            .insert(0, Widget::still((left, MAP_TOP - 1), (PANEL_WIDTH, panel.y + 3 - MAP_TOP), Face::Backing(SLATE)));
        panel.widgets
    }

    fn read(&self, slot: &Slot) -> String {
        let document = self.document();
        match slot {
            Slot::Heading(key) => document.heading(key),
            Slot::Setting(section, name, key) => {
                document.entry(*section, name).and_then(|entry| Some(entry.get(key)?.into())).unwrap_or_default()
            }
            Slot::ClockName(name) => name.clone(),
            Slot::Width => document.size().0.to_string(),
            Slot::Height => document.size().1.to_string(),
        }
    }

    pub(super) fn write(&mut self, slot: &Slot, value: &str) {
        let (value, (width, height)) = (value.trim(), self.document().size());
        if value == self.read(slot) {
            return;
        }
        let is_taken = |name: &str| {
            self.clock_names()
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name) && Slot::ClockName(known.clone()) != *slot)
        };
        let is_a_name =
            !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || " -_".contains(c)) && !is_taken(value);
        let (document, at_top_left) = (&mut self.history.document, self.resizes_at_top_left);
        match (slot, value.parse()) {
            (Slot::Heading(key), _) => document.set_heading(key, value),
            (Slot::Setting(section, name, key), _) => document.set(*section, name, key, value),
            (Slot::ClockName(old), _) if is_a_name => document.rename_clock(old, value),
            (Slot::ClockName(_), _) => self.say("A clock needs a name of its own, of letters, digits and spaces"),
            (Slot::Width, Ok(width)) => document.resize((width, height), at_top_left),
            (Slot::Height, Ok(height)) => document.resize((width, height), at_top_left),
            (Slot::Width | Slot::Height, Err(_)) => {
                self.say(format!("\"{}\" is not a number of tiles", text::plain(value, 20)))
            }
        }
    }

    /// Those that a level may use, its own last.
    fn clock_names(&self) -> Vec<String> {
        let built_in = ClockDef::built_in().into_iter().skip(1).map(|clock| clock.name);
        built_in.chain(self.document().names(Section::Clocks).map(String::from)).collect()
    }

    /// The values that a click goes through. With none, the value is typed.
    fn choices(&self, slot: &Slot) -> Vec<String> {
        let words = |words: &[&str]| words.iter().map(|&word| word.into()).collect();
        let or_none = |names: Vec<String>| [vec![String::new()], names].concat();
        // A level's own come first, as they are the likeliest. `Pauseable` and `Tower` cannot be set.
        let clocks = |skipped: usize| self.clock_names().into_iter().skip(skipped).rev().collect::<Vec<_>>();
        let object = if let Selection::Object(object) = &self.selection { Some(object) } else { None };
        match (slot, object.map_or("", Object::kind)) {
            (Slot::Heading("theme"), _) => words(&THEMES),
            (Slot::Heading("version"), _) => (1..=Rules::NEWEST.number()).map(|number| number.to_string()).collect(),
            (Slot::Setting(_, _, "aim"), _) => words(&AIMS),
            (Slot::Setting(_, _, "starts"), "crumble") => words(&STATES),
            (Slot::Setting(_, _, "starts"), _) => or_none(clocks(2)),
            (Slot::Setting(_, _, "set"), _) => clocks(2),
            (Slot::Setting(_, _, "clock"), "zone") => clocks(0),
            (Slot::Setting(_, _, "clock"), _) => or_none(clocks(0)),
            (Slot::Setting(_, name, "parent"), _) => {
                self.clock_names().into_iter().take_while(|earlier| earlier != name).collect()
            }
            (Slot::Setting(_, _, "on"), _) => {
                or_none(object.map(|object| self.parents_for(object)).unwrap_or_default())
            }
            _ => Vec::new(),
        }
    }

    /// The names of the things that an object could ride on, the nearest first.
    fn parents_for(&self, child: &Object) -> Vec<String> {
        let can_carry =
            |other: &Object| other.entry.name != child.entry.name && !other.is_a_tile() && other.kind() != "zone";
        let mut others: Vec<_> = self.objects().into_iter().filter(can_carry).collect();
        others.sort_by_key(|other| (other.cell.0 - child.cell.0).pow(2) + (other.cell.1 - child.cell.1).pow(2));
        let mut names: Vec<String> = Vec::new();
        for other in others {
            if names.len() < MAX_PARENTS && !names.contains(&other.entry.name) {
                names.push(other.entry.name);
            }
        }
        names
    }

    /// A click on a value: the next choice, or else the start of typing.
    pub(super) fn change(&mut self, slot: Slot) {
        if self.choices(&slot).is_empty() {
            let longest = match slot {
                Slot::Setting(_, _, "text") => 200,
                Slot::ClockName(_) => 16,
                _ => 48,
            };
            let field = Field::new("", longest, &self.read(&slot));
            self.typing = Some((slot, field));
        } else {
            self.step(&slot, 1);
        }
    }

    /// To the next choice or whole number, or with a `direction` of -1 to the one before.
    pub(super) fn step(&mut self, slot: &Slot, direction: i32) {
        self.finish_gesture();
        let mut value = self.read(slot);
        if let (true, Slot::Setting(section, name, key)) = (value.is_empty(), slot) {
            let kind = self.document().entry(*section, name).and_then(|entry| entry.kind);
            let settings = kind.map_or(CLOCK_SETTINGS.to_vec(), |kind| kind.settings());
            value = settings.iter().find(|setting| setting.key == *key).map_or("", |setting| setting.default).into();
        }
        let choices = self.choices(slot);
        let place = choices.iter().position(|choice| choice.eq_ignore_ascii_case(&value)).unwrap_or(0) as i32;
        match value.parse::<f64>() {
            _ if !choices.is_empty() => {
                self.write(slot, &choices[(place + direction).rem_euclid(choices.len() as i32) as usize])
            }
            Ok(number) => self.write(slot, &(((number + f64::from(direction)) * 1000.0).round() / 1000.0).to_string()),
            Err(_) => {}
        }
        self.finish_gesture();
    }
}

fn hint_of(slot: &Slot) -> &'static str {
    let key = match slot {
        Slot::Heading(key) | Slot::Setting(_, _, key) => key,
        Slot::ClockName(_) => "name",
        Slot::Width | Slot::Height => "width",
    };
    match key {
        "medals" => "The seconds for gold, silver and bronze: 30, 45, 60",
        "needs" => "What it cannot be finished without: bullet time, levers, zones, rewinding",
        "version" => "The rules that it plays under. Version 2 has gates, crumbling ledges and backward clocks",
        "on" => "The thing that it rides on. Each click takes the next nearest",
        "clock" => "The clock that it lives on. Click for the next, and right-click for the one before",
        "move" => "It goes there and back: tiles across, tiles down. Or drag the handle on the map",
        "orbit" => "The radius that it circles by. Below 0 it goes the other way",
        "period" => "Seconds for one round trip",
        "rest" => "Seconds that it waits at each end",
        "phase" => "It starts this many seconds into its round",
        "stagger" => "Each further marker of this name starts this many seconds later in its round",
        "every" => "Seconds from shot to shot",
        "speed" | "spread" => "In tiles a second",
        "falls" => "Seconds from open to shut",
        "holds" => "Seconds from the first touch until it falls",
        "mends" => "Seconds until it is whole again. With 0, only a backward clock mends it",
        "set" => "The clock that the lever sets",
        "to" | "scale" => "The clock's speed, from -8 to 8: 0 stops it, and below 0 it runs backward",
        "for" => "Seconds until the clock goes back to its own speed. With 0 it never does",
        "parent" => "Under Pauseable, a clock ignores bullet time",
        "text" => "{left} {right} {jump} {bullet} become the player's keys",
        "width" | "height" | "reach" | "radius" | "size" => "In tiles. Click and type, or turn the wheel",
        _ => "Click to change it",
    }
}
