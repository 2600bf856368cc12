//! `check` and `fix`, with the validator that reading calls brings along.

use super::pattern::Pattern;
use super::validator::judge;
use crate::rules::{ArgumentTest, PatternTest, Validator};
use crate::schema::Schema;
use crate::{Error, Fixed, Options, Report};

struct Engines;

/// The optimizer would else see that there is only one validator, and name it in the checker's own functions. All of
/// it would then be part of the checker's download.
pub(super) fn validator() -> Option<&'static dyn Validator> {
    std::hint::black_box(Some(&Engines))
}

impl Validator for Engines {
    fn schema(&self, schema: &Schema) -> Option<ArgumentTest> {
        judge(schema)
    }

    fn pattern(&self, pattern: &str) -> PatternTest {
        let pattern = Pattern::new(pattern);
        Box::new(move |text| pattern.is_match(text))
    }
}

/// The same as [`check`](crate::check()), but it also validates a tool's examples and the arguments of past calls, and
/// tests an `enum` or a `const` against its `pattern`.
///
/// ```
/// let schema = r#"{ "type": "object", "properties": { "shelf": { "enum": ["4b"], "pattern": "^[0-9]+$" } } }"#;
/// let options = toolvet::Provider::Openai.into();
/// assert!(toolvet::check(schema, &options)?.unchecked[0].needs_validator);
/// assert_eq!(toolvet::calls::check(schema, &options)?.findings[0].rule, "enum-mismatch");
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// Only for wrong options.
pub fn check(input: &str, options: &Options) -> Result<Report, Error> {
    crate::check::check_with(input, options, validator())
}

/// The same as [`fix`](crate::fix()), for the findings of this module's [`check`].
///
/// # Errors
///
/// Only for wrong options.
pub fn fix(input: &str, options: &Options) -> Result<Fixed, Error> {
    crate::fix::fix_with(input, options, validator())
}
