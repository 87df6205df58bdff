//! How numbers, ids and plain enums cross.

macro_rules! scalar {
    ($type:ty, |$reader:ident| $read:expr) => {
        scalar!($type = Self::default(), |$reader| $read);
    };
    ($type:ty = $blank:expr, |$reader:ident| $read:expr) => {
        impl Decode for $type {
            fn blank() -> Self {
                $blank
            }

            fn decode(&mut self, $reader: &mut Reader) -> Result<(), Failure> {
                *self = $read;
                Ok(())
            }
        }
    };
}

macro_rules! ids {
    ($($id:ident),* $(,)?) => {$(
        impl Encode for $id {
            const HAS_NULL: bool = true;

            fn encode(value: Option<&Self>, writer: &mut Writer) {
                writer.put(value.map(|id| id.to_bits()).as_ref());
            }
        }

        scalar!($id, |reader| Self::from_bits(reader.take()?));
    )*};
}

macro_rules! choices {
    ($name:ident: $($variant:ident),*) => {
        impl Encode for $name {
            fn encode(value: Option<&Self>, writer: &mut Writer) {
                writer.put(value.map(|&variant| variant as u32).as_ref());
            }
        }

        impl crate::reader::Choice for $name {
            const NAME: &str = stringify!($name);
            const VARIANTS: &[Self] = &[$(Self::$variant),*];
        }

        scalar!($name = <Self as crate::reader::Choice>::VARIANTS[0], |reader| variant(reader.take()?)?);
    };
}
