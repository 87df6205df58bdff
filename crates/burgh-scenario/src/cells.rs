//! The values that a file gives things in the game's columns.

use burgh::{ColumnId, Command, Id, Kind};

use crate::file::{Cell, Cells, kind_word};
use crate::names::{Finder, is_of_lives};
use crate::source::{Path, Problem};

/// The command for each of the `cells` of a thing, or of the city, whose table lies at `path`.
pub(crate) fn commands(
    thing: Id,
    cells: &Cells,
    names: Finder<'_>,
    path: &Path,
) -> Result<Vec<(Path, Command)>, Problem> {
    let command = |(name, cell): (&String, &Cell)| {
        let path = path.at("columns").at(name);
        let column: ColumnId = names.find(Kind::Column, name, &path)?;
        let declared = (names.city.column(column).ok())
            .filter(|_| !is_of_lives(names.city, column.into()))
            .ok_or_else(|| path.problem(format!("the column `{name}` is not defined")))?;
        if declared.on != thing.kind() {
            let (on, given) = (kind_word(declared.on), kind_word(thing.kind()));
            return Err(path.problem(format!("the column `{name}` is on `{on}`, not on `{given}`")));
        }
        let command = match (cell, declared.refers_to) {
            (&Cell::Number(value), None) => Command::SetNumber { thing, column, value },
            (Cell::Name(target), Some(kind)) => {
                let target = Some(target.clone()).filter(|it| !it.is_empty());
                Command::SetReference {
                    thing,
                    column,
                    target: names.find_optional(kind, &target, &path)?,
                }
            }
            (Cell::Name(_), None) => {
                return Err(path.problem(format!("the column `{name}` holds numbers, not text")));
            }
            (Cell::Number(_), Some(kind)) => {
                return Err(path.problem(format!(
                    "the column `{name}` holds the name of a {kind}, not a number"
                )));
            }
        };
        Ok((path, command))
    };
    cells.iter().flatten().map(command).collect()
}
