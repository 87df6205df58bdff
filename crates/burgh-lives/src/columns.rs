//! All the state of lives: columns of the city, found by their names.

use burgh::{City, ColumnDef, ColumnId, Error, Kind};
use burgh_demography::MOST_YEARS;

use crate::settings::{CELLS, LivesSettings};

/// The cell of one whose age is not known yet.
pub(crate) const UNBORN: f64 = -1e9;
/// A cell beyond the end of the life table.
pub(crate) const NO_CHANCE: f64 = -1.0;

/// What `lives.role` holds, once lives has seen a citizen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The first two of these in a household may be its couple.
    Independent = 1,
    /// A child, or a grown one who has not left home.
    Dependent = 2,
    /// A newcomer who waits for the host's answer.
    Applicant = 3,
}

macro_rules! columns {
    ($($(#[$doc:meta])* $visibility:vis $field:ident: $def:expr,)*) => {
        /// The columns in which a city keeps its lives. It holds only their ids, so it stays good through saves
        /// and rollbacks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Lives {
            $($(#[$doc])* $visibility $field: ColumnId,)*
        }

        impl Lives {
            /// The lives of a city in which they have been [started](Self::start).
            pub fn of(city: &City) -> Result<Self, Error> {
                let missing = || Error::NotPossible { reason: "lives have not been started in this city" };
                Ok(Self { $($field: city.find(concat!("lives.", stringify!($field))).ok_or_else(missing)?,)* })
            }

            pub(crate) fn define(city: &mut City) -> Result<Self, Error> {
                let mut define = |name, def| {
                    let column = city.define_column(def)?;
                    city.set_name(column, name).map(|()| column)
                };
                Ok(Self { $($field: define(concat!("lives.", stringify!($field)), $def)?,)* })
            }

            /// Whether a column is one of these.
            pub fn has_column(&self, column: ColumnId) -> bool {
                [$(self.$field),*].contains(&column)
            }
        }
    };
}

columns! {
    /// On citizens: the year of their birth, on the clock that [`year`](Self::year) reads.
    pub born: ColumnDef::real(Kind::Citizen).with_default(UNBORN),
    /// On citizens: their mother, while she lives in the city.
    pub mother: ColumnDef::reference(Kind::Citizen, Kind::Citizen),
    /// The same for their father, or whoever was their mother's partner.
    pub father: ColumnDef::reference(Kind::Citizen, Kind::Citizen),
    /// On nodes: the people that each has homes for. New households go where most of those stand empty.
    pub homes: ColumnDef::int(Kind::Node),
    pub(crate) role: ColumnDef::int(Kind::Citizen),
    /// A number that passes from a mother to her children. Unlike a reference, it outlasts her.
    pub(crate) mother_line: ColumnDef::int(Kind::Citizen),
    pub(crate) father_line: ColumnDef::int(Kind::Citizen),
    pub(crate) last_line: ColumnDef::int(None),

    pub(crate) settings: ColumnDef::real(None).with_length(CELLS),
    pub(crate) mortality: ColumnDef::real(None).with_length(MOST_YEARS as u32).with_default(NO_CHANCE),
    /// The tick on which the settings last changed, and the year that it was. So a new pace changes no age.
    pub(crate) since_tick: ColumnDef::int(None),
    pub(crate) since_year: ColumnDef::real(None),
    /// The births that fell to women with no partner, and that couples have not made up for yet.
    pub(crate) births_owed: ColumnDef::int(None),
    /// The people who are due to arrive.
    pub(crate) arrivals_due: ColumnDef::real(None),

    pub(crate) births: ColumnDef::int(None),
    pub(crate) deaths: ColumnDef::int(None),
    pub(crate) arrivals: ColumnDef::int(None),
    pub(crate) departures: ColumnDef::int(None),
}

impl Lives {
    /// The settings in force.
    pub fn settings(&self, city: &City) -> Result<LivesSettings, Error> {
        let mut mortality = city.read_column(self.mortality, None)?;
        mortality.retain(|&it| it != NO_CHANCE);
        let settings =
            LivesSettings::from_cells(&city.read_column(self.settings, None)?, mortality);
        // Any host can write a column, and any save can hold one.
        settings.check().map(|()| settings)
    }
}
