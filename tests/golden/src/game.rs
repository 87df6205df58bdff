//! The game's own state: columns, a sliced system, and an order that is undone.

use burgh::*;

use crate::luck::Luck;

/// Each turn lies in its next interval, and so sees the next slice.
const MOODS: Schedule = Schedule::new(16_384, 0).unwrap();

pub(crate) fn define(city: &mut City) -> Result<(), Error> {
    for (name, def) in [
        ("treasury", ColumnDef::int(None)),
        ("mood", ColumnDef::real(Kind::Household).with_default(0.5).with_merge(Merge::Mean)),
        ("favourite", ColumnDef::reference(Kind::Node, Kind::Park)),
    ] {
        let column = city.define_column(def)?;
        city.set_name(column, name)?;
    }
    Ok(())
}

pub(crate) fn play(city: &mut City, luck: &mut Luck, turn: u64) -> Result<(), Error> {
    let [treasury, mood, favourite] =
        ["treasury", "mood", "favourite"].map(|name| city.find(name).unwrap_or_default());
    city.run_system(MOODS, |chunk: &Chunk<HouseholdId>| {
        let (money, mut moods) = (chunk.read::<i64>(ColumnId::MONEY)?, chunk.write::<Real>(mood)?);
        for ((mood, money), roll) in moods.iter_mut().zip(&*money).zip(chunk.rolls(0)) {
            *mood = *mood / 2 + Real::from_bits(money * i64::from(roll >> 12));
        }
        Ok(())
    })?;

    let (node, park) = (luck.node(city)?, luck.pick(city, Kind::Park, city.all::<ParkId>())?);
    city.set_reference(node, favourite, Some(park.into()))?;
    if turn % 7 == 3 {
        let sale = [
            Command::Remove { thing: park.into() },
            Command::AddNumber { thing: Id::CITY, column: treasury, amount: 4e12 },
        ];
        let inverse = city.apply_undoable(&sale)?.inverse;
        city.apply_all(&inverse)?;
    }
    let fans = city.referrers(city.current(park).unwrap_or_default(), favourite)?;
    city.add_number(Id::CITY, treasury, fans.len() as f64)
}
