//! Stores Pleiades' places and names. They are no records, so they have no claims to merge.

use std::collections::BTreeMap;

use crate::base::Result;
use crate::views::Counts;
use quinal_import::Batch;
use quinal_store::Db;

pub(super) fn store(db: &mut Db, batches: &[Batch]) -> Result<BTreeMap<&'static str, Counts>> {
    let change = db.version()?.change + 1;
    let (mut places, mut names) = (Counts::default(), Counts::default());
    for batch in batches {
        for place in &batch.gazetteer.places {
            quinal_budget::check()?;
            match db.place(place.id)? {
                Some(held) if held == *place => {
                    places.unchanged += 1;
                    continue;
                }
                Some(_) => places.changed += 1,
                None => places.new += 1,
            }
            db.put_place(place, change)?;
            for name in place.names() {
                db.put_place_name(place.id, &name, change)?;
            }
        }
        for (place, name) in &batch.gazetteer.names {
            quinal_budget::check()?;
            if db.put_place_name(*place, name, change)? {
                names.new += 1;
            } else {
                names.unchanged += 1;
            }
        }
    }
    if places.new + places.changed + names.new > 0 {
        db.set_change(change)?;
    }
    let mut counts = BTreeMap::from([("places", places), ("names", names)]);
    counts.retain(|_, counts| *counts != Counts::default());
    Ok(counts)
}
