//! Tells the linker where the memory map is.

fn main() {
    let size = if cfg!(feature = "small") { "small" } else { "full" };
    println!("cargo::rustc-link-search={}/memory/{size}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-search={}/memory", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    // Functions that compile to the same bytes are kept once.
    println!("cargo::rustc-link-arg=--icf=all");
    println!("cargo::rerun-if-changed=memory");
}
