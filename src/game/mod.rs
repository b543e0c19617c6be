//! The game. Start with [`loops`], which holds the menu loop and the game loop.
//!
//! Each folder uses only the folders that are below it in this table.
//!
//! | folder | what it holds |
//! |---|---|
//! | [`cli`] | the command line, and the commands that print something and end |
//! | [`app`] | what the loops own, and the steps of a frame |
//! | [`ui`] | the menus and the level editor |
//! | [`modes`] | the ways to play: alone, on a couch, as a host, as a client, or watching a replay |
//! | [`input`] | what keys and gamepad buttons mean |
//! | [`view`], [`audio`] | the picture and the sound |
//! | [`storage`] | the settings, the saved records, traces and recordings |
//! | [`net`] | the netplay protocol |
//! | [`world`] | the simulation, levels, replays and the search |
//! | [`platform`] | SDL, sockets, threads and signals |
//! | [`files`] | reading and writing files safely, and the text in them |

mod app;
mod audio;
pub mod cli;
mod files;
mod input;
mod loops;
mod modes;
mod net;
mod platform;
mod storage;
mod ui;
mod view;
mod world;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
