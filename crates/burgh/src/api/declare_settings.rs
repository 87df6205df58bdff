//! The macro behind the table of settings.

use super::error::Error;
use super::number::{self, Number, Tally};

/// A type that a setting has, and how the state holds it.
pub(crate) trait Setting: Copy + Default {
    type Held: Copy;
    fn hold(self, name: &'static str, min: f64, max: f64) -> Result<Self::Held, Error>;
    fn show(held: Self::Held) -> Self;
    /// As a file has it.
    fn to_number(self) -> Option<f64>;
    /// None for a number that no such setting can be.
    fn from_number(number: Option<f64>) -> Option<Self>;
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
            fn to_number(self) -> Option<f64> {
                Some(self.into())
            }
            fn from_number(number: Option<f64>) -> Option<Self> {
                Self::try_from(number? as i64).ok().filter(|it| it.to_number() == number)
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
    fn to_number(self) -> Option<f64> {
        Some(self)
    }
    fn from_number(number: Option<f64>) -> Option<Self> {
        number
    }
}

/// An amount of money, or no limit.
impl Setting for Option<f64> {
    type Held = Option<Tally>;
    fn hold(self, name: &'static str, min: f64, max: f64) -> Result<Self::Held, Error> {
        self.map(|amount| number::check(name, amount, min, max).map(Tally::from_f64)).transpose()
    }
    fn show(held: Self::Held) -> Self {
        held.map(|held| {
            // The shortest decimal that gives it, so that 0.1 reads back as 0.1.
            let decimal = libm::ceil(held.show() * 1e6) / 1e6;
            if Tally::from_f64(decimal) == held { decimal } else { held.show() }
        })
    }
    fn to_number(self) -> Option<f64> {
        self
    }
    fn from_number(number: Option<f64>) -> Option<Self> {
        Some(number)
    }
}

macro_rules! settings {
    ($(
        $(#[doc = $doc:literal])*
        #[setting(group = $group:ident, rules = $rules:ident, doc = $group_doc:literal)]
        pub struct $name:ident {$(
            $(#[doc = $field_doc:literal])*
            #[setting(default = $default:expr $(, min = $min:literal, max = $max:literal)? , tag = $tag:literal)]
            pub $field:ident: $type:ty,
        )*}
    )*) => {
        /// The constants of the rules, and which systems run.
        ///
        /// ```
        /// let mut city = burgh::City::new(7);
        /// let mut settings = city.settings();
        /// settings.wealth_support.enabled = true;
        /// settings.wealth_support.minimum = 1000;
        /// city.set_settings(settings)?;
        /// # Ok::<(), burgh::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Settings {
            $(#[doc = $group_doc] pub $group: $name,)*
        }

        /// The settings as the systems read them: checked, and in fixed point.
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) struct Rules {
            $(pub(crate) $group: $rules,)*
        }

        $(
            $(#[doc = $doc])*
            #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
            #[serde(default, deny_unknown_fields)]
            #[non_exhaustive]
            pub struct $name {$(
                $(#[doc = $field_doc])*
                $(
                    #[doc = concat!(" From ", stringify!($min), " to ", stringify!($max), ".")]
                    #[cfg_attr(feature = "schemars", schemars(range(min = $min, max = $max)))]
                )?
                pub $field: $type,
            )*}

            impl Default for $name {
                fn default() -> Self {
                    Self { $($field: $default,)* }
                }
            }

            #[derive(Clone, Copy, PartialEq)]
            pub(crate) struct $rules {
                $(pub(crate) $field: <$type as Setting>::Held,)*
            }
        )*

        /// In the order of [`Settings::values`].
        pub(crate) const SETTING_NAMES: &[&str] =
            &[$($(concat!(stringify!($group), ".", stringify!($field)),)*)*];

        impl Settings {
            /// All of them, even those at their default, since a later release may have another.
            pub(crate) fn values(&self) -> SettingValues {
                alloc::vec![$($(($tag, self.$group.$field.to_number()),)*)*]
            }

            /// Those that are left out take their default. None if a tag is unknown, or a number unfit.
            pub(crate) fn from_values(values: &[(u32, Option<f64>)]) -> Option<Self> {
                let mut settings = Self::default();
                for &(tag, number) in values {
                    match tag {
                        $($($tag => settings.$group.$field = Setting::from_number(number)?,)*)*
                        _ => return None,
                    }
                }
                Some(settings)
            }
        }

        impl Rules {
            fn hold(settings: &Settings) -> Result<Self, Error> {
                Ok(Self {
                    $($group: $rules {
                        $($field: settings.$group.$field.hold(
                            concat!(stringify!($group), ".", stringify!($field)),
                            [$(f64::from($min),)? f64::MIN][0],
                            [$(f64::from($max),)? f64::MAX][0],
                        )?,)*
                    },)*
                })
            }

            pub(crate) fn settings(&self) -> Settings {
                Settings {
                    $($group: $name { $($field: <$type>::show(self.$group.$field),)* },)*
                }
            }

        }
    };
}

pub(super) use settings;
