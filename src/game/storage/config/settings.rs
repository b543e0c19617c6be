//! Every setting, declared once: its key, type, default and the values that it takes.

use std::fmt;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::format::{BindAddress, Bindings, Format, KeySet, Name, OnOff, OneOf, Password, Speed};
use crate::game::files::text;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::platform::{Conditions, Renderer};
use crate::game::storage::ini;
use crate::game::world::limits::{
    self, FRAME_SPEEDS, MAX_COUCH_PLAYERS, MAX_LEAD_FRAMES, MAX_NAME_CHARS, MAX_PASSWORD_CHARS,
};
use crate::game::world::sim::Input;
use crate::timing::{Rate, Wait};

/// Makes [`Settings`], its defaults and [`TABLE`] from lines of `key: type = default, format;`.
macro_rules! settings {
    ($($(#[$doc:meta])* $key:ident: $type:ty = $default:expr, $format:expr;)*) => {
        /// A value for every setting. `config/game.ini` says what each one does.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $($(#[$doc])* pub $key: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        pub const TABLE: &[Setting] = &[$(Setting {
            key: stringify!($key),
            read: |settings, value| {
                settings.$key = if value.is_empty() { $default } else { $format.read(value)? };
                Ok(())
            },
            write: |settings| $format.write(&settings.$key),
            step: |settings, steps| Some($format.write(&$format.step(&settings.$key, steps)?)),
        },)*];
    };
}

settings! {
    frame_speed: Rate = Rate::hz(40), Speed(FRAME_SPEEDS);
    /// 0 is no limit.
    max_catch_up_frames: u32 = 10, 0..=1000;
    wait: Wait = Wait::Precise, WAITS;
    load_update_ms: u32 = 0, 0..=1000;
    load_draw_ms: u32 = 0, 0..=1000;

    renderer: Renderer = Renderer::Auto, RENDERERS;
    vsync: bool = false, OnOff;
    smooth: bool = false, OnOff;
    fullscreen: bool = false, OnOff;
    integer_scaling: bool = false, OnOff;
    screen_shake: bool = true, OnOff;
    ghost: bool = true, OnOff;
    show_inputs: bool = false, OnOff;

    /// Percent of `frame_speed`.
    assist_speed: u32 = 100, 50..=100;
    assist_endless_bullet_time: bool = false, OnOff;
    assist_no_mishaps: bool = false, OnOff;
    assist_skip_level: bool = false, OnOff;

    volume: u32 = 70, 0..=100;
    /// Percent of `volume`.
    music_volume: u32 = 60, 0..=100;

    key_left: Vec<Key> = vec![Key::LEFT, Key::A], Bindings;
    key_right: Vec<Key> = vec![Key::RIGHT, Key::D], Bindings;
    key_jump: Vec<Key> = vec![Key::SPACE, Key::Z], Bindings;
    key_bullet_time: Vec<Key> = vec![Key::LEFT_SHIFT, Key::X], Bindings;
    pad_left: Vec<Pad> = vec![Pad::Left], Bindings;
    pad_right: Vec<Pad> = vec![Pad::Right], Bindings;
    pad_jump: Vec<Pad> = vec![Pad::A], Bindings;
    pad_bullet_time: Vec<Pad> =
        vec![Pad::X, Pad::LeftShoulder, Pad::RightShoulder, Pad::LeftTrigger, Pad::RightTrigger], Bindings;
    couch_keys_1: [Key; 4] = [Key::LEFT, Key::RIGHT, Key::UP, Key::RIGHT_SHIFT], KeySet;
    couch_keys_2: [Key; 4] = [Key::A, Key::D, Key::W, Key::LEFT_SHIFT], KeySet;
    couch_keys_3: [Key; 4] = [Key::J, Key::L, Key::I, Key::U], KeySet;
    couch_keys_4: [Key; 4] = [Key::KEYPAD_4, Key::KEYPAD_6, Key::KEYPAD_8, Key::KEYPAD_0], KeySet;

    server_lead_frames: u32 = 1, 0..=MAX_LEAD_FRAMES;
    /// `None` is every address.
    bind: Option<IpAddr> = None, BindAddress;
    /// 0 lets the system choose.
    port: u16 = 24040, 0..=u16::MAX;
    player_name: String = "Hopper".to_owned(), Name { max_chars: MAX_NAME_CHARS };
    password: String = String::new(), Password { max_chars: MAX_PASSWORD_CHARS };

    sim_latency_ms: u32 = 0, 0..=2000;
    sim_jitter_ms: u32 = 0, 0..=1000;
    sim_loss_percent: u32 = 0, 0..=100;
}

/// The keys of the settings that [`Settings::solo_keys`], [`Settings::pad_buttons`] and [`Settings::couch_keys`] give.
pub const SOLO_KEY_SETTINGS: [&str; 4] = ["key_left", "key_right", "key_jump", "key_bullet_time"];
pub const PAD_SETTINGS: [&str; 4] = ["pad_left", "pad_right", "pad_jump", "pad_bullet_time"];
pub const COUCH_KEY_SETTINGS: [&str; 4] = ["couch_keys_1", "couch_keys_2", "couch_keys_3", "couch_keys_4"];

const RENDERERS: OneOf<Renderer> =
    OneOf(&[("auto", Renderer::Auto), ("gpu", Renderer::Gpu), ("software", Renderer::Software)]);

const WAITS: OneOf<Wait> = OneOf(&[("precise", Wait::Precise), ("sleep", Wait::Sleep), ("spin", Wait::Spin)]);

impl Settings {
    /// The value of one of the game's own keys, as a file has it.
    pub fn text_of(&self, key: &str) -> String {
        Setting::own(key).get(self)
    }

    /// A key's value as text, `steps` on from what it is: for the options screen.
    pub fn stepped_text_of(&self, key: &str, steps: i32) -> String {
        (Setting::own(key).step)(self, steps).unwrap_or_else(|| self.text_of(key))
    }

    /// The keys for left, right, jump and bullet time, of a player who has the keyboard to themselves.
    pub fn solo_keys(&self) -> [&[Key]; 4] {
        [&self.key_left, &self.key_right, &self.key_jump, &self.key_bullet_time]
    }

    /// The buttons for left, right, jump and bullet time, on every pad.
    pub fn pad_buttons(&self) -> [&[Pad]; 4] {
        [&self.pad_left, &self.pad_right, &self.pad_jump, &self.pad_bullet_time]
    }

    /// Whether a player has given the key an action: alone, or `on_a_couch`. Hotkeys that are not reserved yield to that.
    pub fn binds(&self, key: Key, on_a_couch: bool) -> bool {
        if on_a_couch {
            self.couch_keys().as_flattened().contains(&key)
        } else {
            self.solo_keys().concat().contains(&key)
        }
    }

    /// Each set has a key for left, right, jump and bullet time.
    pub fn couch_keys(&self) -> [[Key; 4]; MAX_COUCH_PLAYERS] {
        [self.couch_keys_1, self.couch_keys_2, self.couch_keys_3, self.couch_keys_4]
    }

    /// The assists that are inputs.
    pub fn assists(&self) -> Input {
        Input::ENDLESS.when(self.assist_endless_bullet_time) | Input::UNHARMED.when(self.assist_no_mishaps)
    }

    /// `frame_speed` as `assist_speed` slows it, for a game on this machine.
    pub fn assisted_frame_speed(&self) -> Rate {
        if self.assist_speed == 100 {
            return self.frame_speed;
        }
        let hundredths = (self.frame_speed.as_f64() * f64::from(self.assist_speed)).round() as u32;
        limits::allowed_frame_speed((hundredths, 100)).unwrap_or(Rate::hz(*FRAME_SPEEDS.start()))
    }

    /// What the `sim_` settings ask for.
    pub fn simulated_link(&self) -> Conditions {
        Conditions {
            latency: Duration::from_millis(self.sim_latency_ms.into()),
            jitter: Duration::from_millis(self.sim_jitter_ms.into()),
            loss_percent: self.sim_loss_percent,
        }
    }
}

/// One field of [`Settings`], reached by its key and as text.
pub struct Setting {
    pub key: &'static str,
    read: fn(&mut Settings, &str) -> Result<()>,
    write: fn(&Settings) -> String,
    step: fn(&Settings, i32) -> Option<String>,
}

impl Setting {
    /// The setting with this key, in any case, and with spaces or hyphens for underscores.
    pub fn find(key: &str) -> Option<&'static Self> {
        let key = text::normalize(key).trim().replace([' ', '-'], "_");
        TABLE.iter().find(|setting| setting.key.eq_ignore_ascii_case(&key))
    }

    fn own(key: &str) -> &'static Self {
        TABLE.iter().find(|setting| setting.key == key).expect("the game names only its own keys")
    }

    /// Like [`Self::find`], with an error that names the nearest key.
    pub fn named(key: &str) -> Result<&'static Self> {
        Self::find(key).with_context(|| {
            let hint = match text::nearest(key, TABLE.iter().map(|setting| setting.key)) {
                Some(nearest) => format!("the nearest is {nearest}"),
                None => "`tickhopper config` lists them all".to_owned(),
            };
            format!("no setting is called \"{}\"; {hint}", text::plain(key, 40))
        })
    }

    /// Stores a value that has no quotes around it. An empty one is the default.
    pub fn set(&self, settings: &mut Settings, value: &str) -> Result<()> {
        (self.read)(settings, &text::normalize(value)).map_err(|expected| match self.key {
            "password" => anyhow!("password: {expected}"),
            // The password's line has been joined to the one above.
            key if value.to_lowercase().contains("password") => anyhow!("{key}: expected one setting on a line"),
            key => anyhow!("{key} = {}: {expected}", text::plain(value, 40)),
        })
    }

    /// The value, as [`Self::set`] takes it.
    pub fn get(&self, settings: &Settings) -> String {
        (self.write)(settings)
    }
}

/// Writes a `key = value` line for each setting: a file that reads back the same.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        TABLE.iter().try_for_each(|setting| writeln!(f, "{} = {}", setting.key, ini::quote(&setting.get(self))))
    }
}
