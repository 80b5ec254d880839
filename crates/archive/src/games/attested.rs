//! The board sizes that a game's evidence has, as the arms of a study.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ReadyArm;
use crate::base::{Result, Snapshot};
use quinal_model::{Certainty, Id, Kind, Record, Size};
use quinal_rules::PlayError;

/// The sweep that asks for them.
pub const SETTING: (&str, &str) = ("board", "attested");

/// A size that some records give, and that was not played.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LeftOut {
    /// Rows and columns, the smaller first, as in `7x9`.
    pub size: String,
    pub reason: String,
    pub records: Vec<Id>,
}

/// The records that give each size, with how certain each is.
fn sizes(snapshot: &mut Snapshot, game: &Id) -> Result<BTreeMap<Size, Vec<(Id, Certainty)>>> {
    let mut sizes = BTreeMap::<_, Vec<_>>::new();
    for id in snapshot.db.referrers(game, Kind::Evidence)? {
        let stored = snapshot.stored(&id, None)?;
        let Record::Evidence(evidence) = &stored.record else {
            continue;
        };
        let Some(board) = evidence.shown_board() else {
            continue;
        };
        for size in board.sizes {
            sizes
                .entry(size)
                .or_default()
                .push((id.clone(), board.certainty));
        }
    }
    Ok(sizes)
}

/// `base` on each board whose size some record gives exactly, the smallest first. The other sizes
/// are added to `left_out`.
pub fn arms(
    snapshot: &mut Snapshot,
    base: &ReadyArm,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<ReadyArm>> {
    let (option, playable) = (SETTING.0, &base.prepared.playable);
    let refusal = |cause: String| PlayError::Position(format!("{} {cause}", base.arm.slug)).into();
    if base.prepared.choices.get(option).is_none() {
        return Err(refusal(format!(
            "has no option `{option}`, so it is played on one board only"
        )));
    }
    let mut sizes: Vec<_> = match &playable.stored.game {
        Some(game) => sizes(snapshot, game)?.into_iter().collect(),
        None => Vec::new(),
    };
    sizes.sort_by_key(|([rows, columns], _)| rows * columns);
    let (mut arms, mut reasons) = (Vec::new(), Vec::new());
    for ([rows, columns], records) in sizes {
        let size = format!("{rows}x{columns}");
        let any = |wanted| records.iter().any(|(_, certainty)| *certainty == wanted);
        let reason = if any(Certainty::Exact) {
            let turned = |error| {
                base.with(option, &format!("{columns}x{rows}"))
                    .or(Err(error))
            };
            match base.with(option, &size).or_else(turned) {
                Ok(arm) => {
                    arms.push(arm);
                    continue;
                }
                Err(error) if error.overrun().is_some() => return Err(error),
                Err(error) => format!("the reconstruction does not take it: {error}"),
            }
        } else if any(Certainty::OneOf) {
            "it is only one of the sizes that a board may have had".to_owned()
        } else {
            "it is only the least that a board can have measured".to_owned()
        };
        reasons.push(format!("; {size} is left out, since {reason}"));
        let records = records.into_iter().map(|(id, _)| id).collect();
        let left = LeftOut {
            size,
            reason,
            records,
        };
        if !left_out.contains(&left) {
            left_out.push(left);
        }
    }
    if arms.is_empty() {
        return Err(refusal(format!(
            "can be played on no board whose size the game's evidence gives exactly{}",
            reasons.concat()
        )));
    }
    Ok(arms)
}
