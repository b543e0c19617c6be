//! The `tickhopper-lab` program, with tools for the game's developers: benchmarks, fuzzing samples and the level
//! solver.

fn main() -> anyhow::Result<()> {
    tickhopper::lab::main()
}
