//! Records that were read lately, in the forms that take longest to work out.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::lock;
use quinal_model::Id;

/// Room for an archive of DLP's size. When it is full, all are dropped.
const MAX_BYTES: usize = 20 << 20;
/// A long record would push out many others.
const MAX_TEXT_BYTES: usize = 24 << 10;
const BYTES_OF_A_KEY: usize = 128;

/// A form of a record, at a revision or as it stands.
type Key = (TypeId, Id, Option<i32>);

#[derive(Default)]
pub struct Recent(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    values: HashMap<Key, Arc<dyn Any + Send + Sync>>,
    bytes: usize,
}

impl Recent {
    pub fn get<T: Any + Send + Sync>(&self, id: &Id, revision: Option<i32>) -> Option<Arc<T>> {
        let key = (TypeId::of::<T>(), id.clone(), revision);
        let value = lock(&self.0).values.get(&key).cloned()?;
        value.downcast().ok()
    }

    /// `text_bytes` is roughly how much text the value holds.
    pub fn keep<T: Any + Clone + Send + Sync>(
        &self,
        id: &Id,
        revision: Option<i32>,
        text_bytes: usize,
        value: &T,
    ) {
        if text_bytes > MAX_TEXT_BYTES {
            return;
        }
        let before = quinal_budget::allocated();
        let copy = Arc::new(value.clone());
        let bytes = quinal_budget::allocated().abs_diff(before) + BYTES_OF_A_KEY;
        let mut entries = lock(&self.0);
        if entries.bytes + bytes > MAX_BYTES {
            *entries = Entries::default();
        }
        entries.bytes += bytes;
        let key = (TypeId::of::<T>(), id.clone(), revision);
        entries.values.insert(key, copy);
    }
}
