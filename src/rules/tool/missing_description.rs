use crate::rules::prelude::*;

rule! {
    /// A tool, a namespace or a parameter has no description.
    ///
    /// The description is how the model decides when to call a tool, and what to pass.
    "missing-description": MissingDescription {
        /// Whether it is about parameters, and not about tools.
        of_parameters: bool,
    }
    fails: [
        ("", r#"{ "name": "find_book", "parameters": { "type": "object", "properties": {} } }"#),
        ("", r#"{ "name": "f", "description": "Finds.", "parameters": { "type": "object", "properties": { "q": { "type": "string" } } } }"#),
    ],
    passes: [("", r#"{ "name": "list_branches", "description": "Lists the library's branches." }"#)],
}

impl Rule for MissingDescription {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Tools)
    }

    fn check(&self, cx: &mut Context) {
        for tool in cx.tools().filter(|tool| tool.is_callable() || tool.kind == ToolKind::Namespace) {
            if self.of_parameters { check_parameters(cx, tool) } else { check_tool(cx, tool) }
        }
    }
}

fn check_tool<'a>(cx: &mut Context<'_, 'a>, tool: &Tool<'a>) {
    if tool.description.is_none_or(|description| description.text().trim().is_empty()) {
        let subject = tool.name.filter(|name| !name.is_empty()).map_or("the tool".into(), show);
        cx.report(tool.definition, format!("{subject} has no description"))
            .help("say what it does, and when the model should use it");
    }
}

fn check_parameters<'a>(cx: &mut Context<'_, 'a>, tool: &Tool<'a>) {
    let Some(properties) = tool.parameters.and_then(|schema| schema.field(Keyword::Properties.name())) else { return };
    let is_bare =
        |schema: Json| schema.text_of(Keyword::Description.name()).is_empty() && !schema.has(Keyword::Ref.name());
    let bare: Vec<&str> = properties.entries().filter(|&(_, schema)| is_bare(schema)).map(|(name, _)| name).collect();
    if !bare.is_empty() {
        let noun = plural(bare.len(), "parameter", "parameters");
        let verb = plural(bare.len(), "has", "have");
        cx.report(properties, format!("the {noun} {} {verb} no description", all_of(&bare)))
            .help("say what each one means, and in what form");
    }
}
