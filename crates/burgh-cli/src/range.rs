//! The values of a sweep's `KEY=FROM..TO[:STEP]`.

use anyhow::{Context, Result, bail, ensure};

const MOST_VALUES: f64 = 1000.0;

pub(crate) struct Range<'a> {
    pub(crate) key: &'a str,
    text: &'a str,
}

impl<'a> Range<'a> {
    /// The one range among some overrides, and the others.
    pub(crate) fn among(overrides: &'a [String]) -> Result<(Self, Vec<String>)> {
        let mut ranges: Vec<_> = overrides.iter().filter_map(|it| Self::of(it)).collect();
        let fixed = overrides.iter().filter(|it| Self::of(it).is_none()).cloned().collect();
        match (ranges.len(), ranges.pop()) {
            (1, Some(range)) => Ok((range, fixed)),
            (count, _) => bail!("a sweep needs exactly one --set KEY=FROM..TO, not {count}"),
        }
    }

    fn of(assignment: &'a str) -> Option<Self> {
        let (key, from) = assignment.rsplit_once("..")?.0.rsplit_once('=')?;
        let is_range = from.trim().trim_end_matches('.').parse::<f64>().is_ok();
        is_range.then(|| Self { key, text: &assignment[key.len() + 1..] })
    }

    /// With no step there are a dozen values at most, and whole ones if the key `takes` no other.
    pub(crate) fn values(&self, takes: impl Fn(f64) -> bool) -> Result<Vec<f64>> {
        let range = self.text;
        let parse = |text: &str| {
            let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            number
                .with_context(|| format!("`{range}` is not FROM..TO or FROM..TO:STEP, in numbers"))
        };
        // `1...3` would be read as from 1 to 0.3.
        ensure!(!range.contains("..."), "`{range}` has three dots, and a range has two");
        let (ends, step) =
            range.split_once(':').map_or((range, None), |(ends, step)| (ends, Some(step)));
        let (from, to) = ends.split_once("..").unwrap_or((ends, ""));
        let (from, to) = (parse(from)?, parse(to.trim_start_matches('='))?);
        let width = (to - from).abs();
        let step = match step {
            Some(step) => parse(step)?,
            None if width == 0.0 => 1.0,
            None if width >= 1.0 && !takes(from.min(to) + 0.5) => (width / 11.0).ceil(),
            None => width / 10.0,
        };
        ensure!(step > 0.0, "the step of `{range}` must be above 0");
        let steps = (width / step - 1e-9).ceil().max(width.min(1.0).ceil());
        ensure!(
            steps < MOST_VALUES,
            "`{range}` has more than {MOST_VALUES} values: take a larger step"
        );
        // To six places beyond the step's first, which drops what binary fractions leave.
        let places = (6.0 - step.log10().floor()).max(9.0) as usize;
        let later = (1..steps as u32).map(|taken| {
            let value = from + (f64::from(taken) * step).copysign(to - from);
            format!("{value:.places$}").parse().unwrap_or(value) + 0.0
        });
        Ok([from].into_iter().chain(later).chain((width > 0.0).then_some(to)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::Range;

    fn values(text: &str, takes_fractions: bool) -> Result<Vec<f64>, String> {
        Range { key: "", text }.values(|_| takes_fractions).map_err(|error| error.to_string())
    }

    #[test]
    fn both_ends_are_included_and_no_value_comes_twice() {
        let cases: [(_, _, &[f64]); 7] = [
            ("1..3", false, &[1.0, 2.0, 3.0]),
            ("3..=1", false, &[3.0, 2.0, 1.0]),
            ("2..2", true, &[2.0]),
            ("0..1:0.3", true, &[0.0, 0.3, 0.6, 0.9, 1.0]),
            ("-1..1:1e12", true, &[-1.0, 1.0]),
            ("0..3e-10:1e-10", true, &[0.0, 1e-10, 2e-10, 3e-10]),
            ("0..1", true, &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]),
        ];
        for (text, takes_fractions, expected) in cases {
            assert_eq!(values(text, takes_fractions).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        let cases = [
            ("1..", "not FROM..TO"),
            ("1..x", "not FROM..TO"),
            ("1...3", "three dots"),
            ("1..3:0", "above 0"),
            ("0..1000:1", "more than 1000"),
        ];
        for (text, cause) in cases {
            assert!(values(text, true).unwrap_err().contains(cause), "{text}");
        }
    }
}
