/* Services, lockstep, rollback, previews, replays and content, as a C program uses them. */

#include <burgh.h>
#include <math.h>

#include "check.h"

static uint64_t hash_of(BurghCity *city) {
    uint64_t hash;
    OK(burgh_hash(city, &hash));
    return hash;
}

typedef struct {
    BurghCity *city;
    BurghServiceId health;
    BurghNodeId gate, door;
    BurghRoadId road;
    BurghBuildingDef clinic;
} Town;

/* One street of 400 m, and a type of clinic that reaches 1,000 m. */
static Town town(void) {
    Town it;
    OK(burgh_new(7, &it.city));
    /* The array in a default outlasts later calls. */
    BurghDepotDef depot = burgh_default_depot_def();
    BurghServiceDef service = burgh_default_service_def();
    OK(burgh_define_service(it.city, &service, &it.health));
    BurghServiceCoverage coverage = burgh_default_service_coverage();
    coverage.service = it.health, coverage.range = 1000, coverage.magnitude = 2;
    BurghBuildingTypeDef type = burgh_default_building_type_def();
    type.coverage = &coverage, type.coverage_count = 1;
    it.clinic = burgh_default_building_def();
    OK(burgh_define_building_type(it.city, &type, &it.clinic.building_type));

    OK(burgh_add_node(it.city, 0, 0, &it.gate));
    OK(burgh_add_node(it.city, 400, 0, &it.door));
    it.clinic.node = it.gate;
    BurghLaneTypeDef asphalt = burgh_default_lane_type_def();
    BurghLaneDef lane = burgh_default_lane_def();
    OK(burgh_define_lane_type(it.city, &asphalt, &lane.lane_type));
    lane.wear = 3;
    BurghRoadDef road = burgh_default_road_def();
    road.lanes = &lane, road.lanes_count = 1;
    road.has_street = true, road.street.from = it.gate, road.street.to = it.door;
    OK(burgh_add_road(it.city, &road, &it.road));
    CHECK(depot.trades_count == 2 && depot.trades[0] == BURGH_TRADE_ROADS && depot.trades[1] == BURGH_TRADE_PARKS);
    return it;
}

static void lockstep_and_previews(void) {
    Town it = town();
    BurghCity *city = it.city, *peer = town().city, *preview;
    BurghBuildingId building = 1;
    const uint8_t *wire;
    const BurghApplied *applied;
    size_t size, count;

    OK(burgh_begin_commands(city));
    OK(burgh_add_building(city, &it.clinic, &building));
    OK(burgh_end_commands(city, &wire, &size));
    OK(burgh_what_if(city, wire, size, &preview));
    OK(burgh_apply_all(peer, wire, size, &applied, &count));

    double coverage;
    OK(burgh_coverage_at(preview, it.door, it.health, &coverage));
    CHECK(building > 1 && fabs(coverage - 2 * (1 - 0.4)) < 1e-3 && count == 1);

    const BurghDifference *differences;
    OK(burgh_diff(city, peer, 100, &differences, &count));
    while (count > 0 && differences[count - 1].thing != applied[0].added) count--;
    CHECK(count > 0 && *differences[count - 1].field);
    OK(burgh_apply_all(city, wire, size, &applied, &count));
    CHECK(hash_of(city) == hash_of(peer));
    OK(burgh_diff(city, city, 100, &differences, &count));
    CHECK(count == 0);
    CHECK(burgh_apply_all(city, wire, size - 1, &applied, &count) != BURGH_OK);

    /* A batch is refused whole. */
    BurghSplit split;
    OK(burgh_begin_commands(city));
    OK(burgh_split_road(city, it.road, 0.5, &split));
    OK(burgh_split_road(city, it.road, 1, &split));
    OK(burgh_end_commands(city, &wire, &size));
    CHECK(burgh_apply_all(city, wire, size, &applied, &count) != BURGH_OK);
    CHECK(strstr(burgh_last_error(), "command 1") && !strcmp(burgh_last_error_reason(), "split_at_end"));
    CHECK(hash_of(city) == hash_of(peer));
    CHECK(burgh_end_commands(city, &wire, &size) == BURGH_ERROR_BAD_VALUE);
    burgh_free(preview), burgh_free(peer), burgh_free(city);
}

static void rollback(void) {
    Town it = town();
    BurghCity *city = it.city, *opened;
    uint64_t hash = hash_of(city);
    BurghSplit split;
    const BurghId *changed;
    size_t count;

    BurghSnapshot *snapshot;
    OK(burgh_snapshot(city, &snapshot));
    OK(burgh_split_road(city, it.road, 0.25, &split));
    OK(burgh_changed_since(city, snapshot, BURGH_KIND_ROAD, &changed, &count));
    OK(burgh_restore(city, snapshot));
    CHECK(count == 2 && changed[1] == split.road && hash_of(city) == hash);
    CHECK(burgh_restore(city, NULL) == BURGH_ERROR_NULL_POINTER);

    float wear[2] = {-1, -1};
    uint32_t needed;
    OK(burgh_fill_wear(city, NULL, 0, &needed));
    OK(burgh_fill_wear(city, wear, needed, &needed));
    CHECK(needed == 1 && wear[0] == 3 && wear[1] == -1);

    burgh_free(city);
    OK(burgh_open_snapshot(snapshot, &opened));
    burgh_free_snapshot(snapshot);
    OK(burgh_check_invariants(opened));
    CHECK(hash_of(opened) == hash);
    burgh_free(opened);
}

static void replays(void) {
    Town it = town();
    BurghCity *viewer;
    BurghBuildingId building;
    BurghPlayed played;
    const uint8_t *replay;
    size_t size;
    OK(burgh_start_recording(it.city, 1000));
    OK(burgh_add_building(it.city, &it.clinic, &building));
    OK(burgh_advance(it.city, 5000));
    OK(burgh_stop_recording(it.city, &replay, &size));
    OK(burgh_new(0, &viewer));
    OK(burgh_subscribe(viewer, &(BurghEventKind){BURGH_EVENT_KIND_REQUEST_OPENED}, 1));
    CHECK(burgh_play_replay(viewer, replay, size - 1, &played) == BURGH_ERROR_TRUNCATED);
    OK(burgh_play_replay(viewer, replay, size, &played));
    CHECK(played.verified && played.skipped == 0 && !*played.note);
    CHECK(hash_of(viewer) == hash_of(it.city));
    const BurghEventKind *kinds;
    OK(burgh_subscriptions(viewer, &kinds, &size));
    CHECK(size == 1 && kinds[0] == BURGH_EVENT_KIND_REQUEST_OPENED);
    burgh_free(viewer), burgh_free(it.city);
}

static void changes(void) {
    Town it = town();
    BurghCity *city = it.city;
    BurghLaneDef lane;
    OK(burgh_lane(city, it.road, 0, &lane));
    lane.span_to = 0.5;
    OK(burgh_set_lane(city, it.road, 0, &lane));

    const uint8_t *wire;
    size_t size;
    OK(burgh_begin_commands(city));
    OK(burgh_repair(city, it.road, NULL));
    OK(burgh_pending_lane(city, it.road, 0, &lane));
    CHECK(lane.wear == 0 && lane.span_to > 0.49 && lane.span_to < 0.51);
    OK(burgh_end_commands(city, &wire, &size));
    OK(burgh_pending_lane(city, it.road, 0, &lane));
    CHECK(lane.wear > 0);
    burgh_free(city);
}

static void redefinitions(void) {
    Town it = town();
    BurghCity *city = it.city;
    BurghLaneDef lane;
    OK(burgh_lane(city, it.road, 0, &lane));

    BurghRedefinition change = burgh_default_redefinition();
    change.id = lane.lane_type, change.has_lane_type = true;
    OK(burgh_lane_type(city, lane.lane_type, &change.lane_type));
    change.lane_type.time_factor = 2;
    OK(burgh_redefine(city, &change, 1));

    BurghRedefinition both[2] = {burgh_default_redefinition(), change};
    both[0].id = BURGH_TRADE_PARKS, both[0].has_trade = true;
    both[1].lane_type.traffic_factor = 3;
    OK(burgh_redefine(city, both, 2));
    BurghLaneTypeDef asphalt;
    BurghTradeDef parks;
    OK(burgh_lane_type(city, lane.lane_type, &asphalt));
    OK(burgh_trade(city, BURGH_TRADE_PARKS, &parks));
    CHECK(asphalt.time_factor == 2 && asphalt.traffic_factor == 3 && parks.stat == 0);

    change.has_trade = true;
    CHECK(burgh_redefine(city, &change, 1) == BURGH_ERROR_BAD_VALUE);
    change.has_lane_type = false;
    CHECK(burgh_redefine(city, &change, 1) == BURGH_ERROR_WRONG_KIND);
    change.has_trade = false;
    CHECK(burgh_redefine(city, &change, 1) == BURGH_ERROR_BAD_VALUE);
    burgh_free(city);
}

static void lists(void) {
    Town it = town();
    const BurghNodeId *nodes;
    const BurghRoadId *roads;
    size_t node_count, road_count;
    OK(burgh_ids(it.city, BURGH_KIND_NODE, &nodes, &node_count));
    /* The list of one kind outlasts those of others. */
    for (size_t n = 0; n < node_count; n++) OK(burgh_ids(it.city, BURGH_KIND_ROAD, &roads, &road_count));
    CHECK(node_count == 2 && nodes[0] == it.gate && nodes[1] == it.door && road_count == 1 && roads[0] == it.road);
    CHECK(burgh_ids(it.city, UINT32_MAX, &roads, &road_count) == BURGH_ERROR_BAD_VALUE);
    burgh_free(it.city);
}

static void content(void) {
    BurghCity *city = town().city;
    BurghContentReport report;
    BurghId lawn;
    OK(burgh_apply_content(city, "[park_type.lawn]\npool = 900\n", &report));
    OK(burgh_find_named(city, BURGH_KIND_PARK_TYPE, "lawn", &lawn));
    CHECK(lawn != 0 && report.added_count == 1 && !strcmp(report.added[0], "park_type.lawn"));
    CHECK(burgh_apply_content(city, "[park_type.lawn]\npol = 1\n", &report) == BURGH_ERROR_BAD_CONTENT);
    CHECK(strstr(burgh_last_error(), "pol"));
    burgh_free(city);
}

int main(void) {
    typedef struct { char first; uint64_t wide; } Probe;
    CHECK(burgh_wide_alignment() == offsetof(Probe, wide));
    lockstep_and_previews();
    rollback();
    replays();
    changes();
    redefinitions();
    lists();
    content();
    return 0;
}
