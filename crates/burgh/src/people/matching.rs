//! The built-in matchmaker.

use burgh_household::{Profile, next_couple};

use super::households::Registry;
use super::state::Waiting;
use crate::api::event::Event;
use crate::api::id::{CitizenId, NodeId};
use crate::store::Row;

/// The seekers of each profile who are tried as a partner, so that a couple takes constant time.
const CANDIDATES: usize = 32;

impl Registry<'_> {
    /// Tells `moves_from` the node of each household that is about to move.
    pub(crate) fn match_seekers(&mut self, mut moves_from: impl FnMut(Row<NodeId>)) {
        for _ in 0..self.rules.matching.couples_per_firing {
            if self.people.seekers < 2 {
                return;
            }
            let fronts = self.people.fronts();
            let Some((queue, _)) = next_couple(&fronts) else { return };
            let Some(first) = fronts[queue][0].map(|it| it.citizen) else { return };
            let Some(second) = self.partner_for(first, Profile::ALL[queue]) else {
                // Left at the front, one whom nobody fits would keep all the others waiting.
                self.drop_seeker(first);
                continue;
            };
            let (couple, former) = ([first, second], self.people.citizens[second].home());
            self.people.households[former].node.into_iter().for_each(&mut moves_from);
            self.pair(couple);
        }
    }

    /// The longest-waiting seeker who suits another, and keeps every column's gap to them.
    fn partner_for(&self, seeker: Row<CitizenId>, profile: Profile) -> Option<Row<CitizenId>> {
        let fits = |other: &Waiting| {
            let indices = [seeker, other.citizen].map(Row::index);
            self.game.columns.with_gaps().all(|column| column.allows_pair(indices))
        };
        let suitable = Profile::ALL.into_iter().filter(|&other| profile.suits(other));
        let bests = suitable.filter_map(|other| {
            self.people.waiting(other).filter(|it| it.citizen != seeker).take(CANDIDATES).find(fits)
        });
        bests.min().map(|it| it.citizen)
    }

    fn drop_seeker(&mut self, row: Row<CitizenId>) {
        self.people.release(row);
        let citizen = self.people.citizens.id(row);
        self.journal.post(|tick| Event::SeekerDropped { tick, citizen });
    }

    fn pair(&mut self, couple: [Row<CitizenId>; 2]) {
        let people = &self.people;
        let [first, second] = couple.map(|row| people.citizens.id(row));
        let [household, former] =
            couple.map(|row| people.households.id(people.citizens[row].home()));
        // With two grown members the merged household is not single, which takes both off the list.
        if self.merge(household, former).is_ok() {
            self.people.totals.couples = self.people.totals.couples.saturating_add(1);
            self.journal.post(|tick| Event::CoupleFormed {
                tick,
                first,
                second,
                household,
                former,
            });
        } else {
            // Too many members for one household: both stay as they are, and may look again.
            couple.into_iter().for_each(|row| self.drop_seeker(row));
        }
    }
}
