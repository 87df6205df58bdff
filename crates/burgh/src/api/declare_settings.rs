//! The macro behind the table of settings.

use super::error::Error;
use super::number::{self, Number, Tally};

/// A type that a setting has, and how the state holds it.
pub(crate) trait Setting: Copy + Default {
    type Held: Copy;
    fn hold(self, name: &'static str, min: f64, max: f64) -> Result<Self::Held, Error>;
    fn show(held: Self::Held) -> Self;
    fn to_bits(held: Self::Held) -> i64;
    fn from_bits(bits: i64) -> Option<Self>;
    /// What a diff shows.
    fn number(self) -> f64;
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
            fn number(self) -> f64 {
                self.into()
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
    fn number(self) -> f64 {
        self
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
    fn to_bits(held: Self::Held) -> i64 {
        held.map_or(-1, |amount| amount.0.cast_signed())
    }
    fn from_bits(bits: i64) -> Option<Self> {
        Some(Self::show(u64::try_from(bits).ok().map(Tally)))
    }
    fn number(self) -> f64 {
        self.unwrap_or(f64::INFINITY)
    }
}

macro_rules! settings {
    ($(
        $(#[doc = $doc:literal])*
        #[setting(group = $group:ident, rules = $rules:ident, doc = $group_doc:literal)]
        pub struct $name:ident {$(
            $(#[doc = $field_doc:literal])*
            #[setting(default = $default:expr $(, min = $min:literal, max = $max:literal)? $(, tag = $tag:literal)?)]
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

        /// Something done with each setting in turn. Those of format 1 have the tag 0.
        pub(crate) trait EachSetting {
            fn setting<T>(&mut self, name: &'static str, tag: u32, value: &mut T, default: T)
            where
                T: Setting + PartialEq + serde::Serialize + serde::de::DeserializeOwned;
        }

        impl Settings {
            pub(crate) fn each(&mut self, pass: &mut impl EachSetting) {
                $($(pass.setting(
                    concat!(stringify!($group), ".", stringify!($field)),
                    [$($tag,)? 0][0],
                    &mut self.$group.$field,
                    $default,
                );)*)*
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

            /// Each setting's tag and bits, in the order of the table.
            pub(crate) fn bits(&self) -> impl Iterator<Item = (u32, i64)> + use<> {
                [$($(([$($tag,)? 0][0], <$type as Setting>::to_bits(self.$group.$field)),)*)*]
                    .into_iter()
            }
        }
    };
}

pub(super) use settings;
