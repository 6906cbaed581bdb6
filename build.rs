fn main() {
    // The bundled specs are embedded by a macro, which Cargo cannot see through.
    println!("cargo::rerun-if-changed=library-specs");
}
