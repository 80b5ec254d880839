fn main() {
    // `include_dir!` does not tell Cargo when a file is added.
    println!("cargo::rerun-if-changed=docs");
}
