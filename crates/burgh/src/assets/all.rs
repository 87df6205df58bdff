//! The kinds of asset. A new one is a field here, and a line in `kinds!`.

use super::buildings::BuildingUpkeep;
use super::interface::{Around, Maintained};
use super::parks::Parks;
use super::wear::Roads;
use crate::api::error::Error;
use crate::api::id::{Id, Kind, RequestId, RoadId};
use crate::api::number::Number;
use crate::store::{Row, shares};

#[derive(Clone, Default)]
pub(crate) struct Assets {
    pub(crate) roads: Roads,
    pub(crate) parks: Parks,
    pub(crate) buildings: BuildingUpkeep,
}

macro_rules! kinds {
    ($($kind:ident in $field:ident),*; $words:literal) => {
        shares!(Assets: $($field),*);

        impl Assets {
            /// In the order of their ids.
            pub(crate) const KINDS: &[Kind] = &[$(Kind::$kind),*];
            pub(crate) const IN_WORDS: &str = $words;

            #[inline]
            pub(crate) fn of_kind(&self, kind: Option<Kind>) -> Option<&dyn Maintained> {
                match kind? {
                    $(Kind::$kind => Some(&self.$field),)*
                    _ => None,
                }
            }

            /// For an id that `find` has passed.
            #[inline]
            pub(crate) fn of_mut(&mut self, asset: Id) -> &mut dyn Maintained {
                match asset.kind() {
                    $(Some(Kind::$kind) => &mut self.$field,)*
                    _ => unreachable!("{FOUND}"),
                }
            }
        }
    };
}

const FOUND: &str = "only assets are asked for";

kinds!(Building in buildings, Park in parks, Road in roads; "park, road or building");

impl Assets {
    pub(crate) fn find(&self, around: Around<'_>, id: Id) -> Result<(), Error> {
        self.of_kind(id.kind())
            .ok_or(Error::WrongKind { id, expected: Self::IN_WORDS })?
            .find(around, id)
    }

    /// For an id that `find` has passed.
    #[inline]
    pub(crate) fn of(&self, asset: Id) -> &dyn Maintained {
        self.of_kind(asset.kind()).expect(FOUND)
    }

    #[inline]
    pub(crate) fn request(&self, asset: Id) -> Option<Row<RequestId>> {
        self.of(asset).request(asset.index())
    }

    #[inline]
    pub(crate) fn priority(&self, around: Around<'_>, asset: Id) -> i32 {
        self.of(asset).priority(around, asset.index())
    }

    #[inline]
    pub(crate) fn work(&self, around: Around<'_>, asset: Id) -> Number {
        self.of(asset).work(around, asset.index())
    }

    /// Makes mending these assets one after another faster.
    #[inline]
    pub(crate) fn warm(&self, assets: impl Iterator<Item = Id> + Clone) {
        self.roads.warm(assets.filter_map(Self::link_of), true);
    }

    /// The asset that makes a link of the network.
    #[inline]
    pub(crate) fn on_link(&self, link: Row<RoadId>) -> Id {
        self.roads.table.id(link).into()
    }

    /// The link that an asset makes, or would make if it were on the network.
    #[inline]
    pub(crate) fn link_of(asset: Id) -> Option<Row<RoadId>> {
        (asset.kind() == Some(Kind::Road)).then(|| Row::new(asset.index()))
    }

    /// The share of full speed that a link allows.
    #[inline]
    pub(crate) fn speed_on(&self, around: Around<'_>, link: Row<RoadId>) -> Number {
        self.roads.speed_factor(around, link)
    }
}
