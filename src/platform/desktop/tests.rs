use sdl2::controller::Button;
use sdl2::event::EventType;
use sdl2::sys;

use super::*;
use crate::key::Key;
use crate::platform::Pad;

#[test]
fn cheat_letter_is_the_layouts_or_else_that_of_the_keys_place() {
    let dvorak_o = events::letter('o' as i32, Key::S);
    let dvorak_comma = events::letter(',' as i32, Key::W);
    let russian_yeru = events::letter('ы' as i32, Key::S);
    assert_eq!([dvorak_o, dvorak_comma, russian_yeru], [Some('o'), None, Some('s')]);
}

/// One test, as SDL belongs to one thread.
#[test]
fn real_sdl_events() {
    let sdl = sdl2::init().unwrap();
    let mut events = Events::new(&sdl).unwrap();
    pad_works_again_after_it_is_unplugged_and_plugged_in(&mut events);
    events_that_the_sdl2_crate_panics_on_are_dropped(&mut events);
}

fn drain(events: &mut Events) -> Vec<DeviceEvent> {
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
            assert_eq!(drain(events), [DeviceEvent::Pad(Pad::Accept, true)]);
            sys::SDL_JoystickSetVirtualAxis(joystick, 0, -30_000);
            assert_eq!(drain(events), [DeviceEvent::Pad(Pad::Left, true)]);
            sys::SDL_JoystickClose(joystick);
            sys::SDL_JoystickDetachVirtual(index);
        }
        let after = drain(events);
        assert!(
            after.contains(&DeviceEvent::Pad(Pad::Accept, false))
                && after.contains(&DeviceEvent::Pad(Pad::Left, false)),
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
