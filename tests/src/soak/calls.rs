//! Follows each call by its events alone: none is lost, served twice or missed twice.

use std::collections::BTreeMap;

use burgh::*;

#[derive(Default)]
struct Story {
    is_reached: bool,
    is_missed: bool,
    is_over: bool,
}

#[derive(Default)]
pub(super) struct Calls {
    /// Every request that is open. Only a call has anything in its story.
    open: BTreeMap<RequestId, Story>,
    opened: u64,
    ended: u64,
}

impl Calls {
    /// Takes in all events up to the city as it is now.
    pub(super) fn hear(&mut self, city: &City, events: &[Event]) {
        let Self { open, opened, ended } = self;
        for event in events {
            let mut story = |request| {
                let story =
                    open.remove(&request).unwrap_or_else(|| panic!("{event:?} is out of turn"));
                assert!(
                    !story.is_over || event.kind() == EventKind::RequestClosed,
                    "{event:?} comes after the end"
                );
                story
            };
            let (request, story) = match *event {
                Event::RequestOpened { request, .. } => (request, Story::default()),
                Event::CrewSent { request, .. } => (request, story(request)),
                Event::CrewArrived { request, .. } => {
                    (request, Story { is_reached: true, ..story(request) })
                }
                Event::CallMissed { request, .. } => {
                    let story = story(request);
                    assert!(!story.is_missed && !story.is_reached, "{event:?} is too late");
                    (request, Story { is_missed: true, ..story })
                }
                Event::CallDone { request, .. } | Event::CallCancelled { request, .. } => {
                    let story = story(request);
                    assert!(
                        story.is_reached || event.kind() == EventKind::CallCancelled,
                        "{event:?} with no crew"
                    );
                    *ended += 1;
                    (request, Story { is_over: true, ..story })
                }
                Event::RequestClosed { request, .. } => {
                    story(request);
                    continue;
                }
                _ => continue,
            };
            open.insert(request, story);
        }
        let mut calls = 0;
        for (&id, story) in open.iter() {
            let call = city.request(id).unwrap().call;
            let shown = call.map_or((false, false), |it| (it.reached.is_some(), it.missed));
            assert_eq!(
                (shown, false),
                ((story.is_reached, story.is_missed), story.is_over),
                "{id}"
            );
            let is_overdue = |it: Call| it.deadline.is_some_and(|it| it + 33 < city.tick());
            assert!(
                !call.is_some_and(is_overdue) || story.is_missed || story.is_reached,
                "{id} is late, untold"
            );
            calls += u64::from(call.is_some());
        }
        assert_eq!(*opened, *ended + calls, "a call is lost");
        let totals = city.all().map(|it| city.call_totals(it).unwrap());
        assert_eq!(totals.map(|it| it.opened - it.done - it.cancelled).sum::<u64>(), calls);
    }

    /// The city has accepted a command.
    pub(super) fn follow(&mut self, command: &Command) {
        self.opened += u64::from(matches!(command, Command::OpenCall { .. }));
    }
}

/// Once the crews have fired, no urgent work waits while a depot that serves it has a crew at home.
pub(super) fn no_urgent_call_waits_for_an_idle_crew(mut city: City) {
    city.advance(Schedule::CREWS.next(city.tick()) + 1 - city.tick());
    for request in city.requests().filter(|&it| city.request(it).unwrap().call.is_some()) {
        let (trade, why) =
            (city.request(request).unwrap().trade, city.explain_request(request).unwrap());
        let waits_in_vain =
            [Wait::Ripening, Wait::Booked, Wait::Money, Wait::NearbyCrewsBusy].contains(&why.wait);
        let is_idle = |crew| city.crew(crew).unwrap().activity == Activity::Idle;
        let has_idle_crew = why.retry.is_none() && why.crew.is_some_and(is_idle);
        assert!(
            !city.trade(trade).unwrap().urgent || !(waits_in_vain || has_idle_crew),
            "{request}: {why:?}"
        );
    }
}
