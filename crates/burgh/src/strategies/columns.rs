//! Random commands on the game's own state.

use alloc::vec::Vec;

use super::draw::Draw;
use crate::Command::*;
use crate::*;

/// Those that come and go most often are listed twice.
#[rustfmt::skip]
const HOLDERS: &[Kind] = &[
    Kind::Household, Kind::Household, Kind::Household, Kind::Citizen, Kind::Road, Kind::Road, Kind::Node,
    Kind::Building, Kind::Upgrade, Kind::Park, Kind::Request, Kind::Depot, Kind::Crew, Kind::District,
    Kind::LaneType, Kind::Node,
];

impl Draw<'_> {
    pub(super) fn column(&mut self) -> ColumnDef {
        let kind = |draw: &mut Self| {
            if draw.goes_wild() { draw.pick(Kind::ALL) } else { draw.pick(HOLDERS) }
        };
        let on = self.mostly(8, kind);
        let mut def = match self.below(3) {
            0 => ColumnDef::int(on),
            1 => ColumnDef::real(on),
            _ => ColumnDef::reference(on, kind(self)),
        };
        let is_number = def.refers_to.is_none() || self.goes_wild();
        if is_number && self.one_in(2) {
            def.default_value = self.value_for(def);
        }
        if is_number && (on == Some(Kind::Household) || self.goes_wild()) {
            def.merge = self.pick(&[Merge::Keep, Merge::Sum, Merge::Mean, Merge::Min, Merge::Max]);
        }
        if is_number && (on == Some(Kind::Citizen) || self.goes_wild()) {
            def.least_gap = self.pick(&[0.0, 1.0, 50.0]);
            def.most_gap = self.pick(&[None, None, Some(2.0), Some(100.0)]);
        }
        def
    }

    /// Mostly much like what the column is now, since any other is refused once it has values.
    pub(super) fn redefined_column(&mut self) -> Redefinition {
        let (id, other) = (self.id(), self.column());
        let old = self.city.column(id).ok().filter(|it| it.refers_to.is_none() && !self.one_in(4));
        let like = |old: ColumnDef| ColumnDef { on: old.on, merge: old.merge, ..other };
        Redefinition::Column(id, old.map_or(other, like))
    }

    fn value_for(&mut self, def: ColumnDef) -> f64 {
        match def.column_type {
            ColumnType::Int if !self.goes_wild() => f64::from(self.below(9)) - 3.0,
            _ if self.goes_wild() && self.one_in(4) => {
                self.pick(&[limits::WHOLE, -limits::WHOLE, 1e16])
            }
            _ => self.real(-2.0, 6.0),
        }
    }

    /// A column, how it is declared, and a thing that has a cell in it.
    fn cell(&mut self) -> (ColumnId, ColumnDef, Id) {
        let column = if self.goes_wild() && self.one_in(4) { ColumnId::MONEY } else { self.id() };
        let def = self.city.column(column).unwrap_or_default();
        let on = if self.goes_wild() { self.mostly(4, |it| it.pick(HOLDERS)) } else { def.on };
        (column, def, on.map_or(Id::CITY, |kind| self.thing(&[kind])))
    }

    pub(super) fn set_cell(&mut self) -> Command {
        let (column, def, thing) = self.cell();
        match if self.goes_wild() { self.mostly(2, |it| it.pick(HOLDERS)) } else { def.refers_to } {
            Some(kind) => {
                SetReference { thing, column, target: self.mostly(8, |it| it.thing(&[kind])) }
            }
            None if self.one_in(3) => AddNumber { thing, column, amount: self.value_for(def) },
            None => SetNumber { thing, column, value: self.value_for(def) },
        }
    }

    /// The index of a thing of a kind, or -1.
    fn index_of(&mut self, kind: Kind) -> i64 {
        self.mostly(3, |it| it.thing(&[kind]).index().into()).unwrap_or(-1)
    }

    pub(super) fn write_column(&mut self) -> Command {
        let (column, def, _) = self.cell();
        let slice = self.mostly(2, |it| it.count(0, 3));
        let places = self.city.read_column(column, slice).map_or(0, |it| it.len() as u32);
        let value = |draw: &mut Self| match def.refers_to.filter(|_| !draw.goes_wild()) {
            Some(kind) => draw.index_of(kind) as f64,
            None => draw.value_for(def),
        };
        let most = places.min(12) + u32::from(self.goes_wild());
        WriteColumn { column, slice, values: self.up_to(most, value) }
    }

    pub(super) fn write_cells(&mut self) -> Command {
        let (column, def, thing) = self.cell();
        let bits = match def.refers_to {
            _ if self.goes_wild() => self.pick(&[i64::MIN, i64::MAX, -1, 1 << 32]),
            Some(kind) => self.index_of(kind) + 1,
            None => i64::from(self.below(50)) << self.below(34),
        };
        WriteCells { column, cells: Vec::from([WrittenCell::new(thing.index(), bits)]) }
    }

    /// The former id is one that the thing's own index has had, if there is such.
    pub(super) fn reinstate(&mut self) -> Command {
        let thing = self.thing(HOLDERS);
        let former_ids = Vec::from([Id::from_bits(thing.to_bits().wrapping_sub(1))]);
        self.came_up_short |= thing.generation() < 2 && !self.one_in(8);
        let cells = self.up_to(2, |draw| {
            let (column, def, holder) = draw.cell();
            let holder = def.on.map(|kind| {
                if Some(kind) == thing.kind() && draw.one_in(2) { former_ids[0] } else { holder }
            });
            let target = if def.refers_to == thing.kind() {
                Some(former_ids[0])
            } else {
                draw.mostly(4, |it| it.thing(HOLDERS))
            };
            TiedCell {
                column,
                holder,
                target,
                number: def.refers_to.is_none().then(|| draw.value_for(def)),
            }
        });
        let things = self.up_to(3, |draw| TiedThing {
            is_entrance: draw.one_in(4),
            thing: draw.thing(HOLDERS),
            street: if draw.one_in(2) { draw.street() } else { None },
            districts: draw.up_to(2, Draw::id),
        });
        Reinstate { thing, ties: Ties { former_ids, cells, things } }
    }

    /// Mostly two roads that meet with no other, as those of a split do.
    pub(super) fn join_roads(&mut self) -> Command {
        let city = self.city;
        let pairs = city.nodes().filter_map(|id| {
            let [one, other] = city.node(id).ok()?.roads.try_into().ok()?;
            Some(if city.road(one).ok()?.street?.to == id { [one, other] } else { [other, one] })
        });
        let pairs: Vec<_> = pairs.collect();
        let [road, next] = if pairs.is_empty() || self.one_in(8) {
            [self.id(), self.id()]
        } else {
            self.pick(&pairs)
        };
        JoinRoads { road, next }
    }
}
