use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use tempfile::TempDir;

use super::property::Property;
use super::question::Question;
use super::widget::Action;
use super::*;
use crate::game::modes::Transition;
use crate::game::platform::key::Key;
use crate::game::platform::{DeviceEvent, MouseButton, run_at_once};
use crate::game::testing::seeded;
use crate::game::ui::Request;
use crate::game::view::editor::widgets::Icon;
use crate::game::view::{Canvas, Point};
use crate::game::world::level::kinds::{self, ObjectKind, Setting};
use crate::game::world::level::{self, Section, Source};
use crate::game::world::sim::{Cell, Kind, Level, Path, Rules, TILE, Tile, Vec2};

pub(super) const ROOM: &str = "; Mine.
version = 2
name = Room   ; for now

[map]
  ####################
  #..................#  ; the gallery
  #....a.......a.....#
  #..................#

  #.P...w..........E.#
  ####################

[clocks]
Saws: scale=2
[objects]
a: saw move=0,2   clock=Saws  # both of them
w: switch set=Saws to=0
";

/// A `Rig` is an editor under test, with a temporary folder for its files and a clock that the test advances.
pub(super) struct Rig {
    pub editor: Editor,
    dir: Rc<TempDir>,
    now: Duration,
    pub requests: Vec<Request>,
}

impl Rig {
    pub fn with(bytes: &[u8]) -> Self {
        let dir = TempDir::new().unwrap();
        fs::write(dir.path().join("room.txt"), bytes).unwrap();
        Self::in_folder(Rc::new(dir))
    }

    /// Opens a second editor on the same file and the same folder of recovery copies.
    pub fn beside(&self) -> Self {
        Self::in_folder(self.dir.clone())
    }

    /// Ends this editor with no chance to write anything, and opens another on the same file.
    pub fn after_a_kill(self) -> Self {
        drop(self.editor);
        Self::in_folder(self.dir)
    }

    /// Closes this editor as a signal does, lets `meanwhile` change the level's file, and opens the file that it names.
    pub fn after_a_signal(self, meanwhile: impl FnOnce(PathBuf) -> PathBuf) -> Self {
        let path = self.path();
        assert!(self.editor.close().is_empty());
        Self::on_file(meanwhile(path), self.dir)
    }

    fn in_folder(dir: Rc<TempDir>) -> Self {
        Self::on_file(dir.path().join("room.txt"), dir)
    }

    fn on_file(path: PathBuf, dir: Rc<TempDir>) -> Self {
        let folders = Folders { levels: None, unsaved: Some(dir.path().join("unsaved")) };
        let editor = Editor::open(Some(&Source::File(path)), folders, "", run_at_once).unwrap();
        Self { editor, dir, now: Duration::ZERO, requests: Vec::new() }
    }

    pub fn path(&self) -> PathBuf {
        self.dir.path().join("room.txt")
    }

    pub fn wait(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.now += Duration::from_millis(10);
            self.requests.extend(self.editor.update(self.now));
        }
        self
    }

    pub fn event(&mut self, event: DeviceEvent) -> &mut Self {
        self.editor.handle(&event);
        self.wait(1)
    }

    /// Presses the keys whose names are listed in `keys`, separated by spaces. A `^` before a name holds Ctrl,
    /// and a `+` holds Shift.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for word in keys.split(' ') {
            let name = word.trim_start_matches(['^', '+']);
            let key: Key = name.parse().unwrap();
            self.event(DeviceEvent::KeyDown {
                key,
                letter: name.parse().ok(),
                repeat: false,
                ctrl: word.contains('^'),
                shift: word.contains('+'),
            });
        }
        self
    }

    fn drag_points(&mut self, button: MouseButton, points: &[Point]) -> &mut Self {
        self.event(DeviceEvent::Pointer(points[0].0, points[0].1)).event(DeviceEvent::Mouse(button, true));
        for &(x, y) in points {
            self.event(DeviceEvent::Pointer(x, y));
        }
        self.event(DeviceEvent::Mouse(button, false))
    }

    fn point_of(&self, cell: Cell) -> Point {
        let (x, y) = self.editor.viewport.camera.corner_of(cell);
        (x + 8, y + 8)
    }

    pub fn drag(&mut self, button: MouseButton, cells: &[Cell]) -> &mut Self {
        self.drag_points(button, &cells.iter().map(|&cell| self.point_of(cell)).collect::<Vec<_>>())
    }

    pub fn point_at(&mut self, cell: Cell) -> &mut Self {
        let (x, y) = self.point_of(cell);
        self.event(DeviceEvent::Pointer(x, y))
    }

    pub fn click(&mut self, action: Action) -> &mut Self {
        let widget = self.editor.widgets().into_iter().find(|widget| widget.action == action).expect("no such button");
        self.drag_points(MouseButton::Left, &[(widget.at.0 + 2, widget.at.1 + 2)])
    }

    pub fn fill_in(&mut self, property: Property, text: &str) -> &mut Self {
        self.click(Action::Change(property)).event(DeviceEvent::Text(text.into())).keys("Enter")
    }

    pub fn saved(&mut self) -> String {
        self.keys("^s");
        fs::read_to_string(self.path()).unwrap()
    }

    pub fn level(&self) -> &Level {
        &self.editor.preview.compiled.level
    }
}

pub(super) const LEFT: MouseButton = MouseButton::Left;

pub(super) fn setting(name: &str, setting: Setting) -> Property {
    Property::Setting(Section::Objects, name.into(), setting)
}

/// Returns level files to test with: the level `ROOM` in the encodings and line endings of various text editors, and a
/// stored sample.
fn forms() -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{}", ROOM.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sample = include_bytes!("../../../../tests/samples/level-v1.txt").to_vec();
    let spaced = ROOM.replace("#..................#", "#                  #").replace(" = ", "\u{a0}= ");
    let old_mac = ROOM.trim_end().replace('\n', "\r");
    vec![ROOM.into(), old_mac.into(), format!("\u{feff}{ROOM}").into(), utf16, spaced.into(), sample]
}

#[test]
fn save_changes_only_what_was_edited_and_an_untouched_level_not_at_all() {
    for bytes in forms().into_iter().take(3) {
        let mut rig = Rig::with(&bytes);
        rig.keys("^s");
        assert_eq!(fs::read(rig.path()).unwrap(), bytes);
        rig.drag(LEFT, &[(2, 1)]).keys("^s");
        let saved = fs::read(rig.path()).unwrap();
        let changes: Vec<_> = bytes.iter().zip(&saved).filter(|(old, new)| old != new).collect();
        assert_eq!((changes, saved.len()), (vec![(&b'.', &b'#')], bytes.len()));
    }
}

#[test]
fn fast_stroke_has_no_gap_and_is_one_step() {
    let mut rig = Rig::with(ROOM.as_bytes());
    assert!(rig.drag(LEFT, &[(2, 3), (9, 3), (17, 3)]).saved().contains("\n  #.################.#\n"));
    assert_eq!(rig.keys("^z").saved(), ROOM);
    assert!(rig.keys("^y").saved().contains("#.################.#"));
}

#[test]
pub(super) fn setting_is_changed_in_its_place_and_its_comment_stays() {
    let mut rig = Rig::with(ROOM.as_bytes());
    rig.keys("v").drag(LEFT, &[(5, 2)]).drag(LEFT, &[(5, 4), (8, 3)]).fill_in(setting("a", kinds::PERIOD), "1.5");
    rig.keys("l").fill_in(Property::Heading("name"), "Room; #2").fill_in(Property::Heading("author"), "Zoë");
    rig.keys("k").fill_in(Property::ClockName("Saws".into()), "Big saws");
    let expected = ROOM
        .replace("0,2   clock=Saws", "3,1   clock=\"Big saws\" period=1.5")
        .replace("Room   ; for now", "\"Room; #2\"   ; for now\nauthor = Zoë")
        .replace("Saws:", "Big saws:")
        .replace("set=Saws", "set=\"Big saws\"");
    assert_eq!((rig.saved(), rig.level().name.as_str()), (expected, "Room; #2"));
}

#[test]
fn line_of_a_marker_goes_with_its_last_marker() {
    let mut rig = Rig::with(ROOM.as_bytes());
    assert!(rig.drag(MouseButton::Right, &[(5, 2)]).saved().contains("a: saw"));
    assert!(!rig.drag(LEFT, &[(13, 2)]).saved().contains("a: saw"));
}

#[test]
fn pasted_child_rides_on_the_pasted_parent_and_a_moved_area_takes_its_objects_along() {
    let mut rig = Rig::with(ROOM.as_bytes());
    rig.click(Action::Brush(Icon::Object(ObjectKind::Hub))).drag(LEFT, &[(2, 1)]);
    rig.click(Action::Brush(Icon::Object(ObjectKind::Moth))).drag(LEFT, &[(3, 1)]);
    rig.click(Action::Change(setting("moth1", kinds::ON)));
    rig.keys("Escape v").drag(LEFT, &[(1, 1), (5, 2)]).keys("^c");
    let saved = rig.point_at((7, 1)).keys("^v").drag(LEFT, &[(7, 1), (7, 2)]).saved();
    assert!(saved.contains("hub2: hub at=9,3\nmoth2: moth at=10,3 on=hub2\n"), "{saved}");
    assert!(saved.contains("saw1: saw move=0,2   clock=Saws at=12,4"), "{saved}");
    assert_eq!(rig.level().things.iter().filter(|thing| thing.kind == Kind::Saw).count(), 3);
}

#[test]
fn map_that_grows_at_the_top_left_keeps_each_object_on_its_tile() {
    let mut rig = Rig::with(format!("{ROOM}z: zone at=3,2 size=1x1 clock=Slow\n").as_bytes());
    rig.keys("l").click(Action::ToggleResizeCorner).fill_in(Property::Width, "23").fill_in(Property::Height, "8");
    let level = rig.level();
    assert_eq!((level.width, level.height, level.spawn_cell(0), level.zone(5, 3).is_some()), (23, 8, (5, 6), true));
    assert!(!rig.fill_in(Property::Height, "2").saved().contains("zone"));
    assert!(rig.editor.preview.compiled.mistakes.is_empty());
}

#[test]
fn placing_drags_the_first_handle_and_the_time_slider_moves_what_was_placed() {
    let mut rig = Rig::with(ROOM.as_bytes());
    rig.click(Action::Brush(Icon::Object(ObjectKind::Platform))).drag(LEFT, &[(7, 3), (12, 3)]);
    assert_eq!(rig.level().things[2].motion.path, Path::Shuttle { to: Vec2::tiles(5, 0), rest: 0 });
    // Twenty tenths of a second are half of the platform's period of four seconds.
    rig.keys(&["Period"; 20].join(" "));
    assert_eq!((rig.editor.preview.world.things[2].pos.x + TILE / 2) / TILE, 12);
    assert_eq!(rig.keys("^z").saved(), ROOM);
}

#[test]
fn mistakes_and_warnings_are_at_their_tiles_as_they_arise() {
    let mut rig = Rig::with(ROOM.as_bytes());
    let cells = |rig: &Rig| rig.editor.preview.problems().map(|(problem, _)| problem.cell).collect::<Vec<_>>();
    assert_eq!(cells(rig.drag(LEFT, &[(15, 1), (15, 4)])), [Some((17, 4))]);
    assert_eq!(cells(rig.keys("^z v").drag(LEFT, &[(6, 4)]).fill_in(setting("w", kinds::TO), "fast")), [Some((6, 4))]);
    let answer = rig.keys("Tab").requests.last();
    assert!(matches!(answer, Some(Request::Say(text)) if text.starts_with("Mend this first. Line 18")));
}

#[test]
fn outside_edit_is_followed_and_asks_when_both_have_changed() {
    let mut rig = Rig::with(ROOM.as_bytes());
    fs::write(rig.path(), ROOM.replace("Room", "Larder")).unwrap();
    assert_eq!(rig.wait(100).level().name, "Larder");

    rig.drag(LEFT, &[(2, 1)]);
    fs::write(rig.path(), ROOM.replace("Room", "Pantry room")).unwrap();
    // Even a save that comes before the change has been seen does not replace it.
    assert!(rig.saved().contains("Pantry") && rig.editor.question == Some(Question::Conflict));
    assert_eq!(rig.keys("t").level().name, "Pantry room");
    assert_eq!(rig.keys("^z").level().tile(2, 1), Tile::Wall);
}

#[test]
fn leaving_asks_about_unsaved_work_and_only_then() {
    let leaves_after = |keys| {
        let mut rig = Rig::with(ROOM.as_bytes());
        rig.drag(LEFT, &[(2, 1)]).keys(keys);
        (
            rig.requests.iter().any(|request| matches!(request, Request::Transition(Transition::Leave))),
            fs::read(rig.path()).unwrap() != ROOM.as_bytes(),
        )
    };
    let answers = ["Escape", "Escape Escape", "Escape s", "Escape d", "^z Escape"];
    assert_eq!(answers.map(leaves_after), [(false, false), (false, false), (true, true), (true, false), (true, false)]);
}

#[test]
fn work_of_three_seconds_ago_is_back_after_a_kill_and_discarded_work_is_not() {
    let mut rig = Rig::with(ROOM.as_bytes());
    rig.drag(LEFT, &[(2, 1)]).drag(LEFT, &[(3, 1)]).wait(300);
    let mut rig = rig.after_a_kill();
    assert_eq!([2, 3].map(|x| rig.level().tile(x, 1)), [Tile::Wall; 2]);
    rig.keys("Escape d");
    assert_eq!(rig.editor.close(), [""; 0]);
    assert_eq!(Rig::in_folder(rig.dir).level().tile(2, 1), Tile::Air);
}

#[test]
fn file_that_has_changed_under_the_unsaved_work_or_has_a_misspelt_section_is_not_replaced_unasked() {
    let mut rig = Rig::with(ROOM.as_bytes());
    rig.drag(LEFT, &[(2, 1)]).wait(300);
    fs::write(rig.path(), format!("; Edited.\n{ROOM}")).unwrap();
    let mut rig = rig.after_a_kill();
    assert_eq!(rig.editor.question, Some(Question::Conflict));

    let misspelt = ROOM.replace("[map]", "[clcoks]\n[map]");
    fs::write(rig.keys("k").path(), &misspelt).unwrap();
    assert_eq!((rig.saved(), rig.editor.question), (misspelt.clone(), Some(Question::Conflict)));
    rig.keys("t v").drag(LEFT, &[(2, 1), (4, 4)]).keys("^x ^v k m").click(Action::AddClock);
    rig.editor.draw(&mut Canvas::new());
    assert_eq!(rig.saved(), misspelt);
}

#[test]
fn what_is_cut_keeps_its_name_and_a_paste_over_the_edge_can_be_cut_again() {
    let mut rig = Rig::with(format!("{ROOM}lift: hub at=3,2\nrider: moth at=3,4 on=lift\n").as_bytes());
    rig.keys("v").drag(LEFT, &[(1, 1), (4, 1)]).keys("^x").point_at((18, 1)).keys("^v ^x").point_at((8, 1)).keys("^v");
    assert!(rig.saved().ends_with("lift: hub at=10,2\n") && rig.editor.preview.compiled.mistakes.is_empty());
}

#[test]
fn marker_that_is_moved_off_a_ledge_leaves_the_ledge_and_a_click_that_ends_typing_paints_nothing() {
    let mut rig = Rig::with(ROOM.replace("....a.......a", "...=a=......a").as_bytes());
    assert!(rig.keys("v").drag(LEFT, &[(5, 2), (5, 1)]).saved().contains("...===......a"));
    rig.keys("b l").click(Action::Change(Property::Heading("name"))).drag(LEFT, &[(2, 1)]);
    assert_eq!(rig.level().tile(2, 1), Tile::Air);
}

#[test]
fn failed_save_is_named_and_the_editor_stays() {
    let mut rig = Rig::with(ROOM.as_bytes());
    fs::remove_file(rig.path()).and_then(|()| fs::create_dir(rig.path())).unwrap();
    rig.drag(LEFT, &[(2, 1)]).keys("Escape s");
    assert!(
        matches!(&rig.requests[..], [.., Request::Warn(text), Request::CancelClosing] if text.contains("room.txt"))
    );
}

#[test]
fn search_draws_its_route_or_where_it_stuck_and_the_model_player_follows_only_a_proof() {
    let mut rig = Rig::with(ROOM.as_bytes());
    let search = &rig.keys("p").wait(10).editor.search;
    let result = search.result.as_ref().unwrap();
    assert!(result.text.starts_with("Proved") && result.route.last().unwrap().tile().0 >= 16);
    assert_eq!(search.model_player_text().unwrap(), "The model player passes its worst stretch 20 times in 20");
    rig.click(Action::Brush(Icon::Tile('<'))).drag(LEFT, &[(10, 1), (10, 4)]).keys("p").wait(10);
    assert!(matches!(rig.editor.search.result.as_ref().unwrap().stuck_at, Some((9 | 10, 4))));
    assert!(rig.editor.search.pass_rates.is_empty() && rig.editor.search.model_player_text().is_none());
}

#[derive(Clone, Debug)]
enum Edit {
    Drag(bool, Cell, Cell),
    /// This test edit clicks an editor widget. The number is an index into the visible widgets that can change the
    /// level or the tool.
    Click(usize),
    Type(usize, &'static str),
    Keys(&'static str),
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let cell = || (-1..22, -1..8);
    let typed = ["", "3", "9", "-2", "2,1", "a; b # c", "say \"hi\" «x»", "it's", "Ünï 字", "x=y, z=1"];
    prop_oneof![
        4 => (any::<bool>(), cell(), cell()).prop_map(|(is_left, from, to)| Edit::Drag(is_left, from, to)),
        4 => any::<usize>().prop_map(Edit::Click),
        2 => (any::<usize>(), prop::sample::select(typed.to_vec())).prop_map(|(nth, text)| Edit::Type(nth, text)),
        3 => prop::sample::select(vec!["v", "f", "^c", "^x", "^v", "Delete", "^z", "^y", "l", "k", "i", "c", "+c", "r", "+r", "Enter"]).prop_map(Edit::Keys),
    ]
}

fn apply(rig: &mut Rig, edit: &Edit) {
    let act_on_nth = |editor: &mut Editor, nth: usize, is_wanted: fn(&Action) -> bool| {
        let wanted: Vec<_> = editor.widgets().into_iter().map(|widget| widget.action).filter(is_wanted).collect();
        if !wanted.is_empty() {
            editor.act(wanted[nth % wanted.len()].clone());
        }
    };
    match *edit {
        Edit::Drag(is_left, from, to) => _ = rig.drag(if is_left { LEFT } else { MouseButton::Right }, &[from, to]),
        Edit::Keys(keys) => _ = rig.keys(keys),
        Edit::Click(nth) => act_on_nth(&mut rig.editor, nth, |action| {
            use Action::*;
            matches!(
                action,
                Brush(_)
                    | Tool(_)
                    | Change(_)
                    | AddClock
                    | RemoveClock(_)
                    | ToggleResizeCorner
                    | Delete
                    | Part
                    | PointAtLink(_)
            )
        }),
        Edit::Type(nth, text) => {
            act_on_nth(&mut rig.editor, nth, |action| matches!(action, Action::Change(_)));
            rig.event(DeviceEvent::Text(text.into()));
        }
    }
    rig.editor.finish_edit();
    rig.wait(1);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_saved_compiles_to_what_was_shown_and_any_edits_undone_give_back_the_bytes(
        bytes in prop::sample::select(forms()),
        edits in vec(any_edit(), 1..30),
    ) {
        let mut rig = Rig::with(&bytes);
        // UTF-16 comes back as UTF-8.
        let bytes = if bytes.contains(&0) { rig.editor.buffer.document.bytes() } else { bytes };
        edits.iter().for_each(|edit| apply(&mut rig, edit));
        rig.editor.draw(&mut Canvas::new());

        let saved = rig.editor.buffer.document.bytes();
        let (level, mistakes) = level::parse_lenient(Rules::NEWEST, &crate::game::files::text::decode(&saved));
        let shown = &rig.editor.preview.compiled;
        let without_source = |level: &Level| format!("{:?}", Level { source: String::new(), ..level.clone() });
        prop_assert_eq!((without_source(&level), mistakes.len()), (without_source(&shown.level), shown.mistakes.len()));
        prop_assert_eq!((level.width, level.height), rig.editor.buffer.document.size());

        while rig.editor.buffer.undo_or_redo(true).is_ok() {}
        prop_assert_eq!(rig.editor.buffer.document.bytes(), bytes);
    }

    #[test]
    fn any_text_that_is_typed_for_a_sign_or_a_name_reads_back(text in "[a-cé ;#=:,'\"„“”«»‘’]{1,12}") {
        let mut rig = Rig::with(format!("{ROOM}s: sign at=2,2 text=Hi ; note\n").as_bytes());
        rig.editor.write(&setting("s", kinds::TEXT), &text);
        rig.editor.write(&Property::Heading("author"), &text);
        prop_assume!(!text.trim().is_empty());
        let level = rig.wait(1).level();
        prop_assert_eq!([&level.signs[0], &level.author], [text.trim(); 2]);
    }
}
