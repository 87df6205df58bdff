//! What a game does inside a frame: rollback, previews, batches and reads.

use alloc::vec;

use burgh::*;

use crate::luck::Luck;

pub(crate) fn play(city: &mut City, luck: &mut Luck, turn: u64) -> Result<(), Error> {
    let node = luck.node(city)?;
    let park =
        ParkDef::new(luck.pick(city, Kind::ParkType, city.all::<ParkTypeId>())?).with_node(node);
    let wire = Command::encode(&[Command::AddPark { park }]);
    let batch = Command::decode(&wire).map_err(|_| Error::NotPossible { reason: "bad wire" })?;
    let reading = match turn % 5 {
        0 => {
            let snapshot = city.snapshot();
            city.apply_all(&batch)?;
            city.advance(700);
            let reading =
                city.changed_since(&snapshot, Kind::Park).len() as u64 ^ city.sync_hash(turn);
            city.restore(&snapshot);
            reading
        }
        1 => preview(city, &batch, node)?,
        2 => overlays(city)?,
        3 => {
            let stat = city.find::<StatId>("land value").unwrap_or_default();
            city.local_modifier(node, stat)?.apply(100.0).to_bits()
        }
        _ => {
            let day = city.ledger().today;
            (day.support_wanted + day.upkeep_wanted).to_bits() ^ city.out_of_reach().len() as u64
        }
    };
    take_in(city, reading)
}

/// Never inlined, so that the firmware's stack holds a second city only meanwhile.
#[inline(never)]
fn preview(city: &mut City, batch: &[Command], node: NodeId) -> Result<u64, Error> {
    Ok(city.what_if(batch)?.coverage_at(node, ServiceId::PARKS)?.to_bits())
}

/// A digest of what a renderer reads.
fn overlays(city: &City) -> Result<u64, Error> {
    let mut buffer = vec![0.0; 256];
    let (wear, rest) = buffer.split_at_mut(128);
    let (coverage, crews) = rest.split_at_mut(96);
    city.fill_wear(wear);
    city.fill_coverage(city.all::<ServiceId>().last().unwrap_or_default(), coverage)?;
    city.fill_crew_positions(crews);
    let bits = buffer.iter().map(|value| u64::from(value.to_bits()));
    let worst = city.worst(Kind::Road, 3)?.into_iter().map(Id::to_bits);
    Ok(bits.chain(worst).fold(0, |digest, word| digest.wrapping_mul(31).wrapping_add(word)))
}

/// Puts a number into the state, so that the hash covers queries and events too.
pub(crate) fn take_in(city: &mut City, reading: u64) -> Result<(), Error> {
    let household = city.all::<HouseholdId>().next().unwrap_or_default();
    city.add_money(&[Money::new(household, (reading % 9973) as i32)])
}
