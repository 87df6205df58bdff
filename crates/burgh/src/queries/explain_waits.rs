//! What a request is waiting for, and what keeps a citizen from seeking.

use alloc::vec::Vec;

use burgh_frame::Schedule;
use burgh_num::Scalar;

use crate::api::error::Error;
use crate::api::explanations::*;
use crate::api::id::*;
use crate::api::number::Number;
use crate::city::City;
use crate::people::seekers;
use crate::store::Row;
use crate::upkeep::queues::is_left_in_ruins;
use crate::upkeep::state::{Assignee, Crew, Depot, Request, Task};

impl City {
    /// Why a request is still open. It reads every open request, and may chart the whole network.
    pub fn explain_request(&self, request: RequestId) -> Result<RequestExplanation, Error> {
        let (id, upkeep) = (request, &self.upkeep);
        let row = upkeep.requests.find(id)?;
        let request = &upkeep.requests[row];
        let claimant = upkeep
            .claimant(request.target)
            .filter(|&by| by != row && request.assignee != Assignee::Host);
        let owner = |row: Row<RequestId>| {
            if let Assignee::Crew(crew) = upkeep.requests[row].assignee { Some(crew) } else { None }
        };
        let has_job = |crew: &Crew| crew.job.is_some_and(|job| job.request == id);
        let helpers = upkeep
            .crews
            .iter()
            .filter(|(_, crew)| request.helpers > 0 && has_job(crew))
            .map(|(row, _)| row);
        let crews: Vec<_> =
            owner(row).into_iter().chain(claimant.and_then(owner)).chain(helpers).collect();
        let at_work = crews.iter().copied().find(|&crew| {
            upkeep.crews[crew].leg.is_some_and(
                |leg| matches!(leg.task, Task::Repair(repair) if repair.target == request.target),
            )
        });

        let (wait, ahead) = match request.assignee {
            Assignee::Host => (Wait::WithHost, 0),
            _ if at_work.is_some() => (Wait::BeingRepaired, 0),
            _ if crews.iter().any(|&crew| has_job(&upkeep.crews[crew])) => (Wait::CrewOnTheWay, 0),
            _ if claimant.is_some() => (Wait::Claimed, 0),
            Assignee::Crew(_) => (Wait::Booked, 0),
            _ if !self.rules.crews.enabled => (Wait::CrewsOff, 0),
            _ => self.wait_for_crew(row).unwrap_or_else(|hopeless| (hopeless, 0)),
        };
        Ok(RequestExplanation {
            wait,
            waited: self.journal.tick - request.opened,
            ahead,
            crew: upkeep.crews.id_if_any(at_work.or(crews.first().copied())),
            retry: if let Assignee::Held { until, .. } = request.assignee {
                Some(until)
            } else {
                None
            },
        })
    }

    /// What a request that nobody has is waiting for, and how many are ahead of it; or why no crew
    /// will ever come.
    fn wait_for_crew(&self, row: Row<RequestId>) -> Result<(Wait, u32), Wait> {
        let (upkeep, rules) = (&self.upkeep, &self.rules.crews);
        let (request, islands) = (&upkeep.requests[row], self.charted());
        let site = self.site_of(request.target);
        if is_left_in_ruins(&site, rules) {
            return Err(Wait::Ruin);
        }
        site.access.ok_or(Wait::OffNetwork)?;
        let serves = |depot: &&Depot| {
            depot.terms.fleet() > 0
                && depot.node.is_some()
                && depot.serves(site.trade, site.district)
        };
        upkeep.depots.values().find(serves).ok_or(Wait::NoDepot)?;
        let depots: Vec<_> = upkeep
            .depots
            .values()
            .filter(|depot| serves(depot) && depot.reaches(&islands, &site))
            .collect();
        depots.first().ok_or(Wait::Unreachable)?;

        let is_ahead = |&(other_row, other): &(Row<RequestId>, &Request)| {
            other.is_free() && (other.rank(rules), other_row) < (request.rank(rules), row) && {
                let site = self.site_of(other.target);
                !is_left_in_ruins(&site, rules)
                    && depots.iter().any(|depot| depot.reaches(&islands, &site))
            }
        };
        let ahead = || upkeep.requests.iter().filter(is_ahead).map(|(_, other)| other);
        // Money goes to the requests in the order of their rank.
        let lacks_money = || {
            let work =
                |it: &Request| self.assets.work(self.around(), it.target).at_most(rules.load);
            let first = ahead().map(work).fold(Number::ZERO, Scalar::plus);
            let all = first.plus(work(request));
            let met = upkeep.affordable(&self.rules, self.journal.tick, all);
            met.is_none_or(|met| met < all && met <= first)
        };
        let wait = match request.assignee {
            _ if self.rules.budget.upkeep.is_some() && lacks_money() => Wait::Money,
            _ if depots.iter().all(|depot| depot.idle.is_empty()) => Wait::CrewsBusy,
            Assignee::Held { depot: Some(_), .. } => Wait::NearbyCrewsBusy,
            _ => Wait::Queued,
        };
        Ok((wait, ahead().count() as u32))
    }

    /// Which rules keep a citizen from seeking a partner.
    pub fn explain_citizen(&self, citizen: CitizenId) -> Result<CitizenExplanation, Error> {
        let (people, search) = (&self.people, &self.rules.partner_search);
        let row = people.citizens.find(citizen)?;
        let citizen = &people.citizens[row];
        let seeking = citizen.ticket.is_some();
        let off = !seeking && (!search.enabled || search.rate == Number::ZERO);
        let rules = seekers::obstacles(
            citizen,
            &people.households[citizen.home()],
            people.grown_members(citizen.home()),
        );
        let rules = [(Obstacle::SearchOff, off)].into_iter().chain(rules);
        let obstacles: Vec<_> = rules.filter(|rule| rule.1).map(|rule| rule.0).collect();
        let next_chance = (obstacles.is_empty() && !seeking).then(|| {
            Schedule::PARTNER_SEARCH.next_visit(self.journal.tick, people.may_seek.slice_of(row))
        });
        Ok(CitizenExplanation { seeking, obstacles, next_chance })
    }
}
