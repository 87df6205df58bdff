//! How ids and plain enums cross. The generated code names them.

macro_rules! ids {
    ($($id:ident),* $(,)?) => {$(
        impl Encode for $id {
            const HAS_NULL: bool = true;

            fn encode(value: Option<&Self>, writer: &mut Writer) {
                writer.put(value.map(|id| id.to_bits()).as_ref());
            }
        }

        impl Decode for $id {
            fn decode(reader: &mut Reader) -> Result<Self, Failure> {
                reader.take().map(Self::from_bits)
            }
        }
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

        impl Decode for $name {
            fn decode(reader: &mut Reader) -> Result<Self, Failure> {
                variant(reader.take()?)
            }
        }
    };
}
