//! What becomes of the game's own columns.

use burgh::Command::*;
use burgh::*;

use super::cells::{Cell, Column};
use super::refusal::Refusal;
use super::review::Review;
use super::{Model, typed};

const WHOLE: f64 = 9_007_199_254_740_991.0;

impl Model {
    /// Gives new things their defaults, and forgets all of what has gone.
    pub(super) fn follow_things(&mut self) {
        let present = &self.present;
        for column in self.columns.values_mut() {
            let (on, default) = (column.def.on, column.default());
            let things = present.iter().copied().chain([Id::CITY]).filter(|id| id.kind() == on);
            let cell = |id| match column.cells.get(&id) {
                Some(Cell::Reference(target)) => {
                    Cell::Reference(target.filter(|it| present.contains(it)))
                }
                cell => *cell.unwrap_or(&default),
            };
            column.cells = things.map(|id| (id, cell(id))).collect();
        }
        self.successors.retain(|_, thing| present.contains(thing));
    }

    fn at(&self, kind: Option<Kind>, index: i128) -> Option<Id> {
        let mut all = self.present.iter().copied().chain([Id::CITY]);
        all.find(|id| id.kind() == kind && i128::from(id.index()) == index)
    }

    /// The indices that a bulk read has.
    fn indices(&self, on: Option<Kind>, slice: Option<u32>) -> Vec<u32> {
        let rows = on.map_or(1, |kind| self.generations.keys().filter(|it| it.0 == kind).count());
        (0..rows as u32).filter(|index| slice.is_none_or(|slice| index % 16 == slice)).collect()
    }

    pub(super) fn current(&self, id: Id) -> Option<Id> {
        if self.present.contains(&id) { Some(id) } else { self.successors.get(&id).copied() }
    }

    pub(super) fn write_cells(&mut self, command: Command) {
        match command {
            SetNumber { thing, column, value } => {
                let def = self.columns[column].def;
                self.columns[column].cells.insert(thing, Cell::of(def, value));
            }
            AddNumber { thing, column, amount } => {
                let sum = self.sum(thing, column, amount).unwrap();
                self.columns[column].cells.insert(thing, sum);
            }
            SetReference { thing, column, target } => {
                _ = self.columns[column].cells.insert(thing, Cell::Reference(target))
            }
            WriteColumn { column, slice, values } => {
                let def = self.columns[column].def;
                for (index, value) in self.indices(def.on, slice).into_iter().zip(values) {
                    let Some(thing) = self.at(def.on, index.into()) else { continue };
                    let cell = def
                        .refers_to
                        .map(|kind| Cell::Reference(self.at(Some(kind), value as i128)));
                    self.columns[column].cells.insert(thing, cell.unwrap_or(Cell::of(def, value)));
                }
            }
            WriteCells { column, cells } => {
                let def = self.columns[column].def;
                for WrittenCell { index, bits, .. } in cells {
                    let thing = self.at(def.on, index.into()).unwrap();
                    let cell = def
                        .refers_to
                        .map(|kind| Cell::Reference(self.at(Some(kind), i128::from(bits) - 1)));
                    self.columns[column]
                        .cells
                        .insert(thing, cell.unwrap_or(Cell::of(def, 0.0).with_bits(bits.into())));
                }
            }
            other => panic!("the model does not know {other:?}"),
        }
    }

    fn sum(&self, thing: Id, column: ColumnId, amount: f64) -> Option<Cell> {
        let column = self.columns.find(column)?;
        let cell = column.cells.get(&thing).filter(|_| amount.abs() <= WHOLE)?;
        Some(cell.with_bits(cell.bits() + Cell::of(column.def, amount).bits()))
    }

    pub(super) fn keep_all_gaps(&self, couple: [Id; 2]) -> bool {
        self.columns.values().filter(|it| it.def.on == Some(Kind::Citizen)).all(|column| {
            let [one, other] = couple.map(|id| column.cells[&id]);
            let (gap, bits) =
                ((one.bits() - other.bits()).abs(), |gap| Cell::of(column.def, gap).bits());
            [one, other].contains(&column.default())
                || (gap >= bits(column.def.least_gap)
                    && column.def.most_gap.is_none_or(|most| gap <= bits(most)))
        })
    }

    pub(super) fn merge_cells(&mut self, household: Id, former: Id) {
        for column in self.columns.values_mut().filter(|it| it.def.on == Some(Kind::Household)) {
            let [kept, left] = [household, former].map(|id| column.cells[&id]);
            let (a, b) = (kept.bits(), left.bits());
            let merged = kept.with_bits(match column.def.merge {
                Merge::Sum => {
                    let most = if matches!(kept, Cell::Int(_)) {
                        (1 << 53) - 1
                    } else {
                        1_000_000_000 << 32
                    };
                    (a + b).clamp(-most, most)
                }
                Merge::Mean => (a + b) / 2,
                Merge::Min => a.min(b),
                Merge::Max => a.max(b),
                _ => a,
            });
            column.cells.insert(household, merged);
            if column.def.merge == Merge::Sum {
                column.cells.insert(former, left.with_bits(0));
            }
        }
    }

    pub(super) fn copy_cells(&mut self, from: Id, to: Id) {
        for column in self.columns.values_mut() {
            column.cells.get(&from).copied().map(|cell| column.cells.insert(to, cell));
        }
    }

    /// Tells whether every value fits.
    pub(super) fn hand_over_cells(&mut self, old: Id, new: Id) -> bool {
        let (old, new) = (self.columns[old].clone(), &mut self.columns[new]);
        old.cells.iter().filter(|(_, cell)| **cell != old.default()).all(|(&thing, cell)| {
            let moved = cell.moved(old.def, new.def);
            if let Some(moved) = moved.filter(|_| new.cells[&thing] == new.default()) {
                new.cells.insert(thing, moved);
            }
            moved.is_some()
        })
    }

    pub(super) fn assert_columns(&self, city: &City) {
        for (&id, Column { def, cells }) in self.columns.iter() {
            let (id, view) = (typed(id), city.column(typed(id)).unwrap());
            assert_eq!(view.with_default(0.0), def.with_default(0.0));
            assert_eq!(Cell::of(view, view.default_value), Cell::of(*def, def.default_value));
            let (all, of_slice) =
                (city.read_column(id, None).unwrap(), city.read_column(id, Some(1)).unwrap());
            assert_eq!(all.len(), self.indices(def.on, None).len());
            assert_eq!(all.iter().filter(|it| !it.is_nan()).count(), cells.len());
            assert!(
                all.iter()
                    .skip(1)
                    .step_by(16)
                    .map(|it| it.to_bits())
                    .eq(of_slice.iter().map(|it| it.to_bits()))
            );
            for (&thing, &cell) in cells {
                let in_bulk = all[thing.index() as usize];
                let Cell::Reference(target) = cell else {
                    let shown = city.number(thing, id).unwrap();
                    assert!(
                        shown == in_bulk
                            && (shown == cell.number() || Cell::of(*def, shown) == cell),
                        "{id} of {thing} is {shown}, not {cell:?}"
                    );
                    continue;
                };
                assert_eq!(
                    (city.reference(thing, id), in_bulk),
                    (Ok(target), target.map_or(-1.0, |it| it.index().into()))
                );
                let alike = cells.iter().filter(|it| *it.1 == cell).map(|it| *it.0).collect();
                assert!(target.is_none_or(|target| city.referrers(target, id) == Ok(alike)));
            }
        }
        for (&(kind, index), &generations) in &self.generations {
            let ids = (1..=generations)
                .map(|it| Id::from_bits((kind as u64 + 1) << 58 | index << 32 | it));
            ids.for_each(|id| assert_eq!(city.current(id), self.current(id), "{id}"));
        }
    }
}

impl Review<'_> {
    fn value(&mut self, def: ColumnDef, value: f64) -> &mut Self {
        match def.column_type {
            ColumnType::Real => self.any([value]),
            _ => {
                self.within([value], -WHOLE, WHOLE).when(value.fract() != 0.0, Refusal::NotPossible)
            }
        }
    }

    pub(super) fn column(&mut self, def: ColumnDef) -> &mut Self {
        let is_reference = def.column_type == ColumnType::Reference;
        let is_senseless = [def.on, def.refers_to].contains(&Some(Kind::Column))
            || is_reference != def.refers_to.is_some()
            || (is_reference && def.default_value != 0.0)
            || (def.merge != Merge::Keep && (is_reference || def.on != Some(Kind::Household)))
            || def.most_gap.is_some_and(|most| most < def.least_gap)
            || ((def.least_gap != 0.0 || def.most_gap.is_some())
                && (is_reference || def.on != Some(Kind::Citizen)));
        self.value(def, def.default_value).when(is_senseless, Refusal::NotPossible)
    }

    fn holder(&mut self, def: ColumnDef, thing: Id) -> &mut Self {
        match def.on {
            Some(kind) => self.id(thing, kind),
            None => self.when(thing != Id::CITY, Refusal::WrongKind),
        }
    }

    pub(super) fn write(&mut self, column: ColumnId, command: Command) -> &mut Self {
        let model = self.model;
        let Some(def) = model.columns.find(column).map(|it| it.def) else {
            return if column == ColumnId::MONEY {
                self.when(true, Refusal::NotPossible)
            } else {
                self.id(column, Kind::Column)
            };
        };
        let dangles = |index: i128| {
            def.refers_to.is_some() && index != -1 && model.at(def.refers_to, index).is_none()
        };
        match command {
            SetNumber { thing, value, .. } => self
                .holder(def, thing)
                .value(def, value)
                .when(def.refers_to.is_some(), Refusal::NotPossible),
            AddNumber { thing, amount, .. } => self
                .holder(def, thing)
                .value(def, amount)
                .when(def.refers_to.is_some(), Refusal::NotPossible)
                .each(model.sum(thing, column, amount), |this, sum| this.value(def, sum.number())),
            SetReference { thing, target, .. } => match def.refers_to {
                Some(kind) => self.holder(def, thing).ids(target, kind),
                None => self.holder(def, thing).when(true, Refusal::NotPossible),
            },
            WriteColumn { slice, values, .. } => {
                let indices = model.indices(def.on, slice);
                self.within(slice, 0.0, 15.0)
                    .when(values.len() > indices.len(), Refusal::NotPossible);
                let given = indices
                    .into_iter()
                    .zip(values)
                    .filter(|it| model.at(def.on, it.0.into()).is_some());
                self.each(given, |this, (_, value)| {
                    this.value(def, value).when(dangles(value as i128), Refusal::NotPossible)
                })
            }
            WriteCells { cells, .. } => self.each(cells, |this, cell| {
                this.when(
                    model.at(def.on, cell.index.into()).is_none()
                        || dangles(i128::from(cell.bits) - 1),
                    Refusal::NotPossible,
                )
            }),
            other => panic!("the model does not know {other:?}"),
        }
    }

    pub(super) fn reinstate(&mut self, thing: Id, ties: Ties) -> &mut Self {
        let model = self.model;
        let was_there = |id: Id| {
            let had = id.kind().and_then(|kind| model.generations.get(&(kind, id.index().into())));
            (1..=*had.unwrap_or(&0)).contains(&(id.to_bits() & 0xffff_ffff))
        };
        let is_free =
            |&id: &Id| id.kind() == thing.kind() && was_there(id) && model.current(id).is_none();
        self.thing(thing, Kind::ALL)
            .when(!ties.former_ids.iter().all(is_free), Refusal::NotPossible)
    }
}
