//! A host's copy of what exists and how it hangs together. It reads a thing anew only when its own
//! command or an event names it, so it falls behind wherever the city does something unannounced.

use std::collections::{BTreeMap, BTreeSet};

use burgh::*;

use super::queries::all_ids;

pub(super) struct Mirror {
    things: BTreeMap<Id, Vec<Id>>,
    named: BTreeSet<Id>,
}

/// What a thing stands at, lies in, belongs to or is a kind of. It lists itself while it seeks, or is on.
fn links(city: &City, id: Id) -> Result<Vec<Id>, Error> {
    macro_rules! list {
        ($($ids:expr),*) => { [].into_iter()$(.chain($ids.into_iter().map(Id::from)))*.collect() };
    }
    Ok(match id.kind() {
        Some(Kind::Policy) => list!(city.policy(id.try_into()?)?.active.then_some(id)),
        Some(Kind::District) => {
            list!(city.district(id.try_into()?)?.policies.iter().map(|on| on.policy))
        }
        Some(Kind::Node) => list!(city.node(id.try_into()?)?.district),
        Some(Kind::Building) => {
            city.building(id.try_into()?).map(|it| list!([it.building_type], it.node))?
        }
        Some(Kind::Upgrade) => list!([city.upgrade(id.try_into()?)?.upgrade_type]),
        Some(Kind::Park) => {
            city.park(id.try_into()?).map(|it| list!([it.park_type], it.node, it.district))?
        }
        Some(Kind::Road) => city.road(id.try_into()?).map(|it| {
            list!([it.trade], it.district, it.street.iter().flat_map(|it| [it.from, it.to]))
        })?,
        Some(Kind::Household) => list!(city.household(id.try_into()?)?.node),
        Some(Kind::Citizen) => city
            .citizen(id.try_into()?)
            .map(|it| list!([it.household], it.seeking.then_some(id)))?,
        Some(Kind::Depot) => list!(city.depot(id.try_into()?)?.node),
        Some(Kind::Crew) => list!(city.crew(id.try_into()?)?.depot),
        _ => Vec::new(),
    })
}

fn read_all(city: &City) -> BTreeMap<Id, Vec<Id>> {
    all_ids(city).into_iter().map(|id| (id, links(city, id).unwrap())).collect()
}

impl Mirror {
    pub(super) fn of(city: &City) -> Self {
        Self { things: read_all(city), named: BTreeSet::new() }
    }

    /// Notes what the host knows of its own command.
    pub(super) fn follow(&mut self, command: &Command, outcome: &Outcome) {
        use Command::*;
        match outcome {
            // A call is announced, as every request is.
            Outcome::Added(id) if id.kind() == Some(Kind::Request) => {}
            Outcome::Added(id) => self.named.extend([id]),
            Outcome::Split(split) => self.named.extend([Id::from(split.node), split.road.into()]),
            Outcome::Seekers(taken) => {
                self.named.extend(taken.iter().map(|it| Id::from(it.citizen)))
            }
            _ => {}
        }
        if let Redefine { changes } = command {
            let policies =
                changes.iter().map(Redefinition::id).filter(|id| id.kind() == Some(Kind::Policy));
            self.named.extend(policies);
        }
        self.named.insert(match *command {
            SetPolicy { policy, change } => change.district.map_or(policy.into(), Id::from),
            SetBuildingType { building, .. } => building.into(),
            SetUpgradeType { upgrade, .. } => upgrade.into(),
            SetParkType { park, .. } => park.into(),
            SetTrade { road, .. } => road.into(),
            MoveCitizen { citizen, .. }
            | TakeSeekers { query: SeekerQuery { citizen: Some(citizen), .. } } => citizen.into(),
            _ => return,
        });
    }

    fn name_all_linked_to(&mut self, other: Id) {
        let linked = self.things.iter().filter(|(_, links)| links.contains(&other));
        self.named.extend(linked.map(|(id, _)| id));
    }

    fn forget(&mut self, id: Id) {
        let was_known = self.named.remove(&id) | self.things.remove(&id).is_some();
        assert!(was_known, "{id} goes, and was never announced or has gone already");
    }

    /// Takes in all events up to the city as it is now.
    pub(super) fn hear(&mut self, city: &City, events: &[Event]) {
        for event in events {
            match *event {
                Event::RequestOpened { request, .. } => {
                    let id = request.into();
                    assert!(
                        !self.things.contains_key(&id) && self.named.insert(id),
                        "{event:?} again"
                    );
                }
                Event::RequestUnreachable { request, .. } => {
                    let id = request.into();
                    assert!(
                        self.things.contains_key(&id) || self.named.contains(&id),
                        "{event:?} is out of turn"
                    );
                }
                Event::RequestClosed { request, .. } => self.forget(request.into()),
                Event::Removed { thing, .. } => {
                    self.forget(thing);
                    if thing.kind() == Some(Kind::Policy) {
                        self.name_all_linked_to(thing);
                    }
                }
                Event::Replaced { thing, replacement, .. } => {
                    self.name_all_linked_to(thing);
                    self.named.insert(replacement);
                }
                Event::HouseholdsMerged { former, .. } => self.name_all_linked_to(former.into()),
                Event::NodeChanged { thing, .. } | Event::DistrictChanged { thing, .. } => {
                    _ = self.named.insert(thing)
                }
                Event::StreetChanged { road, .. } => _ = self.named.insert(road.into()),
                Event::CrewAssigned { crew, .. } => _ = self.named.insert(crew.into()),
                Event::SeekerAdded { citizen, .. } | Event::SeekerDropped { citizen, .. } => {
                    _ = self.named.insert(citizen.into())
                }
                Event::PolicyExpired { policy, district, .. } => {
                    _ = self.named.insert(district.map_or(policy.into(), Id::from))
                }
                _ => {}
            }
        }
        for id in std::mem::take(&mut self.named) {
            assert!(city.contains(id), "{id} went unannounced");
            self.things.insert(id, links(city, id).unwrap());
        }
    }

    pub(super) fn assert_is(&self, city: &City) {
        let now = read_all(city);
        for id in now.keys().chain(self.things.keys()) {
            assert_eq!(self.things.get(id), now.get(id), "{id} changed unannounced");
        }
    }
}
