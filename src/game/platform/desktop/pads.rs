//! Translates SDL's gamepad events into the game's. Gamepads can be plugged in and unplugged at any time.

use std::collections::{BTreeSet, VecDeque};

use sdl2::controller::{Axis, Button, GameController};
use sdl2::{GameControllerSubsystem, Sdl};

use crate::game::platform::pad::{Make, Pad};
use crate::game::platform::{DeviceEvent, PadId, PadModel};

/// How far a gamepad's stick or trigger must move, out of 32767, to count as a pressed button.
const PRESS_THRESHOLD: i32 = 14_000;
/// The position, out of 32767, to which a gamepad's stick or trigger must return to count as released. It is lower than
/// the threshold for a press, so that a stick near that threshold does not flicker.
const RELEASE_THRESHOLD: i32 = 10_000;

const BUTTONS: [(Button, Pad); 14] = [
    (Button::DPadLeft, Pad::Left),
    (Button::DPadRight, Pad::Right),
    (Button::DPadUp, Pad::Up),
    (Button::DPadDown, Pad::Down),
    (Button::A, Pad::A),
    (Button::B, Pad::B),
    (Button::X, Pad::X),
    (Button::Y, Pad::Y),
    (Button::LeftShoulder, Pad::LeftShoulder),
    (Button::RightShoulder, Pad::RightShoulder),
    (Button::LeftStick, Pad::LeftStick),
    (Button::RightStick, Pad::RightStick),
    (Button::Start, Pad::Start),
    (Button::Back, Pad::Back),
];
const AXES: [(Axis, i32, Pad); 6] = [
    (Axis::LeftX, -1, Pad::Left),
    (Axis::LeftX, 1, Pad::Right),
    (Axis::LeftY, -1, Pad::Up),
    (Axis::LeftY, 1, Pad::Down),
    (Axis::TriggerLeft, 1, Pad::LeftTrigger),
    (Axis::TriggerRight, 1, Pad::RightTrigger),
];

/// A gamepad button or axis that is being held: the game's button that it counts as, the gamepad's id, and a number
/// that identifies the physical button or axis. That number tells the D-pad from the stick when both mean the same.
type HeldInput = (Pad, i32, usize);

/// Keeps track of the connected gamepads, and turns their buttons, sticks and triggers into button events.
pub struct Pads {
    open: Vec<GameController>,
    subsystem: GameControllerSubsystem,
    held: BTreeSet<HeldInput>,
}

impl Pads {
    /// Starts SDL's gamepad support. SDL then reports each gamepad that is already connected as newly plugged in.
    pub fn new(sdl: &Sdl) -> Result<Self, String> {
        // Otherwise SDL drops a stick's movements while the window has no focus, and the stick's state goes stale.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        Ok(Self { open: Vec::new(), subsystem: sdl.game_controller()?, held: BTreeSet::new() })
    }

    pub fn plug_in(&mut self, device_index: i32, events: &mut VecDeque<DeviceEvent>) {
        match self.subsystem.open(device_index as u32) {
            Ok(pad) => {
                events.push_back(DeviceEvent::PadPlugged(PadId(pad.instance_id() as i32), model(&pad, device_index)));
                self.open.push(pad);
            }
            Err(error) => log::warn!("cannot open a gamepad: {error}"),
        }
    }

    pub fn unplug(&mut self, id: i32, events: &mut VecDeque<DeviceEvent>) {
        self.open.retain(GameController::attached);
        self.held.retain(|input| input.1 != id);
        events.push_back(DeviceEvent::PadUnplugged(PadId(id)));
    }

    pub fn button(&mut self, id: i32, button: u8, down: bool, events: &mut VecDeque<DeviceEvent>) {
        if let Some(index) = BUTTONS.iter().position(|known| known.0 as u8 == button) {
            self.set((BUTTONS[index].1, id, index), down, events);
        }
    }

    pub fn axis(&mut self, id: i32, axis: u8, value: i16, events: &mut VecDeque<DeviceEvent>) {
        for (index, (_, sign, pad)) in (BUTTONS.len()..).zip(AXES).filter(|(_, known)| known.0 as u8 == axis) {
            let threshold = if self.held.contains(&(pad, id, index)) { RELEASE_THRESHOLD } else { PRESS_THRESHOLD };
            self.set((pad, id, index), sign * i32::from(value) > threshold, events);
        }
    }

    fn set(&mut self, input: HeldInput, down: bool, events: &mut VecDeque<DeviceEvent>) {
        let is_held = |held: &BTreeSet<HeldInput>| held.iter().any(|other| (other.0, other.1) == (input.0, input.1));
        let was_held = is_held(&self.held);
        if down {
            self.held.insert(input);
        } else {
            self.held.remove(&input);
        }
        if is_held(&self.held) != was_held {
            events.push_back(DeviceEvent::Pad(PadId(input.1), input.0, down));
        }
    }
}

fn model(pad: &GameController, device_index: i32) -> PadModel {
    unsafe extern "C" {
        /// Returns SDL's code for the type of a gamepad. It is declared here with a plain integer result, because a
        /// newer SDL may know more types than the `sdl2` crate's enum does.
        safe fn SDL_GameControllerTypeForIndex(device_index: i32) -> i32;
    }
    let make = match SDL_GameControllerTypeForIndex(device_index) {
        // PS3, PS4 and PS5.
        3 | 4 | 7 => Make::PlayStation,
        // Switch Pro, and Joy-Cons.
        5 | 11..=13 => Make::Nintendo,
        _ => Make::Xbox,
    };
    // The first field of SDL's mapping string is the model's GUID.
    PadModel { guid: pad.mapping().split(',').next().unwrap_or_default().into(), make }
}
