//! The `tags` member of an evidence record's JSON.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Evidence, EvidenceField};

/// A list for each field of tags. One that is absent is empty.
#[derive(Clone, Default, Deserialize)]
#[serde(transparent)]
pub struct Tags(BTreeMap<FieldName, Vec<String>>);

/// The name of a field of tags. Any other name is refused.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FieldName(&'static str);

impl Tags {
    pub fn of(evidence: &Evidence) -> Self {
        let list = |field: &EvidenceField| (FieldName(field.name), (field.get)(evidence).to_vec());
        let filled = EvidenceField::tags()
            .map(list)
            .filter(|(_, tags)| !tags.is_empty());
        Self(filled.collect())
    }

    pub fn uncertainty(&self) -> &[String] {
        self.0
            .get(&FieldName("uncertainty"))
            .map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, field: &EvidenceField) -> &[String] {
        self.0
            .get(&FieldName(field.name))
            .map_or(&[], Vec::as_slice)
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(EvidenceField::tags().map(|field| (field.name, self.get(field))))
    }
}

impl<'de> Deserialize<'de> for FieldName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        if let Some(field) = EvidenceField::tags().find(|field| field.name == name) {
            return Ok(Self(field.name));
        }
        let known: Vec<_> = EvidenceField::tags()
            .map(|field| format!("`{}`", field.name))
            .collect();
        let known = known.join(", ");
        Err(D::Error::custom(format!(
            "unknown field `{name}`, expected one of {known}"
        )))
    }
}

#[cfg(feature = "openapi")]
mod schema {
    use utoipa::openapi::schema::AdditionalProperties;
    use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

    use super::{EvidenceField, Tags};

    impl utoipa::ToSchema for Tags {}

    impl utoipa::PartialSchema for Tags {
        fn schema() -> RefOr<Schema> {
            let mut object = ObjectBuilder::new()
                .additional_properties(Some(AdditionalProperties::FreeForm(false)));
            for field in EvidenceField::tags() {
                let list = ObjectBuilder::new()
                    .schema_type(Type::String)
                    .to_array_builder();
                object = object.property(field.name, list.default(Some(serde_json::json!([]))));
            }
            object.into()
        }
    }
}
