use alloc::vec::Vec;

use burgh_frame::{SLICES, Schedule};
use burgh_maintenance::visits_to_lose;

use crate::number::Number;
use crate::systems::crews::Task;
use crate::systems::requests::{Hand, Target};
use crate::systems::search::{NO_LIMIT, Search};
use crate::systems::{households, jobs, parks, requests, roads, seekers};
use crate::*;

impl City {
    /// Why a request is still open. It may search the whole network.
    pub fn explain_request(&self, request: RequestId) -> Result<RequestExplanation, Error> {
        let index = self.requests.find(request)?;
        let request = &self.requests[index];
        let claimant = request.target.claimant(self).filter(|_| request.is_free());
        let crew = match self.requests[claimant.unwrap_or(index)].hand {
            Hand::Crew(crew) => Some(crew),
            _ => None,
        };
        let at_work = crew.and_then(|crew| self.crews[crew].leg).is_some_and(
            |leg| matches!(leg.task, Task::Repair(repair) if repair.target == request.target.id(self)),
        );
        let wait = match request.hand {
            Hand::Host => Wait::WithHost,
            _ if at_work => Wait::BeingRepaired,
            Hand::Crew(_) => Wait::CrewOnTheWay,
            _ if claimant.is_some() => Wait::Claimed,
            _ if !self.rules.crews.enabled => Wait::CrewsOff,
            _ => self.wait_for_crew(request.target),
        };

        Ok(RequestExplanation {
            wait,
            waited: self.tick - request.opened,
            ahead: if request.is_free() && self.rules.crews.enabled {
                self.ahead_of(index)
            } else {
                0
            },
            crew: crew.map(|crew| self.crews.id(crew)),
            retry: if let Hand::BackedOff { until, .. } = request.hand {
                Some(until)
            } else {
                None
            },
        })
    }

    fn ahead_of(&self, index: u32) -> u32 {
        let request = &self.requests[index];
        let share_crews = self.depots.values().any(|depot| depot.offers(0) && depot.offers(1));
        let is_ahead = |&(other_index, other): &(u32, &requests::Request)| {
            (other.is_free() && !other.unreachable)
                && (share_crews || other.target.service() == request.target.service())
                && (other.rank(self), other_index) < (request.rank(self), index)
        };
        self.requests.iter().filter(is_ahead).count() as u32
    }

    fn wait_for_crew(&self, target: Target) -> Wait {
        let Some(doors) = jobs::doors(self, target) else { return Wait::OffNetwork };
        let depots = || self.depots.values().filter(|depot| depot.offers(target.service()));
        if depots().next().is_none() {
            return Wait::NoDepot;
        }
        let mut search = Search::default();
        self.flood(&mut search, doors, NO_LIMIT);
        let in_reach =
            depots().filter(|depot| depot.node.get().is_some_and(|node| search.has_settled(node)));
        match in_reach.map(|depot| depot.idle.len()).max() {
            None => Wait::Unreachable,
            Some(0) => Wait::CrewsBusy,
            Some(_) => Wait::Queued,
        }
    }

    /// Which rules keep a citizen from seeking a partner.
    pub fn explain_citizen(&self, citizen: CitizenId) -> Result<CitizenExplanation, Error> {
        let index = self.citizens.find(citizen)?;
        let citizen = &self.citizens[index];
        let (search, seeking) = (&self.rules.partner_search, citizen.ticket.is_some());
        let off = !seeking && (!search.enabled || search.rate == Number::ZERO);
        let grown = households::grown_members(self, citizen.household());
        let rules = seekers::obstacles(citizen, &self.households[citizen.household()], grown);
        let rules = [(Obstacle::SearchOff, off)].into_iter().chain(rules);
        let obstacles: Vec<_> = rules.filter(|rule| rule.1).map(|rule| rule.0).collect();
        let next_chance = (obstacles.is_empty() && !seeking)
            .then(|| Schedule::PARTNER_SEARCH.next_visit(self.tick, self.may_seek.slice_of(index)));
        Ok(CitizenExplanation { seeking, obstacles, next_chance })
    }

    /// When a park or road will next ask for work, at today's rates and without traffic.
    pub fn forecast(&self, target: impl Into<Id>) -> Result<Forecast, Error> {
        let target = Target::find(self, target.into())?;
        let tick = match target {
            _ if target.request(self).is_some() => Err(Outlook::Requested),
            _ if target.claimant(self).is_some() => Err(Outlook::Claimed),
            Target::Road(index) => self.road_forecast(index),
            Target::Park(index) => self.park_forecast(index),
        };
        Ok(Forecast { outlook: tick.err().unwrap_or(Outlook::WillAsk), tick: tick.ok() })
    }

    fn road_forecast(&self, index: u32) -> Result<u64, Outlook> {
        let road = &self.roads[index];
        unless(road.status == Status::Preview, Outlook::NotLive)?;
        unless(road.native, Outlook::Native)?;
        unless(!road.maintained, Outlook::NotMaintained)?;
        let alarm = burgh_wear::alarm_wear(self.rules.roads.threshold as u8);
        let lanes = road.lanes(self).rows(road.rows()).filter(|(lane, _)| lane.ends().any());
        let visits = lanes.filter_map(|(lane, wear)| {
            burgh_wear::visits_until(wear, roads::step(self, road, &lane), alarm)
        });
        let later_visits = visits.min().ok_or(Outlook::NeverNeedsWork)?.saturating_sub(1);
        let between_visits = Schedule::ROAD_WEAR.interval() * SLICES as u64;
        Ok(Schedule::ROAD_WEAR.next_visit(self.tick, road.slice)
            + u64::from(later_visits) * between_visits)
    }

    fn park_forecast(&self, index: u32) -> Result<u64, Outlook> {
        let (park, upkeep) = (&self.parks[index], self.park_upkeep[index as usize]);
        unless(park.status != Status::Live, Outlook::NotLive)?;
        unless(!park.maintained, Outlook::NotMaintained)?;
        let to_lose = (1 - parks::priority(self, index)).max(0) as u16;
        unless(to_lose > upkeep.maintenance, Outlook::NeverNeedsWork)?;
        let next = Schedule::PARKS.next(self.tick);
        let visits = visits_to_lose(to_lose, upkeep.daily_loss, Schedule::PARKS.firing(next) as u8);
        let later_visits = visits.ok_or(Outlook::NeverNeedsWork)?.saturating_sub(1);
        Ok(next + u64::from(later_visits) * Schedule::PARKS.interval())
    }
}

fn unless(holds: bool, outlook: Outlook) -> Result<(), Outlook> {
    if holds { Err(outlook) } else { Ok(()) }
}
