//! Tests that run the real program. They are one crate, which builds faster than one for each file.

#![cfg(unix)]

mod commands;
mod common;
mod files;
mod samples;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod window;
