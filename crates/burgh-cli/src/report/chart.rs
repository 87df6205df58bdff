use std::ops::Range;

use anyhow::Result;
use burgh_explain::words::number;
use maud::{Markup, PreEscaped};
use plotters::prelude::*;
use plotters::series::DashedLineSeries;

/// Blue and orange, which colour-blind readers tell apart; the second line is dashed as well.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0)];

const WIDTH: u32 = 440;

pub(super) struct Line {
    pub(super) points: Vec<(f64, f64)>,
    /// Each x with the lowest and the highest y.
    pub(super) band: Vec<(f64, f64, f64)>,
}

impl Line {
    pub(super) fn new(points: impl Iterator<Item = (f64, f64)>) -> Self {
        Self { points: points.collect(), band: Vec::new() }
    }

    pub(super) fn is_always_zero(&self) -> bool {
        self.points.iter().copied().chain(self.outline()).all(|(_, y)| y == 0.0)
    }

    /// The band's corners, there along its top and back along its bottom.
    fn outline(&self) -> Vec<(f64, f64)> {
        let top = self.band.iter().map(|&(x, _, high)| (x, high));
        top.chain(self.band.iter().rev().map(|&(x, low, _)| (x, low))).collect()
    }
}

fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    if high - low > 1e-6 * high.abs().max(1e-3) { low..high } else { low..low + low.abs().max(1.0) }
}

/// The pixels that the widest label of an axis may take.
fn label_width(axis: &Range<f64>) -> u32 {
    const PIXELS_PER_LETTER: usize = 9;
    // A label between the ends may have places that they lack.
    let fine = (axis.end - axis.start) / 8.0;
    let widest = [axis.start, axis.end, fine].map(|value| number(value).len());
    (PIXELS_PER_LETTER * widest.into_iter().max().unwrap_or_default()) as u32
}

pub(super) fn draw(lines: &[Line]) -> Result<Markup> {
    let points = || lines.iter().flat_map(|line| line.points.iter().copied().chain(line.outline()));
    let (xs, ys) =
        (extent(points().map(|(x, _)| x)), extent(points().map(|(_, y)| y * 1.05).chain([0.0])));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (WIDTH, 220)).into_drawing_area();
        let mut builder = ChartBuilder::on(&area);
        let [x_label, y_label] = [&xs, &ys].map(label_width);
        let (left, right) = (12 + y_label.max(x_label / 2), 4 + x_label / 2);
        builder.margin(10).margin_right(right).x_label_area_size(22).y_label_area_size(left);
        let mut chart = builder.build_cartesian_2d(xs, ys)?;
        (chart.configure_mesh())
            .x_labels((WIDTH.saturating_sub(left + right) / (x_label + 12)).clamp(3, 7) as usize)
            .y_labels(5)
            .max_light_lines(0)
            .bold_line_style(RGBColor(230, 230, 226))
            .axis_style(RGBColor(170, 170, 166))
            .label_style(("sans-serif", 16).into_font().color(&RGBColor(80, 80, 78)))
            .x_label_formatter(&|&x| number(x))
            .y_label_formatter(&|&y| number(y))
            .draw()?;
        for (place, (line, colour)) in lines.iter().zip(COLOURS).enumerate() {
            let (points, stroke) = (line.points.iter().copied(), colour.stroke_width(2));
            chart.draw_series([Polygon::new(line.outline(), colour.mix(0.2))])?;
            match (place, line.points.len()) {
                (_, 1) => {
                    chart.draw_series(points.map(|point| Circle::new(point, 4, colour.filled())))?
                }
                (0, _) => chart.draw_series(LineSeries::new(points, stroke))?,
                _ => chart.draw_series(DashedLineSeries::new(points, 6, 3, stroke))?,
            };
        }
        area.present()?;
    }
    Ok(PreEscaped(svg))
}
