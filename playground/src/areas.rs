//! The parts of a town that fare worst in a layer: the squares of a grid that is laid over it.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use burgh::NodeId;
use burgh_explain::words::number;
use serde_json::{Value, json};

use crate::layers::Layer;
use crate::places::people_in_words;
use crate::town::Town;

/// Along the town's longer side. A small town has fewer, so that each has several nodes.
const MOST_SQUARES: f64 = 16.0;
const LEAST_SQUARES: f64 = 3.0;
const LEAST_METRES: f64 = 200.0;
/// A square that weighs less than this share of the mean one is a stray corner, and no area.
const LEAST_SHARE: f64 = 0.2;
/// With this many people or things it is one in any town, as it is if nobody gets to them.
const ENOUGH_WEIGHT: f64 = 25.0;

#[derive(Default)]
struct Area {
    nodes: Vec<NodeId>,
    people: f64,
    sum: f64,
    weight: f64,
    /// The weight of the nodes that have no number, as where no crew comes.
    blank: f64,
}

pub(crate) fn worst(
    town @ Town { city, .. }: Town<'_>,
    layer: Layer,
    most: usize,
    is_reversed: bool,
) -> Result<Value> {
    let layer =
        if matches!(layer, Layer::Districts | Layer::Nothing) { Layer::Wear } else { layer };
    let field = layer.field(city)?;
    let nodes: Vec<_> = city
        .nodes()
        .map(|id| city.node(id).map(|it| (id, [it.x, it.y], it.people)))
        .collect::<Result<_, _>>()?;
    let corner = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| nodes.iter().map(|it| it.1[axis]).reduce(pick).unwrap_or(0.0))
    };
    let (low, high) = (corner(f64::min), corner(f64::max));
    let across = ((nodes.len() as f64).sqrt() / 3.0).clamp(LEAST_SQUARES, MOST_SQUARES).round();
    // With a margin, so that the outermost nodes lie within.
    let mut side = (high[0] - low[0]).max(high[1] - low[1]).max(1.0) / (across - 0.2);
    let low = low.map(|it| it - side / 10.0);
    let square =
        |at: [f64; 2], side: f64| [0, 1].map(|axis| ((at[axis] - low[axis]) / side) as u32);
    // A few far roads would leave the town itself in a handful of squares, so those are made smaller.
    let used =
        |side| nodes.iter().map(|it| square(it.1, side)).collect::<HashSet<_>>().len() as f64;
    while across > LEAST_SQUARES && side > LEAST_METRES && used(side) < across * across / 2.0 {
        side /= 1.25;
    }

    let mut areas = BTreeMap::<_, Area>::new();
    for &(id, at, people) in &nodes {
        let area = areas.entry(square(at, side)).or_default();
        let (value, weight) =
            (field.values[id.index() as usize], field.weights[id.index() as usize]);
        area.nodes.push(id);
        area.people += f64::from(people);
        match value.is_nan() {
            true => area.blank += weight,
            false => (area.sum, area.weight) = (area.sum + weight * value, area.weight + weight),
        }
    }
    let mut areas: Vec<_> = areas.into_iter().filter(|it| it.1.weight + it.1.blank > 0.0).collect();
    let least = LEAST_SHARE * areas.iter().map(|it| it.1.weight + it.1.blank).sum::<f64>()
        / areas.len() as f64;
    areas.retain(|(_, it)| it.weight >= least.min(ENOUGH_WEIGHT) || it.blank > 0.0);
    let badness = |area: &Area| if layer.is_worse_high() { 1.0 } else { -1.0 } * area.sum / area.weight.max(f64::MIN_POSITIVE) + 0.0;
    areas.sort_by(|(_, a), (_, b)| {
        b.blank
            .total_cmp(&a.blank)
            .then(badness(b).total_cmp(&badness(a)))
            .then(b.people.total_cmp(&a.people))
    });

    if is_reversed {
        areas.reverse();
    }

    let row = |(square, mut area): ([u32; 2], Area)| {
        let weight = |id: &NodeId| field.weights[id.index() as usize];
        area.nodes.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let state = match area.blank > 0.0 {
            true => format!("{} not reached", people_in_words(area.blank)),
            false if area.people == 0.0 => {
                format!("{}{}", number(area.sum / area.weight), field.unit)
            }
            false => format!(
                "{}{} for {}",
                number(area.sum / area.weight),
                field.unit,
                people_in_words(area.people)
            ),
        };
        let corners =
            [0, 1].map(|far| [0, 1].map(|axis| low[axis] + side * f64::from(square[axis] + far)));
        json!([{ "name": format!("Around {}", town.place_name(&area.nodes)), "corners": corners }, state])
    };
    Ok(areas.into_iter().take(most).map(row).collect())
}
