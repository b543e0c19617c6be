//! The screens that a person works with keys and a mouse: the menus and the level editor.

pub mod editor;
pub mod menu;
mod request;

pub use request::Request;
