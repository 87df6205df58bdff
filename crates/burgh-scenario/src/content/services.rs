//! Services and rules.

use burgh::*;

use super::loader::{Commands, Loader};
use super::present::reading_key;
use crate::diagnostic::{bare, suggest};
use crate::file::{self, kind_word};
use crate::source::{Path, Problem};

impl Loader<'_> {
    /// Whether a service or a rule reads the column with this name.
    pub(super) fn is_read(&self, name: &str) -> bool {
        let (city, Some(column)) = (&*self.city, self.names.lookup::<Id>(Kind::Column, name))
        else {
            return false;
        };
        let demands = city.all().flat_map(|it| city.service(it)).filter_map(|it| it.demand?.column);
        let readings = city.all().flat_map(|it| city.rule(it)).map(|it| it.from);
        demands.map(Id::from).chain(readings).any(|it| it == column)
    }

    /// The column with a name, which must hold numbers on one of these kinds.
    fn numbers_on(&self, kinds: &[Kind], name: &str, path: &Path) -> Result<ColumnId, Problem> {
        let column = self.names.find(Kind::Column, name, path)?;
        let def = self.city.column(column).map_err(|error| path.refused(error))?;
        if def.refers_to.is_some() {
            return Err(path.problem(format!("the column `{name}` holds references, not numbers")));
        }
        if !def.on.is_some_and(|on| kinds.contains(&on)) {
            let wanted: Vec<_> = kinds.iter().map(|&kind| kind_word(Some(kind))).collect();
            let (on, wanted) = (kind_word(def.on), wanted.join("` or `"));
            return Err(
                path.problem(format!("the column `{name}` is on `{on}`, not on `{wanted}`"))
            );
        }
        Ok(column)
    }

    fn demand(&self, of: &file::Demand, path: &Path) -> Result<Demand, Problem> {
        match *of {
            file::Demand::ByAge(file::Ages { child, teen, adult, elderly }) => {
                let [child, teen, adult, elderly] =
                    [child, teen, adult, elderly].map(Option::unwrap_or_default);
                Ok(Demand::default()
                    .with_child(child)
                    .with_teen(teen)
                    .with_adult(adult)
                    .with_elderly(elderly))
            }
            file::Demand::Column(ref name) => {
                let column = self.numbers_on(&[Kind::Node, Kind::Household], name, path);
                column.map(Demand::from_column).map_err(|problem| {
                    match file::AGES.iter().find(|&&age| age == bare(name)) {
                        Some(age) => problem
                            .with_help(format!("for an age, write `demand = {{ {age} = 1 }}`")),
                        None => problem,
                    }
                })
            }
        }
    }

    pub(super) fn service(
        &mut self,
        name: &str,
        of: &file::Service,
        path: &Path,
    ) -> Result<(), Problem> {
        let mut def = ServiceDef::new(self.effects(&of.effects, false, path)?);
        def.demand =
            of.demand.as_ref().map(|it| self.demand(it, &path.at("demand"))).transpose()?;
        def.falloff = of.falloff.unwrap_or_default();
        let carrier =
            of.carried_by.as_ref().map(|it| self.names.find_trade(it, &path.at("carried_by")));
        def.carried_by = carrier.transpose()?;
        let commands = Commands {
            kind: Kind::Service,
            read: City::service,
            define: City::define_service,
            redefine: |city, id, def| city.redefine(&[Redefinition::Service(id, def)]),
        };
        self.put(&commands, name, def, path)
    }

    /// What a rule's `from` names.
    fn reading(&self, from: &str, path: &Path) -> Result<Id, Problem> {
        let (word, name) =
            from.split_once('.').map_or((from, None), |(word, name)| (word, Some(name)));
        match (&*bare(word), name) {
            ("wear", None) => Ok(ColumnId::WEAR.into()),
            ("coverage", Some(name)) => self.names.find(Kind::Service, name, path),
            ("column", Some(name)) => self.numbers_on(&[Kind::Node], name, path).map(Id::from),
            _ => {
                let named = self
                    .names
                    .called(name.unwrap_or(from))
                    .filter_map(|id| reading_key(id, name.unwrap_or(from)));
                let known: Vec<_> = named.collect();
                let problem = path.problem(format!(
                    "`from` must be `wear`, `coverage.SERVICE` or `column.NAME`, not `{from}`"
                ));
                let help = known.first().map(|key| format!("did you mean `{key}`?"));
                Err(problem
                    .with_help(help.or_else(|| suggest(word, ["wear", "coverage", "column"]))))
            }
        }
    }

    pub(super) fn rule(&mut self, name: &str, of: &file::Rule, path: &Path) -> Result<(), Problem> {
        let curve: Vec<_> = of.curve.iter().map(|point| point.0).collect();
        if let Some(place) = (1..curve.len()).find(|&place| curve[place][0] <= curve[place - 1][0])
        {
            let [before, after] = [place - 1, place].map(|place| curve[place][0]);
            let problem = path.at("curve").at(place).problem(format!(
                "the readings of a curve must rise, but {after} comes after {before}"
            ));
            return Err(problem.with_help("each point is `[reading, amount]`".to_owned()));
        }
        let (from, stat) = (
            self.reading(&of.from, &path.at("from"))?,
            self.names.find(Kind::Stat, &of.stat, path)?,
        );
        let commands = Commands {
            kind: Kind::Rule,
            read: City::rule,
            define: City::define_rule,
            redefine: |city, id, def| city.redefine(&[Redefinition::Rule(id, def)]),
        };
        self.put(&commands, name, RuleDef::new(from, &curve, stat, of.mode), path)
    }
}
