//! Fuzzing the editor's document: it is made from any file, and then given any edits.

use crate::game::files::text;
use crate::game::world::level::kinds::{self, ObjectKind};
use crate::game::world::level::{self, Area, Axis, Document, Section};
use crate::game::world::sim::Rules;

/// An input for the level editor's fuzzer begins with this many edits, and the rest of it is the level file to edit.
/// Each edit is four bytes: the operation, a column, a row, and a byte that picks among the operation's options.
const EDITS: usize = 6;

/// Returns a valid input for the level editor's fuzzer to mutate: some encoded edits, followed by the text of `level`.
pub fn sample(level: &str) -> Vec<u8> {
    let edits = [[0, 3, 2, 1], [2, 5, 1, 0], [3, 6, 2, 1], [5, 2, 1, 40], [7, 30, 12, 1], [8, 0, 0, 1]];
    [edits.as_flattened(), level.as_bytes()].concat()
}

/// Fuzzes the level editor. `bytes` holds some encoded edits and then a level file. This function opens the file,
/// applies the edits and parses the result, none of which may panic.
pub fn feed(bytes: &[u8]) {
    let Some((edits, file)) = bytes.split_at_checked(4 * EDITS) else { return };
    let mut document = Document::from_bytes(file.into());
    assert!(
        str::from_utf8(file).is_err() || document.bytes() == file,
        "an untouched UTF-8 file is saved byte for byte"
    );
    // The editor does not open such a file.
    if document.unknown_section().is_some() {
        return;
    }
    for &edit in edits.as_chunks().0 {
        apply(&mut document, edit);
    }
    let objects = document.objects();
    for mistake in level::parse_lenient(Rules::NEWEST, &text::decode(&document.bytes())).1 {
        document.cell_of(&mistake, &objects);
    }
}

fn apply(document: &mut Document, [what, column, row, choice]: [u8; 4]) {
    let (width, height) = document.size();
    let cell = (i32::from(column) % width.max(1), i32::from(row) % height.max(1));
    let area = Area::between(cell, (i32::from(choice % 16), i32::from(choice / 16))).within(document.whole_map());
    let (objects, choice) = (document.objects(), usize::from(choice));
    let object = objects.get(choice % objects.len().max(1));
    let clock = document.names(Section::Clocks).next().map(str::to_owned);
    let axis = if choice % 2 == 0 { Axis::Columns } else { Axis::Rows };
    match (what % 16, object, clock) {
        (0, ..) => _ = document.fill(area, ['#', '.', '-', 'P', 'E'][choice % 5]),
        (1, ..) => _ = document.erase(area),
        (2, ..) => _ = document.place(ObjectKind::ALL[choice % ObjectKind::ALL.len()], "", cell),
        (3, Some(object), _) => _ = document.move_object(object, cell),
        (4, Some(object), _) => _ = document.remove_objects(|other| other.is(object)),
        (5, ..) => {
            if let Some(clip) = document.copy(area) {
                document.paste(&clip, cell);
            }
        }
        (6, ..) => _ = document.shift(area, cell),
        (7, ..) => _ = document.resize((i32::from(column) + 1, i32::from(row) % 64 + 1), choice % 2 == 1),
        (8, _, Some(clock)) => document.rename_clock(&clock, "Wieża"),
        (9, _, Some(clock)) => _ = document.remove_clock(&clock),
        (10, ..) if height > 0 => _ = document.insert_lines(axis, axis.of(area.first)..=axis.of(area.last)),
        (11, ..) if height > 0 => _ = document.delete_lines(axis, axis.of(area.first)..=axis.of(area.last)),
        (12, Some(object), _) => document.part_lines(&[object.entry.name.as_str()].into()),
        (13, Some(_), _) => {
            let (from, to) = (choice % objects.len(), usize::from(row) % objects.len());
            _ = document.link(from, [kinds::ON, kinds::SET, kinds::CLOCK][usize::from(column) % 3], to);
        }
        _ => document.set_heading("name", "a; \"b\""),
    }
}
