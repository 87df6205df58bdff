/* Bad input gives a code and a message, and changes nothing. `cargo xtask hosts` runs this under valgrind. */

#include <burgh.h>

#include "check.h"

#define REFUSED(code, words, call) CHECK((call) == BURGH_ERROR_##code && strstr(burgh_last_error(), words))

int main(void) {
    BurghCity *city, *other = NULL;
    BurghId id, road, stale;
    BurghRoad view;
    uint64_t before, after;
    CHECK(*burgh_last_error() == 0);
    OK(burgh_new(7, &city));
    BurghLaneTypeDef asphalt = burgh_default_lane_type_def();
    BurghLaneDef lane = burgh_default_lane_def();
    OK(burgh_define_lane_type(city, &asphalt, &lane.lane_type));
    BurghRoadDef def = burgh_default_road_def();
    def.lanes = &lane;
    def.lanes_count = 1;
    OK(burgh_add_road(city, &def, &road));
    OK(burgh_add_road(city, &def, &stale));
    OK(burgh_remove(city, stale));
    OK(burgh_hash(city, &before));

    REFUSED(NULL_POINTER, "`city`", burgh_step(NULL));
    REFUSED(NULL_POINTER, "`out`", burgh_new(7, NULL));
    REFUSED(NULL_POINTER, "`out`", burgh_add_road(city, &def, NULL));
    REFUSED(NULL_POINTER, "`road`", burgh_add_road(city, NULL, &id));
    REFUSED(NULL_POINTER, "`name`", burgh_define_stat(city, NULL, &id));
    REFUSED(NULL_POINTER, "`traffic`", burgh_add_traffic(city, NULL, 1));
    REFUSED(NULL_POINTER, "`save`", burgh_load(NULL, 9, &other));
    OK(burgh_add_traffic(city, NULL, 0));
    REFUSED(STALE_ID, "road#1", burgh_road(city, stale, &view));
    REFUSED(WRONG_KIND, "expected road", burgh_road(city, lane.lane_type, &view));
    REFUSED(BAD_TEXT, "UTF-8", burgh_define_stat(city, "\xff", &id));
    REFUSED(BAD_VALUE, "`Part`", burgh_part_hash(city, 99, &after));
    REFUSED(BAD_VALUE, "negative", burgh_set_efficiency(city, road, &lane.wear, (size_t)-1));
    CHECK(burgh_abi_version() == BURGH_ABI_VERSION);
    REFUSED(ABI_MISMATCH, "build the program", burgh_new_for(BURGH_ABI_VERSION + 1, 7, &other));
    REFUSED(ABI_MISMATCH, "ABI version", burgh_load_for(BURGH_ABI_VERSION - 1, NULL, 0, &other));
    REFUSED(ABI_MISMATCH, "ABI version", burgh_default_for(BURGH_ABI_VERSION + 1, "Settings", &id));
    lane.status = 7;
    REFUSED(BAD_VALUE, "`Status`", burgh_add_road(city, &def, &id));
    def.lanes = NULL;
    REFUSED(NULL_POINTER, "array", burgh_add_road(city, &def, &id));

    size_t size;
    REFUSED(SHORT_BUFFER, "the buffer has 0", burgh_save(city, NULL, 0, &size));
    uint8_t *save = malloc(size - 1);
    REFUSED(SHORT_BUFFER, "bytes", burgh_save(city, save, size - 1, &size));
    REFUSED(NULL_POINTER, "`buffer`", burgh_save(city, NULL, size, &size));
    save = realloc(save, size);
    OK(burgh_save(city, save, size, &size));
    REFUSED(TRUNCATED, "truncated", burgh_load(save, size - 1, &other));
    const uint8_t *borrowed;
    size_t borrowed_size;
    OK(burgh_save_borrowed(city, NULL, 0, &borrowed, &borrowed_size));
    REFUSED(NULL_POINTER, "`attachment`", burgh_save_borrowed(city, NULL, 1, &borrowed, &borrowed_size));
    REFUSED(NULL_POINTER, "`out`", burgh_save_borrowed(city, NULL, 0, NULL, &borrowed_size));
    CHECK(borrowed_size == size && !memcmp(borrowed, save, size));
    free(save);
    OK(burgh_hash(city, &after));
    CHECK(before == after && other == NULL);

    /* What an absent option holds is never read. */
    BurghTraffic traffic;
    traffic.road = road;
    traffic.vehicles = 100;
    traffic.has_lane = false;
    OK(burgh_add_traffic(city, &traffic, 1));

    /* One result can be walked while others are asked for. */
    const BurghRoadId *roads;
    const BurghRoad *views;
    const char *name;
    OK(burgh_roads(city, &roads, &size));
    OK(burgh_name(city, BURGH_STAT_WEAR_RATE, &name));
    OK(burgh_read_roads(city, roads, size, &views, &size));
    CHECK(size == 1 && roads[0] == road && views[0].end_wear > 0.99 && !strcmp(name, "wear_rate"));

    /* A read that fails halfway leaves the last result as it was, with the arrays inside it. */
    BurghNodeId ends[41];
    const BurghNode *nodes;
    OK(burgh_add_node(city, 1, 0, &ends[0]));
    OK(burgh_add_node(city, 2, 0, &ends[1]));
    OK(burgh_set_street(city, road, &(BurghStreet){.from = ends[0], .to = ends[1]}));
    OK(burgh_read_nodes(city, ends, 1, &nodes, &size));
    for (int n = 0; n < 40; n++) ends[n] = ends[1];
    ends[40] = road;
    for (int n = 0; n < 2; n++) {
        REFUSED(WRONG_KIND, "expected node", burgh_read_nodes(city, ends, 41, &nodes, &size));
        CHECK(size == 1 && nodes[0].x == 1 && nodes[0].roads[0] == road);
    }

    burgh_free(city);
    burgh_free(NULL);
    return 0;
}
