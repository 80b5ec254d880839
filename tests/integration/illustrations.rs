//! Images, their copies and their manifests.

use std::io::Cursor;

use image::{GenericImageView, ImageFormat};
use serde_json::json;
use sha2::{Digest, Sha256};
use tiff::encoder::{TiffEncoder, colortype};

use crate::support::{Archive, Curator, assert_fields, assert_has, png};

const SLAB: &str = "evidence/DLP.Evidence.9001";

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::load_from_memory(&png(960, 240))
        .unwrap()
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

fn black_tiff(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let samples = vec![0; 3 * (width * height) as usize];
    TiffEncoder::new(&mut bytes)
        .unwrap()
        .write_image::<colortype::RGB8>(width, height, &samples)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn an_original_is_kept_by_its_hash_with_an_upright_thumbnail() {
    let archive = Archive::new();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    // An Exif segment that says to turn the image a quarter.
    let turn =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = encoded(ImageFormat::Jpeg);
    for (bytes, media_type, size) in [
        (
            [&jpeg[..2], turn, &jpeg[2..]].concat(),
            "image/jpeg",
            (120, 480),
        ),
        (jpeg, "image/jpeg", (480, 120)),
        (encoded(ImageFormat::Png), "image/png", (480, 120)),
        (encoded(ImageFormat::WebP), "image/webp", (480, 120)),
        (black_tiff(960, 240), "image/tiff", (480, 120)),
    ] {
        let address = curator.add_image(&bytes);
        let hash: String = Sha256::digest(&bytes)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        assert_eq!(address, format!("/images/{hash}"));
        let original = server.get(&address).expect(200);
        assert!(original.bytes == bytes && original.header("content-type") == media_type);
        std::fs::remove_file(archive.path(&format!("data{address}.thumbnail.jpg"))).unwrap();
        let thumbnail = server.get(&format!("{address}/thumbnail")).expect(200);
        assert_eq!(
            image::load_from_memory(&thumbnail.bytes)
                .unwrap()
                .dimensions(),
            size
        );
    }
}

#[test]
fn a_disguised_cut_or_oversized_file_is_refused_and_not_kept() {
    let archive = Archive::new();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let (jpeg, mut vast) = (encoded(ImageFormat::Jpeg), png(1, 1));
    vast[16..24].copy_from_slice(&[20_000_u32.to_be_bytes(); 2].concat());
    let mut sum = flate2::Crc::new();
    sum.update(&vast[12..29]);
    vast[29..33].copy_from_slice(&sum.sum().to_be_bytes());
    for (bytes, status, cause) in [
        (&b"<svg onload='alert(1)'/>"[..], 415, "not a JPEG"),
        (b"GIF89a", 415, "not a JPEG"),
        (
            b"\x89PNG\r\n\x1a\n<script>alert(1)</script>",
            422,
            "damaged",
        ),
        (&jpeg[..jpeg.len() - 200], 422, "cut short"),
        (&vast, 413, "20000 × 20000"),
    ] {
        assert_has(
            &curator.upload("images", bytes).expect(status).body,
            &[cause],
        );
    }
    assert!(!archive.path("data/images").exists());
}

#[test]
fn a_record_with_images_has_a_viewer_and_a_manifest() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    server.get(&format!("/api/v1/{SLAB}/manifest")).expect(404);
    let unknown = json!({"illustrations": [{"image": format!("/images/{}", "0".repeat(64))}]});
    curator.patch(SLAB, unknown).expect(422);
    let illustrations = json!([
        {"image": curator.add_image(&png(40, 30)), "description": "The slab", "folio": "f. 7r",
         "credit": "A tester", "rights": "https://creativecommons.org/licenses/by/4.0/"},
        {"link": "https://example.org/iiif/1/manifest", "description": "At the museum"},
    ]);
    curator
        .patch(SLAB, json!({"illustrations": illustrations}))
        .expect(200);

    let page = server.page(&format!("/{SLAB}"));
    assert_has(
        &page.text("main"),
        &["The slab", "f. 7r", "A tester", "At the museum"],
    );
    assert_has(
        &page.attributes("a", "href").join(" "),
        &["https://example.org/iiif/1/manifest", "/illustrations/1"],
    );
    server
        .get(
            &server
                .page(&format!("/{SLAB}/illustrations/1"))
                .attributes(".viewer img", "src")[0],
        )
        .expect(200);

    let manifest = server.api(&format!("{SLAB}/manifest"));
    assert_fields(
        &manifest,
        json!({"@context": "http://iiif.io/api/presentation/3/context.json", "type": "Manifest"}),
    );
    let [canvas] = &manifest["items"].as_array().unwrap()[..] else {
        panic!("{manifest}");
    };
    assert_fields(
        canvas,
        json!({"width": 40, "height": 30, "rights": "http://creativecommons.org/licenses/by/4.0/"}),
    );
    let painting = &canvas["items"][0]["items"][0];
    assert_fields(
        painting,
        json!({"motivation": "painting", "target": canvas["id"]}),
    );
    let address = painting["body"]["id"].as_str().unwrap();
    let painted = server
        .get(address.strip_prefix(&server.address).unwrap())
        .expect(200);
    assert_eq!(painted.header("access-control-allow-origin"), "*");
}
