//! Tests that no edit of a document breaks a link. What the level reader makes of the text is the judge.

use proptest::prelude::*;

use super::kinds::{self, CLOCK, ON, SET};
use super::*;
use crate::game::testing::seeded;
use crate::game::world::sim::{Cell, Rules, Vec2};

fn room(objects: &str) -> Document {
    let row = format!("#{}#\n", ".".repeat(37));
    let map = format!("{}#..P{}E...#\n{}\n", row.repeat(12), ".".repeat(30), "#".repeat(39));
    Document::from_bytes(format!("version = 2\n[map]\n{map}[objects]\n{objects}\n").into())
}

fn document_of(level: &Level) -> Document {
    Document::from_bytes(level.source.clone().into())
}

/// Returns the object lines of a document, which must have no mistake.
fn lines(document: &Document) -> String {
    parse(&document.text()).unwrap();
    document.text().split("[objects]\n").nth(1).unwrap().trim().into()
}

/// Returns the mistakes of a document, other than the loss of its start or its exit, which is no broken link.
fn broken_links(document: &Document) -> Vec<String> {
    let messages = parse_lenient(Rules::NEWEST, &document.text()).1.into_iter().map(|mistake| mistake.message);
    messages.filter(|message| !message.contains("no start") && !message.contains("no exit")).collect()
}

/// Returns a description of each thing as the level reader makes it, with its place and that of its parent, sorted.
fn things(document: &Document) -> Vec<String> {
    let level = parse_lenient(Rules::NEWEST, &document.text()).0;
    let place = |index: Option<u16>| {
        let chain = std::iter::successors(index, |&index| level.things[usize::from(index)].parent);
        chain.fold(Vec2::ZERO, |sum, index| sum + level.things[usize::from(index)].anchor)
    };
    let describe = |thing: &crate::game::world::sim::ThingDef| {
        format!("{:?}", (thing.kind, place(thing.parent), thing.anchor, thing.clock, thing.motion, thing.phase))
    };
    let mut things: Vec<_> = level.things.iter().map(describe).collect();
    things.sort();
    things
}

/// Returns the cell of each rider, with the cell of what it rides on, sorted.
fn rides(document: &Document) -> Vec<(Cell, Cell)> {
    let objects = document.objects();
    let pairs = objects.iter().zip(links::parents(&objects));
    let mut rides: Vec<_> = pairs.filter_map(|(rider, parent)| Some((rider.cell, objects[parent?].cell))).collect();
    rides.sort_unstable();
    rides
}

#[test]
fn pasted_rider_rides_the_pasted_platform_whether_it_was_a_marker_or_named_it_in_another_case() {
    let mut on_a_marker = room("ferry: platform at=6,6 move=3,0\nc: cannon on=ferry aim=up");
    on_a_marker.fill(Area::of((6, 4)), 'c');
    for mut document in [on_a_marker, room("Ferry: platform at=6,6 move=3,0\ngun: cannon at=7,5 on=ferry aim=up")] {
        document.paste(&document.copy(Area::between((3, 2), (9, 7))).unwrap(), (19, 2));
        assert_eq!(rides(&document), [((6, 4), (5, 5)), ((22, 4), (21, 5))]);
        assert!(lines(&document).contains("on=platform1"));
    }
}

#[test]
fn links_go_with_a_removed_parent_or_clock_and_are_named() {
    let mut document =
        room("ferry: platform at=6,6\ngun: cannon at=7,4 on=ferry clock=Lift\nw: lever at=9,9 set=lift to=0");
    document.add(Section::Clocks, vec!["Lift: parent=Slow".into(), "Under: parent=Lift".into()]);
    let losses = document.remove_objects(|object| object.entry.name == "ferry");
    assert_eq!(losses.message().unwrap(), "Removed platform ferry. Unlinked cannon gun");
    assert_eq!(document.remove_clock("Lift").message().unwrap(), "Removed lever w. Unlinked cannon gun, clock Under");
    assert_eq!(lines(&document), "gun: cannon at=7,4");
    assert!(document.text().contains("Under: parent=Slow"));
}

#[test]
fn renaming_a_clock_leaves_a_word_that_only_looks_like_its_name() {
    let mut document = room("a1: crumble at=6,6 starts=broken clock=broken");
    document.add(Section::Clocks, vec!["broken: scale=1".into()]);
    document.rename_clock("broken", "Mended");
    assert_eq!(lines(&document), "a1: crumble at=6,6 starts=broken clock=Mended");
}

#[test]
fn zone_is_clipped_at_either_edge_and_the_resize_says_what_it_took() {
    let mut document = room("mist: zone size=8x3 clock=Slow at=30,5\nblade: saw at=36,10");
    let losses = document.clone().resize((33, 14), false);
    assert_eq!(losses.message().unwrap(), "Removed saw blade. Clipped zone mist. Cut off 20 tiles");
    for (at_top_left, width, zone) in
        [(false, 33, "size=4x3 clock=Slow at=30,5"), (true, 2, "size=2x3 clock=Slow at=1,5")]
    {
        document.resize((width, 14), at_top_left);
        assert!(document.text().ends_with(&format!("{zone}\n")), "{}", document.text());
    }
}

#[test]
fn paths_zones_and_riders_follow_inserted_and_deleted_columns() {
    let objects = "ferry: platform at=6,6 move=9,0\ngun: cannon at=8,5 on=ferry\nmist: zone at=5,2 size=6x2 clock=Slow\n\
        far: saw at=20,4 move=-15,1";
    let mut document = room(objects);
    document.insert_lines(Axis::Columns, 6..=7).unwrap();
    let widened = objects.replace("9,0", "11,0").replace("6x2", "8x2").replace("20,4 move=-15", "22,4 move=-17");
    assert_eq!((lines(&document), document.row(13)), (widened, vec!['#'; 41]));
    document.delete_lines(Axis::Columns, 8..=9).unwrap();
    assert_eq!(lines(&document), objects);
}

#[test]
fn dragged_platform_takes_its_rider_along_even_onto_a_wall() {
    let mut document = room("ferry: platform at=6,6\nc: cannon on=ferry");
    document.fill(Area::of((6, 4)), 'c');
    document.fill(Area::of((10, 4)), '#');
    document.move_object(&document.objects()[0], (9, 5)).unwrap();
    assert_eq!((rides(&document), document.symbol((10, 4))), (vec![((10, 4), (9, 5))], Some('#')));
}

#[test]
fn pasted_machine_brings_its_clocks_and_a_second_one_gets_its_own() {
    let mut source = room("w: lever at=3,3 set=Gates to=-1\ne: gate at=5,3 clock=Gates");
    source.add(Section::Clocks, vec!["Tide: scale=2".into(), "Unused: scale=1".into(), "Gates: parent=Tide".into()]);
    let clip = Clip::from_text(&source.copy(Area::between((1, 1), (6, 6))).unwrap().text()).unwrap();
    let mut document = room("");
    document.paste(&clip, (8, 1));
    document.paste(&clip, (18, 1));
    assert_eq!(Vec::from_iter(document.names(Section::Clocks)), ["Tide", "Gates", "Gates2"]);
    assert!(lines(&document).ends_with("lever2: lever at=20,3 set=Gates2 to=-1\ngate2: gate at=22,3 clock=Gates2"));
    assert!(Clip::from_text("milk, eggs").is_err());
}

#[test]
fn pointing_links_a_lever_a_clock_and_a_parent_but_makes_no_circle() {
    let mut document = room("w: lever at=3,3 set=Slower to=0\nlift: platform at=6,6 clock=Slow\nblade: saw at=9,3");
    for (from, setting, to) in [(0, SET, 1), (2, CLOCK, 0), (2, ON, 1)] {
        document.link(from, setting, to).unwrap();
    }
    assert!(document.link(1, ON, 2).is_err() && document.text().contains("Clock1: scale=1 parent=Slow"));
    assert!(lines(&document).ends_with("at=6,6 clock=Clock1\nblade: saw at=9,3 clock=Clock1 on=lift"));
    let links = Links::of(&document, &document.objects());
    assert_eq!(Vec::from_iter(links.ends(1)), [("worked by", 0), ("carries", 2)]);
}

#[test]
fn parting_every_line_of_a_built_in_level_changes_nothing_that_is_played() {
    for level in built_in() {
        let before = document_of(level);
        let mut parted = before.clone();
        parted.part_lines(&before.names(Section::Objects).collect());
        assert!(parted.objects().iter().all(|object| !object.is_marker));
        assert_eq!(things(&parted), things(&before), "{}", level.name);
        let is_ledge = |level: &Level| Vec::from_iter(level.tiles.iter().map(std::mem::discriminant));
        assert!(is_ledge(&parse(&parted.text()).unwrap()) == is_ledge(level), "{}", level.name);
    }
}

/// Returns a rectangle around an object of a document, and a cell near another, from six arbitrary numbers.
fn area_and_cell(document: &Document, [first, second, left, up, right, down]: [u8; 6]) -> (Area, Cell) {
    let objects = document.objects();
    let cell = |nth: u8| objects.get(usize::from(nth) % objects.len().max(1)).map_or((3, 3), |object| object.cell);
    let [left, up, right, down] = [left, up, right, down].map(|number| i32::from(number % 7));
    let ((x, y), (to_x, to_y)) = (cell(first), cell(second));
    (Area::between((x - left, y - up), (x + right, y + down)).within(document.whole_map()), (to_x - right, to_y - up))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_move_paste_deletion_or_resize_of_a_built_in_level_breaks_a_link(numbers in any::<[u8; 6]>()) {
        for level in built_in() {
            let before = document_of(level);
            let (area, to) = area_and_cell(&before, numbers);
            let by = (to.0 - area.first.0, to.1 - area.first.1);
            let edits: [&dyn Fn(&mut Document) -> Losses; 9] = [
                &|document| document.shift(area, by).1,
                &|document| document.paste(&before.copy(area).unwrap(), to).1,
                &|document| document.erase(area),
                &|document| document.resize(area.last, false),
                &|document| document.resize(area.last, true),
                &|document| document.insert_lines(Axis::Rows, area.first.1..=area.last.1).unwrap(),
                &|document| document.delete_lines(Axis::Rows, area.first.1..=area.last.1).unwrap(),
                &|document| document.delete_lines(Axis::Columns, area.first.0..=area.last.0).unwrap(),
                &|document| before.names(Section::Clocks).next().map(|it| document.remove_clock(it)).unwrap_or_default(),
            ];
            let offsets = |document: &Document| Vec::from_iter(rides(document).iter().map(|(a, b)| (a.0 - b.0, a.1 - b.1)));
            for (nth, edit) in edits.into_iter().enumerate() {
                let mut after = before.clone();
                let losses = edit(&mut after);
                prop_assert_eq!(broken_links(&after), [""; 0], "edit {} of {}", nth, &level.name);
                if nth > 1 {
                    prop_assert_eq!(after.objects().len() + losses.removed.len(), before.objects().len());
                }
                // Only a move or a paste can give a rider another place on its parent, and only without that parent.
                let mut moved = offsets(&after).into_iter().filter(|offset| !offsets(&before).contains(offset));
                let leaves_a_parent = rides(&before).iter().any(|&(a, b)| area.contains(a) && !area.contains(b));
                prop_assert!(moved.next().is_none() || (nth <= 1 && leaves_a_parent), "edit {} of {}", nth, &level.name);
            }
        }
    }

    #[test]
    fn editing_a_copy_never_changes_the_original(numbers in any::<[u8; 6]>()) {
        for level in built_in() {
            let mut document = document_of(level);
            let (area, _) = area_and_cell(&document, numbers);
            let (width, height) = document.size();
            document.resize((width + 20, height), false);
            let originals = things(&document);
            let (pasted, _) = document.paste(&document.copy(area).unwrap(), (width + 2, 0));
            for copy in document.objects().iter().filter(|object| pasted.contains(object.cell)) {
                if copy.entry.accepts(kinds::PHASE) {
                    document.set(Section::Objects, &copy.entry.name, kinds::PHASE, "0.7");
                }
            }
            let with_copies = things(&document);
            prop_assert!(originals.iter().all(|thing| with_copies.contains(thing)), "{}", &level.name);
            document.erase(pasted);
            prop_assert_eq!(things(&document), originals);
        }
    }
}

#[test]
fn lever_that_is_linked_with_a_gate_from_either_end_opens_it() {
    let text = "version = 2\n[map]\nPa.b.E\n######\n[clocks]\nA: scale=1\n[objects]\na: lever set=A to=0\nb: gate";
    for (from, setting, to) in [(0, SET, 1), (1, CLOCK, 0)] {
        let mut document = Document::from_bytes(text.into());
        document.link(from, setting, to).unwrap();
        let level = parse(&document.text()).unwrap();
        assert!(level.switches[0].scale < 0 && level.things[0].clock == Some(level.switches[0].clock));
    }
}
