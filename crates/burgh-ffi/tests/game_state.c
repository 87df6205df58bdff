/* Columns, orders, undo and layers, as a C program uses them. */

#include <burgh.h>

#include "check.h"

static double number(BurghCity *city, BurghId thing, BurghColumnId column) {
    double value;
    OK(burgh_number(city, thing, column, &value));
    return value;
}

static void columns(BurghCity *city) {
    BurghHouseholdDef family = burgh_default_household_def();
    BurghHouseholdId homes[20];
    for (int n = 0; n < 20; n++) {
        family.money = 100 * n;
        OK(burgh_add_household(city, &family, &homes[n]));
    }

    BurghColumnDef def = burgh_default_column_def();
    def.has_on = true, def.on = BURGH_KIND_HOUSEHOLD;
    BurghColumnId rent;
    OK(burgh_define_column(city, &def, &rent));

    uint32_t slice = 3;
    const double *money;
    size_t count;
    OK(burgh_read_column(city, BURGH_COLUMN_MONEY, &slice, &money, &count));
    double *rents = malloc(count * sizeof *rents);
    for (size_t n = 0; n < count; n++) rents[n] = money[n] / 10;
    OK(burgh_write_column(city, rent, &slice, rents, count));
    free(rents);

    CHECK(number(city, homes[3], rent) == 30 && number(city, homes[19], rent) == 190);
    CHECK(number(city, homes[4], rent) == 0);
    CHECK(burgh_set_number(city, BURGH_CITY, rent, 1) == BURGH_ERROR_WRONG_KIND);
    CHECK(burgh_set_number(city, homes[0], rent, 0.5) != BURGH_OK && !strcmp(burgh_last_error_reason(), "not_whole"));
}

static void orders(BurghCity *city) {
    BurghRoadDef def = burgh_default_road_def();
    def.has_street = true;
    OK(burgh_add_node(city, 0, 0, &def.street.from));
    BurghRoadId road;
    const uint8_t *wire;
    size_t size;

    OK(burgh_begin_commands(city));
    OK(burgh_add_node(city, 0, 500, &def.street.to));
    OK(burgh_add_road(city, &def, &road));
    OK(burgh_end_commands(city, &wire, &size));
    BurghDone done;
    OK(burgh_apply_undoable(city, wire, size, &done));
    road = done.applied[1].added;

    BurghRoad built;
    OK(burgh_road(city, road, &built));
    CHECK(built.length == 500 && built.street.to == done.applied[0].added);
    BurghDone undone;
    OK(burgh_apply_undoable(city, done.inverse, done.inverse_size, &undone));
    CHECK(burgh_road(city, road, &built) == BURGH_ERROR_STALE_ID);
    OK(burgh_apply_undoable(city, undone.inverse, undone.inverse_size, &done));
    OK(burgh_current(city, road, &road));
    OK(burgh_road(city, road, &built));
    CHECK(built.length == 500);
}

static void layers(BurghCity *city) {
    BurghContentReport report;
    BurghSettings settings;
    OK(burgh_apply_layer(city, "base", "crews.speed = 10", &report));
    OK(burgh_apply_layer(city, "fast", "crews.speed = 99\n[lane_type.rail]", &report));
    CHECK(report.overlaps_count == 1 && !strcmp(report.overlaps[0].key, "crews.speed"));
    OK(burgh_remove_layer(city, "fast", &report));
    CHECK(report.retired_count == 1 && !strcmp(report.retired[0], "lane_type.rail"));
    OK(burgh_settings(city, &settings));
    CHECK(settings.crews.speed == 10);
}

int main(void) {
    BurghCity *city;
    OK(burgh_new(7, &city));
    columns(city);
    orders(city);
    layers(city);
    burgh_free(city);
    return 0;
}
