//! What decays and asks for work: roads, parks and buildings, behind one interface. A new kind is a
//! file here, a field of [`Assets`], and a place in `kinds!`.

pub(crate) mod buildings;
pub(crate) mod entrances;
mod halves;
pub(crate) mod interface;
pub(crate) mod lanes;
pub(crate) mod parks;
pub(crate) mod pools;
pub(crate) mod roads;
pub(crate) mod wear;

use self::buildings::Buildings;
use self::interface::{Around, Maintained, Site};
use self::parks::Parks;
use self::wear::Roads;
use crate::api::error::{Error, reason, require};
use crate::api::id::{Id, Kind, RequestId, RoadId};
use crate::api::number::Number;
use crate::store::{Checked, Loaded, Row, state};

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Assets {
        nested buildings: Buildings,
        nested parks: Parks,
        nested roads: Roads,
    }
}

macro_rules! kinds {
    ($($kind:ident in $field:ident),*; $words:literal) => {
        impl Assets {
            pub(crate) const IN_WORDS: &str = $words;

            /// In the order of their ids.
            pub(crate) fn all(&self) -> impl Iterator<Item = &dyn Maintained> {
                [$(&self.$field as &dyn Maintained),*].into_iter()
            }

            pub(crate) fn all_mut(&mut self) -> impl Iterator<Item = &mut dyn Maintained> {
                [$(&mut self.$field as &mut dyn Maintained),*].into_iter()
            }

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

            /// Checks what a save gave this folder, and works out its caches.
            pub(crate) fn complete(&mut self, around: Around<'_>) -> Loaded {
                Ok(())$(.and_then(|()| self.$field.complete(around)))*
            }

            /// Compares the caches with those of the same state, freshly loaded.
            pub(crate) fn check(&self, fresh: &Self, around: Around<'_>) -> Checked {
                Ok(())$(.and_then(|()| self.$field.check_caches(&fresh.$field, around)))*
            }
        }
    };
}

const FOUND: &str = "only assets are asked for";

kinds!(Building in buildings, Park in parks, Road in roads; "park, road or building");

impl Assets {
    /// Checks that an id names something that is kept up.
    #[inline]
    pub(crate) fn find(&self, around: Around<'_>, id: Id) -> Result<(), Error> {
        let assets = self.of_kind(id.kind());
        let assets = assets.ok_or(Error::WrongKind { id, expected: Self::IN_WORDS })?;
        require(assets.is_kept_up(around, assets.things().find(id)?), reason::NO_UPKEEP)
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
    pub(crate) fn site(&self, around: Around<'_>, asset: Id) -> Site {
        self.of(asset).site(around, asset.index())
    }

    #[inline]
    pub(crate) fn work(&self, around: Around<'_>, asset: Id) -> Number {
        self.of(asset).work(around, asset.index())
    }

    /// Makes mending these assets one after another faster.
    #[inline]
    pub(crate) fn warm(&self, assets: impl Iterator<Item = Id> + Clone) {
        self.roads.warm_for_repairs(assets.filter_map(Self::link_of));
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
