use burgh_coverage::{Coverage, Steps};
use burgh_maintenance::{Upkeep, crew, neglect};
use burgh_modifier::{Effect, Effects, Mode, Modifier, efficiency, slider_position};
use burgh_num::{Dice, Scalar};
use burgh_wear::Ends;

/// Where targets are known to differ if a formula lets them.
const AWKWARD: [f32; 10] =
    [0.0, -0.0, f32::NAN, f32::INFINITY, f32::MIN, f32::MIN_POSITIVE, 1e-42, -1.0, 0.5, 10.0];

/// A hash of the bits that every `f32` formula gives for plain, awkward and arbitrary inputs.
pub fn formula_hash() -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for round in 0..2000 {
        // Opaque, so that the target computes this and not the compiler.
        let dice = Dice::new(core::hint::black_box(1), 0, round);
        let inputs = [0, 1, 2, 3].map(|place| match dice.roll(place) {
            roll if roll % 8 == 0 => AWKWARD[(roll >> 8) as usize % AWKWARD.len()],
            roll if roll % 8 == 1 => f32::from_bits(roll),
            roll => (roll >> 8) as f32 / 2e6 - 1.0,
        });
        for word in results(inputs, dice.roll(4) as u16, round) {
            hash = (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    hash
}

fn results([a, b, c, d]: [f32; 4], count: u16, round: u64) -> impl Iterator<Item = u32> {
    let mut modifier = Modifier::NONE;
    modifier.add(Mode::Absolute, a);
    modifier.add(Mode::Relative, b);
    modifier.add(Mode::InverseRelative, c);
    let merged = Effects::<_, _, 1>::new(&[
        Effect::new((), Mode::Relative, a, b),
        Effect::new((), Mode::Relative, c, d),
    ]);
    let steps = Steps::<f32>::default();
    let coverage = steps.scale(
        Coverage::new(a, b, c),
        steps.step(4000, Upkeep::default().decayed(count % 4000, 3, count as u8)),
    );
    let wear = burgh_wear::road_wear([(a, Ends::of_span(c, 1.0)), (b, Ends::BOTH)]);

    let reals = [
        modifier.apply(d),
        merged.map_or(0.0, |merged| merged.as_slice()[0].amount(efficiency([c, d]))),
        slider_position(a, b, c),
        coverage.range(),
        coverage.at_door(d, count.into()),
        burgh_wear::worn(a, burgh_wear::step(b)),
        burgh_wear::repaired(a, burgh_wear::traffic_wear(b, count.into())),
        burgh_wear::speed_factor(wear, c),
        crew::shift(crew::road_work(a, b), crew::park_work(count, 100), c),
        a.round_to_hundredths(),
        burgh_wear::worn_after(a, b, count.into()),
        crew::allowance(a),
        crew::delay(b, c),
        crew::patience(c, d),
        neglect::condition(4000, count % 4000),
    ];
    let wholes = [
        burgh_wear::priority(wear, burgh_wear::THRESHOLD).cast_unsigned(),
        burgh_wear::visits_until(a, b, c).unwrap_or(0),
        crew::fleet(count.into(), a),
        crew::ticks_for(a, b),
        burgh_household::Leanings::new(1, a, b).wants(round) as u32,
        burgh_frame::Schedule::ROAD_WEAR.slice(round << 30 | u64::from(count)).into(),
    ];
    reals.map(f32::to_bits).into_iter().chain(wholes)
}
