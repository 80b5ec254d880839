//! Keeps `openapi.json`, which the server sends, in step with the handlers.

use std::{env, fs};

#[test]
fn the_openapi_document_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.json");
    let generated = quinal_api::generate_openapi() + "\n";
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == generated,
        "api/openapi.json is stale: run this test with UPDATE_OPENAPI=1"
    );
}
