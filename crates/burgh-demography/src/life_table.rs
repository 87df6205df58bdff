/// The most years of age that a table tells apart.
pub const MOST_YEARS: usize = 256;

/// The chance of dying within a year of age, where the death rate at age `x` is `0.0004 + 0.00003 · e^(0.094 x)`:
/// Makeham's share for accidents, and Gompertz's for ageing. Life expectancy at birth is then 78 years.
pub fn gompertz_makeham(year: usize) -> f64 {
    const ACCIDENTS: f64 = 0.0004;
    const AGEING: f64 = 0.00003;
    const GROWTH: f64 = 0.094;
    let over_the_year = AGEING * libm::exp(GROWTH * year as f64) * libm::expm1(GROWTH) / GROWTH;
    -libm::expm1(-(ACCIDENTS + over_the_year))
}

/// For each age in years from 0, the chance of dying within that year. The last holds from there on.
///
/// A year's deaths are spread evenly over it, so that even a chance of 1 brings no wave on one day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LifeTable<'a> {
    chances: &'a [f64],
    last: f64,
}

impl<'a> LifeTable<'a> {
    /// None unless there are 1 to [`MOST_YEARS`] chances, each from 0 to 1.
    pub fn new(chances: &'a [f64]) -> Option<Self> {
        let fits = chances.len() <= MOST_YEARS && chances.iter().all(|it| (0.0..=1.0).contains(it));
        chances.last().filter(|_| fits).map(|&last| Self { chances, last })
    }

    /// The chance of dying within a year of age.
    #[inline]
    pub fn chance(self, year: usize) -> f64 {
        self.chances.get(year).copied().unwrap_or(self.last)
    }

    /// For each year of age, without end, the years that a newborn can expect to live in it.
    pub fn years_lived(self) -> impl Iterator<Item = f64> {
        (0..).scan(1.0, move |alive, year| {
            let dying = *alive * self.chance(year);
            *alive -= dying;
            Some(*alive + dying / 2.0)
        })
    }

    /// The mean age at death. It is infinite if some never die.
    pub fn life_expectancy(self) -> f64 {
        let (mut years, listed) = (self.years_lived(), self.chances.len());
        let (in_table, next) =
            (years.by_ref().take(listed).sum::<f64>(), years.next().unwrap_or(0.0));
        // From there on, each year is a fixed share of the one before.
        in_table + if next > 0.0 { next / self.last } else { 0.0 }
    }

    /// The ages that a steady population has. Where the old never die there is none, and 100 years stand in.
    pub(crate) fn span(self) -> usize {
        if self.last > 0.0 { MOST_YEARS } else { self.chances.len().max(100) }
    }
}
