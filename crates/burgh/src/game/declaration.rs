//! A column's definition as the city holds it, and what the bits of its cells mean.

use crate::api::columns::{ColumnDef, ColumnType, Merge};
use crate::api::error::{Error, reason, require};
use crate::api::id::Kind;
use crate::api::limits;
use crate::api::number::{self, Number, show};
use crate::store::{plain_cells, record};

plain_cells!(Kind, ColumnType, Merge);

record! {
    /// Every cell is an `i64`: a whole number, the bits of a real, or one more than the index that a
    /// reference names, so that 0 is none.
    #[derive(Copy)]
    struct Declaration {
        saved 1 on: Option<Kind>,
        saved 2 column_type: ColumnType,
        saved 3 refers_to: Option<Kind>,
        saved 4 default: i64,
        saved 5 merge: Merge,
        /// The cells that the city has beyond its first.
        saved 6 more_cells: u32,
        saved 7 least_gap: i64,
        saved 8 most_gap: Option<i64>,
    }
}

/// The index that the bits of a reference name.
#[inline]
pub(crate) fn target_of(bits: i64) -> Option<u32> {
    (bits as u32).checked_sub(1)
}

#[inline]
pub(crate) fn reference_to(index: Option<u32>) -> i64 {
    index.map_or(0, |index| i64::from(index) + 1)
}

impl Declaration {
    pub(crate) const fn new(on: Kind, column_type: ColumnType, refers_to: Option<Kind>) -> Self {
        Self {
            on: Some(on),
            column_type,
            refers_to,
            default: 0,
            merge: Merge::Keep,
            more_cells: 0,
            least_gap: 0,
            most_gap: None,
        }
    }

    pub(crate) fn check(def: ColumnDef) -> Result<Self, Error> {
        let ColumnDef {
            on,
            column_type,
            refers_to,
            default_value,
            merge,
            length,
            least_gap,
            most_gap,
        } = def;
        number::check("length", length.into(), 1.0, limits::COLUMN_LENGTH.into())?;
        let mut declaration =
            Self { on, column_type, refers_to, merge, more_cells: length - 1, ..Self::default() };
        let gap = |field, gap| {
            declaration.bits_of(field, number::check(field, gap, 0.0, declaration.limit())?)
        };
        (declaration.default, declaration.least_gap, declaration.most_gap) = (
            declaration.bits_of("default_value", default_value)?,
            gap("least_gap", least_gap)?,
            most_gap.map(|it| gap("most_gap", it)).transpose()?,
        );
        declaration.validate().map(|()| declaration)
    }

    pub(super) fn validate(self) -> Result<(), Error> {
        let is_reference = self.column_type == ColumnType::Reference;
        require(
            ![self.on, self.refers_to].contains(&Some(Kind::Column)),
            reason::COLUMN_OF_COLUMNS,
        )?;
        require(is_reference == self.refers_to.is_some(), reason::REFERENCE_WITHOUT_KIND)?;
        require(!is_reference || self.default == 0, reason::REFERENCE_WITH_DEFAULT)?;
        let is_a_table =
            self.on.is_none() && !is_reference && self.more_cells < limits::COLUMN_LENGTH;
        require(is_a_table || self.more_cells == 0, reason::NO_LENGTH)?;
        let gap_fits = self.on == Some(Kind::Citizen)
            && !is_reference
            && (0..=self.most_gap.unwrap_or(i64::MAX)).contains(&self.least_gap);
        require(gap_fits || !self.has_gap(), reason::NO_GAP)?;
        let merges = self.on == Some(Kind::Household) && !is_reference;
        require(merges || self.merge == Merge::Keep, reason::NO_MERGE)
    }

    pub(crate) fn view(self) -> ColumnDef {
        let Self { on, column_type, refers_to, default, merge, least_gap, most_gap, .. } = self;
        let (least_gap, most_gap) = (self.number(least_gap), most_gap.map(|it| self.number(it)));
        ColumnDef {
            on,
            column_type,
            refers_to,
            default_value: self.number(default),
            merge,
            length: self.length(),
            least_gap,
            most_gap,
        }
    }

    /// The cells of a column that is on the city.
    #[inline]
    pub(crate) fn length(self) -> u32 {
        self.more_cells + 1
    }

    #[inline]
    pub(crate) fn has_gap(self) -> bool {
        self.least_gap != 0 || self.most_gap.is_some()
    }

    /// Whether matching may pair two who have these cells.
    #[inline]
    pub(super) fn allows_pair(self, [one, other]: [i64; 2]) -> bool {
        let allowed =
            self.least_gap.cast_unsigned()..=self.most_gap.map_or(u64::MAX, i64::cast_unsigned);
        [one, other].contains(&self.default) || allowed.contains(&one.abs_diff(other))
    }

    pub(crate) fn require_numbers(self) -> Result<(), Error> {
        require(self.refers_to.is_none(), reason::HOLDS_REFERENCES)
    }

    /// The kind that its references name.
    pub(crate) fn target_kind(self) -> Result<Kind, Error> {
        self.refers_to.ok_or(Error::from_reason(reason::HOLDS_NUMBERS))
    }

    /// The largest size of a number that a host may give.
    pub(crate) fn limit(self) -> f64 {
        if self.column_type == ColumnType::Real { limits::NUMBER } else { limits::WHOLE }
    }

    /// Checks a number that a host gave.
    #[inline]
    pub(crate) fn bits_of(self, field: &'static str, value: f64) -> Result<i64, Error> {
        if self.column_type == ColumnType::Real {
            return number::any(field, value).map(Number::to_bits);
        }
        let whole = number::check(field, value, -limits::WHOLE, limits::WHOLE)? as i64;
        require(whole as f64 == value, reason::NOT_WHOLE).map(|()| whole)
    }

    #[inline]
    pub(crate) fn number(self, bits: i64) -> f64 {
        match self.column_type {
            ColumnType::Real => show(Number::from_bits(bits)),
            _ => bits as f64,
        }
    }

    /// The bits that say here what `bits` say under another declaration.
    pub(super) fn convert(self, bits: i64, from: Self) -> Result<i64, Error> {
        let [shape, old_shape] = [self, from].map(|it| (it.on, it.refers_to, it.more_cells));
        require(shape == old_shape, reason::VALUES_DO_NOT_FIT)?;
        match self.column_type == from.column_type {
            true => Ok(bits),
            false => self
                .bits_of("value", from.number(bits))
                .map_err(|_| Error::from_reason(reason::VALUES_DO_NOT_FIT)),
        }
    }

    /// The cell of a household, once another has moved in with it. The second is what stays with the other, in case
    /// that is kept for its money.
    pub(super) fn merged(self, kept: i64, former: i64) -> [i64; 2] {
        match self.merge {
            Merge::Keep => [kept, former],
            Merge::Sum => {
                let most = self.bits_of("", self.limit()).unwrap_or(i64::MAX);
                [kept.saturating_add(former).clamp(-most, most), 0]
            }
            Merge::Mean => [kept.midpoint(former), former],
            Merge::Min => [kept.min(former), former],
            Merge::Max => [kept.max(former), former],
        }
    }
}
