//! Where a city's nodes and roads lie in a drawing.

use std::collections::BTreeMap;

use anyhow::Result;
use burgh::{NodeId, RoadId};
use maud::{Markup, html};

use crate::input::Town;

const SIZE: f64 = 1000.0;

/// From good to bad, darker all the way, so that it reads without colour too.
pub(super) const SCALE: [&str; 5] = ["#b9d3df", "#f0b44c", "#e0722f", "#a82a4f", "#3b0f4f"];

pub(super) struct Plan {
    nodes: BTreeMap<NodeId, [f64; 2]>,
    /// Each that is on the network, with the metres of its course.
    courses: Vec<(RoadId, Vec<[f64; 2]>)>,
    /// The metres of its upper left corner, and of its size.
    corner: [f64; 2],
    extent: [f64; 2],
    /// The width of a road.
    pub(super) pen: f64,
}

impl Plan {
    /// None for a city with no nodes.
    pub(super) fn of(Town { city, script, .. }: &Town) -> Result<Option<Self>> {
        let nodes = city.nodes().map(|id| city.node(id).map(|node| (id, [node.x, node.y])));
        let nodes = nodes.collect::<Result<BTreeMap<_, _>, _>>()?;
        let mut courses: Vec<_> =
            city.roads().flat_map(|id| script.course(city, id).map(|it| (id, it))).collect();
        courses.retain(|it| !it.1.is_empty());
        let along = |axis: usize| {
            nodes.values().chain(courses.iter().flat_map(|it| &it.1)).map(move |point| point[axis])
        };
        let [[west, east], [south, north]] = [0, 1].map(|axis| {
            [along(axis).fold(f64::MAX, f64::min), along(axis).fold(f64::MIN, f64::max)]
        });
        let pen = (170.0 / (nodes.len() as f64).sqrt()).clamp(0.6, 9.0);
        Ok((!nodes.is_empty()).then_some(Self {
            nodes,
            courses,
            corner: [west, north],
            extent: [east - west, north - south],
            pen,
        }))
    }

    fn scale(&self) -> f64 {
        SIZE / self.extent[0].max(self.extent[1]).max(1.0)
    }

    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x - self.corner[0], self.corner[1] - y]
            .map(|metres| (metres * self.scale() * 10.0).round() / 10.0)
    }

    pub(super) fn at(&self, node: NodeId) -> [f64; 2] {
        self.place(self.nodes[&node])
    }

    /// Each road, with its path.
    pub(super) fn roads(&self) -> impl Iterator<Item = (RoadId, String)> {
        self.courses.iter().map(|(id, course)| {
            let mut points: Vec<_> = course.iter().map(|&it| self.place(it)).collect();
            points.dedup();
            let ([x, y], pen) = (points[0], self.pen);
            let rest = match course[..] {
                [start, end] if start == end => format!("a{pen:.1} {pen:.1} 0 1 0 .1 0"),
                _ if points.len() == 1 => "h0".into(),
                _ => points[1..].iter().map(|[x, y]| format!("L{x} {y}")).collect(),
            };
            (*id, format!("M{x} {y}{rest}"))
        })
    }

    pub(super) fn frame(&self, label: &str, body: &Markup) -> Markup {
        let [width, height] = self.extent.map(|metres| metres * self.scale() + 60.0);
        html! { svg.map viewBox=(format!("-30 -30 {width:.0} {height:.0}")) role="img" aria-label=(label) { (body) } }
    }
}

/// The path of a marker that points down at a spot, and is twice `half` wide and high.
pub(super) fn triangle([x, y]: [f64; 2], half: f64) -> String {
    format!("M{x} {y}l{half:.1} -{0:.1}h-{0:.1}z", 2.0 * half)
}

/// What the colours of the scale stand for. `shape` is the class of the samples.
pub(super) fn legend(subject: &str, shape: &str, labels: [&str; 5]) -> Markup {
    html! {
        p.legend {
            strong { (subject) }
            @for (label, colour) in labels.iter().zip(SCALE) { span { i.(shape) style={ "background:" (colour) } {} (label) } }
        }
    }
}
