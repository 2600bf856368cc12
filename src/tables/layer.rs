//! What one table does to the rows that it inherits.

use std::sync::Arc;

use super::condition::Condition;
use super::row::{About, CHANGEABLE, fields_of, gives_settings};
use super::{Evidence, Row};
use crate::Severity;
use crate::json::{Json, Kind};
use crate::model::Apis;
use crate::rules::setting::{Fields, Invalid, Setting, one_or_many, text};
use crate::rules::{Level, RuleId};

/// Whose table is being applied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    BuiltIn,
    Own,
    /// The caller's, to a provider that extends the one that it is for. That may lack a row which the table changes.
    PassedOn,
}

/// What a table names once, for its rows to refer to.
pub(super) struct Names<'a> {
    /// What the ids of its rows start with.
    pub table: &'a str,
    pub origin: Origin,
    pub conditions: Vec<(&'a str, Condition)>,
    sources: Vec<(&'a str, Arc<Evidence>)>,
}

impl<'a> Names<'a> {
    pub fn read(name: &'a str, table: Fields<'a>, origin: Origin) -> Result<Self, Invalid> {
        let mut names = Self { table: name, origin, conditions: Vec::new(), sources: Vec::new() };
        for (name, json) in table.members("conditions")? {
            names.conditions.push((name, Condition::read(json, &names.conditions)?));
        }
        for (name, json) in table.members("evidence")? {
            names.sources.push((name, Arc::new(Evidence::read(json)?)));
        }
        Ok(names)
    }

    /// Reads evidence, or its name.
    pub fn evidence(&self, json: Json) -> Result<Arc<Evidence>, Invalid> {
        match json.str() {
            Some(name) => look_up(&self.sources, "evidence", name, json).cloned(),
            None => Evidence::read(json).map(Arc::new),
        }
    }
}

pub(super) fn look_up<'n, T>(named: &'n [(&str, T)], kind: &str, name: &str, place: Json) -> Result<&'n T, Invalid> {
    match named.iter().find(|(known, _)| *known == name) {
        Some((_, value)) => Ok(value),
        None => Err(Invalid::unknown(place, kind, name, &named.iter().map(|(known, _)| *known).collect::<Vec<_>>())),
    }
}

/// Applies a table's `changes` and `rules` to the inherited rows, and adds its own.
///
/// A row that names no API does not hold on the `translated` ones, except that one about the model warns there.
pub(super) fn apply(rows: &mut Vec<Row>, table: Fields, names: &Names, translated: Apis) -> Result<(), Invalid> {
    for change in table.list("changes")? {
        for id in one_or_many(Fields::of(change)?.require("row")?) {
            change_by_id(rows, id, change, names)?;
        }
    }
    for (name, entry) in table.members("rules")? {
        let rule = RuleId::named(name).map_err(|message| Invalid::at(entry, &message))?;
        change_by_rule(rows, rule, entry, names)?;
    }
    for json in table.list("rows")?.take(super::profile::MOST_ROWS + 1) {
        let Some(mut row) = Row::read(json, names)? else { continue };
        if let Some(id) = json.get("id")
            && rows.iter().any(|other| other.id == row.id)
        {
            return Err(Invalid::at(id, &format!("`{}` is taken: to alter that row, list it in `changes`", row.id)));
        }
        if json.get("api").is_none() {
            if row.about == About::Model {
                // The copy is about this provider's translation, so those who serve its models do not take it.
                let copy = row.only_on(translated).map(|copy| Row { about: About::Endpoint, ..copy });
                rows.extend(copy.map(|copy| copy.at_most(Severity::Warning)));
            }
            row.apis -= translated;
        }
        rows.push(row);
    }
    Ok(())
}

fn change_by_id(rows: &mut Vec<Row>, id: Json, change: Json, names: &Names) -> Result<(), Invalid> {
    let wanted = text(id)?;
    if rows.iter().all(|row| row.id != wanted) && names.origin != Origin::PassedOn {
        let ids: Vec<&str> = rows.iter().map(|row| row.id.as_str()).collect();
        return Err(Invalid::unknown(id, "row", wanted, &ids));
    }
    let keys = [&["row"], &CHANGEABLE[..]].concat();
    for row in std::mem::take(rows) {
        if row.id == wanted {
            let fields = fields_of(change, row.rule, &keys)?;
            rows.extend(row.changed(fields, names)?);
        } else {
            rows.push(row);
        }
    }
    Ok(())
}

/// The short form: changes the rule's rows, or turns the rule on if it has none.
fn change_by_rule(rows: &mut Vec<Row>, rule: RuleId, entry: Json, names: &Names) -> Result<(), Invalid> {
    let entry = match entry.kind() {
        Kind::String => return set_level(rows, rule, entry, names),
        Kind::Object => fields_of(entry, rule, &["severity", "evidence", "says"])?,
        _ => return Err(Invalid::expected(entry, r#""error", "warning", "advice", "off" or an object of settings"#)),
    };
    let mut has_rows = false;
    for mut row in std::mem::take(rows) {
        if row.rule != rule || !row.is_selected_by(entry)? {
            rows.push(row);
            continue;
        }
        has_rows = true;
        // A limit that is stated for a provider holds on each of its APIs.
        if gives_settings(rule, entry) {
            row.apis = Apis::all();
        }
        rows.extend(row.changed(entry, names)?);
    }
    if !has_rows && entry.optional("severity")? != Some(Level::Off) {
        turn_on(rows, rule, entry, names)?;
    }
    Ok(())
}

fn turn_on(rows: &mut Vec<Row>, rule: RuleId, entry: Fields, names: &Names) -> Result<(), Invalid> {
    match Row::new(rule, entry, names) {
        Ok(row) => rows.extend(row.with(entry, names)?),
        // The entry counts on the settings of a row that this provider has switched off.
        Err(_) if names.origin == Origin::PassedOn => {}
        Err(invalid) => return Err(invalid),
    }
    Ok(())
}

fn set_level(rows: &mut Vec<Row>, rule: RuleId, level: Json, names: &Names) -> Result<(), Invalid> {
    let Some(severity) = Level::read(level)?.severity() else {
        rows.retain(|row| row.rule != rule);
        return Ok(());
    };
    if rows.iter().all(|row| row.rule != rule) {
        turn_on(rows, rule, Fields::none_at(level), names)?;
    }
    rows.iter_mut().filter(|row| row.rule == rule).for_each(|row| row.severity = severity);
    Ok(())
}
