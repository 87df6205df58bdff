use std::ops::Range;

use anyhow::Result;
use maud::{Markup, PreEscaped};
use plotters::prelude::*;
use plotters::series::DashedLineSeries;

use crate::text::number;

/// Blue and orange, which colour-blind readers tell apart; the second line is dashed as well.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0)];

pub(super) struct Line {
    pub(super) points: Vec<(f64, f64)>,
    /// Each x with the lowest and the highest y.
    pub(super) band: Vec<(f64, f64, f64)>,
}

impl Line {
    pub(super) fn new(points: impl Iterator<Item = (f64, f64)>) -> Self {
        Self { points: points.collect(), band: Vec::new() }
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

pub(super) fn draw(lines: &[Line]) -> Result<Markup> {
    let points = || lines.iter().flat_map(|line| line.points.iter().copied().chain(line.outline()));
    let (xs, ys) =
        (extent(points().map(|(x, _)| x)), extent(points().map(|(_, y)| y * 1.05).chain([0.0])));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (440, 220)).into_drawing_area();
        let mut builder = ChartBuilder::on(&area);
        builder.margin(10).margin_right(18).x_label_area_size(22).y_label_area_size(56);
        let mut chart = builder.build_cartesian_2d(xs, ys)?;
        (chart.configure_mesh())
            .x_labels(7)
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
