//! The built-in matchmaker.

use burgh_household::next_couple;

use super::households::Registry;
use crate::api::event::Event;
use crate::api::id::{CitizenId, NodeId};
use crate::store::Row;

impl Registry<'_> {
    /// Tells `moves_from` the node of each household that is about to move.
    pub(crate) fn match_seekers(&mut self, mut moves_from: impl FnMut(Row<NodeId>)) {
        for _ in 0..self.rules.matching.couples_per_firing {
            if self.people.seekers < 2 {
                return;
            }
            let fronts = self.people.fronts();
            let couple = next_couple(&fronts).and_then(|(first, second)| {
                Some([
                    fronts[first][0]?.citizen,
                    fronts[second][usize::from(first == second)]?.citizen,
                ])
            });
            let Some(couple) = couple else { return };
            let former = self.people.citizens[couple[1]].home();
            self.people.households[former].node.into_iter().for_each(&mut moves_from);
            self.pair(couple);
        }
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
            for (row, citizen) in couple.into_iter().zip([first, second]) {
                self.people.release(row);
                self.journal.post(|tick| Event::SeekerDropped { tick, citizen });
            }
        }
    }
}
