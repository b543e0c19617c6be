//! Every setting, declared once: its key, type, default and the values that it takes.

use std::fmt;
use std::net::IpAddr;

use anyhow::{Context, Result, anyhow};

use super::format::{Address, Choice, Format, Keys, Name, Password, Speed, Switch};
use super::syntax;
use crate::key::Key;
use crate::text;
use crate::timing::Rate;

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
        },)*];
    };
}

const FRAME_SPEEDS: std::ops::RangeInclusive<u32> = 5..=1000;

/// A fraction from a replay or a server, if `frame_speed` could be set to it.
pub fn allowed_frame_speed((ticks, seconds): (u32, u32)) -> Option<Rate> {
    let allowed = f64::from(*FRAME_SPEEDS.start())..=f64::from(*FRAME_SPEEDS.end());
    Rate::new(ticks, seconds).filter(|rate| allowed.contains(&rate.as_f64()))
}

settings! {
    frame_speed: Rate = Rate::hz(40), Speed(FRAME_SPEEDS);
    /// 0 is no limit.
    max_catch_up_frames: u32 = 10, 0..=1000;
    load_update_ms: u32 = 0, 0..=1000;
    load_draw_ms: u32 = 0, 0..=1000;

    renderer: Renderer = Renderer::Auto, RENDERERS;
    vsync: bool = false, Switch;
    smooth: bool = false, Switch;
    fullscreen: bool = false, Switch;
    integer_scaling: bool = false, Switch;
    screen_shake: bool = true, Switch;
    ghost: bool = true, Switch;

    volume: u32 = 70, 0..=100;
    /// Percent of `volume`.
    music_volume: u32 = 60, 0..=100;

    key_left: Vec<Key> = vec![Key::LEFT, Key::A], Keys;
    key_right: Vec<Key> = vec![Key::RIGHT, Key::D], Keys;
    key_jump: Vec<Key> = vec![Key::SPACE, Key::Z], Keys;
    key_bullet_time: Vec<Key> = vec![Key::LEFT_SHIFT, Key::X], Keys;

    server_lead_frames: u32 = 1, 0..=40;
    /// `None` is every address.
    bind: Option<IpAddr> = None, Address;
    /// 0 lets the system choose.
    port: u16 = 24040, 0..=u16::MAX;
    player_name: String = "Hopper".to_owned(), Name { max_chars: 16 };
    password: String = String::new(), Password { max_chars: 64 };

    sim_latency_ms: u32 = 0, 0..=2000;
    sim_jitter_ms: u32 = 0, 0..=1000;
    sim_loss_percent: u32 = 0, 0..=100;
}

/// What draws the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    Auto,
    Gpu,
    Software,
}

const RENDERERS: Choice<Renderer> =
    Choice(&[("auto", Renderer::Auto), ("gpu", Renderer::Gpu), ("software", Renderer::Software)]);

/// One field of [`Settings`], reached by its key and as text.
pub struct Setting {
    pub key: &'static str,
    read: fn(&mut Settings, &str) -> Result<()>,
    write: fn(&Settings) -> String,
}

impl Setting {
    /// The setting with this key, in any case, and with spaces or hyphens for underscores.
    pub fn find(key: &str) -> Option<&'static Self> {
        let key = text::normalize(key).trim().replace([' ', '-'], "_");
        TABLE.iter().find(|setting| setting.key.eq_ignore_ascii_case(&key))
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
        TABLE.iter().try_for_each(|setting| writeln!(f, "{} = {}", setting.key, syntax::quote(&setting.get(self))))
    }
}
