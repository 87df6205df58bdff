//! Taking the entries of a timeline.

use std::sync::Arc;

use burgh::{City, DistrictId, Error, Id, Kind, PolicyId, PolicySwitch, RoadId, TICKS_PER_DAY};
use serde_json::Value;

use crate::ContentReport;
use crate::builder::Builder;
use crate::content::{Layer, layering};
use crate::file::{Additions, Change};
use crate::measure::DayStart;
use crate::names::names_of;
use crate::script::Script;
use crate::source::{Path, Problem, Problems};
use crate::timeline::{Action, Performed};

type Taken<T = ()> = Result<T, Vec<Problem>>;

impl Script {
    /// Tries the whole timeline on a copy, so that a slip in it shows now and not on its day.
    /// What an expectation names must be defined by its end.
    pub(crate) fn rehearse(&self, city: &City) -> Taken {
        let mut script = self.clone();
        if !self.timeline.is_empty() {
            let (mut city, mut done) = (city.clone(), Performed::default());
            (0..self.timeline.len())
                .try_for_each(|place| script.take(place, &mut city, &mut done))?;
        }
        let mut verdicts = self.verdicts().iter().enumerate();
        Ok(verdicts.try_for_each(|(place, it)| {
            it.subject(&script.kept.names, &Path::new("expect").at(place)).map(drop)
        })?)
    }

    pub(crate) fn entries_before(&self, tick: u64) -> usize {
        self.timeline.partition_point(|entry| entry.tick() < tick)
    }

    /// Does what the scenario does at the start of the city's next tick, unless that has been done.
    pub(crate) fn begin_tick(&mut self, city: &mut City) {
        let now = city.tick();
        if self.kept.begun == Some(now) {
            return;
        }
        if now.is_multiple_of(TICKS_PER_DAY) {
            self.kept.day_start = DayStart::of(city);
        }
        // After the rehearsal, an entry is refused only if its thing has gone since, as a household
        // does when it moves in with another. There is then nothing to change.
        for place in self.entries_before(now)..self.entries_before(now + 1) {
            _ = self.take(place, city, &mut Performed::default());
        }
    }

    /// Takes the entry at this place of the timeline: its content, then what it builds, then the rest.
    pub(crate) fn take(&mut self, place: usize, city: &mut City, done: &mut Performed) -> Taken {
        let entry = self.timeline[place].clone();
        let (change, path) = (&*entry.change, entry.path());
        if let Some(content) = &change.content {
            let within = |it: Problem| it.within(&path.at("content"));
            let report = self.lay_content(content, city);
            done.report =
                report.map_err(|problems| problems.into_iter().map(within).collect::<Vec<_>>())?;
        }
        if let Some(additions) = &change.add {
            done.added.extend(self.build(additions, city, &path.at("add"))?);
        }
        let mut problems = Problems::default();
        for (at, action) in change.actions(self.kept.names.in_city(city), &path)? {
            let outcome = match action {
                Action::Give(command) => city.apply(*command).map(|outcome| {
                    if let burgh::Outcome::Added(id) = outcome {
                        done.added.push(id);
                    }
                }),
                Action::Repair(target) => repair(city, target),
                Action::SetTraffic(road, vehicles) => city
                    .road(road)
                    .map(|_| Arc::make_mut(&mut self.kept.stand_in).set_traffic(road, vehicles)),
                Action::Split(road, fraction) => {
                    self.kept.curves.split(city, road, fraction).map(|split| {
                        self.kept.stand_in.share_traffic(road, split.road);
                        problems.note(self.kept.names.give(
                            split.node,
                            change.name.as_deref(),
                            &path,
                        ));
                        done.added.extend([Id::from(split.node), split.road.into()]);
                    })
                }
                Action::SetLocalPolicy(district, policy) => {
                    set_local_policy(city, district, policy, change, self.last_slider(place))
                }
            };
            problems.note(outcome.map_err(|error| match error {
                Error::StaleId { id } => {
                    at.problem(format!("`{}` has been removed by then", self.name(id)))
                }
                error => at.refused(error),
            }));
        }
        problems.end_stage()
    }

    fn lay_content(&mut self, content: &Value, city: &mut City) -> Taken<ContentReport> {
        let report = layering::apply(&Layer::of(content)?, city, self.origin())?;
        self.learn(&names_of(city, &self.kept.names));
        Ok(report)
    }

    fn build(&mut self, additions: &Additions, city: &mut City, path: &Path) -> Taken<Vec<Id>> {
        let Additions { node, road, park, building, depot } = additions;
        if node.as_ref().is_some_and(|it| it.residents.is_some()) {
            Err(path
                .at("node")
                .at("residents")
                .problem("only a node that is there from the start has `residents`"))?;
        }
        let mut builder = Builder::new(city, &mut self.kept.names, &mut self.kept.stand_in);
        node.iter().try_for_each(|it| builder.node(it, &path.at("node")))?;
        road.iter().try_for_each(|it| builder.road(it, &path.at("road")))?;
        park.iter().try_for_each(|it| builder.park(it, &path.at("park")))?;
        building.iter().try_for_each(|it| builder.building(it, &path.at("building")))?;
        depot.iter().try_for_each(|it| builder.depot(it, &path.at("depot")))?;
        builder.set_cells()?;
        let added = builder.added;
        if let Some((road, id)) =
            road.as_ref().zip(added.iter().find_map(|&id| RoadId::try_from(id).ok()))
        {
            self.kept.curves.add(city, id, road, &path.at("road"))?;
        }
        Ok(added)
    }

    /// Where the scenario last put the slider that an entry is about: the city forgets that while the policy is off.
    fn last_slider(&self, place: usize) -> Option<f64> {
        let Change { district, policy, .. } = &*self.timeline[place].change;
        let is_the_same = |it: &&Arc<Change>| (&it.district, &it.policy) == (district, policy);
        let earlier = self.timeline[..place].iter().rev().map(|it| &it.change).filter(is_the_same);
        let listed = self
            .local_sliders
            .iter()
            .filter(|it| (Some(&it.0), Some(&it.1)) == (district.as_ref(), policy.as_ref()));
        earlier.map(|it| it.slider).chain(listed.map(|it| it.2)).flatten().next()
    }
}

fn repair(city: &mut City, target: Id) -> Result<(), Error> {
    city.repair(target, None)?;
    let request = match target.kind() {
        Some(Kind::Road) => city.road(target.try_into()?)?.request,
        Some(Kind::Park) => city.park(target.try_into()?)?.request,
        _ => city.building(target.try_into()?)?.request,
    };
    request.map_or(Ok(()), |request| city.close_request(request))
}

fn set_local_policy(
    city: &mut City,
    district: DistrictId,
    policy: PolicyId,
    change: &Change,
    last_slider: Option<f64>,
) -> Result<(), Error> {
    let now = city.district(district)?.policies.into_iter().find(|on| on.policy == policy);
    let mut switch = PolicySwitch::default().with_district(district);
    switch.slider = change.slider.or(now.map_or(last_slider, |on| on.slider));
    // Moving the slider alone leaves the time as it is.
    let until = now.and_then(|on| on.until).filter(|_| change.active.is_none());
    switch.ticks = change.ticks().or(until.map(|until| until.saturating_sub(city.tick())));
    let is_on = switch.ticks.is_some() || change.active.unwrap_or(now.is_some());
    city.set_policy(policy, switch.with_active(is_on))
}
