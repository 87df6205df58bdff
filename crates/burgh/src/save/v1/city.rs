//! The record of the city itself.

use burgh_frame::Schedule;

use super::table::single;
use crate::api::error::{Error, require};
use crate::api::limits;
use crate::api::number::Tally;
use crate::api::part::Part;
use crate::city::City;
use crate::people::state::PeopleTotals;
use crate::save::settings::SettingsV1;
use crate::store::*;
use crate::upkeep::state::UpkeepTotals;

fields!(CityV1 {
    seed: u64,
    tick: u64,
    settings: SettingsV1,
    requests_opened: u64,
    requests_closed: u64,
    ticks_waited: u64,
    support_paid: u64,
    seekers_added: u64,
    seekers_added_last: u32,
    couples: u64,
    work_done: Tally,
    upkeep_cost: Tally,
});
single!(CITY: CityV1, "city" in City);

impl CityV1 {
    #[rustfmt::skip]
    fn of(city: &City) -> Self {
        let UpkeepTotals { requests_opened, requests_closed, ticks_waited, work_done, upkeep_cost } = city.upkeep.totals;
        let PeopleTotals { support_paid, seekers_added, seekers_added_last, couples } = city.people.totals;
        Self {
            seed: city.seed, tick: city.journal.tick, settings: SettingsV1::of(&city.rules),
            requests_opened, requests_closed, ticks_waited, support_paid, seekers_added,
            seekers_added_last, couples, work_done, upkeep_cost,
        }
    }

    #[rustfmt::skip]
    fn put_in(self, city: &mut City) -> Result<(), Error> {
        let Self {
            seed, tick, settings, requests_opened, requests_closed, ticks_waited, support_paid,
            seekers_added, seekers_added_last, couples, work_done, upkeep_cost,
        } = self;
        require(tick <= limits::TICKS, "its tick is past the last one")?;
        (city.seed, city.journal.tick, city.rules) = (seed, tick, settings.get()?);
        city.upkeep.totals = UpkeepTotals { requests_opened, requests_closed, ticks_waited, work_done, upkeep_cost };
        city.people.totals = PeopleTotals { support_paid, seekers_added, seekers_added_last, couples };
        city.assets.roads.firings = Schedule::ROAD_WEAR.firing(Schedule::ROAD_WEAR.next(tick));
        Ok(())
    }
}
