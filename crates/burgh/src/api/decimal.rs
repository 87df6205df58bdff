//! Numbers in messages. The code with which `core` prints a float takes a fiftieth of the npm
//! package and more of a firmware, so the city does without it.

use core::fmt;

/// Prints as `Debug` and `Display` do for an `f64`, but with at most fifteen significant digits.
/// From 10¹⁶ up and below 10⁻⁴, both use an exponent.
pub(crate) struct Decimal(pub(crate) f64);

/// So many decimal digits survive a trip through an `f64`.
const DIGITS: i32 = 15;

impl Decimal {
    fn write(&self, f: &mut fmt::Formatter<'_>, after_whole: &str) -> fmt::Result {
        let size = self.0.abs();
        f.write_str(if self.0 < 0.0 { "-" } else { "" })?;
        if !size.is_finite() {
            return f.write_str(if size.is_nan() { "NaN" } else { "inf" });
        }
        if size < 1e16 && size as u64 as f64 == size {
            return write!(f, "{}{after_whole}", size as u64);
        }
        let (mut digits, mut exponent) = significant(size);
        // The number is `digits` with the point before its last `places`, times ten to `exponent`.
        let mut places = DIGITS - 1;
        if (-4..DIGITS).contains(&exponent) {
            (places, exponent) = (places - exponent, 0);
        }
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        let one = 10_u64.pow(places as u32);
        write!(f, "{}", digits / one)?;
        if places > 0 {
            write!(f, ".{:01$}", digits % one, places as usize)?;
        }
        match (exponent, places) {
            (0, 0) => f.write_str(after_whole),
            (0, _) => Ok(()),
            _ => write!(f, "e{exponent}"),
        }
    }
}

/// The first digits of a positive number, and the power of ten that the first one stands for.
fn significant(size: f64) -> (u64, i32) {
    /// The highest power of ten that an `f64` holds exactly.
    const EXACT: i32 = 22;
    let (least, mut exponent) = (10_u64.pow(DIGITS as u32 - 1), 0);
    loop {
        // Few and exact factors keep the rounding errors below the last digit.
        let (mut scaled, mut left) = (size, DIGITS - 1 - exponent);
        while left != 0 {
            let step = left.clamp(-EXACT, EXACT);
            let factor = (0..step.abs()).fold(1.0, |power, _| power * 10.0);
            scaled = if step > 0 { scaled * factor } else { scaled / factor };
            left -= step;
        }
        match (scaled + 0.5) as u64 {
            digits if digits >= 10 * least => exponent += 1,
            digits if digits < least => exponent -= 1,
            digits => return (digits, exponent),
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, "")
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, ".0")
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::Decimal;

    #[test]
    fn a_number_that_people_type_reads_as_core_prints_it() {
        for digits in ["0", "1", "-2.5", "9.99999", "1.2345678", "9.9999999999999"] {
            for exponent in -300..=300 {
                let number: f64 = format!("{digits}e{exponent}").parse().unwrap();
                assert_eq!(format!("{:?}", Decimal(number)), format!("{number:?}"));
            }
        }
        for number in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 255.0, -0.25, 4294967295.0] {
            assert_eq!(format!("{}", Decimal(number)), format!("{number}"));
        }
    }

    #[test]
    fn any_other_is_rounded_to_fifteen_digits() {
        let printed = [0.1 + 0.2, 2.0 / 3.0, 1.0 - f64::EPSILON, f64::MAX, 5e-324]
            .map(|number| format!("{:?}", Decimal(number)));
        assert_eq!(
            printed,
            ["0.3", "0.666666666666667", "1.0", "1.79769313486232e308", "4.94065645841247e-324"]
        );
    }
}
