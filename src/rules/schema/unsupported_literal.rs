use crate::rules::prelude::*;

choices! {
    /// A sort of `enum` or `const` value.
    #[derive(Clone, PartialEq)]
    pub(crate) enum Literal {
        /// A number, a boolean, an array or an object.
        NotString = "not-string",
        /// An array or an object.
        Compound = "compound",
        /// The empty string.
        EmptyString = "empty-string",
        /// Strings together with other values.
        Mixed = "mixed",
        /// A string with any of these characters.
        Containing(String) = "containing",
        /// Any value, in a schema whose type is not a string.
        OfOtherType = "of-other-type",
    }
}

impl Literal {
    /// What `value` is, if it is of this sort.
    pub fn describe(&self, value: Json, node: &Node) -> Option<String> {
        let fits = match self {
            Self::NotString => !matches!(value.kind(), Kind::String | Kind::Null),
            Self::Compound => matches!(value.kind(), Kind::Array | Kind::Object),
            Self::EmptyString => value.str() == Some(""),
            Self::Mixed => {
                let is_string = |value: Json| (!value.is(Kind::Null)).then(|| value.is(Kind::String));
                is_string(value)
                    .zip(node.literals().next().and_then(is_string))
                    .is_some_and(|(this, first)| this != first)
            }
            Self::OfOtherType => !node.types.is_empty() && !node.types.contains(Type::String),
            Self::Containing(marks) => {
                let is_mark = |character| marks.chars().any(|mark| mark == character);
                let mark = value.text().matches(is_mark).next()?;
                return Some(format!("a string that contains {}", quote(mark)));
            }
        };
        fits.then(|| match self {
            Self::EmptyString => "the empty string".into(),
            Self::Mixed => "values of several types".into(),
            Self::OfOtherType => "a value for a type other than string".into(),
            _ => value.kind().noun().into(),
        })
    }
}

rule! {
    /// `enum` or `const` has a value that the provider does not take there.
    "unsupported-literal": UnsupportedLiteral { literal: Literal }
    fails: [
        ("gemini parameters", r#"{ "type": "object", "properties": { "floor": { "type": "integer", "enum": [1, 2, 3] } } }"#),
        ("openai strict", r#"{ "type": "object", "properties": { "floor": { "type": ["string", "integer"], "enum": ["G", 1] } } }"#),
        ("openai strict", r#"{ "type": "object", "properties": { "size": { "type": "string", "enum": ["12\""] } } }"#),
    ],
    passes: [("gemini", r#"{ "type": "object", "properties": { "floor": { "type": "integer", "enum": [1, 2, 3] } } }"#)],
}

impl Rule for UnsupportedLiteral {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Enum | Const))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(Enum | Const), &mut |cx, _, node| {
            let Some((value, what)) =
                node.literals().find_map(|value| Some((value, self.literal.describe(value, node)?)))
            else {
                return;
            };
            let holder = node.get(Keyword::Enum).filter(|list| list.contains(value)).unwrap_or(value);
            cx.report(value, format!("`{}` has {what}, which is not supported", holder.key().unwrap_or("")))
                .supersede_others()
                .help("list the values in the description, and check them in the handler")
                .or_describe(node, holder);
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.banned_literals.push(self.literal.clone());
    }
}
