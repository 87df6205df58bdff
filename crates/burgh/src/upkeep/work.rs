//! What a request asks for.

use serde::{Deserialize, Serialize};

use crate::api::id::Id;
use crate::api::number::Number;
use crate::assets::Assets;
use crate::assets::interface::Around;
use crate::store::plain_cells;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Work {
    /// All that an asset needs, which grows while the request waits.
    Mend(Id),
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
        let Self::Mend(asset) = self;
        asset
    }

    /// How much of it there is now.
    #[inline]
    pub(crate) fn amount(self, assets: &Assets, around: Around<'_>) -> Number {
        assets.work(around, self.target())
    }

    /// How pressing it is now. At 0 or less, enough of it is done.
    #[inline]
    pub(crate) fn priority(self, assets: &Assets, around: Around<'_>) -> i32 {
        assets.of(self.target()).priority(around, self.target().index())
    }

    /// The same on the scale that all work shares, 0 to 100.
    #[inline]
    pub(crate) fn urgency(self, assets: &Assets, around: Around<'_>) -> u8 {
        let (asset, index) = (assets.of(self.target()), self.target().index());
        asset.urgency(around, index, asset.priority(around, index))
    }
}
