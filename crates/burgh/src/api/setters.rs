/// Gives a `Def` a `with_…` method for each field that is listed.
macro_rules! setters {
    ($def:ident: $($setter:ident($field:ident: $type:ty)),* $(,)?) => {
        impl $def {
            $(
                #[doc = concat!("The same, with `", stringify!($field), "` set.")]
                #[must_use]
                pub fn $setter(mut self, $field: $type) -> Self {
                    self.$field = $field.into();
                    self
                }
            )*
        }
    };
}

pub(super) use setters;
