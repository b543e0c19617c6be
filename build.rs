//! What the compiler and the linker cannot find by themselves.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let system = env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if system == "macos" && cfg!(feature = "sdl") && !cfg!(feature = "bundled") {
        look_in_homebrew();
    }
    if system == "macos" && cfg!(feature = "bundled") {
        link_clang_runtime();
    }
    #[cfg(feature = "game")]
    {
        // `include_dir!` notices a changed file, but not a new one.
        println!("cargo::rerun-if-changed=assets/levels");
        println!("cargo::rerun-if-changed=assets/replays");
        if system == "windows" {
            add_icon_and_version();
        }
    }
}

/// On Apple Silicon, Homebrew's libraries are not on the linker's path.
fn look_in_homebrew() {
    println!("cargo::rerun-if-env-changed=HOMEBREW_PREFIX");
    let libraries = Path::new(&env::var("HOMEBREW_PREFIX").unwrap_or("/opt/homebrew".into())).join("lib");
    if libraries.is_dir() {
        println!("cargo::rustc-link-search=native={}", libraries.display());
    }
}

/// SDL's `@available` checks call `__isPlatformVersionAtLeast`, which Rust supplies only from 1.91 on.
fn link_clang_runtime() {
    let Ok(output) = Command::new("cc").arg("--print-file-name=libclang_rt.osx.a").output() else { return };
    let library = String::from_utf8_lossy(&output.stdout);
    if Path::new(library.trim()).is_file() {
        println!("cargo::rustc-link-arg={}", library.trim());
    }
}

/// The game is whole without them, so a missing resource compiler is only a warning.
#[cfg(feature = "game")]
fn add_icon_and_version() {
    println!("cargo::rerun-if-changed=packaging/tickhopper.ico");
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("packaging/tickhopper.ico");
    resource.set("ProductName", "Tickhopper").set("FileDescription", "Tickhopper");
    resource.set("OriginalFilename", "tickhopper.exe").set("LegalCopyright", "MIT licence");
    if let Err(error) = resource.compile() {
        println!("cargo::warning=the program gets no icon or version: {error}");
    }
}
