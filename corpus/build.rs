fn main() {
    // `include_dir!` does not tell Cargo when a file is added.
    for folder in [
        "coverage",
        "evidence",
        "games",
        "periods",
        "reconstructions",
        "rulesets",
        "sources",
        "superseded",
        "thesaurus",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
