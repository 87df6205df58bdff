/* Calls, urgent trades and routes, as a C program uses them. */

#include <burgh.h>

#include "check.h"

int main(void) {
    BurghCity *city;
    OK(burgh_new(7, &city));
    BurghTradeDef engines = burgh_default_trade_def();
    BurghCallTypeDef def = burgh_default_call_type_def();
    BurghCallTypeId fire;
    /* A metre a tick. */
    engines.urgent = true, engines.has_speed = true, engines.speed = 262.144;
    OK(burgh_define_trade(city, &engines, &def.trade));
    def.work = 1, def.has_deadline_minutes = true, def.deadline_minutes = 1;
    OK(burgh_define_call_type(city, &def, &fire));

    BurghRoadDef street = burgh_default_road_def();
    BurghDepotDef station = burgh_default_depot_def();
    BurghRoadId road;
    BurghDepotId depot;
    OK(burgh_add_node(city, 0, 0, &street.street.from));
    OK(burgh_add_node(city, 512, 0, &street.street.to));
    street.has_street = true, station.node = street.street.from, station.trades = &def.trade, station.trades_count = 1;
    OK(burgh_add_road(city, &street, &road));
    OK(burgh_add_depot(city, &station, &depot));

    BurghRoute route;
    float reach[4];
    uint32_t length;
    OK(burgh_route(city, def.trade, street.street.from, street.street.to, &route));
    CHECK(route.ticks == 512 && route.roads_count == 1 && route.roads[0] == road);
    OK(burgh_fill_nearest_depots(city, def.trade, reach, 4, &length));
    CHECK(length == 4 && reach[2] == 0 && reach[3] == 2.8125f);

    BurghRequestId first, second;
    BurghRequestExplanation why;
    OK(burgh_open_call(city, street.street.to, fire, &first));
    OK(burgh_open_call(city, street.street.to, fire, &second));
    OK(burgh_set_call_priority(city, second, 90));
    OK(burgh_explain_request(city, second, &why));
    CHECK(why.has_arrival && why.arrival == 16 + 512);
    OK(burgh_cancel_call(city, first));
    OK(burgh_advance(city, 5000));
    BurghCallTotals totals;
    OK(burgh_call_totals(city, fire, &totals));
    CHECK(totals.opened == 2 && totals.done == 1 && totals.cancelled == 1 && totals.missed == 1);
    burgh_free(city);
    return 0;
}
