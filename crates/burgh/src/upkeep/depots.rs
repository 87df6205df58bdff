//! Depots, and which crews belong to them.

use alloc::vec::Vec;

use super::state::{Crew, Depot, Staffing, Upkeep};
use crate::api::error::{Error, at_most, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::{self, Number, show};
use crate::api::{self, DepotDef};
use crate::policy::state::Policies;
use crate::store::{Journal, Row, State, sort};
use crate::streets::network::Network;

impl Upkeep {
    /// Those that list a district among the only ones that they serve.
    pub(crate) fn depots_kept_to(&self, district: Row<DistrictId>) -> Vec<Row<DepotId>> {
        self.depots.select(|depot| depot.districts.iter().flatten().any(|&it| it == district))
    }

    pub(crate) fn add_depot(
        &mut self,
        def: &DepotDef,
        policies: &Policies,
        network: &Network,
        journal: &mut Journal,
    ) -> Result<DepotId, Error> {
        let crews = number::count("crews", def.crews, limits::CREWS_PER_DEPOT)?;
        let staffing = Staffing {
            status: def.status,
            crews,
            efficiency: number::efficiency(&def.efficiency)?,
        };
        let node = network.nodes.find_if_given(def.node)?;
        let trades = policies.catalog.trades.find_set(&def.trades)?;
        let districts =
            Some(policies.districts.find_set(&def.districts)?).filter(|it| !it.is_empty());
        self.room_to_hire(&staffing, 0)?;
        let row =
            self.depots.insert(Depot { trades: trades.into(), districts, ..Depot::default() })?;
        self.change_depot(row, |depot| depot.node = node);
        self.set_staffing(row, staffing, journal).map(|()| self.depots.id(row))
    }

    pub(crate) fn depot_view(
        &self,
        policies: &Policies,
        network: &Network,
        row: Row<DepotId>,
    ) -> api::Depot {
        let depot = &self.depots[row];
        api::Depot {
            status: depot.staffing.status,
            node: network.nodes.id_if_any(depot.node),
            crews: depot.staffing.crews,
            efficiency: show(depot.staffing.efficiency),
            fleet: depot.staffing.fleet(),
            idle: depot.idle.len() as u32,
            trades: depot.trades.iter().map(|&it| policies.catalog.trades.id(it)).collect(),
            districts: depot
                .districts
                .iter()
                .flatten()
                .map(|&it| policies.districts.id(it))
                .collect(),
            upkeep_cost: depot.cost.show(),
        }
    }

    /// Changes where a depot stands, or what it serves.
    pub(crate) fn change_depot(&mut self, row: Row<DepotId>, change: impl FnOnce(&mut Depot)) {
        let node = self.depots[row].node;
        change(&mut self.depots[row]);
        self.depots_at.relocate(row, node, self.depots[row].node);
        for place in 0..self.depots[row].roster.len() {
            self.put_on_payroll(self.depots[row].roster[place]);
        }
        self.depot_changed(row);
    }

    fn room_to_hire(&self, staffing: &Staffing, roster: u32) -> Result<(), Error> {
        number::count("crews × efficiency", staffing.fleet(), 10 * limits::CREWS_PER_DEPOT)?;
        let hired = staffing.fleet().saturating_sub(roster + self.spare_crews.len());
        at_most("crews", (self.crews.len() + hired) as usize, limits::CREWS)
    }

    fn post_crew(&mut self, crew: Row<CrewId>, depot: Option<Row<DepotId>>, journal: &mut Journal) {
        self.crews[crew].depot = depot;
        self.put_on_payroll(crew);
        if depot.is_none() {
            self.spare_crews.insert(crew.index());
        }
        journal.post(|tick| Event::CrewAssigned {
            tick,
            crew: self.crews.id(crew),
            depot: self.depots.id_if_any(depot),
        });
    }

    pub(crate) fn set_staffing(
        &mut self,
        row: Row<DepotId>,
        staffing: Staffing,
        journal: &mut Journal,
    ) -> Result<(), Error> {
        let (roster, fleet) = (self.depots[row].roster.len() as u32, staffing.fleet());
        self.room_to_hire(&staffing, roster)?;
        self.has_stale_index |= (self.depots[row].staffing.fleet() == 0) != (fleet == 0);
        self.depots[row].staffing = staffing;
        for _ in roster..fleet {
            let crew = self
                .spare_crews
                .pop_lowest()
                .map_or_else(|| self.crews.insert_with_room(Crew::default()), Row::new);
            self.post_crew(crew, Some(row), journal);
            let depot = &mut self.depots[row];
            depot.roster.push(crew);
            depot.idle.push(crew);
        }

        let depot = &mut self.depots[row];
        if fleet > roster {
            sort(&mut depot.roster);
            sort(&mut depot.idle);
            depot.idle.reverse();
        } else if fleet < roster {
            let surplus: Vec<_> =
                depot.idle.drain(..depot.idle.len().min((roster - fleet) as usize)).rev().collect();
            depot.roster.retain(|crew| surplus.binary_search(crew).is_err());
            surplus.into_iter().for_each(|crew| self.post_crew(crew, None, journal));
        }
        Ok(())
    }

    /// Ends a crew's trip wherever it is. What it had taken on waits again.
    fn end_trip(&mut self, row: Row<CrewId>) {
        if self.crews[row].leg.is_some() {
            self.drop_bookings(row);
            self.arrivals.remove(row);
            self.headings.to_mut()[row.place()] = None;
        }
        let crew = &mut self.crews[row];
        (crew.leg, crew.load, crew.trade) = (None, Number::ZERO, None);
        self.put_on_payroll(row);
    }

    /// A crew that was out is home: it is ready again, or spare if its depot has too many.
    pub(super) fn stand_down(&mut self, crew: Row<CrewId>, journal: &mut Journal) {
        self.end_trip(crew);
        let Some(depot) = self.crews[crew].depot else { return };
        let depot = &mut self.depots[depot];
        if depot.has_too_many() {
            depot.roster.retain(|&other| other != crew);
            self.post_crew(crew, None, journal);
        } else {
            depot.idle.insert(depot.idle.partition_point(|&other| other > crew), crew);
        }
    }

    pub(super) fn stand_down_all(&mut self, journal: &mut Journal) {
        while let Some(crew) = self.arrivals.first() {
            self.stand_down(crew, journal);
        }
    }

    pub(crate) fn remove_depot(&mut self, row: Row<DepotId>, journal: &mut Journal) {
        self.change_depot(row, |depot| depot.node = None);
        for crew in core::mem::take(&mut self.depots[row].roster) {
            self.end_trip(crew);
            self.post_crew(crew, None, journal);
        }
        journal.removed(self.depots.id(row));
        self.erase(row);
    }

    pub(crate) fn remove_spare_crew(
        &mut self,
        row: Row<CrewId>,
        journal: &mut Journal,
    ) -> Result<(), Error> {
        require(self.crews[row].depot.is_none(), reason::CREW_IN_SERVICE)?;
        journal.removed(self.crews.id(row));
        self.spare_crews.remove(row.index());
        self.erase(row);
        Ok(())
    }
}
