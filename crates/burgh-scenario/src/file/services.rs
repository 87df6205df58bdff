//! The keys of services and rules.

use burgh::{Falloff, Mode, limits};

use super::definitions::Effect;
use super::table::{NUMBER, tables};

tables! {
    struct Service {
        /// What it does to stats at each node: the low end with no coverage, the high with 1 or more.
        #[serde(default)]
        effects: Vec<Effect>,
        /// Whom it is for: weights by age, or the name of a column on nodes or households. By default every living person counts 1.
        demand: Option<Demand>,
        /// How it weakens with distance. Default `linear`.
        falloff: Option<Falloff>,
        /// The name of the trade whose roads alone carry it, passable or not. By default it goes on foot.
        carried_by: Option<String>,
    }

    #[derive(Copy)]
    struct Ages {
        /// What a child counts for. Default 0.
        #[schemars(range(min = 0, max = NUMBER))]
        child: Option<f64>,
        /// What a teen counts for. Default 0.
        #[schemars(range(min = 0, max = NUMBER))]
        teen: Option<f64>,
        /// What an adult counts for. Default 0.
        #[schemars(range(min = 0, max = NUMBER))]
        adult: Option<f64>,
        /// What an elderly person counts for. Default 0.
        #[schemars(range(min = 0, max = NUMBER))]
        elderly: Option<f64>,
    }

    struct Rule {
        /// What it reads at each node: `wear`, `coverage.SERVICE` or `column.NAME`.
        from: String,
        /// Points `[reading, amount]`, whose readings rise. It is straight between them, and level beyond.
        #[schemars(length(min = 1, max = limits::CURVE_POINTS))]
        curve: Vec<Point>,
        /// The stat that it adds to. Any name.
        stat: String,
        /// How the amount enters the stat.
        mode: Mode,
    }
}

/// A reading, and its amount.
#[derive(Clone, Copy, Debug, serde::Deserialize, schemars::JsonSchema)]
pub(crate) struct Point(#[schemars(inner(range(min = -NUMBER, max = NUMBER)))] pub(crate) [f64; 2]);

/// The keys of [`Ages`].
pub(crate) const AGES: [&str; 4] = ["child", "teen", "adult", "elderly"];

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(untagged)]
pub(crate) enum Demand {
    ByAge(Ages),
    Column(String),
}

impl schemars::JsonSchema for Demand {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Demand".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut schema = Ages::json_schema(generator);
        schema.insert("type".into(), ["object", "string"].into());
        schema
    }
}
