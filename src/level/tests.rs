use super::*;
use crate::sim::{FRAME, Kind, Rules, Theme, Trick};

const SAMPLE: &str = include_str!("../../tests/samples/level-v1.txt");

fn first_mistake(text: &str) -> String {
    parse(text).map(drop).unwrap_err()[0].to_string()
}

fn with_objects(objects: &str) -> String {
    format!("[map]\nPa.E\n####\n[objects]\n{objects}")
}

#[test]
fn stored_version_1_level_opens_whole_under_the_same_id() {
    let level = parse(SAMPLE).unwrap();
    assert_eq!((level.name.as_str(), level.theme, level.width, level.height), ("Sample Room", Theme::Works, 40, 12));
    assert_eq!(
        (level.things.len(), level.cogs, level.spawns.len(), level.switches.len(), level.signs.len()),
        (9, 3, 2, 1, 1)
    );
    assert_eq!((level.clocks[6].name.as_str(), level.clocks[7].scale), ("Pistons", FRAME / 2));
    assert!(matches!((level.things[1].kind, level.things[1].parent), (Kind::Cannon(_), Some(0))));
    assert_eq!(level.id, 10_621_272_361_883_332_237, "records are filed under this");
}

#[test]
fn stored_version_2_level_opens_whole_under_the_same_id() {
    let level = parse(include_str!("../../tests/samples/level-v2.txt")).unwrap();
    assert_eq!((level.rules, level.medals, level.things.len()), (Rules::V2, Some([400, 500, 800]), 8));
    assert_eq!((&level.needs[..], level.clocks[7].scale), (&[Trick::Levers, Trick::Rewinding][..], -FRAME));
    assert_eq!(level.id, 9_297_229_889_014_505_837, "records are filed under this");
}

#[test]
fn version_chooses_the_rules_and_is_part_of_the_id() {
    let [none, first, second] =
        ["", "version = 1", "version = 2"].map(|line| parse(&format!("{line}\n[map]\nPE")).unwrap());
    assert_eq!([none.rules, first.rules, second.rules], [Rules::V1, Rules::V1, Rules::V2]);
    assert!(none.id == first.id && first.id != second.id);
    assert!(parse_under(Rules::V1, &second.source).is_err());
}

#[test]
fn medal_is_won_up_to_its_very_frame() {
    let level = parse("version = 2\nmedals = 1, 2, 3\n[map]\nPE").unwrap();
    let verdict = |frames| (Medal::won(&level, frames), Medal::next(&level, frames));
    assert_eq!(verdict(40), (Some(Medal::Gold), None));
    assert_eq!(verdict(41), (Some(Medal::Silver), Some((Medal::Gold, 40))));
    assert_eq!(verdict(121), (None, Some((Medal::Bronze, 120))));
}

#[test]
fn id_follows_the_content_and_not_how_the_file_was_saved() {
    let id = |bytes: &[u8]| parse(&text::decode(bytes)).unwrap().id;
    let utf16: Vec<u8> = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let same = [
        SAMPLE.replace('\n', "\r\n").into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        SAMPLE.replace('\n', " \n\n\t").into_bytes(),
        SAMPLE.replace(' ', "\u{a0}").into_bytes(),
        SAMPLE.replace("[map]", "[ MAP ] # here\n; a note").trim_end().into(),
        [b"; caf\xe9\n", SAMPLE.as_bytes()].concat(),
        utf16,
    ];
    assert!(same.iter().all(|bytes| id(bytes) == id(SAMPLE.as_bytes())));
    assert_ne!(id(SAMPLE.replace("for=4", "for=5").as_bytes()), id(SAMPLE.as_bytes()));
}

#[test]
fn settings_may_be_typed_loosely() {
    let level = parse(&with_objects("a = SAW  Move = 3, -1  period=2,5 clock=even_slower ; note")).unwrap();
    assert_eq!((level.things[0].motion.period, level.things[0].clock.unwrap().0), (100 * FRAME, 5));
}

#[test]
fn mistake_has_its_line_and_column() {
    for (text, expected) in [
        (String::new(), "1:1: there is no [map] section"),
        ("version = 3\n[mazes]\nPE".into(), "1:11: this level needs a newer Tickhopper"),
        ("nmae = x\n[map]\nPE".into(), "1:1: unknown key `nmae`; did you mean `name`?"),
        ("[map]\nP.E\n#?#".into(), "3:2: unknown tile '?'"),
        ("[map]\nP.E\n##".into(), "3:3: this row has 2 tiles, and the first has 3"),
        ("[map]\nP..".into(), "2:1: the map has no exit"),
        ("[map]\nPEP".into(), "2:3: line 2 has a start"),
        (with_objects("a: gate"), "5:4: `gate` needs the line `version = 2`"),
        ("[map]\nPE\n[clocks]\nA: scale=-1".into(), "4:10: a scale below 0 needs the line `version = 2`"),
        ("version = 2\nmedals = 9, 5, 20\n[map]\nPE".into(), "2:10: expected the seconds for gold, silver and bronze"),
        (
            "version = 2\nneeds = zones, levres\n[map]\nPE".into(),
            "2:16: unknown trick `levres`; did you mean `levers`?",
        ),
        (with_objects(""), "2:2: [objects] does not say what `a` is"),
        (with_objects("a: canon"), "5:4: unknown object `canon`; did you mean `cannon`?"),
        (with_objects("a: cannon every=0"), "5:17: expected a number from 0.1 to 3600"),
        (with_objects("a: cannon every"), "5:16: expected `=` and a value"),
        (with_objects("a: saw on=a"), "5:11: no line above this one has a thing `a`"),
        (with_objects("a: saw period=2"), "5:15: this does nothing without `move=`"),
        (with_objects("a: saw clock=Default"), "5:14: a pause does not stop `Default`"),
        (with_objects("a: sign text=\"oh"), "5:14: this quote is never closed"),
        (with_objects("a: zone size=9x9 clock=Slow"), "5:14: this zone reaches outside the map"),
        (with_objects("a: switch set=Pauseable to=0"), "5:15: only the game sets `Pauseable`"),
    ] {
        assert!(first_mistake(&text).starts_with(expected), "{} is not {expected}", first_mistake(&text));
    }
}

#[test]
fn what_is_past_a_limit_is_refused_by_naming_it() {
    let lines = |count, line: fn(usize) -> String| (0..count).map(line).collect::<Vec<_>>().join("\n");
    for (text, limit) in [
        (" ".repeat(MAX_FILE_BYTES + 1), "1048576 bytes"),
        (format!("[map]\nPE{}", ".".repeat(1023)), "1024 tiles wide"),
        (format!("[map]\nPE\n{}", "..\n".repeat(512)), "512 tiles high"),
        (format!("[map]\n{}", format!("{}\n", "o".repeat(1000)).repeat(9)), "8192 cogs"),
        (format!("[map]\nPE{}", "C".repeat(129)), "128 checkpoints"),
        (with_objects(&format!("a: saw\n{}", lines(2048, |n| format!("s{n}: saw at=1,1")))), "2048 objects"),
        (
            with_objects(&format!("a: saw\n{}", lines(257, |n| format!("z{n}: zone at=1,1 size=1x1 clock=Slow")))),
            "256 zones",
        ),
        (
            with_objects(&format!(
                "a: saw\nh0: hub at=1,1\n{}",
                lines(32, |n| format!("h{}: hub at=1,1 on=h{n}", n + 1))
            )),
            "32 deep",
        ),
        (with_objects(&format!("a: saw\n[clocks]\n{}", lines(59, |n| format!("c{n}:")))), "64 clocks"),
    ] {
        assert!(first_mistake(&text).contains(limit), "{}", first_mistake(&text));
    }
}

#[test]
fn built_in_level_is_found_by_number_or_name() {
    for (index, level) in built_in().iter().enumerate() {
        for argument in [&(index + 1).to_string(), &level.name, built_in_stems()[index]] {
            assert_eq!(Source::find(argument).unwrap(), Source::BuiltIn(index));
        }
    }
    assert!(Source::find("99").unwrap_err().to_string().contains("01-winding-up"));
}
