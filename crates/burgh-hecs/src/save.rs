//! A world and its links as bytes. They are the attachment of a city's save, under its checksum.

use alloc::vec::Vec;

use burgh::links::Table;
use burgh::{Id, LoadError};
use hecs::Entity;
use serde::{Deserialize, Serialize};

use crate::components::Components;
use crate::error::GameError;
use crate::links::LinksCopy;
use crate::world_copy::{ArchetypeCopy, WorldCopy};

const MAGIC: &[u8] = b"burgh-hecs";
/// The byte after the magic. The records below are frozen: a change needs a new version.
const VERSION: u8 = 1;
const MALFORMED: GameError = GameError::Load(LoadError::Malformed { section: "hecs world" });

#[derive(Serialize, Deserialize)]
struct WorldRecord<'a> {
    #[serde(borrow)]
    archetypes: Vec<ArchetypeRecord<'a>>,
    freelist: Vec<Entity>,
    links: Vec<(Id, Entity)>,
    waiting: Vec<(Id, Entity)>,
}

#[derive(Serialize, Deserialize)]
struct ArchetypeRecord<'a> {
    entities: Vec<Entity>,
    things: Option<Vec<Id>>,
    /// Each component's name and values, in the order of the names.
    #[serde(borrow)]
    columns: Vec<(&'a str, Vec<u8>)>,
}

pub(crate) fn encode(copy: &WorldCopy) -> Result<Vec<u8>, GameError> {
    let record = WorldRecord {
        archetypes: copy.archetypes.iter().map(ArchetypeRecord::new).collect::<Result<_, _>>()?,
        freelist: copy.freelist.clone(),
        links: Table::from(copy.links.table.clone()).iter().collect(),
        waiting: copy.links.waiting.clone(),
    };
    postcard::to_extend(&record, [MAGIC, &[VERSION]].concat()).map_err(|_| MALFORMED)
}

pub(crate) fn decode(bytes: &[u8], components: &Components) -> Result<WorldCopy, GameError> {
    let record: WorldRecord = match bytes.strip_prefix(MAGIC).ok_or(GameError::NoWorld)? {
        [VERSION, body @ ..] => match postcard::take_from_bytes(body) {
            Ok((record, [])) => record,
            _ => return Err(MALFORMED),
        },
        &[version, ..] if version > VERSION => {
            Err(LoadError::TooNew { version: version.into(), supported: VERSION.into() })?
        }
        _ => return Err(MALFORMED),
    };
    let mut table = Table::default();
    if record.links.into_iter().any(|(id, entity)| table.insert(id, entity).is_some()) {
        return Err(MALFORMED);
    }
    let links =
        LinksCopy { table: table.mark(), waiting: record.waiting, lineage: Default::default() };
    // A game may retire a type that no entity has any more.
    let archetypes = record.archetypes.into_iter().filter(|it| !it.is_retired(components));
    let archetypes = archetypes.map(|it| it.decode(components)).collect::<Result<_, _>>()?;
    WorldCopy { archetypes, freelist: record.freelist, links }.checked().map_err(|_| MALFORMED)
}

impl ArchetypeRecord<'_> {
    fn new(copy: &ArchetypeCopy) -> Result<Self, GameError> {
        let mut columns = Vec::new();
        for (component, column) in &copy.columns {
            let name = component.name;
            columns.push((name, column.encode().ok_or(GameError::CannotSave { name })?));
        }
        Ok(Self { entities: copy.entities.clone(), things: copy.things.clone(), columns })
    }

    fn is_retired(&self, components: &Components) -> bool {
        self.entities.is_empty() && self.columns.iter().any(|it| components.named(it.0).is_none())
    }

    fn decode(self, components: &Components) -> Result<ArchetypeCopy, GameError> {
        let Self { entities, things, columns: saved } = self;
        let is_complete = things.as_ref().is_none_or(|it| it.len() == entities.len());
        if !is_complete || !saved.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(MALFORMED);
        }
        let mut columns = Vec::new();
        for (name, bytes) in saved {
            let unknown = || GameError::UnknownComponent { name: name.into() };
            let component = components.named(name).ok_or_else(unknown)?;
            let column = (component.decode)(&bytes, entities.len());
            columns
                .push((component, column.ok_or(GameError::CannotLoad { name: component.name })?));
        }
        Ok(ArchetypeCopy { entities, things, columns })
    }
}
