//! Tools for work on the game: benchmarks, the fuzzer and the level solver.

fn main() -> anyhow::Result<()> {
    tickhopper::lab::main()
}
