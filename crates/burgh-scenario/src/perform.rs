//! Changes that a person makes while the city runs. Each is an entry of the timeline, so a text can repeat it.

use std::sync::Arc;

use burgh::{City, TICKS_PER_DAY};

use crate::content;
use crate::script::Script;
use crate::source::{Path, Problem};
use crate::timeline::Performed;
use crate::{Diagnostics, Scenario, timeline};

impl Script {
    /// Takes entries of a timeline now, all or nothing, and adds them to the timeline. Each is what stands between
    /// an inline table's braces, without `day`. They come after what the scenario itself does at this tick.
    ///
    /// ```
    /// use burgh_scenario::{Scenario, TEMPLATE};
    ///
    /// let (mut city, mut script) = Scenario::parse(TEMPLATE)?.start()?;
    /// script.advance(&mut city, 1000);
    /// script.perform(&mut city, &[r#"road = "high street", split = 0.5"#])?;
    /// script.advance(&mut city, 1000);
    ///
    /// let (mut again, mut its_script) = Scenario::parse(&script.effective_text())?.start()?;
    /// its_script.advance(&mut again, 2000);
    /// assert_eq!(again.hash(), city.hash());
    /// # Ok::<(), burgh_scenario::Diagnostics>(())
    /// ```
    pub fn perform(
        &mut self,
        city: &mut City,
        entries: &[impl AsRef<str>],
    ) -> Result<Performed, Diagnostics> {
        self.perform_or(city, entries, |written, problems| written.source.locate(problems, true))
    }

    /// [Performs](Self::perform) an edit of the scenario's text: one entry whose `content` has the definitions and
    /// settings in which the two differ. If they differ in none, there is no entry. Errors point into `after`.
    pub fn perform_edit(
        &mut self,
        city: &mut City,
        before: &Scenario,
        after: &Scenario,
    ) -> Result<Performed, Diagnostics> {
        let locate = |problems| after.source.locate(problems, true);
        let edit = content::edit(&before.layer, &after.layer, city, self.origin())
            .map_err(|it| locate(vec![it]))?;
        let mut done = match edit {
            // They lie under `timeline.0.content`.
            Some(content) => {
                self.perform_or(city, &[format!("content = {content}")], |_, problems| {
                    locate(problems.into_iter().map(|it| it.below(3)).collect())
                })?
            }
            None => Performed::default(),
        };
        done.report.note_missing(&after.layer, city, &self.kept.names);
        Ok(done)
    }

    fn perform_or(
        &mut self,
        city: &mut City,
        entries: &[impl AsRef<str>],
        refusal: impl FnOnce(&Scenario, Vec<Problem>) -> Diagnostics,
    ) -> Result<Performed, Diagnostics> {
        let (now, entries) =
            (city.tick(), Vec::from_iter(entries.iter().map(|it| it.as_ref().to_owned())));
        // A day has a power of two of ticks, so this is exact.
        let day = now as f64 / TICKS_PER_DAY as f64;
        let tables: Vec<_> =
            entries.iter().map(|keys| Arc::from(format!("{{ day = {day}, {keys} }}"))).collect();
        let written = Scenario::of_entries(&tables)?;
        if written.file.timeline.len() != entries.len()
            || tables.iter().any(|it| it.parse::<toml_edit::Value>().is_err())
        {
            return Err(refusal(
                &written,
                vec![Path::default().problem("each entry must be the keys of one table")],
            ));
        }

        let (before, mut script) = (city.snapshot(), self.clone());
        let (first, mut done) =
            (script.entries_before(now + 1), Performed { entries, ..Performed::default() });
        script.begin_tick(city);
        script.add_to_timeline(&written);
        if let Err(problems) =
            (first..first + tables.len()).try_for_each(|place| script.take(place, city, &mut done))
        {
            city.restore(&before);
            return Err(refusal(&written, problems));
        }
        script.kept.begun = Some(now);
        script.kept.performed.extend(tables);
        *self = script;
        Ok(done)
    }

    /// Each goes after those that are there for its tick.
    pub(crate) fn add_to_timeline(&mut self, performed: &Scenario) {
        let mut entries =
            [&self.timeline, &timeline::sorted(&performed.file.timeline, true)[..]].concat();
        entries.sort_by_key(|entry| entry.tick());
        self.timeline = entries.into();
    }
}
