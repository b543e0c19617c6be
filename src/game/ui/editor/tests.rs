use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use tempfile::TempDir;

use super::bars::Action;
use super::state::{Question, Slot};
use super::*;
use crate::game::platform::key::Key;
use crate::game::platform::{DeviceEvent, MouseButton, run_at_once};
use crate::game::testing::seeded;
use crate::game::view::editor::widgets::Picture;
use crate::game::view::{Canvas, Point};
use crate::game::world::level;
use crate::game::world::level::{Section, Source};
use crate::game::world::sim::{Cell, Kind, Level, Path, Rules, TILE, Tile, Vec2};

const ROOM: &str = "; Mine.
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

struct Desk {
    editor: Editor,
    dir: TempDir,
    now: Duration,
    wishes: Vec<Wish>,
}

impl Desk {
    fn with(bytes: &[u8]) -> Self {
        let dir = TempDir::new().unwrap();
        fs::write(dir.path().join("room.txt"), bytes).unwrap();
        Self::in_folder(dir)
    }

    fn in_folder(dir: TempDir) -> Self {
        let folders = Folders { levels: None, unsaved: Some(dir.path().join("unsaved")) };
        let editor = Editor::open(Some(&Source::File(dir.path().join("room.txt"))), folders, "", run_at_once).unwrap();
        Self { editor, dir, now: Duration::ZERO, wishes: Vec::new() }
    }

    fn path(&self) -> PathBuf {
        self.dir.path().join("room.txt")
    }

    fn wait(&mut self, passes: u32) -> &mut Self {
        for _ in 0..passes {
            self.now += Duration::from_millis(10);
            self.wishes.extend(self.editor.update(self.now));
        }
        self
    }

    fn event(&mut self, event: DeviceEvent) -> &mut Self {
        self.editor.handle(&event);
        self.wait(1)
    }

    /// Each word is a key's name, after a `^` for Ctrl.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for word in keys.split(' ') {
            let name = word.trim_start_matches('^');
            let key: Key = name.parse().unwrap();
            self.event(DeviceEvent::KeyDown { key, letter: name.parse().ok(), repeat: false, ctrl: name != word });
        }
        self
    }

    fn drag_points(&mut self, button: MouseButton, points: &[Point]) -> &mut Self {
        self.event(DeviceEvent::Pointer(points[0].0, points[0].1)).event(DeviceEvent::Mouse(button, true));
        points.iter().for_each(|&(x, y)| _ = self.event(DeviceEvent::Pointer(x, y)));
        self.event(DeviceEvent::Mouse(button, false))
    }

    fn point_of(&self, cell: Cell) -> Point {
        let (x, y) = self.editor.chart.corner_of(cell);
        (x + 8, y + 8)
    }

    fn drag(&mut self, button: MouseButton, cells: &[Cell]) -> &mut Self {
        self.drag_points(button, &cells.iter().map(|&cell| self.point_of(cell)).collect::<Vec<_>>())
    }

    fn point_at(&mut self, cell: Cell) -> &mut Self {
        let (x, y) = self.point_of(cell);
        self.event(DeviceEvent::Pointer(x, y))
    }

    fn click(&mut self, action: Action) -> &mut Self {
        let widget = self.editor.widgets().into_iter().find(|widget| widget.action == action).expect("no such button");
        self.drag_points(MouseButton::Left, &[(widget.at.0 + 2, widget.at.1 + 2)])
    }

    fn fill_in(&mut self, slot: Slot, text: &str) -> &mut Self {
        self.click(Action::Change(slot)).event(DeviceEvent::Text(text.into())).keys("Enter")
    }

    fn saved(&mut self) -> String {
        self.keys("^s");
        fs::read_to_string(self.path()).unwrap()
    }

    fn level(&self) -> &Level {
        &self.editor.jobs.preview.compiled.level
    }
}

const LEFT: MouseButton = MouseButton::Left;

fn setting(name: &str, key: &'static str) -> Slot {
    Slot::Setting(Section::Objects, name.into(), key)
}

/// `ROOM` as various editors save it.
fn forms() -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{}", ROOM.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sample = include_bytes!("../../../../tests/samples/level-v1.txt").to_vec();
    let spaced = ROOM.replace("#..................#", "#                  #").replace(" = ", "\u{a0}= ");
    vec![
        ROOM.into(),
        ROOM.trim_end().replace('\n', "\r").into(),
        [b"; caf\xe9\n", ROOM.as_bytes()].concat(),
        utf16,
        spaced.into(),
        sample,
    ]
}

#[test]
fn save_changes_only_what_was_edited_and_an_untouched_level_not_at_all() {
    for bytes in forms().into_iter().take(4) {
        let mut desk = Desk::with(&bytes);
        desk.keys("^s");
        assert_eq!(fs::read(desk.path()).unwrap(), bytes);
        desk.drag(LEFT, &[(2, 1)]).keys("^s");
        let saved = fs::read(desk.path()).unwrap();
        let changes: Vec<_> = bytes.iter().zip(&saved).filter(|(old, new)| old != new).collect();
        assert_eq!((changes, saved.len()), (vec![(&b'.', &b'#')], bytes.len()));
    }
}

#[test]
fn fast_stroke_has_no_gap_and_is_one_step() {
    let mut desk = Desk::with(ROOM.as_bytes());
    assert!(desk.drag(LEFT, &[(2, 3), (9, 3), (17, 3)]).saved().contains("\n  #.################.#\n"));
    assert_eq!(desk.keys("^z").saved(), ROOM);
    assert!(desk.keys("^y").saved().contains("#.################.#"));
}

#[test]
fn setting_is_changed_in_its_place_and_its_comment_stays() {
    let mut desk = Desk::with(ROOM.as_bytes());
    desk.keys("v").drag(LEFT, &[(5, 2)]).drag(LEFT, &[(5, 4), (8, 3)]).fill_in(setting("a", "period"), "1.5");
    desk.keys("l").fill_in(Slot::Heading("name"), "Room; #2").fill_in(Slot::Heading("author"), "Zoë");
    desk.keys("k").fill_in(Slot::ClockName("Saws".into()), "Big saws");
    let expected = ROOM
        .replace("0,2   clock=Saws", "3,1   clock=\"Big saws\" period=1.5")
        .replace("Room   ; for now", "\"Room; #2\"   ; for now\nauthor = Zoë")
        .replace("Saws:", "Big saws:")
        .replace("set=Saws", "set=\"Big saws\"");
    assert_eq!((desk.saved(), desk.level().name.as_str()), (expected, "Room; #2"));
}

#[test]
fn line_of_a_marker_goes_with_its_last_marker() {
    let mut desk = Desk::with(ROOM.as_bytes());
    assert!(desk.drag(MouseButton::Right, &[(5, 2)]).saved().contains("a: saw"));
    assert!(!desk.drag(LEFT, &[(13, 2)]).saved().contains("a: saw"));
}

#[test]
fn pasted_child_rides_on_the_pasted_parent_and_a_moved_area_takes_its_objects_along() {
    let mut desk = Desk::with(ROOM.as_bytes());
    desk.click(Action::Brush(Picture::Object("hub"))).drag(LEFT, &[(2, 1)]);
    desk.click(Action::Brush(Picture::Object("moth")))
        .drag(LEFT, &[(3, 1)])
        .click(Action::Change(setting("moth1", "on")));
    desk.keys("Escape v")
        .drag(LEFT, &[(1, 1), (5, 2)])
        .keys("^c")
        .point_at((7, 1))
        .keys("^v")
        .drag(LEFT, &[(7, 1), (7, 2)]);
    let saved = desk.saved();
    assert!(
        saved.contains("hub2: hub at=9,3\nmoth2: moth at=10,3 on=hub2\n") && saved.contains("#..........a.......#"),
        "{saved}"
    );
    assert_eq!(desk.level().things.iter().filter(|thing| thing.kind == Kind::Saw).count(), 3);
}

#[test]
fn map_that_grows_at_the_top_left_keeps_each_object_on_its_tile() {
    let mut desk = Desk::with(format!("{ROOM}z: zone at=3,2 size=1x1 clock=Slow\n").as_bytes());
    desk.keys("l").click(Action::ResizeCorner).fill_in(Slot::Width, "23").fill_in(Slot::Height, "8");
    let level = desk.level();
    assert_eq!((level.width, level.height, level.spawn_cell(0), level.zone(5, 3).is_some()), (23, 8, (5, 6), true));
    assert!(
        !desk.fill_in(Slot::Height, "2").saved().contains("zone")
            && desk.editor.jobs.preview.compiled.mistakes.is_empty()
    );
}

#[test]
fn placing_drags_the_first_handle_and_the_time_slider_moves_what_was_placed() {
    let mut desk = Desk::with(ROOM.as_bytes());
    desk.click(Action::Brush(Picture::Object("platform"))).drag(LEFT, &[(7, 3), (12, 3)]);
    assert_eq!(desk.level().things[2].motion.path, Path::Shuttle { to: Vec2::tiles(5, 0), rest: 0 });
    // Half of its period of four seconds.
    (0..20).for_each(|_| _ = desk.keys("Period"));
    assert_eq!((desk.editor.jobs.preview.world.things[2].pos.x + TILE / 2) / TILE, 12);
    assert_eq!(desk.keys("^z").saved(), ROOM);
}

#[test]
fn mistakes_and_warnings_are_at_their_tiles_as_they_arise() {
    let mut desk = Desk::with(ROOM.as_bytes());
    let cells = |desk: &Desk| desk.editor.problems().map(|(problem, _)| problem.cell).collect::<Vec<_>>();
    assert_eq!(cells(desk.drag(LEFT, &[(15, 1), (15, 4)])), [Some((17, 4))]);
    assert_eq!(cells(desk.keys("^z v").drag(LEFT, &[(6, 4)]).fill_in(setting("w", "to"), "fast")), [Some((6, 4))]);
    assert!(
        matches!(desk.keys("Tab").wishes.last(), Some(Wish::Say(text)) if text.starts_with("Mend this first. Line 18"))
    );
}

#[test]
fn outside_edit_is_followed_and_asks_when_both_have_changed() {
    let mut desk = Desk::with(ROOM.as_bytes());
    fs::write(desk.path(), ROOM.replace("Room", "Larder")).unwrap();
    assert_eq!(desk.wait(100).level().name, "Larder");

    desk.drag(LEFT, &[(2, 1)]);
    fs::write(desk.path(), ROOM.replace("Room", "Pantry room")).unwrap();
    // Even a save that comes before the change has been seen does not replace it.
    assert!(desk.saved().contains("Pantry") && desk.editor.question == Some(Question::Conflict));
    assert_eq!(desk.keys("t").level().name, "Pantry room");
    assert_eq!(desk.keys("^z").level().tile(2, 1), Tile::Wall);
}

#[test]
fn leaving_asks_about_unsaved_work_and_only_then() {
    let leaves_after = |keys| {
        let mut desk = Desk::with(ROOM.as_bytes());
        desk.drag(LEFT, &[(2, 1)]).keys(keys);
        (desk.wishes.iter().any(|wish| matches!(wish, Wish::Leave)), fs::read(desk.path()).unwrap() != ROOM.as_bytes())
    };
    let answers = ["Escape", "Escape Escape", "Escape s", "Escape d", "^z Escape"];
    assert_eq!(answers.map(leaves_after), [(false, false), (false, false), (true, true), (true, false), (true, false)]);
}

#[test]
fn work_of_three_seconds_ago_is_back_after_a_kill_and_discarded_work_is_not() {
    let mut desk = Desk::with(ROOM.as_bytes());
    desk.drag(LEFT, &[(2, 1)]).drag(LEFT, &[(3, 1)]).wait(300);
    let mut desk = Desk::in_folder(desk.dir);
    assert_eq!([2, 3].map(|x| desk.level().tile(x, 1)), [Tile::Wall; 2]);
    desk.keys("Escape d");
    assert_eq!(desk.editor.close(), [""; 0]);
    assert_eq!(Desk::in_folder(desk.dir).level().tile(2, 1), Tile::Air);
}

#[test]
fn file_that_is_newer_than_the_unsaved_work_or_has_a_misspelt_section_is_not_replaced_unasked() {
    let mut desk = Desk::with(ROOM.as_bytes());
    desk.drag(LEFT, &[(2, 1)]).wait(300);
    let unsaved = fs::read_dir(desk.dir.path().join("unsaved")).unwrap().next().unwrap().unwrap();
    let later = unsaved.metadata().unwrap().modified().unwrap() + Duration::from_secs(9);
    fs::File::options().append(true).open(desk.path()).unwrap().set_modified(later).unwrap();
    let mut desk = Desk::in_folder(desk.dir);
    assert_eq!(desk.editor.question, Some(Question::Conflict));

    let misspelt = ROOM.replace("[map]", "[clcoks]\n[map]");
    fs::write(desk.keys("k").path(), &misspelt).unwrap();
    assert_eq!((desk.saved(), desk.editor.question), (misspelt.clone(), Some(Question::Conflict)));
    desk.keys("t v")
        .drag(LEFT, &[(2, 1), (4, 4)])
        .keys("^x ^v k m")
        .click(Action::AddClock)
        .editor
        .draw(&mut Canvas::new());
    assert_eq!(desk.saved(), misspelt);
}

#[test]
fn what_is_cut_keeps_its_name_and_a_paste_over_the_edge_can_be_cut_again() {
    let mut desk = Desk::with(format!("{ROOM}lift: hub at=3,2\nrider: moth at=3,4 on=lift\n").as_bytes());
    desk.keys("v").drag(LEFT, &[(1, 1), (4, 1)]).keys("^x").point_at((18, 1)).keys("^v ^x").point_at((8, 1)).keys("^v");
    assert!(desk.saved().ends_with("lift: hub at=10,2\n") && desk.editor.jobs.preview.compiled.mistakes.is_empty());
}

#[test]
fn marker_that_is_moved_off_a_ledge_leaves_the_ledge_and_a_click_that_ends_typing_paints_nothing() {
    let mut desk = Desk::with(ROOM.replace("....a.......a", "...=a=......a").as_bytes());
    assert!(desk.keys("v").drag(LEFT, &[(5, 2), (5, 1)]).saved().contains("...===......a"));
    desk.keys("b l").click(Action::Change(Slot::Heading("name"))).drag(LEFT, &[(2, 1)]);
    assert_eq!(desk.level().tile(2, 1), Tile::Air);
}

#[test]
fn failed_save_is_named_and_the_editor_stays() {
    let mut desk = Desk::with(ROOM.as_bytes());
    fs::remove_file(desk.path()).and_then(|()| fs::create_dir(desk.path())).unwrap();
    desk.drag(LEFT, &[(2, 1)]).keys("Escape s");
    assert!(matches!(&desk.wishes[..], [.., Wish::Warn(text), Wish::Stay] if text.contains("room.txt")));
}

#[test]
fn proof_draws_its_route_or_where_it_stuck() {
    let mut desk = Desk::with(ROOM.as_bytes());
    let finding = desk.keys("p").editor.proof.finding.as_ref().unwrap();
    assert!(finding.text.starts_with("Proved") && finding.route.last().unwrap().tile().0 >= 16);
    desk.click(Action::Brush(Picture::Tile('<'))).drag(LEFT, &[(10, 1), (10, 4)]).keys("p");
    assert!(matches!(desk.editor.proof.finding.as_ref().unwrap().stuck_at, Some((9 | 10, 4))));
}

#[derive(Clone, Debug)]
enum Edit {
    Drag(bool, Cell, Cell),
    /// By their places among the buttons that show.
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
        3 => prop::sample::select(vec!["v", "f", "^c", "^x", "^v", "Delete", "^z", "^y", "l", "k", "i"]).prop_map(Edit::Keys),
    ]
}

fn apply(desk: &mut Desk, edit: &Edit) {
    let actions: Vec<_> = desk.editor.widgets().into_iter().map(|widget| widget.action).collect();
    let nth_of = |nth: usize, is_wanted: fn(&Action) -> bool| {
        let wanted: Vec<_> = actions.iter().filter(|action| is_wanted(action)).collect();
        wanted.get(nth % wanted.len().max(1)).map(|&action| action.clone())
    };
    match *edit {
        Edit::Drag(is_left, from, to) => _ = desk.drag(if is_left { LEFT } else { MouseButton::Right }, &[from, to]),
        Edit::Keys(keys) => _ = desk.keys(keys),
        Edit::Click(nth) => {
            use Action::*;
            let edits = |action: &Action| {
                matches!(action, Brush(_) | Tool(_) | Change(_) | AddClock | RemoveClock(_) | ResizeCorner | Delete)
            };
            nth_of(nth, edits).into_iter().for_each(|action| desk.editor.act(action));
        }
        Edit::Type(nth, text) => {
            nth_of(nth, |action| matches!(action, Action::Change(_)))
                .into_iter()
                .for_each(|action| desk.editor.act(action));
            desk.event(DeviceEvent::Text(text.into()));
        }
    }
    desk.editor.finish_gesture();
    desk.wait(1);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_saved_compiles_to_what_was_shown_and_any_edits_undone_give_back_the_bytes(
        bytes in prop::sample::select(forms()),
        edits in vec(any_edit(), 1..30),
    ) {
        let mut desk = Desk::with(&bytes);
        edits.iter().for_each(|edit| apply(&mut desk, edit));
        desk.editor.draw(&mut Canvas::new());

        let saved = desk.editor.document().bytes();
        let (level, mistakes) = level::draft(Rules::NEWEST, &crate::game::files::text::decode(&saved));
        let shown = &desk.editor.jobs.preview.compiled;
        let without_source = |level: &Level| format!("{:?}", Level { source: String::new(), ..level.clone() });
        prop_assert_eq!((without_source(&level), mistakes.len()), (without_source(&shown.level), shown.mistakes.len()));
        prop_assert_eq!((level.width, level.height), desk.editor.document().size());

        while desk.editor.history.undo() {}
        prop_assert_eq!(desk.editor.document().bytes(), bytes);
    }

    #[test]
    fn any_text_that_is_typed_for_a_sign_or_a_name_reads_back(text in "[a-cé ;#=:,'„“«»]{1,12}") {
        let mut desk = Desk::with(format!("{ROOM}s: sign at=2,2 text=Hi ; note\n").as_bytes());
        desk.editor.write(&setting("s", "text"), &text);
        desk.editor.write(&Slot::Heading("author"), &text);
        prop_assume!(!text.trim().is_empty());
        let level = desk.wait(1).level();
        prop_assert_eq!([&level.signs[0], &level.author], [text.trim(); 2]);
    }
}
