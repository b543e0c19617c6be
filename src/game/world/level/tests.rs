use super::*;
use crate::game::world::sim::{FRAME, Kind, Rules, Theme, Trick};

const SAMPLE: &str = include_str!("../../../../tests/samples/level-v1.txt");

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
    let counts = (level.things.len(), level.cogs, level.spawns.len(), level.switches.len(), level.signs.len());
    assert_eq!(counts, (9, 3, 2, 1, 1));
    assert_eq!((level.clocks[6].name.as_str(), level.clocks[7].scale), ("Pistons", FRAME / 2));
    assert!(matches!((level.things[1].kind, level.things[1].parent), (Kind::Cannon(_), Some(0))));
    assert_eq!(level.id, 10_621_272_361_883_332_237, "records are filed under this");
}

#[test]
fn stored_version_2_level_opens_whole_under_the_same_id() {
    let level = parse(include_str!("../../../../tests/samples/level-v2.txt")).unwrap();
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
fn medal_is_won_up_to_its_very_step() {
    let level = parse("version = 2\nmedals = 1, 2, 3\n[map]\nPE").unwrap();
    let medals = |steps| (Medal::won(&level, steps), Medal::next(&level, steps));
    assert_eq!(medals(40), (Some(Medal::Gold), None));
    assert_eq!(medals(41), (Some(Medal::Silver), Some((Medal::Gold, 40))));
    assert_eq!(medals(121), (None, Some((Medal::Bronze, 120))));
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
    let version_2 = |line| format!("version = 2\n{line}\n[map]\nPE");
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
        (version_2("medals = 9, 5, 20"), "2:10: expected the seconds for gold, silver and bronze"),
        (version_2("needs = zones, levres"), "2:16: unknown trick `levres`; did you mean `levers`?"),
        (with_objects(""), "2:2: [objects] does not say what `a` is"),
        (with_objects("a: canon"), "5:4: unknown object `canon`; did you mean `cannon`?"),
        (with_objects("a: cannon every=0"), "5:17: expected a number from 0.1 to 3600"),
        (with_objects("a: cannon every"), "5:16: expected `=` and a value"),
        (with_objects("a: saw on=a"), "5:11: there is no other thing `a`"),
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
    let after_a_saw = |count, line| with_objects(&format!("a: saw\n{}", lines(count, line)));
    let chain_of_hubs = lines(32, |n| format!("h{}: hub at=1,1 on=h{n}", n + 1));
    for (text, limit) in [
        (" ".repeat(MAX_FILE_BYTES + 1), "1048576 bytes"),
        (format!("[map]\nPE{}", ".".repeat(1023)), "1024 tiles wide"),
        (format!("[map]\nPE\n{}", "..\n".repeat(512)), "512 tiles high"),
        (format!("[map]\n{}", format!("{}\n", "o".repeat(1000)).repeat(9)), "8192 cogs"),
        (format!("[map]\nPE{}", "C".repeat(129)), "128 checkpoints"),
        (after_a_saw(2048, |n| format!("s{n}: saw at=1,1")), "2048 objects"),
        (after_a_saw(257, |n| format!("z{n}: zone at=1,1 size=1x1 clock=Slow")), "256 zones"),
        (with_objects(&format!("a: saw\nh0: hub at=1,1\n{chain_of_hubs}")), "32 deep"),
        (with_objects(&format!("a: saw\n[clocks]\n{}", lines(65, |n| format!("c{n}:")))), "64 clocks"),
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

#[test]
fn spaces_in_the_map_are_air_and_only_the_indentation_that_all_rows_share_is_dropped() {
    let dotted = parse("[map]\n.P..E.\n......\n#..#..\n######").unwrap();
    for text in [
        "[map]\n P  E \n      \n#  #  \n######",
        "[map]\n\n\t .P..E.\n\t       \n  \n            ; far in\n\t #  #   ; note\n\t ######\n        ",
    ] {
        let spaced = parse(text).unwrap();
        assert_eq!((spaced.id, &spaced.tiles), (dotted.id, &dotted.tiles), "{text}");
    }
    let too_long = first_mistake("[map]\n######\n  .PE...\n######");
    assert!(too_long.starts_with("3:7: this row has 8 tiles, and the first has 6"));
}

#[test]
fn name_and_author_keep_a_number_sign_that_begins_no_comment() {
    for (typed, name) in
        [("Level #1", "Level #1"), ("C# ; mine", "C#"), ("Deep # mine", "Deep"), ("'Tis", "'Tis"), ("«A; B»", "A; B")]
    {
        let level = parse(&format!("name = {typed}\nAuthor: {typed}\ntheme = works #dark\n[map]\nPE")).unwrap();
        assert_eq!([level.name, level.author], [name; 2]);
    }
}

#[test]
fn name_keeps_the_quotes_that_are_not_around_all_of_it() {
    let name = |typed: &str| parse(&format!("name = {typed}\n[map]\nPE")).unwrap().name;
    for typed in ["Eddie “Fast”", "“Fast” Eddie", "Eddie \"Fast\"", "\"Tick\" and \"Tock\""] {
        assert_eq!(name(typed), typed);
    }
    assert_eq!(["\"The \"Big\" One\"", "\"Open"].map(name), ["The \"Big\" One", "Open"]);
}

#[test]
fn id_is_the_same_with_combining_accents_from_version_2_on() {
    let ids = |version| {
        let level = |name| format!("version = {version}\n[map]\nPaE\n[objects]\na: sign text={name}");
        ["Zo\u{eb}", "Zoe\u{308}"].map(|name| parse(&level(name)).unwrap().id)
    };
    assert_eq!([1, 2].map(ids).map(|[one, other]| one == other), [false, true]);
}

#[test]
fn objects_may_be_typed_with_capitals_commas_and_spaces() {
    let things = |line| format!("{:?}", parse(&with_objects(line)).unwrap().things);
    let lines =
        ["A: platform width=2 move=3,0", "a: platform, width=2, move=3,0,", "a: platform width = 2,move = 3, 0"];
    assert!(lines.into_iter().all(|line| things(line) == things("a: platform width=2 move=3,0")));
    assert_eq!(parse(&with_objects("a: Lever set=\"Even Slower\", to=0")).unwrap().switches.len(), 1);
    assert!(first_mistake("[map]\nPAE").contains("a small letter"));
}

#[test]
fn sign_may_be_in_the_quotes_of_any_language() {
    for [open, close] in
        [["„", "“"], ["«", "»"], ["»", "«"], ["‘", "’"], ["'", "'"], ["「", "」"], ["”", "”"], ["“", "\""]]
    {
        let level = parse(&with_objects(&format!("a: sign text={open}Don't; it’s #1{close} ; note"))).unwrap();
        assert_eq!(level.signs, ["Don't; it’s #1"]);
    }
    assert_eq!(parse(&with_objects("a: sign text=\"Sag „ja“ dazu\"")).unwrap().signs, ["Sag „ja“ dazu"]);
}

#[test]
fn parent_may_be_declared_after_its_child_but_not_in_a_ring() {
    let level = parse(&with_objects("a: saw on=B\nb: hub on=c at=1,1\nc: platform at=1,1")).unwrap();
    assert_eq!(level.things.iter().map(|thing| thing.parent).collect::<Vec<_>>(), [None, Some(0), Some(1)]);
    assert!(first_mistake(&with_objects("a: saw on=b\nb: hub on=a at=1,1")).contains("to ride on"));
}

#[test]
fn level_may_have_as_many_clocks_as_the_limit_says() {
    let clocks: String = (0..64).map(|nth| format!("c{nth}:\n")).collect();
    assert!(parse(&format!("[map]\nPE\n[clocks]\n{clocks}")).is_ok());
}

#[test]
fn what_is_surely_not_meant_gets_a_warning_at_its_place() {
    let warned =
        |text: &str| warnings(&parse(text).unwrap().into()).iter().map(ToString::to_string).collect::<Vec<_>>();
    for (text, expected) in [
        ("[map]\nP.#.\n##.E", "the exit in column 4, row 2 of the map is walled off"),
        ("[map]\nP.E\n.##\n^##", "column 1, row 1 of the map falls to their death"),
        (
            "version = 2\n[map]\nPa.b.E\n......\n######\n[clocks]\nA: scale=1\n[objects]\na: lever set=A to=0\nb: gate clock=A",
            "column 4, row 1 of the map never opens",
        ),
        ("[map]\nPCE\n#.#", "column 2, row 1 of the map falls to their death"),
        ("[map]\nP.E\n.##\na##\n[objects]\na: saw", "column 1, row 1 of the map falls to their death"),
        ("[map]\nP.E\n###\n[clocks]\nIce: scale=0\n[objects]\nz: zone at=1,1 size=1x1 clock=Ice", "is frozen"),
        ("[map]\nP...E\n==ab=\n[objects]\na: hub\nb: hub", "column 3, row 2 of the map leaves a hole"),
        ("version = 2\n[map]\nP.E\n=a=\n[objects]\na: sign text=Hi", "column 2, row 2 of the map leaves a hole"),
    ] {
        assert!(warned(text).first().is_some_and(|warning| warning.contains(expected)), "{text}: {:?}", warned(text));
    }
    assert_eq!(warned("version = 2\n[map]\nP..E\n=ab=\n[objects]\na: hub\nb: hub"), [""; 0]);
    assert!(built_in().iter().all(|level| warnings(level).is_empty()));
}
