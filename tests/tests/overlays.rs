//! The reads for a renderer allocate nothing. Alone in its file, since the count is the whole process's.

use std::alloc::System;

use burgh::{Kind, ServiceId};
use burgh_tests::damage::specimen;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn filling_a_buffer_allocates_nothing() {
    let (mut city, mut buffer) = (specimen().unwrap(), [0.0; 64]);
    let _shares_every_page = city.snapshot();
    let region = Region::new(ALLOCATOR);
    let lengths = [
        city.fill_wear(&mut buffer),
        city.fill_maintenance(Kind::Park, &mut buffer).unwrap(),
        city.fill_maintenance(Kind::Building, &mut buffer).unwrap(),
        city.fill_coverage(ServiceId::PARKS, &mut buffer).unwrap(),
        city.fill_crew_positions(&mut buffer) / 2,
    ];
    assert_eq!(region.change().allocations + region.change().reallocations, 0);
    let kinds = [Kind::Road, Kind::Park, Kind::Building, Kind::Node, Kind::Crew];
    assert_eq!(lengths, kinds.map(|kind| city.count(kind)));
    city.worst(Kind::Road, 1).unwrap();
    assert!(region.change().allocations > 0, "the count works");
}
