//! An error without its particulars.

use burgh::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Refusal {
    StaleId,
    WrongKind,
    NotANumber,
    OutOfRange,
    ModeMismatch,
    Full,
    NameTaken,
    Claimed,
    InUse,
    ReplacementCycle,
    NotPossible,
}

impl Refusal {
    pub(super) fn of(error: &Error) -> Self {
        match error {
            Error::StaleId { .. } => Self::StaleId,
            Error::WrongKind { .. } => Self::WrongKind,
            Error::NotANumber { .. } => Self::NotANumber,
            Error::OutOfRange { .. } => Self::OutOfRange,
            Error::ModeMismatch { .. } => Self::ModeMismatch,
            Error::Full { .. } => Self::Full,
            Error::NameTaken { .. } => Self::NameTaken,
            Error::Claimed { .. } => Self::Claimed,
            Error::InUse { .. } => Self::InUse,
            Error::ReplacementCycle { .. } => Self::ReplacementCycle,
            _ => Self::NotPossible,
        }
    }
}
