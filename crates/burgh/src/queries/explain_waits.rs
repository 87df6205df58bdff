//! What a request is waiting for, and what keeps a citizen from seeking.

use alloc::vec::Vec;

use burgh_frame::Schedule;

use crate::api::error::Error;
use crate::api::explanations::*;
use crate::api::id::*;
use crate::api::number::{Number, Tally};
use crate::city::City;
use crate::people::seekers;
use crate::store::{Journal, Row, slice_of};
use crate::streets::islands::Islands;
use crate::streets::search::Search;
use crate::upkeep::backlog::Backlog;
use crate::upkeep::books::price;
use crate::upkeep::queues::is_left_in_ruins;
use crate::upkeep::state::{Assignee, Crew, Depot, Request, Task, Works};

/// With so many ahead of it, a firing is not tried: it would hardly come to the request.
const FAR_BEHIND: u32 = 256;

/// What a firing leaves of a request that still waits after it.
#[derive(Default)]
struct Outcome {
    /// Too little is left for it, behind those that rank before it.
    lacks_money: bool,
    /// It is held for the crews of the nearest depot until this tick.
    held_until: Option<u64>,
}

impl City {
    /// Why a request is still open. Where it is near the front, and a crew or the money for one is in doubt, it
    /// tries the crews' next firing on a copy, which costs what no snapshot shares of the roads and requests. Between an edit that
    /// cuts the network and that firing, it reads all streets and requests.
    pub fn explain_request(&self, request: RequestId) -> Result<RequestExplanation, Error> {
        let (id, upkeep) = (request, &self.upkeep);
        let row = upkeep.requests.find(id)?;
        let request = &upkeep.requests[row];
        let claimant = upkeep
            .claimant(request.target())
            .filter(|&by| by != row && request.assignee != Assignee::Host);
        let owner = |row: Row<RequestId>| {
            if let Assignee::Crew(crew) = upkeep.requests[row].assignee { Some(crew) } else { None }
        };
        let has_job = |crew: &Crew| crew.job.is_some_and(|job| job.request == id);
        let helpers = if request.helpers > 0 { upkeep.crews.select(has_job) } else { Vec::new() };
        let crews: Vec<_> =
            owner(row).into_iter().chain(claimant.and_then(owner)).chain(helpers).collect();
        let at_work = crews.iter().copied().find(|&crew| {
            upkeep.crews[crew].leg.is_some_and(
                |leg| matches!(leg.task, Task::Repair(repair) if repair.target == upkeep.subject(row)),
            )
        });

        let mut why = RequestExplanation {
            wait: Wait::Queued,
            waited: self.journal.tick - request.opened,
            ahead: 0,
            crew: upkeep.crews.id_if_any(at_work.or(crews.first().copied())),
            retry: if let Assignee::Held { until, .. } = request.assignee {
                Some(until)
            } else {
                None
            },
            funds: None,
            arrival: None,
        };
        why.wait = match request.assignee {
            Assignee::Host => Wait::WithHost,
            _ if at_work.is_some() => Wait::BeingRepaired,
            _ if crews.iter().any(|&crew| has_job(&upkeep.crews[crew])) => {
                let coming = crews.iter().filter(|&&crew| has_job(&upkeep.crews[crew]));
                if let Some((tick, crew)) =
                    coming.filter_map(|&it| Some((self.arrival(it, row)?, it))).min()
                {
                    (why.arrival, why.crew) = (Some(tick), Some(upkeep.crews.id(crew)));
                }
                Wait::CrewOnTheWay
            }
            _ if claimant.is_some() => Wait::Claimed,
            Assignee::Crew(_) => Wait::Booked,
            _ if !self.rules.crews.enabled => Wait::CrewsOff,
            _ => self.with_backlog(|backlog| self.wait_for_crew(backlog, row, &mut why)),
        };
        Ok(why)
    }

    /// The depots that can serve a request, or why no crew will ever come.
    fn depots_for(&self, request: &Request, islands: &Islands) -> Result<Vec<&Depot>, Wait> {
        let site = request.site;
        if is_left_in_ruins(&site, &self.rules.crews) {
            return Err(Wait::Ruin);
        }
        site.access.ok_or(Wait::OffNetwork)?;
        let serves = |depot: &&Depot| {
            depot.staffing.fleet() > 0
                && depot.node.is_some()
                && depot.serves(site.trade, site.district)
        };
        let mut depots: Vec<_> = self.upkeep.depots.values().filter(serves).collect();
        depots.first().ok_or(Wait::NoDepot)?;
        depots.retain(|depot| depot.reaches(islands, &site));
        if depots.is_empty() { Err(Wait::Unreachable) } else { Ok(depots) }
    }

    /// What a request that nobody has is waiting for. The figures go into `why`.
    fn wait_for_crew(
        &self,
        backlog: &Backlog<'_>,
        row: Row<RequestId>,
        why: &mut RequestExplanation,
    ) -> Wait {
        let (upkeep, around) = (&self.upkeep, backlog.around);
        let (request, firing) = (&upkeep.requests[row], backlog.around.tick);
        let depots = match self.depots_for(request, backlog.islands) {
            Ok(depots) => depots,
            Err(hopeless) => return hopeless,
        };
        let shift = backlog.next_shift(row);
        if shift == Number::ZERO && request.work.amount(&self.assets, self.around()) > Number::ZERO
        {
            return Wait::NoRepairRate;
        }
        why.ahead = backlog.count_ahead(row, &depots);

        if request.is_urgent(around) {
            let soonest = backlog.soonest(row, &mut Search::default(), &mut Vec::new());
            if let Some(it) = soonest.as_ref().filter(|_| why.ahead == 0) {
                (why.crew, why.arrival) =
                    (Some(upkeep.crews.id(it.start.crew)), Some(firing + u64::from(it.ticks)));
            }
            return if soonest.is_some() { Wait::Queued } else { Wait::CrewsBusy };
        }

        // A budget goes to the requests of its trades in the order of rank.
        let (books, mut may_lack_money) = (backlog.books_for(row, firing - 1), false);
        if let Some((budget, left)) = books.budget().zip(books.unpromised()) {
            let ahead = backlog.price_before(row);
            why.funds = Some(Funds {
                budget: budget.show(),
                wages: books.daily_wages().show(),
                left: left.show(),
                ahead: ahead.show(),
                price: price(around, request.site.trade, shift.to_bits().into()).show(),
            });
            if !backlog.pays_for(left, row) {
                return Wait::Money;
            }
            may_lack_money = !backlog.pays_for(left.minus(ahead), row);
        }
        let ripe_from = backlog.ripe_from(row).map(|tick| tick.max(0).unsigned_abs());
        if why.ahead >= FAR_BEHIND && may_lack_money {
            return Wait::Money;
        } else if why.ahead < FAR_BEHIND
            && (may_lack_money || ripe_from.is_some_and(|tick| tick <= firing))
        {
            let outcome = self.try_firing(firing, row);
            if may_lack_money && outcome.lacks_money {
                return Wait::Money;
            } else if outcome.held_until.is_some() && outcome.held_until != why.retry {
                why.retry = outcome.held_until;
                return Wait::NearbyCrewsBusy;
            }
        }
        match ripe_from {
            Some(tick) if tick <= firing => Wait::Queued,
            Some(tick) => {
                why.retry = Some(Schedule::CREWS.next(tick));
                Wait::Ripening
            }
            None if depots.iter().all(|depot| depot.idle.is_empty()) => Wait::CrewsBusy,
            None => Wait::NearbyCrewsBusy,
        }
    }

    /// Runs the next `firing` on a copy. Only dispatch itself can tell whether an idle crew is too far
    /// off to be sent, which requests the crews that set out leave unripe, and which they book out of turn.
    fn try_firing(&self, firing: u64, row: Row<RequestId>) -> Outcome {
        let mut trial = Works {
            upkeep: &mut self.upkeep.clone(),
            assets: &mut self.assets.clone(),
            islands: &mut self.islands.clone(),
            game: &mut Default::default(),
            journal: &mut Journal { tick: firing, ..Journal::default() },
            search: &mut Search::default(),
            repair: &mut Default::default(),
            rules: &self.rules,
            policies: &self.policies,
            network: &self.network,
        };
        trial.run();
        let still_waits = |request: &&Request| request.is_free() && request.helpers == 0;
        let Some(request) = trial.upkeep.requests.get(row).filter(still_waits) else {
            return Outcome::default();
        };
        let backlog = trial.backlog();
        let lacks_money =
            |left: Tally| !backlog.pays_for(left.minus(backlog.price_before(row)), row);
        Outcome {
            lacks_money: backlog.books_for(row, firing).unpromised().is_some_and(lacks_money),
            held_until: match request.assignee {
                Assignee::Held { until, depot: Some(_) } => Some(until),
                _ => None,
            },
        }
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
        let next_chance = (obstacles.is_empty() && !seeking)
            .then(|| Schedule::PARTNER_SEARCH.next_visit(self.journal.tick, slice_of(row)));
        Ok(CitizenExplanation { seeking, obstacles, next_chance })
    }
}
