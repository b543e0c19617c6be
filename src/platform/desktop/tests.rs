use sdl2::controller::Button;
use sdl2::event::EventType;
use sdl2::sys;

use super::*;
use crate::key::Key;
use crate::platform::{Pad, clock};

#[test]
fn cheat_letter_is_the_layouts_or_else_that_of_the_keys_place() {
    let dvorak_o = events::letter('o' as i32, Key::S);
    let dvorak_comma = events::letter(',' as i32, Key::W);
    let russian_yeru = events::letter('ы' as i32, Key::S);
    assert_eq!([dvorak_o, dvorak_comma, russian_yeru], [Some('o'), None, Some('s')]);
}

#[test]
fn picture_keeps_its_shape_in_any_window() {
    let place = |size, whole| <(i32, i32, u32, u32)>::from(window::fit(size, whole));
    assert_eq!(place((1600, 1000), false), (0, 50, 1600, 900));
    assert_eq!(place((1600, 1000), true), (160, 140, 1280, 720));
    assert_eq!(place((320, 200), true), (0, 10, 320, 180));
}

/// One test, as SDL belongs to one thread.
#[test]
fn real_sdl_events() {
    let sdl = sdl2::init().unwrap();
    let mut events = Events::new(&sdl).unwrap();
    pad_works_again_after_it_is_unplugged_and_plugged_in(&mut events);
    events_that_the_sdl2_crate_panics_on_are_dropped(&mut events);
    one_menu_tick_is_queued_at_most_and_none_in_a_game(&mut events);
}

fn drain(events: &mut Events) -> Vec<Event> {
    (0..3).flat_map(|_| std::iter::from_fn(|| events.next(None)).collect::<Vec<_>>()).collect()
}

fn pad_works_again_after_it_is_unplugged_and_plugged_in(events: &mut Events) {
    for _ in 0..2 {
        // SAFETY: the joystick subsystem is up, and the handle is used only while it is attached.
        unsafe {
            let index =
                sys::SDL_JoystickAttachVirtual(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
            let joystick = sys::SDL_JoystickOpen(index);
            (4..6).for_each(|trigger| assert_eq!(sys::SDL_JoystickSetVirtualAxis(joystick, trigger, i16::MIN), 0));
            drain(events);
            sys::SDL_JoystickSetVirtualButton(joystick, Button::A as i32, 1);
            assert_eq!(drain(events), [Event::Pad(Pad::Accept, true)]);
            sys::SDL_JoystickSetVirtualAxis(joystick, 0, -30_000);
            assert_eq!(drain(events), [Event::Pad(Pad::Left, true)]);
            sys::SDL_JoystickClose(joystick);
            sys::SDL_JoystickDetachVirtual(index);
        }
        let after = drain(events);
        assert!(
            after.contains(&Event::Pad(Pad::Accept, false)) && after.contains(&Event::Pad(Pad::Left, false)),
            "{after:?}"
        );
    }
}

fn events_that_the_sdl2_crate_panics_on_are_dropped(events: &mut Events) {
    for kind in
        [EventType::ControllerButtonDown, EventType::ControllerAxisMotion, EventType::TextInput, EventType::TextEditing]
    {
        let mut raw = sys::SDL_Event { padding: [0xfe; 56] };
        raw.type_ = kind as u32;
        // SAFETY: none of these types carries a pointer.
        assert_eq!(unsafe { sys::SDL_PushEvent(&mut raw) }, 1);
    }
    assert_eq!(drain(events), []);
}

fn one_menu_tick_is_queued_at_most_and_none_in_a_game(events: &mut Events) {
    let kind = events.menu_timer.event_type;
    // SAFETY: with no buffer, this only counts.
    let queued =
        || unsafe { sys::SDL_PeepEvents(std::ptr::null_mut(), 0, sys::SDL_eventaction::SDL_PEEKEVENT, kind, kind) };
    let five_ticks = || clock::doze_until(clock::now() + Duration::from_millis(50));
    events.menu_timer.follow(Some(Timer::new(clock::now(), Rate::hz(100))));
    assert!((0..1000).any(|_| events.next(Some(Duration::from_millis(50))) == Some(Event::MenuTick)));
    five_ticks();
    assert!(queued() <= 1);
    events.menu_timer.follow(None);
    five_ticks();
    assert_eq!(drain(events), []);
}
