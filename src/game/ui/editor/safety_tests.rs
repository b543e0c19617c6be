//! Tests that the editor destroys nothing unasked, and loses nothing in silence.

use std::fs::{self, File};
use std::time::SystemTime;

use super::property::Property;
use super::question::Question;
use super::tests::{LEFT, ROOM, Rig};
use super::widget::Action;
use crate::game::modes::Transition;
use crate::game::platform::DeviceEvent;
use crate::game::ui::Request;
use crate::game::world::level::{Area, Clip, Document};

fn has_said(rig: &Rig, words: &str) -> bool {
    rig.requests
        .iter()
        .any(|request| matches!(request, Request::Say(text) | Request::Warn(text) if text.contains(words)))
}

#[test]
fn conflict_outlasts_a_signal_and_the_close_button_until_it_is_answered() {
    let (mut rig, theirs) = (Rig::with(ROOM.as_bytes()), format!("{ROOM}; Theirs.\n"));
    rig.drag(LEFT, &[(2, 1)]);
    fs::write(rig.path(), &theirs).unwrap();
    assert_eq!(rig.wait(300).editor.question, Some(Question::Conflict));
    rig.editor.ask_to_leave();
    assert!(matches!(rig.wait(1).requests.last(), Some(Request::Transition(Transition::Leave))));

    let mut rig = rig.after_a_signal(|path| path);
    assert_eq!((rig.editor.question, rig.saved()), (Some(Question::Conflict), theirs));
    rig.keys("k");
    assert_eq!(rig.after_a_signal(|path| path).editor.question, None);
}

#[test]
fn contents_decide_whether_there_is_a_conflict_and_dates_do_not() {
    for (text, date, question) in [
        (ROOM.replace("Mine", "Older"), SystemTime::UNIX_EPOCH, Some(Question::Conflict)),
        (ROOM.to_owned(), SystemTime::now() + std::time::Duration::from_secs(99), None),
    ] {
        let mut rig = Rig::with(ROOM.as_bytes());
        rig.drag(LEFT, &[(2, 1)]).wait(300);
        fs::write(rig.path(), text).unwrap();
        File::options().write(true).open(rig.path()).unwrap().set_modified(date).unwrap();
        assert_eq!(rig.after_a_kill().editor.question, question);
    }
}

#[test]
fn unsaved_work_follows_a_file_that_is_moved_but_not_one_that_is_copied() {
    for is_moved in [true, false] {
        let mut rig = Rig::with(ROOM.as_bytes());
        rig.drag(LEFT, &[(2, 1)]);
        let rig = rig.after_a_signal(|path| {
            let new = path.with_file_name("other.txt");
            fs::copy(&path, &new).unwrap();
            if is_moved {
                fs::remove_file(path).unwrap();
            }
            new
        });
        assert_eq!((rig.editor.buffer.has_unsaved_work(), rig.editor.question), (is_moved, None));
    }
}

#[test]
fn legacy_file_opens_with_a_warning_and_is_never_overwritten() {
    let bytes = [b"\n; \xc1\xe0\xf8\xed\xff\n", ROOM.as_bytes()].concat();
    let mut rig = Rig::with(&bytes);
    assert!(has_said(rig.wait(1), "room.txt:2: this line is not UTF-8"));
    rig.keys("l").fill_in(Property::Heading("author"), "Иван").keys("^s");
    assert_eq!((rig.editor.question, fs::read(rig.path()).unwrap()), (Some(Question::SaveAs), bytes));
}

#[test]
fn full_field_says_so() {
    let mut rig = Rig::with(ROOM.as_bytes());
    rig.keys("l").click(Action::Change(Property::Heading("name"))).event(DeviceEvent::Text("x".repeat(300)));
    assert!(has_said(&rig, "takes at most"));
}

#[test]
fn paste_keeps_a_rider_on_its_parent_or_says_what_it_loses() {
    let text = "[map]\n........\n.a......\n........\n[objects]\na: platform clock=Slow\nc: cannon on=a at=3,1\n";
    let level = Document::from_bytes(text.into());
    let paste = |area, to, mut into: Document| {
        let clip = Clip::from_text(&level.copy(area).unwrap().text()).unwrap();
        (into.paste(&clip, to).1.message().unwrap_or_default(), into.text().matches("on=a").count())
    };
    let (cannon, both) = (Area::of((2, 0)), Area::between((1, 0), (2, 1)));
    assert_eq!(paste(cannon, (3, 0), level.clone()), (String::new(), 2));
    assert_eq!(paste(cannon, (3, 0), Document::from_bytes("[map]\n.....".into())), ("Unlinked cannon c".into(), 0));
    assert_eq!(paste(both, (7, 0), level.clone()), ("Removed cannon c".into(), 1));
    assert_eq!(paste(both, (5, 2), level.clone()).1, 1, "the copy does not ride on the original");
}
