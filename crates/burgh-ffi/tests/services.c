/* Demand, pipes, entrances and rules, as a C program uses them. */

#include <burgh.h>

#include "check.h"

static double efficiency(BurghCity *city, BurghBuildingId id) {
    BurghBuilding building;
    OK(burgh_catch_up(city));
    OK(burgh_building(city, id, &building));
    return building.efficiency;
}

static BurghBuildingId build(BurghCity *city, const BurghBuildingTypeDef *type, BurghNodeId node) {
    BurghBuildingDef def = burgh_default_building_def();
    BurghBuildingId id;
    def.node = node;
    OK(burgh_define_building_type(city, type, &def.building_type));
    OK(burgh_add_building(city, &def, &id));
    return id;
}

int main(void) {
    BurghCity *city;
    OK(burgh_new(7, &city));
    BurghTradeDef trade = burgh_default_trade_def();
    BurghRoadDef pipe = burgh_default_road_def();
    BurghRoadId main_pipe;
    OK(burgh_define_trade(city, &trade, &pipe.trade));
    OK(burgh_add_node(city, 0, 0, &pipe.street.from));
    OK(burgh_add_node(city, 400, 0, &pipe.street.to));
    pipe.has_street = true, pipe.passable = false;
    OK(burgh_add_road(city, &pipe, &main_pipe));

    BurghHouseholdDef family = burgh_default_household_def();
    BurghCitizenDef child = burgh_default_citizen_def();
    BurghHouseholdId home;
    BurghCitizenId citizen;
    family.node = pipe.street.to, child.age = BURGH_AGE_CHILD;
    OK(burgh_add_household(city, &family, &home));
    OK(burgh_add_citizen(city, home, &child, &citizen));

    BurghServiceDef water = burgh_default_service_def();
    BurghServiceCoverage supply = {.range = 1000, .has_capacity = true, .capacity = 2, .magnitude = 1};
    water.has_demand = true, water.demand.child = 4, water.falloff = BURGH_FALLOFF_NONE, water.carried_by = pipe.trade;
    OK(burgh_define_service(city, &water, &supply.service));
    BurghCurvePoint needs[] = {{0, -1}, {1, 0}};
    BurghRuleDef thirst = {.from = supply.service, .curve = needs, .curve_count = 2, .mode = BURGH_MODE_RELATIVE};
    BurghRuleId rule;
    OK(burgh_define_stat(city, "output", &thirst.stat));
    OK(burgh_define_rule(city, &thirst, &rule));

    BurghBuildingTypeDef gives = burgh_default_building_type_def(), takes = gives;
    gives.coverage = &supply, gives.coverage_count = 1, takes.efficiency_stat = thirst.stat;
    BurghBuildingId tower = build(city, &gives, pipe.street.from), mill = build(city, &takes, pipe.street.to);
    double load;
    OK(burgh_load_on(city, tower, supply.service, &load));
    CHECK(load == 4 && efficiency(city, mill) == 0.5);
    BurghBuildingExplanation why;
    OK(burgh_explain_building(city, mill, &why));
    CHECK(why.has_stat && why.stat.sources[0].thing == rule && why.stat.sources[0].strength == 0.5);

    OK(burgh_destroy(city, main_pipe));
    CHECK(efficiency(city, mill) == 0);
    OK(burgh_set_entrances(city, tower, &pipe.street.to, 1));
    CHECK(efficiency(city, mill) == 0.5);

    bool yes = true;
    BurghRoad road;
    OK(burgh_set_walkable(city, main_pipe, &yes));
    OK(burgh_road(city, main_pipe, &road));
    CHECK(road.walkable && !road.passable);
    needs[1].reading = 0;
    CHECK(burgh_define_rule(city, &thirst, &rule) != BURGH_OK && !strcmp(burgh_last_error_reason(), "curve_not_rising"));
    burgh_free(city);
    return 0;
}
