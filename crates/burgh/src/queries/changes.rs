//! What has changed since a snapshot. Pages that the two still share are passed over.

use alloc::vec::Vec;

use crate::api::Request;
use crate::api::error::Error;
use crate::api::id::*;
use crate::city::City;
use crate::frame::snapshot::Snapshot;
use crate::game::declaration::Declaration;
use crate::store::{Changes, RowSet, State};
use crate::wiring::thing::{Thing, suspect_all};

impl City {
    /// The things of a kind that were added, changed or removed since a snapshot, in order. A removed
    /// one is listed by the id that it had, for which [`contains`](Self::contains) is now false.
    ///
    /// *Changed* means that its view differs, or a cell that it has in a column; for a node, the coverage of any
    /// service too. A column of the city's own is listed when its value differs. Left out is
    /// what would list nearly everything: the wear that time brings to a road, and the
    /// `current_priority` of a request that is not a call.
    ///
    /// It costs what was written since. Any snapshot will do, but one from before a load shares
    /// nothing, and then every thing is compared.
    pub fn changed_since(&self, snapshot: &Snapshot, kind: Kind) -> Vec<Id> {
        let then = snapshot.city();
        let is_reused = |kind, index| self.table(kind).at(index) != then.table(kind).at(index);
        let mut changes = Changes { kind, rows: RowSet::default(), is_reused: &is_reused };
        State::changes(self, then, &mut changes);
        by_kind!(kind, K => K::add_suspects([self, then], &mut changes.rows));
        if Changes::leave_out(kind) || !self.columns_on(kind).eq(then.columns_on(kind)) {
            suspect_all(self, kind, &mut changes.rows);
        }

        let (tables, mut changed) = ([then, self].map(|city| city.table(kind)), Vec::new());
        for index in changes.rows.iter() {
            match tables.map(|table| table.at(index)) {
                [Some(old), Some(new)] if old == new => {
                    changed.extend(Some(new).filter(|&id| !self.is_same(then, id)))
                }
                [old, new] => changed.extend(old.min(new).into_iter().chain(old.max(new))),
            }
        }
        changed
    }

    /// The things of a kind that a snapshot has and the city has not, in order. It reads only ids.
    pub(crate) fn removed_since(&self, snapshot: &Snapshot, kind: Kind) -> Vec<Id> {
        let (then, mut rows) = (snapshot.city().table(kind), RowSet::default());
        self.table(kind).changes(then, &mut rows);
        rows.iter().filter_map(|index| then.at(index)).collect()
    }

    fn columns_on(&self, kind: Kind) -> impl Iterator<Item = (ColumnId, Declaration)> {
        let all = self.game.columns.iter().filter(move |(_, it)| it.declaration.on == Some(kind));
        all.map(|(row, it)| (self.policies.catalog.columns.id(row), it.declaration))
    }

    /// Whether a thing that both have has the same cell in a column of this city's. If `other` lacks the column,
    /// it counts as being at its default there.
    fn has_cell_of(&self, other: &Self, thing: Id, column: ColumnId) -> bool {
        let cell = |city: &Self| {
            (city.number(thing, column).ok(), city.reference(thing, column).ok().flatten())
        };
        let default =
            self.column(column).ok().filter(|it| it.refers_to.is_none()).map(|it| it.default_value);
        let is_in_both = other.column(column).is_ok_and(|it| it.on == thing.kind());
        cell(self) == if is_in_both { cell(other) } else { (default, None) }
    }

    /// For a thing that both have.
    fn is_same(&self, other: &Self, id: Id) -> bool {
        fn same<K: Key, V: PartialEq>(
            cities: [&City; 2],
            id: Id,
            view: impl Fn(&City, K) -> Result<V, Error>,
        ) -> bool {
            view(cities[0], K::of(id)) == view(cities[1], K::of(id))
        }
        let both = [self, other];
        let Some(kind) = id.kind() else { return true };
        let has_same_name = self.policies.catalog.name(id) == other.policies.catalog.name(id);
        let covers =
            |one: &Self, other| one.columns_on(kind).all(|(it, _)| one.has_cell_of(other, id, it));
        has_same_name
            && covers(self, other)
            && covers(other, self)
            && match kind {
                Kind::Column => same(both, id, |city, id| {
                    Ok((
                        city.column(id)?,
                        city.column(id)?.on.is_none().then(|| city.read_column(id, None)),
                        city.reference(Id::CITY, id).ok(),
                    ))
                }),
                Kind::Stat => same(both, id, City::modifier),
                Kind::Option => {
                    same(both, id, |city, id| Ok(city.active_options().any(|on| on == id)))
                }
                Kind::Policy => same(both, id, City::policy),
                Kind::BuildingType => same(both, id, City::building_type),
                Kind::UpgradeType => same(both, id, City::upgrade_type),
                Kind::ParkType => same(both, id, City::park_type),
                Kind::LaneType => same(both, id, City::lane_type),
                Kind::Service => same(both, id, City::service),
                Kind::Trade => same(both, id, City::trade),
                Kind::Rule => same(both, id, City::rule),
                Kind::CallType => same(both, id, City::call_type),
                Kind::District => same(both, id, City::district),
                Kind::Request => same(both, id, |city, id| {
                    let request = city.request(id)?;
                    let current_priority = request.call.map_or(0, |_| request.current_priority);
                    Ok(Request { current_priority, ..request })
                }),
                Kind::Depot => same(both, id, City::depot),
                Kind::Crew => same(both, id, City::crew),
                _ => by_kind!(kind, K => K::of(id).looks_the_same(both)),
            }
    }
}
