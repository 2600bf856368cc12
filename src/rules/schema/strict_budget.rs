use crate::json::sort_by_number;
use crate::model::SchemaUse;
use crate::rules::prelude::*;

/// How many of the schemas that use the most a finding names.
const MOST_NAMED: usize = 5;

choices! {
    /// Something that the strict schemas of a request share a supply of.
    #[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
    pub(crate) enum Budget {
        /// Strict tools.
        #[strum(to_string = "strict tools")]
        Tools = "tools",
        /// Optional parameters.
        #[strum(to_string = "optional parameters")]
        Optional = "optional",
        /// Parameters with a union type.
        #[strum(to_string = "parameters with a union type")]
        Unions = "unions",
    }
}

impl Budget {
    pub fn cost(self, usage: &SchemaUse) -> usize {
        let schema = &usage.schema;
        let nodes = schema.nodes.iter();
        let is_union = |node: &Node| node.has(Keyword::AnyOf) || node.types.len() > 1;
        match self {
            Self::Tools => usize::from(usage.tool.is_some()),
            Self::Optional => nodes
                .filter(|node| node.has(Keyword::Properties))
                .map(|node| schema.optional_properties(node).len())
                .sum(),
            Self::Unions => nodes.filter(|node| node.via == Keyword::Properties && is_union(node)).count(),
        }
    }
}

/// A strict tool with these optional parameters.
macro_rules! tool {
    ($name:literal: $($key:literal)*) => {
        concat!(r#"{"name":""#, $name, r#"","strict":true,"input_schema":{"type":"object","additionalProperties":false,"properties":{"#,
            $("\"", $key, r#"":{"type":"string"},"#,)* r#""z":{"type":"string"}}}}"#)
    };
}

rule! {
    /// The strict schemas of a request together use more than the provider compiles.
    ///
    /// Each tool may be fine alone. The finding names the tools that use the most; `convert` keeps tools strict for as
    /// long as the budget lasts.
    "strict-budget": StrictBudget {
        budget: Budget,
        max: usize,
        /// Whether the limit is for each schema alone.
        each: bool,
    }
    fails: [("anthropic", concat!(
        "[", tool!("find_book": "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l"),
        ",", tool!("renew": "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k"), "]",
    ))],
    passes: [("anthropic", concat!(
        "[", tool!("find_book": "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k"),
        ",", tool!("renew": "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k"), "]",
    ))],
}

impl Rule for StrictBudget {
    fn check(&self, cx: &mut Context) {
        let Self { budget, max, each } = *self;
        let what: &str = budget.into();
        let mut users: Vec<_> =
            cx.schemas().map(|usage| (budget.cost(usage), usage)).filter(|&(cost, _)| cost > 0).collect();
        if each {
            for (used, usage) in users.into_iter().filter(|&(used, _)| used > max) {
                cx.report(
                    usage.schema.root().json,
                    format!("one schema with {used} {what} may be too complex to compile"),
                )
                .help("simplify it, or send it without `strict`")
                .or_loosen(usage);
            }
            return;
        }
        // The tools that come first keep their share, as in `convert`.
        let mut spent = 0;
        let mut surplus = Vec::new();
        for &(cost, usage) in &users {
            if spent + cost <= max {
                spent += cost;
            } else {
                surplus.push(usage);
            }
        }
        let used = users.iter().map(|&(cost, _)| cost).sum();
        let tipping =
            if budget == Budget::Tools { None } else { surplus.first().map(|usage| usage.schema.root().json) };
        let Some(at) = tipping.or(cx.request.tool_list).or(users.first().map(|(_, usage)| usage.schema.root().json))
        else {
            return;
        };
        if users.is_empty() || !cx.exceeds(at, what, used, max) {
            return;
        }
        let tools = &cx.request.tools;
        let flags: Option<Vec<Json>> =
            surplus.iter().map(|usage| usage.strict_flag.filter(|flag| flag.is_true())).collect();
        let owner = if budget == Budget::Tools { "there are" } else { "together, the strict schemas have" };
        let problem = cx.report(at, format!("{owner} {used} {what}, and the limit for a request is {max}"));
        problem.help("keep `strict` for the tools that need it most");
        sort_by_number(&mut users, |&(cost, _)| cost);
        for &(cost, usage) in users.iter().rev().take(MOST_NAMED) {
            let user = usage.tool.map_or("the output schema".into(), |tool| quote(tools[tool].label()));
            problem.related(usage.schema.root().json, format!("{user} uses {cost}"));
        }
        problem.unsafe_fix(
            "turn `strict` off for the tools past the limit",
            flags.into_iter().flatten().map(|flag| Edit::replace(flag, false)),
        );
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.budgets.push((self.budget, self.max, self.each));
    }
}
