use super::invalid_name::Of;
use super::rename::Renamer;
use crate::rules::needs::tighten;
use crate::rules::prelude::*;
use crate::text::names::{SEPARATOR, SHORTEST_ALIAS};
use crate::{InputKind, Severity};

rule! {
    /// A name is longer than the provider allows.
    ///
    /// Names grow when a client puts its server's name in front. Up to 64 characters work everywhere.
    ///
    /// Where the API has no namespaces, a tool in one counts as `namespace__name`. With `server`, a tool that is not yet
    /// in a request counts as `server__name`. Not every client does so, and so that is a warning unless the limit is your own.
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
        if self.of == Of::Output {
            for name in self.of.names(cx) {
                self.check_name(cx, &mut renamer, name, None);
            }
        }
        for tool in cx.tools().filter(|tool| self.of.covers(tool)) {
            if let Some(name) = tool.name {
                self.check_name(cx, &mut renamer, name, Prefix::of(tool, cx));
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

impl LongName {
    fn check_name<'a>(
        &self,
        cx: &mut Context<'_, 'a>,
        renamer: &mut Renamer<'_, 'a>,
        name: Json<'a>,
        prefix: Option<Prefix>,
    ) {
        let (max, is_own) = (self.max, cx.row.is_own);
        let added = prefix.map_or(0, |prefix| length(prefix.name) + SEPARATOR.len());
        if !cx.worth_counting(name.text().len() + added, max) {
            return;
        }
        let own = length(name.text());
        let used = own + added;
        if !cx.exceeds(name, "characters in a name", used, max) {
            return;
        }
        let problem = match prefix.filter(|_| own <= max) {
            None => {
                cx.report(name, format!("the name is {own} characters long, and the limit is {max}")).help("shorten it")
            }
            Some(prefix) => {
                let front = quote(&format!("{}{SEPARATOR}", prefix.name));
                let problem = cx.report(
                    name,
                    format!("with {front} in front, the name is {used} characters long, and the limit is {max}"),
                );
                if !is_own {
                    problem.severity = problem.severity.max(Severity::Warning);
                }
                problem.help(format!("shorten the name of the tool or of the {}", prefix.owner))
            }
        };
        match max.checked_sub(added).filter(|&room| room >= SHORTEST_ALIAS) {
            Some(room) => renamer.offer(problem, name.text(), room),
            None if own > max => renamer.offer(problem, name.text(), max),
            None => {}
        }
    }
}

/// What goes in front of a tool's name before the provider sees it.
#[derive(Clone, Copy)]
struct Prefix<'p> {
    owner: &'static str,
    name: &'p str,
}

impl<'p> Prefix<'p> {
    fn of(tool: &Tool<'p>, cx: &Context<'p, '_>) -> Option<Self> {
        let features = cx.api.wire().features();
        // MCP's own limit is on the name as the server lists it.
        let is_listed = features.is_listing && !cx.row.is_own;
        if is_listed || !tool.is_callable() || cx.request.kind == InputKind::Request {
            return None;
        }
        match tool.namespace {
            Some(_) if features.namespaces => None,
            Some(name) => Some(Self { owner: "namespace", name }),
            None => Some(Self { owner: "server", name: cx.caller.server? }),
        }
    }
}
