//! The `tickhopper` program.

fn main() -> std::process::ExitCode {
    tickhopper::run()
}
