//! Orders whose commands name what earlier ones make, their inverses, and the game's own sliced systems.

use std::collections::BTreeSet;

use burgh::*;

use super::queries::all_ids;

/// The same commands as an order that knows none of the ids which their `answers` gave.
pub(super) fn without_guesses(commands: &[Command], answers: &[Result<Outcome, Error>]) -> Order {
    let (mut order, mut names) = (Order::new(), Vec::<(Id, Id)>::new());
    for (command, answer) in commands.iter().zip(answers) {
        let made = order
            .push(command.with_ids(&|id| names.iter().find(|it| it.0 == id).map_or(id, |it| it.1)));
        let ids = match answer {
            Ok(Outcome::Added(id)) => vec![*id],
            Ok(Outcome::Split(split)) => vec![split.node.into(), split.road.into()],
            _ => Vec::new(),
        };
        names.extend(ids.into_iter().map(|id| (id, made.of_kind(id.kind().unwrap()))));
    }
    order
}

/// What a host has built and set of one thing, as the commands that would make it so. Work under way is left out,
/// and so is what a split rounds.
fn describe(city: &City, id: Id) -> Result<(Vec<Command>, String), Error> {
    use Command::*;
    let mut more = String::new();
    let mut commands = vec![match id.kind().unwrap() {
        Kind::Node => {
            let node = city.node(id.try_into()?)?;
            more = format!("{} {}", node.x, node.y);
            SetDistrict { thing: id, district: node.district }
        }
        Kind::Building => AddBuilding { building: city.building(id.try_into()?)?.into() },
        Kind::Upgrade => city
            .upgrade(id.try_into()?)
            .map(|it| AddUpgrade { building: it.building, upgrade: it.into() })?,
        Kind::Park => AddPark { park: city.park(id.try_into()?)?.into() },
        Kind::Road => {
            let mut road = city.road_def(id.try_into()?)?;
            // A wear that is given as the `f32` of a tenth is taken for that tenth.
            let wear = |it: &LaneDef| (it.lane_type, (it.wear as f32).to_bits());
            more =
                format!("{:?}", road.lanes.drain(..).map(|it| wear(&it)).collect::<BTreeSet<_>>());
            AddRoad { road }
        }
        Kind::Household => AddHousehold { household: city.household(id.try_into()?)?.into() },
        Kind::Citizen => city
            .citizen(id.try_into()?)
            .map(|it| AddCitizen { household: it.household, citizen: it.into() })?,
        Kind::Depot => AddDepot { depot: city.depot_def(id.try_into()?)? },
        Kind::District => {
            more = format!(
                "{:?}",
                city.district(id.try_into()?)?
                    .policies
                    .iter()
                    .map(|it| (it.policy, it.slider))
                    .collect::<Vec<_>>()
            );
            AddDistrict {}
        }
        Kind::Policy => DefinePolicy { policy: city.policy(id.try_into()?)? },
        _ => CatchUp {},
    }];
    commands.extend(city.entrances(id).map(|nodes| SetEntrances { thing: id, nodes }));
    commands.extend(cells(city, id));
    Ok((commands, more + city.name(id).unwrap_or_default()))
}

fn is_work(id: Id) -> bool {
    matches!(id.kind(), Some(Kind::Request | Kind::Crew))
}

fn cells(city: &City, thing: Id) -> impl Iterator<Item = Command> {
    city.all().filter_map(move |column| match city.reference(thing, column) {
        Ok(target) => {
            Some(Command::SetReference { thing, column, target: target.filter(|&it| !is_work(it)) })
        }
        // An inverse sets no more than a host could.
        Err(_) => Some(Command::SetNumber {
            thing,
            column,
            value: city.number(thing, column).ok()?.clamp(-1e9, 1e9),
        }),
    })
}

/// Panics unless `city` has just the things of `model`, each perhaps under a later id.
fn assert_is_again(city: &City, model: &City, order: &[Command]) {
    let things = |city| all_ids(city).into_iter().filter(|&id| !is_work(id));
    let now = |id| city.current(id).unwrap_or(id);
    assert_eq!(
        things(city).collect::<BTreeSet<_>>(),
        things(model).map(now).collect(),
        "{order:#?}"
    );
    let renamed =
        |commands: Vec<Command>| commands.iter().map(|it| it.with_ids(&now)).collect::<Vec<_>>();
    for id in things(model) {
        let ((mut commands, more), found) =
            (describe(model, id).unwrap(), describe(city, now(id)).unwrap());
        commands = renamed(commands);
        // Districts and entrances come in the order of their ids.
        for command in &mut commands {
            match command {
                Command::AddDepot { depot } => depot.districts.sort(),
                Command::SetEntrances { nodes, .. } => nodes.sort(),
                _ => {}
            }
        }
        assert_eq!(found, (commands, more), "{id} after {order:#?}");
    }
    assert_eq!(
        cells(city, Id::CITY).collect::<Vec<_>>(),
        renamed(cells(model, Id::CITY).collect())
    );
    assert_eq!(city.settings(), model.settings());
}

/// Does an order on a copy, undoes it, redoes it and undoes it again. Returns how many orders had an inverse.
pub(super) fn inverses_undo_and_redo(before: &City, order: &[Command]) -> u64 {
    // A policy whose time is up goes off on catching up, and that is time's doing.
    let mut before = before.clone();
    order.contains(&Command::CatchUp {}).then(|| before.catch_up());
    let (mut city, before) = (before.clone(), &before);
    let Ok(done) = city.apply_undoable(order) else {
        assert!(city.save() == before.save(), "{order:?} is refused, and leaves a trace");
        return 0;
    };
    // A request or a crew may end with the order, and no inverse brings one back.
    let is_on_work = |it: &Command| matches!(*it, Command::SetNumber { thing, .. } | Command::AddNumber { thing, .. } | Command::SetReference { thing, .. } if is_work(thing) && !city.contains(thing));
    let is_on_a_call = |it: &Command| matches!(*it, Command::SetCallPriority { request, .. } if !city.contains(request));
    if order.iter().any(|it| is_on_work(it) || is_on_a_call(it)) {
        return 0;
    }
    let (after, mut inverse) = (city.clone(), done.inverse);
    for expected in [before, &after, before] {
        let sent = Command::decode(&Command::encode(&inverse)).unwrap();
        inverse = city
            .apply_undoable(&sent)
            .unwrap_or_else(|error| panic!("{error} in {sent:#?} after {order:#?}"))
            .inverse;
        assert_is_again(&city, expected, order);
    }
    city.check_invariants().unwrap_or_else(|broken| panic!("{broken} after {order:#?}"));
    1
}

/// Runs a sliced system on one column of numbers, and gives the commands that do the same a cell at a time.
pub(super) fn run_system(city: &mut City, roll: u32) -> Vec<Command> {
    fn on<K: TypedId>(city: &mut City, column: ColumnId, schedule: Schedule) -> Vec<Command> {
        let slice = u32::from(schedule.slice(city.tick()));
        let (rolls, old) = (city.roll_dice(K::KIND, Some(slice), 5).unwrap(), city.clone());
        city.run_system(schedule, |chunk: &Chunk<K>| {
            for (cell, roll) in chunk.write::<i64>(column)?.iter_mut().zip(chunk.rolls(5)) {
                *cell = if roll % 3 == 0 { *cell } else { (roll % 7).into() };
            }
            Ok(())
        })
        .unwrap();
        let due = old
            .ids(K::KIND)
            .filter(|id| id.index() % 16 == slice)
            .map(|id| (id, rolls[id.index() as usize / 16]));
        let written = due.filter(|(_, roll)| roll % 3 != 0);
        written
            .map(|(thing, roll)| Command::SetNumber { thing, column, value: (roll % 7).into() })
            .collect()
    }
    let schedule = Schedule::new(1 << (roll % 12), 0).unwrap();
    let ints = city
        .all::<ColumnId>()
        .map(|id| (id, city.column(id).unwrap()))
        .filter(|it| it.1.column_type == ColumnType::Int);
    let ints: Vec<_> = ints.collect();
    let run = |(column, def): (_, ColumnDef)| match def.on {
        Some(Kind::Household) => on::<HouseholdId>(city, column, schedule),
        Some(Kind::Citizen) => on::<CitizenId>(city, column, schedule),
        Some(Kind::Road) => on::<RoadId>(city, column, schedule),
        Some(Kind::Request) => on::<RequestId>(city, column, schedule),
        _ => Vec::new(),
    };
    ints.into_iter().flat_map(run).collect()
}
