use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

fn add(path: &Path, hasher: &mut DefaultHasher) {
    path.hash(hasher);
    let Ok(entries) = path.read_dir() else { return std::fs::read(path).ok().hash(hasher) };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().for_each(|path| add(path, hasher));
}

/// Cached verdicts belong to one build: any change to the code or to the bundled specs may change them.
fn main() {
    let mut hasher = DefaultHasher::new();
    for input in ["src", "library-specs", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
        add(Path::new(input), &mut hasher);
    }
    // A release has its own Z3 there. Any other build finds the system's.
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => println!("cargo::rustc-link-arg-bins=-Wl,-rpath,$ORIGIN/../lib/fctd"),
        Ok("macos") => println!("cargo::rustc-link-arg-bins=-Wl,-rpath,@executable_path/../lib/fctd"),
        _ => {}
    }
    println!("cargo::rustc-env=FCTD_BUILD={:016x}", hasher.finish());
}
