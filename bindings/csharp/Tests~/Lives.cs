// Lives, as a C# program uses them.

using Burgh;
using static Checks;

static class Lives
{
    public static void Run()
    {
        using var city = new City(7);
        var citizen = city.AddCitizen(city.AddHousehold(new HouseholdDef()), new CitizenDef());
        // Everybody dies at the age of 2.
        city.StartLives(new LivesSettings { Mortality = new[] { 0.0, 0, 1 }, Arrivals = 0, Departures = 0 });
        city.SetYears(citizen, 1.5);
        Check(city.GetLivesSettings().DaysPerYear == 12, "what is left out has its default");
        Check(city.ExplainLife(citizen).Years == 1.5 && city.GetCensus().MeanAge == 1.5, "a citizen has an age");
        var events = city.AdvanceLives(24 * 262144);
        Check(events.Length == 1 && events[0].Kind == LifeEventKind.Died && events[0].Citizen == citizen, "the host hears of a death");
        Check(city.GetLivesTotals().Deaths == 1 && city.GetLivesYear() == 2, "two years have passed");
    }
}
