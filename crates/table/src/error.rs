//! Why a game cannot be shown or played on.

use quinal_query::BadParameter;
use quinal_rules::PlayError;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Parameter(#[from] BadParameter),
    #[error(transparent)]
    Play(#[from] PlayError),
}
