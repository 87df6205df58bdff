//! Snapshots of a run, and what has been done since each.

use std::collections::{BTreeMap, BTreeSet};

use burgh::strategies::Plan;
use burgh::*;

use super::queries::all_ids;

const KEPT: usize = 4;

#[expect(clippy::large_enum_variant, reason = "nearly all moves are commands")]
pub(super) enum Move {
    Give(Command),
    Advance(u64),
    TakeEvents,
}

#[derive(Default)]
pub(super) struct History {
    /// Each with its hash, and the number of the moves before it.
    snapshots: Vec<(Snapshot, u64, usize)>,
    pub(super) moves: Vec<Move>,
}

impl History {
    pub(super) fn take_snapshot(&mut self, city: &mut City) {
        self.snapshots.push((city.snapshot(), city.hash(), self.moves.len()));
        self.snapshots.drain(..self.snapshots.len().saturating_sub(KEPT));
    }

    fn pick(&self, roll: u32) -> Option<&(Snapshot, u64, usize)> {
        self.snapshots.get(roll as usize % self.snapshots.len().max(1))
    }

    /// Goes to one snapshot and into a false future, then to another, and from there back to the present.
    pub(super) fn roll_back(&self, city: &mut City, roll: u32) -> u64 {
        let Some((stray, (snapshot, hash, made))) = self.pick(roll >> 8).zip(self.pick(roll))
        else {
            return 0;
        };
        city.restore(&stray.0);
        for seed in 0..u64::from(roll >> 16 & 7) {
            _ = city.apply(Plan::new(seed + u64::from(roll)).command(city));
            city.advance(300);
        }
        city.restore(snapshot);
        assert_eq!(city.hash(), *hash, "a snapshot has changed");
        for made in &self.moves[*made..] {
            match made {
                Move::Give(command) => _ = city.apply(command.clone()).unwrap(),
                Move::Advance(ticks) => city.advance(*ticks),
                Move::TakeEvents => _ = city.take_events(),
            }
        }
        1
    }

    /// Holds `changed_since` against a comparison of all views, and counts the changes.
    pub(super) fn confirm_changes(&self, city: &City, roll: u32) -> u64 {
        let Some((snapshot, ..)) = self.pick(roll) else { return 0 };
        let differing = |with_wear| {
            let [then, now] = [snapshot.city(), city].map(|city| views(city, with_wear));
            let ids = then.keys().chain(now.keys()).copied();
            ids.filter(|id| {
                then.get(id) != now.get(id) || cells_differ([snapshot.city(), city], *id)
            })
            .collect::<BTreeSet<_>>()
        };
        let listed: Vec<_> =
            Kind::ALL.iter().flat_map(|&kind| city.changed_since(snapshot, kind)).collect();
        assert!(listed.is_sorted_by(|a, b| a < b), "{listed:?}");
        // Only with no time between the two is all wear a change.
        let (needed, allowed) = (differing(snapshot.tick() == city.tick()), differing(true));
        let show = |id| [snapshot.city(), city].map(|city| view(city, id, true));
        for &id in &needed {
            assert!(listed.contains(&id), "{id} is not listed as changed: {:#?}", show(id));
        }
        for &id in &listed {
            // What a road's view would be with no change is not there to compare with.
            let may_be = id.kind() == Some(Kind::Road) && snapshot.tick() != city.tick();
            assert!(may_be || allowed.contains(&id), "{id} is listed as changed: {:#?}", show(id));
        }
        listed.len() as u64
    }
}

fn views(city: &City, with_wear: bool) -> BTreeMap<Id, String> {
    all_ids(city).into_iter().map(|id| (id, view(city, id, with_wear).unwrap())).collect()
}

/// Whether a thing's cells differ. In a column that only one of the two has, a default is no difference.
fn cells_differ(cities: [&City; 2], id: Id) -> bool {
    let holder = if id.kind() == Some(Kind::Column) { Id::CITY } else { id };
    let columns = cities
        .iter()
        .flat_map(|city| city.all::<ColumnId>())
        .filter(|&it| holder == id || id == it.into());
    columns.into_iter().any(|column| {
        let cells = cities.map(|city| {
            let default =
                city.column(column).ok().filter(|it| it.on == holder.kind())?.default_value;
            let number = city.number(holder, column).ok();
            let target = city.reference(holder, column).ok().flatten();
            Some((number.is_none_or(|it| it == default) && target.is_none(), number, target))
        });
        match cells {
            [Some(one), Some(other)] => (one.1, one.2) != (other.1, other.2),
            [one, other] => one.or(other).is_some_and(|(is_default, ..)| !is_default),
        }
    })
}

/// A thing's view, less what `changed_since` says that it leaves out.
fn view(city: &City, id: Id, with_wear: bool) -> Result<String, Error> {
    macro_rules! show {
        ($($query:ident),*) => { format!("{:?}", ($(city.$query(id.try_into()?)?,)* city.name(id).ok())) };
    }
    Ok(match id.kind() {
        Some(Kind::Stat) => show!(modifier),
        Some(Kind::Option) => {
            format!("{:?}", city.name(id)?)
                + &city.active_options().any(|on| id == on.into()).to_string()
        }
        Some(Kind::Policy) => show!(policy),
        Some(Kind::BuildingType) => show!(building_type),
        Some(Kind::UpgradeType) => show!(upgrade_type),
        Some(Kind::ParkType) => show!(park_type),
        Some(Kind::LaneType) => show!(lane_type),
        Some(Kind::Service) => show!(service),
        Some(Kind::Trade) => show!(trade),
        Some(Kind::Rule) => show!(rule),
        Some(Kind::CallType) => show!(call_type),
        Some(Kind::Column) => show!(column),
        Some(Kind::District) => show!(district),
        Some(Kind::Node) => {
            let coverage =
                city.all::<ServiceId>().map(|it| (it, city.coverage_at(id, it).unwrap()));
            format!("{} {:?}", show!(node), Vec::from_iter(coverage.filter(|it| it.1 != 0.0)))
        }
        Some(Kind::Building) => format!("{} {:?}", show!(building), city.entrances(id)?),
        Some(Kind::Upgrade) => show!(upgrade),
        Some(Kind::Park) => format!("{} {:?}", show!(park), city.entrances(id)?),
        Some(Kind::Road) if with_wear => show!(road, road_def),
        Some(Kind::Road) => {
            let (road, mut def) = (city.road(id.try_into()?)?, city.road_def(id.try_into()?)?);
            def.lanes.iter_mut().for_each(|lane| lane.wear = 0.0);
            format!("{:?}", (def, road.request, road.claimed_by, road.length))
        }
        Some(Kind::Household) => show!(household),
        Some(Kind::Citizen) => show!(citizen),
        Some(Kind::Request) => {
            let mut request = city.request(id.try_into()?)?;
            request.current_priority *= i32::from(request.call.is_some());
            format!("{request:?}")
        }
        Some(Kind::Depot) => show!(depot, depot_def),
        _ => show!(crew),
    })
}
