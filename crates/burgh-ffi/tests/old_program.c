/* A program built against an earlier header, whose structs had fewer fields, works with today's
 * library. They are on the heap, so that valgrind sees a read or a write past their ends. */

#include <stdbool.h>
#include <stdint.h>

#include "check.h"

#define STRUCT typedef struct __attribute__((aligned(8)))
STRUCT { uint64_t lane_type; uint32_t status; double wear; } Lane;
STRUCT { const Lane *lanes; size_t lanes_count; } RoadDef;
STRUCT { uint32_t status; bool native, maintained; uint32_t lanes; double start_wear, end_wear; } Road;
STRUCT { double time_factor; } LaneType;
STRUCT { uint32_t base_decay; } ParkSettings;
STRUCT { uint32_t threshold; } RoadSettings;
STRUCT { ParkSettings parks; RoadSettings roads; } Settings;
#define LAYOUT "LaneDef=3 RoadDef=1 Road=6 LaneTypeDef=1 ParkSettings=1 RoadSettings=1 Settings=2"

const char *burgh_last_error(void);
uint32_t burgh_new_in(const char *, uint64_t, void **);
uint32_t burgh_default_in(const char *, const char *, void *);
uint32_t burgh_set_settings(void *, const Settings *);
uint32_t burgh_settings(void *, Settings *);
uint32_t burgh_define_lane_type(void *, const LaneType *, uint64_t *);
uint32_t burgh_add_road(void *, const RoadDef *, uint64_t *);
uint32_t burgh_road(void *, uint64_t, Road *);
uint32_t burgh_lanes(void *, uint64_t, const Lane **, size_t *);
void burgh_free(void *);

int main(void) {
    void *city;
    OK(burgh_new_in(LAYOUT, 7, &city));

    /* One struct inside another. */
    Settings *settings = malloc(sizeof *settings);
    OK(burgh_default_in(LAYOUT, "Settings", settings));
    settings->roads.threshold = 42;
    OK(burgh_set_settings(city, settings));
    settings->roads.threshold = 0;
    OK(burgh_settings(city, settings));
    CHECK(settings->roads.threshold == 42 && settings->parks.base_decay > 0);

    /* An array inside a struct. */
    uint64_t asphalt, id;
    OK(burgh_define_lane_type(city, &(LaneType){0.5}, &asphalt));
    Lane *lanes = malloc(2 * sizeof *lanes);
    lanes[0] = (Lane){asphalt, 0, 1};
    lanes[1] = (Lane){asphalt, 0, 3};
    OK(burgh_add_road(city, &(RoadDef){lanes, 2}, &id));

    /* Results. `maintained` and the lanes' spans, which this program cannot set, got their defaults. */
    Road *road = malloc(sizeof *road);
    OK(burgh_road(city, id, road));
    CHECK(road->maintained && road->lanes == 2 && road->end_wear == 3);
    const Lane *given;
    size_t count;
    OK(burgh_lanes(city, id, &given, &count));
    CHECK(count == 2 && given[1].lane_type == asphalt && given[1].wear == 3);

    free(settings);
    free(lanes);
    free(road);
    burgh_free(city);
    return 0;
}
