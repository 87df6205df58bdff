//! Builds a file's city, stage by stage.

use std::sync::Arc;

use burgh::{City, Id, Kind};
use burgh_lives::Lives;

use crate::builder::Builder;
use crate::file::File;
use crate::names::{Names, names_of};
use crate::source::{Path, Problem, Problems};
use crate::stand_in::StandIn;
use crate::{content, generate, size};

pub(crate) fn city(file: &File) -> Result<(City, Names, Arc<StandIn>), Vec<Problem>> {
    size::check_city(file).map_err(|problem| vec![problem])?;
    let mut city = City::new(file.seed.unwrap_or(0));
    let names = names_of(&city, &Names::default());
    let (mut names, _) = content::load(file, &mut city, names, &Default::default())?;

    let (mut stand_in, mut problems) = (Arc::default(), Problems::default());
    let mut builder = Builder::new(&mut city, &mut names, &mut stand_in);
    problems.each("district", &file.district, |name, it, path| {
        builder
            .names
            .find(Kind::District, name, path)
            .map(|id: Id| builder.give_cells(id, &it.columns, path))
    });
    problems.each("node", (0..).zip(&file.node), |_, it, path| builder.node(it, path));
    problems.end_stage()?;
    problems.each("building", (0..).zip(&file.building), |_, it, path| builder.building(it, path));
    problems.each("park", (0..).zip(&file.park), |_, it, path| builder.park(it, path));
    problems.each("road", (0..).zip(&file.road), |_, it, path| builder.road(it, path));
    problems
        .each("household", (0..).zip(&file.household), |_, it, path| builder.household(it, path));
    problems.each("depot", (0..).zip(&file.depot), |_, it, path| builder.depot(it, path));
    problems.end_stage()?;

    let Builder { city: built, names: named, .. } = &mut builder;
    if let Some(settings) = &file.lives {
        // It gives ages and kin to those who are listed.
        Lives::start(built, settings).map_err(|error| vec![Path::new("lives").refused(error)])?;
    }
    let homes = built.nodes().zip(&file.node).filter_map(|(id, node)| Some((id, node.residents?)));
    let homes: Vec<_> = homes.collect();
    generate::add_residents(built, named, homes.into_iter())
        .map_err(|error| vec![Path::new("node").refused(error)])?;
    if let Some(wanted) = &file.generate {
        generate::add(built, named, wanted)
            .map_err(|error| vec![Path::new("generate").refused(error)])?;
    }
    builder.set_cells()?;
    Ok((city, names, stand_in))
}
