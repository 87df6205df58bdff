//! What a request asks for.

use serde::{Deserialize, Serialize};

use crate::api::features;
use crate::api::id::Id;
use crate::api::number::Number;
use crate::assets::Assets;
use crate::assets::interface::Around;
use crate::store::plain_cells;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Work {
    /// All that an asset needs, which grows while the request waits.
    Mend(Id),
    /// What the host has asked for, at a node or at a thing that stands there.
    Call { target: Id, left: Number },
}

impl Default for Work {
    fn default() -> Self {
        Self::Mend(Id::default())
    }
}

plain_cells!(Work);

impl Work {
    #[inline]
    pub(crate) fn target(self) -> Id {
        let (Self::Mend(target) | Self::Call { target, .. }) = self;
        target
    }

    /// A build without crews has no calls, and saying so lets the linker drop their code.
    #[inline]
    pub(crate) fn is_call(self) -> bool {
        features::CREWS.is_built && matches!(self, Self::Call { .. })
    }

    /// How much of it there is now.
    #[inline]
    pub(crate) fn amount(self, assets: &Assets, around: Around<'_>) -> Number {
        match self {
            Self::Mend(asset) => assets.work(around, asset),
            Self::Call { left, .. } => left,
        }
    }
}
