//! A IIIF Presentation 3 manifest, with a canvas for each of a record's images.

use serde_json::{Value, json};

use super::ExportedRecord;
use super::json::without_nulls;
use super::rights;
use quinal_archive::images::Image;
use quinal_model::Illustration;

/// Text as a language map. A viewer takes a value for HTML if it begins with `<`, so a space guards it.
fn words(text: &str) -> Value {
    let guard = if text.starts_with('<') { " " } else { "" };
    json!({"none": [format!("{guard}{text}")]})
}

fn pair(label: &str, value: &str) -> Value {
    json!({"label": {"en": [label]}, "value": words(value)})
}

fn page(address: &str, label: &str) -> Value {
    json!({"id": address, "type": "Text", "format": "text/html", "label": words(label)})
}

/// `id` is the manifest's own address, and `base_url` the archive's.
pub fn manifest(
    entry: &ExportedRecord,
    images: &[(&Illustration, Image)],
    id: &str,
    base_url: &str,
) -> Value {
    let mut metadata = Vec::new();
    metadata.extend(entry.record.kind.iter().map(|kind| pair("Type", kind)));
    metadata.extend(entry.date().map(|date| pair("Date", &date)));
    metadata.extend(entry.board().map(|board| pair(entry.board_label(), &board)));
    metadata.extend(
        entry
            .record
            .titled_lines()
            .map(|(title, line)| pair(title, line)),
    );
    let canvases = (1..).zip(images).map(|(number, (illustration, image))| {
        canvas(
            illustration,
            image,
            &format!("{}/canvas/{number}", id.split('?').next().unwrap_or(id)),
            base_url,
        )
    });
    json!({
        "@context": "http://iiif.io/api/presentation/3/context.json",
        "id": id,
        "type": "Manifest",
        "label": words(&entry.title()),
        "metadata": metadata,
        "requiredStatement": pair("Cite as", &entry.citation()),
        "homepage": entry.url.iter().map(|url| page(url, &entry.title())).collect::<Vec<_>>(),
        "items": canvases.collect::<Vec<_>>(),
    })
}

fn canvas(illustration: &Illustration, image: &Image, id: &str, base_url: &str) -> Value {
    let original = format!("{base_url}{}", Illustration::image_path(&image.digest));
    let copy = |name: &str| json!({"id": format!("{original}/{name}"), "type": "Image", "format": "image/jpeg"});
    let caption = Some(illustration.description.as_str()).filter(|caption| !caption.is_empty());
    let label: Vec<_> = illustration
        .folio
        .as_deref()
        .into_iter()
        .chain(caption)
        .collect();
    let terms: Vec<_> = illustration
        .credit
        .iter()
        .chain(&illustration.rights)
        .cloned()
        .collect();
    without_nulls(json!({
        "id": id,
        "type": "Canvas",
        "label": (!label.is_empty()).then(|| words(&label.join(": "))),
        "width": image.width,
        "height": image.height,
        "requiredStatement": (!terms.is_empty()).then(|| pair("Credit and rights", &terms.join(". "))),
        "rights": illustration.rights.as_deref().and_then(rights::uri),
        "homepage": illustration.web_address().map(|link| [page(link, "At its source")]),
        "thumbnail": [copy("thumbnail")],
        "rendering": [{"id": original, "type": "Image", "format": image.media_type, "label": {"en": ["The original file"]}}],
        "items": [{
            "id": format!("{id}/page"),
            "type": "AnnotationPage",
            "items": [{"id": format!("{id}/image"), "type": "Annotation", "motivation": "painting", "body": copy("upright"), "target": id}],
        }],
    }))
}
