//! The settings as the systems read them: checked, and in fixed point.

use burgh_coverage::Steps;
use burgh_maintenance::Upkeep;
use burgh_num::Scalar;

use crate::api::error::require;
use crate::number::{self, Number};
use crate::{Error, Settings};

/// A type that a setting has, and how the state holds it.
trait Setting: Copy {
    type Held: Copy;
    fn hold(self, name: &'static str, min: f64, max: f64) -> Result<Self::Held, Error>;
    fn show(held: Self::Held) -> Self;
    fn to_bits(held: Self::Held) -> i64;
    fn from_bits(bits: i64) -> Option<Self>;
}

macro_rules! whole_setting {
    ($($type:ty),*) => {$(
        impl Setting for $type {
            type Held = Self;
            fn hold(self, name: &'static str, min: f64, max: f64) -> Result<Self, Error> {
                number::check(name, self.into(), min, max).map(|_| self)
            }
            fn show(held: Self) -> Self {
                held
            }
            fn to_bits(held: Self) -> i64 {
                held.into()
            }
            fn from_bits(bits: i64) -> Option<Self> {
                bits.try_into().ok()
            }
        }
    )*};
}

whole_setting!(bool, u32, i32);

impl Setting for f64 {
    type Held = Number;
    fn hold(self, name: &'static str, min: f64, max: f64) -> Result<Number, Error> {
        number::within(name, self, min, max)
    }
    fn show(held: Number) -> Self {
        number::show(held)
    }
    fn to_bits(held: Number) -> i64 {
        held.to_bits()
    }
    fn from_bits(bits: i64) -> Option<Self> {
        Some(number::show(Number::from_bits(bits)))
    }
}

macro_rules! held {
    (f64) => {
        Number
    };
    ($type:ident) => {
        $type
    };
}

macro_rules! rules {
    ($($group:ident: $rules:ident { $($name:ident: $type:ident in $min:literal to $max:literal,)* })*) => {
        $(
            #[derive(Clone, Copy, PartialEq)]
            pub(crate) struct $rules {
                $(pub(crate) $name: held!($type),)*
            }
        )*

        #[derive(Clone, Copy, PartialEq)]
        pub(crate) struct Rules {
            $(pub(crate) $group: $rules,)*
        }

        impl Rules {
            pub(crate) const COUNT: usize = Self::FIELDS.len();
            /// Each setting's name and how to read its bits, in the order of `to_bits`.
            pub(crate) const FIELDS: &[(&str, fn(i64) -> f64)] = &[$($((
                concat!(stringify!($group), ".", stringify!($name)),
                |bits| <$type as Setting>::from_bits(bits).map_or(f64::NAN, f64::from),
            ),)*)*];

            fn hold(settings: &Settings) -> Result<Self, Error> {
                Ok(Self {
                    $($group: $rules {
                        $($name: settings.$group.$name.hold(
                            concat!(stringify!($group), ".", stringify!($name)),
                            f64::from($min),
                            f64::from($max),
                        )?,)*
                    },)*
                })
            }

            pub(crate) fn settings(&self) -> Settings {
                let mut settings = Settings::default();
                $($(settings.$group.$name = <$type>::show(self.$group.$name);)*)*
                settings
            }

            pub(crate) fn to_bits(self) -> [i64; Self::COUNT] {
                [$($(<$type as Setting>::to_bits(self.$group.$name),)*)*]
            }

            pub(crate) fn from_bits(bits: &[i64]) -> Option<Self> {
                let (mut settings, mut bits) = (Settings::default(), bits.iter());
                $($(settings.$group.$name = <$type as Setting>::from_bits(*bits.next()?)?;)*)*
                Self::new(&settings).ok().filter(|_| bits.next().is_none())
            }
        }
    };
}

// Saves hold the settings in this order.
rules! {
    parks: ParkRules {
        base_decay: u32 in 0 to 10_000_000,
        renter_decay: u32 in 0 to 10_000_000,
        threshold: u32 in 0 to 100,
        first_step: u32 in 0 to 100,
        second_step: u32 in 0 to 100,
        third_step: u32 in 0 to 100,
        magnitude_base: f64 in 0 to 100,
        magnitude_first: f64 in 0 to 100,
        magnitude_later: f64 in 0 to 100,
        range_base: f64 in 0 to 100,
        range_step: f64 in 0 to 100,
    }
    roads: RoadRules {
        threshold: u32 in 0 to 100,
        slowdown: f64 in 0 to 0.99,
    }
    wealth_support: WealthRules {
        enabled: bool in 0 to 1,
        support_poor: bool in 0 to 1,
        minimum: i32 in -2_147_483_648 to 2_147_483_647,
    }
    partner_search: PartnerRules {
        enabled: bool in 0 to 1,
        rate: f64 in 0 to 1,
        same: f64 in 0 to 1,
        any: f64 in 0 to 1,
    }
    crews: CrewRules {
        enabled: bool in 0 to 1,
        speed: f64 in 0.01 to 1_000_000,
        repair_rate: f64 in 0.01 to 1_000_000,
        load: f64 in 0.01 to 1_000_000,
        refill_ticks: u32 in 0 to 10_000_000,
        park_points: u32 in 1 to 1_000_000,
        priority_per_day: u32 in 1 to 1_000_000,
        ticks_per_100_m: u32 in 0 to 10_000_000,
        nearby_nodes: u32 in 1 to 1024,
        search_budget: u32 in 1 to 1_000_000,
        cost_per_day: f64 in 0 to 1_000_000,
        cost_per_km: f64 in 0 to 1_000_000,
        cost_per_work: f64 in 0 to 1_000_000,
    }
    coverage: CoverageRules {
        enabled: bool in 0 to 1,
        rounds_per_day: u32 in 1 to 256,
        search_budget: u32 in 1 to 1_000_000,
    }
    matching: MatchingRules {
        enabled: bool in 0 to 1,
        couples_per_firing: u32 in 1 to 1_000_000,
    }
}

impl Rules {
    pub(crate) fn new(settings: &Settings) -> Result<Self, Error> {
        let rules = Self::hold(settings)?;
        // Both shares were rounded up, so a sum of exactly 1 may be a last bit over.
        let shares = rules.partner_search.same.plus(rules.partner_search.any);
        require(
            shares <= Number::ONE + Number::DELTA,
            "`partner_search.same` and `partner_search.any` add up to more than 1",
        )?;
        Ok(rules)
    }
}

impl ParkRules {
    #[inline]
    pub(crate) fn upkeep(&self) -> Upkeep {
        let mut upkeep = Upkeep::default();
        upkeep.base_decay = self.base_decay;
        upkeep.renter_decay = self.renter_decay;
        upkeep.threshold = self.threshold as u8;
        upkeep
    }

    #[inline]
    pub(crate) fn steps(&self) -> Steps<Number> {
        let mut steps = Steps::default();
        steps.percentages = [self.first_step, self.second_step, self.third_step].map(|at| at as u8);
        steps.magnitude_base = self.magnitude_base;
        steps.magnitude_first = self.magnitude_first;
        steps.magnitude_later = self.magnitude_later;
        steps.range_base = self.range_base;
        steps.range_step = self.range_step;
        steps
    }
}
