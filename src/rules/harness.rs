//! Runs the rules' examples. Every fix that an example is offered gets tested for free.

use serde_json::Value;

use super::example_options;
use crate::{Operation, Options, Report, Severity, check, fix};

fn errors(report: &Report) -> Vec<&'static str> {
    report.findings.iter().filter(|finding| finding.severity == Severity::Error).map(|finding| finding.rule).collect()
}

/// Applies a patch with another implementation than ours.
fn patched(input: &str, patch: &[Operation]) -> Value {
    let mut value = serde_json::from_str(&input.replace("\\ud83d\"", "\"")).unwrap();
    let patch: json_patch::Patch = serde_json::from_value(serde_json::to_value(patch).unwrap()).unwrap();
    json_patch::patch(&mut value, &patch).unwrap_or_else(|error| panic!("{error} in {patch}"));
    value
}

pub(crate) fn fails(rule: &str, target: &str, input: &str) {
    let options = example_options(target);
    let before = check(input, &options).unwrap();
    let finding = before.findings.iter().find(|finding| finding.rule == rule);
    let finding = finding.unwrap_or_else(|| panic!("no {rule} for {target} in {input}: {:#?}", before.findings));
    let Some(offered) = &finding.fix else { return };

    let count = |report: &Report| report.findings.iter().filter(|finding| finding.rule == rule).count();
    let mended = patched(input, &offered.patch).to_string();
    assert!(count(&check(&mended, &options).unwrap()) < count(&before), "the fix for {rule} left it in {mended}");

    for allow_unsafe in [false, true] {
        let options = Options { allow_unsafe, ..options.clone() };
        let fixed = fix(input, &options).unwrap();
        let new: Vec<_> = errors(&fixed.report).into_iter().filter(|rule| !errors(&before).contains(rule)).collect();
        assert!(new.is_empty(), "fixing {rule} brought {new:?} into {}", fixed.output);
        assert!(
            fix(&fixed.output, &options).unwrap().changes.is_empty(),
            "fixing {rule} did not settle: {}",
            fixed.output
        );
        if !fixed.changes.is_empty() {
            assert_eq!(patched(input, &fixed.patch), serde_json::from_str::<Value>(&fixed.output).unwrap());
        }
    }
}

pub(crate) fn passes(rule: &str, target: &str, input: &str) {
    let report = check(input, &example_options(target)).unwrap();
    let is_relevant = |name: &str| name == rule || matches!(name, "invalid-json" | "unrecognized-input");
    let found: Vec<_> = report.findings.iter().filter(|finding| is_relevant(finding.rule)).collect();
    assert!(found.is_empty(), "false alarm for {target} in {input}: {found:#?}");
}

#[test]
fn rules_have_distinct_names_and_each_is_in_force_somewhere() {
    let rows = crate::Provider::ALL.iter().flat_map(|provider| provider.sections()).flat_map(|section| section.1);
    let in_force: Vec<&str> = rows.map(|row| row.rule.name()).chain(["invalid-json", "oversized-input"]).collect();
    for rule in crate::rules() {
        assert_eq!(crate::rules().filter(|other| other.name == rule.name).count(), 1, "{}", rule.name);
        assert!(in_force.contains(&rule.name), "{} is in no table", rule.name);
    }
}
