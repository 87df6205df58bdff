/* Lives, as a C program uses them. */

#include <burgh.h>

#include "check.h"

int main(void) {
    BurghCity *city;
    BurghLivesTotals totals;
    OK(burgh_new(7, &city));
    CHECK(burgh_lives_totals(city, &totals) != 0);

    /* Everybody dies at the age of 2. */
    const double table[] = {0, 0, 1};
    BurghLivesSettings settings = burgh_default_lives_settings();
    CHECK(settings.mortality_count == 111 && settings.days_per_year == 12);
    settings.mortality = table, settings.mortality_count = 3, settings.arrivals = 0, settings.departures = 0;
    OK(burgh_start_lives(city, &settings));

    BurghHouseholdDef home = burgh_default_household_def();
    BurghCitizenDef person = burgh_default_citizen_def();
    BurghHouseholdId household;
    BurghCitizenId citizen;
    BurghLifeExplanation life;
    OK(burgh_add_household(city, &home, &household));
    OK(burgh_add_citizen(city, household, &person, &citizen));
    OK(burgh_set_years(city, citizen, 1.5));
    OK(burgh_explain_life(city, citizen, &life));
    CHECK(life.years == 1.5 && life.dying.value == 0);

    const BurghLifeEvent *events;
    size_t count;
    OK(burgh_advance_lives(city, 24 * BURGH_TICKS_PER_DAY, &events, &count));
    CHECK(count == 1 && events[0].kind == BURGH_LIFE_EVENT_KIND_DIED && (int)events[0].years == 2);
    OK(burgh_lives_totals(city, &totals));
    CHECK(totals.deaths == 1);
    burgh_free(city);
    return 0;
}
