//! `hecs` tells nobody of a despawn, so the component tells as it is dropped.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use burgh::Id;
use hecs::Entity;
use spin::mutex::SpinMutex;

/// The links whose components were dropped, and that have not been looked at yet.
pub(crate) type Dropped = Arc<SpinMutex<Vec<(Id, Entity)>>>;

/// The component of an entity that is linked to a thing. [`Links`](crate::Links) puts it on and takes
/// it off; you query it, and never move it to another entity.
pub struct CityId {
    id: Id,
    entity: Entity,
    dropped: Dropped,
}

impl CityId {
    pub(crate) fn new(id: Id, entity: Entity, dropped: &Dropped) -> Self {
        Self { id, entity, dropped: Arc::clone(dropped) }
    }

    /// The thing. `try_into` gives its typed id.
    pub fn id(&self) -> Id {
        self.id
    }
}

impl Drop for CityId {
    fn drop(&mut self) {
        self.dropped.lock().push((self.id, self.entity));
    }
}

impl fmt::Debug for CityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CityId").field(&self.id).finish()
    }
}
