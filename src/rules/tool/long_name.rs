use super::invalid_name::Of;
use super::rename::Renamer;
use crate::rules::needs::tighten;
use crate::rules::prelude::*;
use crate::text::names::SHORTEST_ALIAS;

rule! {
    /// A name is longer than the provider allows.
    ///
    /// Names grow when a client puts its server's name in front. Up to 64 characters work everywhere.
    "long-name": LongName { of: Of = Of::Tool, max: usize }
    judges: Value,
    fails: [("bedrock", r#"{ "name": "city_library_catalogue_server__find_book_by_isbn_or_title_or_author",
        "description": "Finds a book." }"#)],
    passes: [("bedrock", r#"{ "name": "city_library_catalogue_server__find_book_by_isbn_or_title_or_aut", "description": "" }"#)],
}

impl Rule for LongName {
    fn trigger(&self) -> Trigger {
        self.of.trigger()
    }

    fn check(&self, cx: &mut Context) {
        let mut renamer = Renamer::new(cx.request);
        for name in self.of.names(cx) {
            if !cx.worth_counting(name.text().len(), self.max) {
                continue;
            }
            let used = length(name.text());
            let max = self.max;
            if cx.exceeds(name, "characters in a name", used, max) {
                let problem = cx.report(name, format!("the name is {used} characters long, and the limit is {max}"));
                renamer.offer(problem.help("shorten it"), name.text(), max);
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        if self.of != Of::Output {
            tighten(&mut needs.max_name, self.max);
        }
    }

    fn unworkable(&self) -> Option<&'static str> {
        (self.max < SHORTEST_ALIAS).then_some("`max` has to be at least 9, which a stable alias needs")
    }
}
