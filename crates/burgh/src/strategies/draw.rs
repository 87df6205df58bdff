//! Random ids, numbers and settings for one city.

use alloc::vec::Vec;

use burgh_num::Dice;

use crate::api::id::Key;
use crate::*;

pub(super) struct Draw<'a> {
    pub(super) city: &'a City,
    /// The command is to be drawn anew, mostly since the city has nothing of a kind that it needs.
    pub(super) came_up_short: bool,
    dice: Dice,
    rolls: u64,
    wild: bool,
}

impl<'a> Draw<'a> {
    pub(super) fn new(seed: u64, city: &'a City, wild: bool) -> Self {
        Self { city, came_up_short: false, dice: Dice::new(seed, 0, 0), rolls: 0, wild }
    }

    pub(super) fn below(&mut self, bound: u32) -> u32 {
        self.rolls += 1;
        self.dice.roll(self.rolls) % bound.max(1)
    }

    pub(super) fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Something, but for one time in `odds`.
    pub(super) fn mostly<T>(&mut self, odds: u32, draw: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (!self.one_in(odds)).then(|| draw(self))
    }

    pub(super) fn up_to<T>(&mut self, most: u32, mut draw: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| draw(self)).collect()
    }

    pub(super) fn goes_wild(&mut self) -> bool {
        self.wild && self.one_in(5)
    }

    /// A whole number of hundredths, so that thresholds are hit exactly.
    pub(super) fn real(&mut self, min: f64, max: f64) -> f64 {
        const WILD: [f64; 12] = [
            f64::NAN,
            f64::INFINITY,
            -1e300,
            1e9,
            -1e9,
            1e9 + 1.0,
            1e7,
            11.0,
            -1.0,
            -0.0,
            1e-12,
            -1e-12,
        ];
        if self.goes_wild() {
            return self.pick(&WILD);
        }
        let grain = self.pick(&[1, 10, 50]);
        let hundredths = self.below(((max - min) * 100.0) as u32 + 1) / grain * grain;
        (libm::round(min * 100.0) + f64::from(hundredths)) / 100.0
    }

    pub(super) fn count(&mut self, min: u32, max: u32) -> u32 {
        match self.goes_wild() {
            true => self.pick(&[0, 32_767, 32_768, u32::MAX]),
            false => min + self.below(max - min + 1),
        }
    }

    /// How long a policy stays on.
    pub(super) fn ticks(&mut self) -> u64 {
        match self.goes_wild() {
            true => self.pick(&[0, limits::TICKS, limits::TICKS + 1, u64::MAX]),
            false => self.below(30_000).into(),
        }
    }

    pub(super) fn money(&mut self) -> i32 {
        match self.goes_wild() {
            true => self.pick(&[i32::MIN, i32::MIN + 1, i32::MAX - 1, i32::MAX]),
            false => self.below(4000).cast_signed() - 2000,
        }
    }

    /// The id of a thing of one of these kinds.
    pub(super) fn thing(&mut self, kinds: &[Kind]) -> Id {
        let kind = self.pick(kinds);
        let count = self.city.count(kind);
        if self.goes_wild() {
            let kind = self.pick(&[kind, kind, kind, Kind::Stat, Kind::Road, Kind::Request]);
            let guess = Id::new(kind, self.below(count + 2), self.below(4));
            return self.pick(&[guess, guess, guess, Id::default(), Id::from_bits(u64::MAX)]);
        }
        let (place, city) = (self.below(count) as usize, self.city);
        let id = city.ids(kind).nth(place);
        self.came_up_short |= id.is_none();
        id.unwrap_or_default()
    }

    pub(super) fn id<K: Key>(&mut self) -> K {
        K::of(self.thing(&[K::KIND]))
    }

    pub(super) fn status(&mut self) -> Status {
        self.mostly(5, |_| Status::Live)
            .unwrap_or_else(|| self.pick(&[Status::Preview, Status::Destroyed]))
    }

    pub(super) fn efficiency(&mut self) -> Vec<f64> {
        self.up_to(2, |draw| draw.real(0.2, 1.7))
    }

    pub(super) fn lane(&mut self) -> LaneDef {
        let span = self.mostly(3, |_| (0.0, 1.0));
        let (span_from, span_to) =
            span.unwrap_or_else(|| (self.real(0.0, 1.0), self.real(0.0, 1.0)));
        let most = self.pick(&[0.0, 1.5, 10.0]);
        LaneDef {
            lane_type: self.id(),
            status: self.status(),
            wear: self.real(0.0, most),
            span_from,
            span_to,
        }
    }

    pub(super) fn street(&mut self) -> Option<Street> {
        self.mostly(8, |draw| {
            let length = draw.one_in(3).then(|| draw.real(0.0, 2.0) * 100.0);
            let from = draw.id();
            let to = if length.is_some() && draw.one_in(6) { from } else { draw.id() };
            Street { from, to, length, one_way: draw.one_in(4) }
        })
    }

    /// The city's settings, with one group in `odds` drawn anew.
    pub(super) fn settings(&mut self, odds: u32) -> Settings {
        let mut settings = self.city.settings();
        if self.one_in(odds) {
            settings.parks = ParkSettings {
                base_decay: self.count(0, 2000),
                renter_decay: self.count(0, 200),
                threshold: self.count(0, 40),
                first_step: self.count(0, 50),
                second_step: self.count(30, 80),
                third_step: self.count(60, 100),
                magnitude_base: self.real(0.5, 1.0),
                magnitude_first: self.real(0.0, 0.2),
                magnitude_later: self.real(0.0, 0.2),
                range_base: self.real(0.5, 1.0),
                range_step: self.real(0.0, 0.2),
            };
        }
        if self.one_in(odds) {
            settings.roads =
                RoadSettings { threshold: self.count(0, 40), slowdown: self.real(0.0, 0.99) };
        }
        if self.one_in(odds) {
            let (enabled, support_poor) = (!self.one_in(4), !self.one_in(8));
            settings.wealth_support =
                WealthSettings { enabled, support_poor, minimum: self.money() };
        }
        if self.one_in(odds) {
            let (rate, same, any) = (self.real(0.0, 1.0), self.real(0.0, 0.5), self.real(0.0, 0.5));
            settings.partner_search = PartnerSettings { enabled: !self.one_in(8), rate, same, any };
        }
        if self.one_in(odds) {
            settings.crews = CrewSettings {
                enabled: !self.one_in(6),
                speed: self.real(5.0, 200.0),
                repair_rate: self.real(50.0, 3000.0),
                load: self.real(1.0, 300.0),
                refill_ticks: self.count(0, 2000),
                park_points: self.count(1, 200),
                priority_per_day: self.count(1, 100),
                ticks_per_100_m: self.count(0, 30_000),
                nearby_nodes: self.count(1, 30),
                search_budget: self.search_budget(),
                cost_per_day: self.real(0.0, 100.0),
                cost_per_km: self.real(0.0, 20.0),
                cost_per_work: self.real(0.0, 5.0),
                mend_ruins: self.one_in(3),
            };
        }
        if self.one_in(odds) {
            let (rounds_per_day, search_budget) = (self.count(1, 256), self.search_budget());
            settings.coverage =
                CoverageSettings { enabled: !self.one_in(6), rounds_per_day, search_budget };
        }
        if self.one_in(odds) {
            settings.matching =
                MatchingSettings { enabled: self.one_in(2), couples_per_firing: self.count(1, 3) };
        }
        if self.one_in(odds) {
            let [support, upkeep] = [(); 2].map(|()| self.mostly(2, Self::daily_budget));
            settings.budget = BudgetSettings { support, upkeep };
        }
        settings
    }

    /// From nothing to more than a small city spends.
    pub(super) fn daily_budget(&mut self) -> f64 {
        let most = self.pick(&[10.0, 1000.0, 5000.0, 30_000.0]);
        self.real(0.0, most)
    }

    /// Mostly tiny, so that work is left over for later ticks.
    fn search_budget(&mut self) -> u32 {
        let most = self.pick(&[1, 4, 300]);
        self.count(1, most)
    }
}
