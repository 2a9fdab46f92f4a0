//! The folders below are embedded, and `include_dir` cannot tell cargo so itself.

fn main() {
    println!("cargo:rerun-if-changed=shaders");
    println!("cargo:rerun-if-changed=graphs");
}
