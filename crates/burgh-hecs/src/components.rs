//! The types of component that a game has, and how a column of each is copied, saved and loaded.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use hecs::{Archetype, ColumnBatchBuilder, Component, TypeInfo};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::GameError;
use crate::slices::{SLICES, Slice};

/// One component of each entity of an archetype.
pub(crate) trait Column: Send + Sync {
    fn fill(&self, batch: &ColumnBatchBuilder);
    fn encode(&self) -> Option<Vec<u8>>;
}

/// Takes the bytes, and the number of entities.
type Decode = fn(&[u8], usize) -> Option<Box<dyn Column>>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ComponentType {
    pub(crate) name: &'static str,
    pub(crate) info: TypeInfo,
    pub(crate) copy: fn(&Archetype) -> Box<dyn Column>,
    pub(crate) decode: Decode,
}

/// In the order of the names, since that of `TypeId`s differs between builds.
#[derive(Debug)]
pub(crate) struct Components(Vec<ComponentType>);

impl Components {
    /// The slices alone.
    pub(crate) fn new() -> Self {
        macro_rules! slices {
            ($($n:literal)*) => { [$(slice::<$n>(concat!("burgh.slice.", $n))),*] };
        }
        let mut slices: [_; SLICES] = slices!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        slices.sort_unstable_by_key(|it| it.name);
        Self(slices.into())
    }

    pub(crate) fn register<T>(&mut self, name: &'static str) -> Result<(), GameError>
    where
        T: Component + Clone + Serialize + DeserializeOwned,
    {
        if let Some(taken) = self.named(name).or(self.of(TypeId::of::<T>())) {
            return Err(GameError::AlreadyRegistered { name: taken.name });
        }
        let new = ComponentType {
            name,
            info: TypeInfo::of::<T>(),
            copy: |archetype| Box::new(archetype.get::<&T>().map_or(Vec::new(), |it| it.to_vec())),
            decode: decode::<T>,
        };
        self.0.insert(self.0.partition_point(|it| it.name < name), new);
        Ok(())
    }

    pub(crate) fn named(&self, name: &str) -> Option<ComponentType> {
        self.0.iter().copied().find(|it| it.name == name)
    }

    fn of(&self, id: TypeId) -> Option<ComponentType> {
        self.0.iter().copied().find(|it| it.info.id() == id)
    }

    pub(crate) fn in_archetype(&self, archetype: &Archetype) -> Vec<ComponentType> {
        self.0.iter().copied().filter(|it| archetype.has_dynamic(it.info.id())).collect()
    }
}

/// Writes a column. One that is too short makes the batch fail to build.
pub(crate) fn fill<T: Component>(batch: &ColumnBatchBuilder, values: impl Iterator<Item = T>) {
    if let Some(mut writer) = batch.writer::<T>() {
        values.for_each(|value| _ = writer.push(value));
    }
}

impl<T: Component + Clone + Serialize> Column for Vec<T> {
    fn fill(&self, batch: &ColumnBatchBuilder) {
        fill(batch, self.iter().cloned());
    }

    fn encode(&self) -> Option<Vec<u8>> {
        self.iter().try_fold(Vec::new(), |bytes, value| postcard::to_extend(value, bytes).ok())
    }
}

fn decode<T>(mut bytes: &[u8], len: usize) -> Option<Box<dyn Column>>
where
    T: Component + Clone + Serialize + DeserializeOwned,
{
    let mut values = Vec::<T>::new();
    for _ in 0..len {
        let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
        values.push(value);
        bytes = rest;
    }
    bytes.is_empty().then(|| Box::new(values) as _)
}

/// So many markers of slice `N`.
struct Markers<const N: u8>(usize);

impl<const N: u8> Column for Markers<N> {
    fn fill(&self, batch: &ColumnBatchBuilder) {
        fill(batch, (0..self.0).map(|_| Slice::<N>));
    }

    fn encode(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }
}

fn slice<const N: u8>(name: &'static str) -> ComponentType {
    ComponentType {
        name,
        info: TypeInfo::of::<Slice<N>>(),
        copy: |archetype| Box::new(Markers::<N>(archetype.len() as usize)),
        decode: |bytes, len| bytes.is_empty().then(|| Box::new(Markers::<N>(len)) as _),
    }
}
