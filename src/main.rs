//! The `tickhopper` program.

// A double click opens no console. `run` finds the console that the program was started from.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    tickhopper::run()
}
