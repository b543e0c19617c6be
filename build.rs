//! For the game, `include_dir!` notices a changed file, but not a new one. Without the game there
//! is nothing to do.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "game") {
        println!("cargo::rerun-if-changed=assets/levels");
        println!("cargo::rerun-if-changed=assets/replays");
    }
}
