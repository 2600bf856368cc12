//! What a schema demands of each part of a value, in a form that can be followed from the outside in.
//!
//! It never demands more than the schema does. A keyword that can only be judged on a whole object or array, such as
//! `not` or `uniqueItems`, is left out.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use jsonschema::Draft;
use serde_json::{Map, Value};

use super::compile::Formats;
use super::{Renames, Validator};
use crate::schema::{Type, Types, widened};

/// The position of a [`Demand`].
pub(in crate::calls) type DemandId = usize;

/// The keywords that `jsonschema` judges for each string, number, boolean or null.
const ON_SCALARS: &[&str] = &[
    "const",
    "contentEncoding",
    "contentMediaType",
    "enum",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "format",
    "maximum",
    "minimum",
    "multipleOf",
    "pattern",
];

/// The keywords that are left out, or of which only a part is kept.
const LEFT_OUT: &[&str] = &[
    "$dynamicRef",
    "$recursiveRef",
    "contains",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "if",
    "not",
    "oneOf",
    "patternProperties",
    "propertyNames",
    "unevaluatedItems",
    "unevaluatedProperties",
    "uniqueItems",
];

pub(in crate::calls) struct Demands {
    list: Vec<Demand>,
    /// Whether nothing was left out, so that a value that meets them all is valid.
    pub are_complete: bool,
    draft: Draft,
    formats: Formats,
}

/// What one subschema demands. Where it has no [`DemandId`] for a part, that part can be anything.
#[derive(Default)]
pub(in crate::calls) struct Demand {
    /// The types that are ruled out.
    refused: Types,
    /// Further demands on the same value.
    pub parts: Vec<DemandId>,
    /// Whether one of `parts` is enough.
    pub is_union: bool,
    pub properties: HashMap<String, Property>,
    pub other_properties: Option<DemandId>,
    pub required: Vec<String>,
    first_items: Vec<DemandId>,
    other_items: Option<DemandId>,
    pub characters: Bounds,
    pub items: Bounds,
    pub members: Bounds,
    /// The strings that are allowed, in order, if the subschema lists its values.
    pub choices: Option<Vec<String>>,
    scalar_keywords: Map<String, Value>,
    scalar_validator: OnceLock<Option<Box<Validator>>>,
}

#[derive(Clone, Copy)]
pub(in crate::calls) struct Property {
    pub demand: Option<DemandId>,
    pub is_required: bool,
}

#[derive(Clone, Copy, Default)]
pub(in crate::calls) struct Bounds {
    pub min: usize,
    pub max: Option<usize>,
}

impl Demand {
    pub fn types(&self) -> Types {
        !self.refused
    }

    pub fn property(&self, key: &str) -> Property {
        self.properties.get(key).copied().unwrap_or(Property { demand: self.other_properties, is_required: false })
    }

    pub fn item(&self, index: usize) -> Option<DemandId> {
        self.first_items.get(index).copied().or(self.other_items)
    }

    pub fn is_tuple(&self) -> bool {
        !self.first_items.is_empty()
    }

    pub fn judges_scalars(&self) -> bool {
        !self.scalar_keywords.is_empty()
    }

    pub fn judges_strings(&self) -> bool {
        self.judges_scalars() || self.characters.min > 0 || self.characters.max.is_some()
    }

    /// Whether a string that begins so can be among the choices.
    pub fn has_choice_from(&self, beginning: &str) -> bool {
        let Some(choices) = &self.choices else { return true };
        let next = choices.partition_point(|choice| choice.as_str() < beginning);
        choices.get(next).is_some_and(|choice| choice.starts_with(beginning))
    }
}

impl Demands {
    pub const ROOT: DemandId = 0;

    /// For a tool without a schema.
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Demands> = LazyLock::new(|| Demands {
            list: vec![Demand::default()],
            are_complete: true,
            draft: Draft::Draft202012,
            formats: Formats::Ignored,
        });
        &NONE
    }

    pub(super) fn of(validator: &Validator) -> Self {
        let mut reader = Reader {
            document: &validator.schema,
            draft: validator.draft,
            found: Vec::new(),
            ids: HashMap::default(),
            is_complete: true,
            has_several_resources: has_inner_id(&validator.schema),
        };
        reader.id_of(validator.schema.pointer(validator.root).unwrap_or(&Value::Bool(true)));
        let mut list = Vec::new();
        while let Some(&source) = reader.found.get(list.len()) {
            list.push(reader.read(source));
        }
        Self { list, are_complete: reader.is_complete, draft: validator.draft, formats: validator.formats }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The required properties of the root that can be only one string, with that string.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let root = self.past_reference(Self::ROOT);
        root.required.iter().filter_map(|key| {
            match self.past_reference(root.property(key).demand?).choices.as_deref()? {
                [only] => Some((key.as_str(), only.as_str())),
                _ => None,
            }
        })
    }

    fn past_reference(&self, id: DemandId) -> &Demand {
        match self[id].parts[..] {
            [target] if self[id].required.is_empty() && self[id].choices.is_none() => &self[target],
            _ => &self[id],
        }
    }

    /// Whether a string, number, boolean or null meets a demand, apart from its type and its length.
    pub fn takes_scalar(&self, demand: &Demand, value: &Value) -> bool {
        self.scalar_validator(demand).is_none_or(|validator| validator.is_valid(value))
    }

    /// Why it does not.
    pub fn scalar_fault(&self, demand: &Demand, value: &Value) -> Option<String> {
        let faults = self.scalar_validator(demand)?.faults(value, &|_| Renames::default());
        faults.into_iter().next().map(|fault| fault.message)
    }

    fn scalar_validator<'d>(&self, demand: &'d Demand) -> Option<&'d Validator> {
        let compile = || Validator::new(demand.scalar_keywords.clone().into(), "", self.draft, self.formats).ok();
        demand.scalar_validator.get_or_init(|| compile().map(Box::new)).as_deref()
    }
}

impl std::ops::Index<DemandId> for Demands {
    type Output = Demand;

    fn index(&self, id: DemandId) -> &Demand {
        &self.list[id]
    }
}

#[derive(Clone, Copy)]
enum Source<'s> {
    Subschema(&'s Value),
    Branches(&'s [Value]),
}

struct Reader<'s> {
    document: &'s Value,
    draft: Draft,
    /// The source of each demand, in the order of their ids.
    found: Vec<Source<'s>>,
    ids: HashMap<*const Value, DemandId>,
    is_complete: bool,
    /// If so, a pointer in a `$ref` may not start from the document.
    has_several_resources: bool,
}

impl<'s> Reader<'s> {
    fn id_of(&mut self, subschema: &'s Value) -> DemandId {
        *self.ids.entry(subschema).or_insert_with(|| {
            self.found.push(Source::Subschema(subschema));
            self.found.len() - 1
        })
    }

    fn ids_of(&mut self, subschemas: &'s [Value]) -> Vec<DemandId> {
        subschemas.iter().map(|subschema| self.id_of(subschema)).collect()
    }

    fn read(&mut self, source: Source<'s>) -> Demand {
        match source {
            Source::Subschema(Value::Object(keywords)) => self.read_keywords(keywords),
            Source::Subschema(Value::Bool(false)) | Source::Branches([]) => {
                Demand { refused: Types::all(), ..Demand::default() }
            }
            Source::Subschema(_) => Demand::default(),
            Source::Branches(branches) => Demand { parts: self.ids_of(branches), is_union: true, ..Demand::default() },
        }
    }

    fn read_keywords(&mut self, keywords: &'s Map<String, Value>) -> Demand {
        let mut demand = Demand::default();
        if let Some(reference) = keywords.get("$ref").and_then(Value::as_str) {
            let target = self.resolve(reference);
            self.is_complete &= target.is_some();
            demand.parts.extend(target.map(|target| self.id_of(target)));
            if matches!(self.draft, Draft::Draft4 | Draft::Draft6 | Draft::Draft7) {
                return demand;
            }
        }
        self.is_complete &= !keywords.keys().any(|keyword| LEFT_OUT.contains(&keyword.as_str()));
        let list = |keyword: &str| keywords.get(keyword).and_then(Value::as_array).map(Vec::as_slice);
        demand.parts.extend(self.ids_of(list("allOf").unwrap_or_default()));
        for branches in ["anyOf", "oneOf"].into_iter().filter_map(list) {
            demand.parts.push(self.found.len());
            self.found.push(Source::Branches(branches));
        }
        demand.characters = bounds(keywords, "minLength", "maxLength");
        demand.items = bounds(keywords, "minItems", "maxItems");
        demand.members = bounds(keywords, "minProperties", "maxProperties");
        self.read_values(keywords, &mut demand);
        self.read_properties(keywords, &mut demand);
        self.read_items(keywords, &mut demand);
        demand
    }

    fn resolve(&self, reference: &str) -> Option<&'s Value> {
        let pointer = percent_encoding::percent_decode_str(reference.strip_prefix('#')?).decode_utf8().ok()?;
        if self.has_several_resources { None } else { self.document.pointer(&pointer) }
    }

    fn read_values(&mut self, keywords: &Map<String, Value>, demand: &mut Demand) {
        if let Some(named) = keywords.get("type") {
            let names = named.as_array().map_or(std::slice::from_ref(named), Vec::as_slice);
            let types: Types = names.iter().filter_map(|name| name.as_str()?.parse::<Type>().ok()).collect();
            demand.refused = !widened(types);
            // In draft 4, `1.0` is no integer.
            self.is_complete &= self.draft != Draft::Draft4 || !types.contains(Type::Integer);
        }
        let constant = keywords.get("const").map(std::slice::from_ref);
        let listed = keywords.get("enum").and_then(Value::as_array).map(Vec::as_slice);
        if let Some(values) = if self.draft == Draft::Draft4 { listed } else { constant.or(listed) } {
            demand.refused |= !values.iter().map(type_of).collect::<Types>();
            self.is_complete &= !values.iter().any(|value| value.is_object() || value.is_array());
            let mut strings: Vec<String> = values.iter().filter_map(Value::as_str).map(str::to_owned).collect();
            strings.sort_unstable();
            demand.choices = Some(strings);
        }
        let on_scalars = keywords.iter().filter(|(keyword, _)| ON_SCALARS.contains(&keyword.as_str()));
        demand.scalar_keywords = on_scalars.map(|(keyword, value)| (keyword.clone(), value.clone())).collect();
    }

    fn read_properties(&mut self, keywords: &'s Map<String, Value>, demand: &mut Demand) {
        if !keywords.contains_key("patternProperties") {
            demand.other_properties = keywords.get("additionalProperties").map(|others| self.id_of(others));
        }
        for (name, subschema) in keywords.get("properties").and_then(Value::as_object).into_iter().flatten() {
            demand
                .properties
                .insert(name.clone(), Property { demand: Some(self.id_of(subschema)), is_required: false });
        }
        let required = keywords.get("required").and_then(Value::as_array).into_iter().flatten();
        for name in required.filter_map(Value::as_str) {
            let property = demand.property(name);
            if !property.is_required {
                demand.required.push(name.into());
                demand.properties.insert(name.into(), Property { is_required: true, ..property });
            }
        }
    }

    fn read_items(&mut self, keywords: &'s Map<String, Value>, demand: &mut Demand) {
        let (first, others) = match (keywords.get("items"), keywords.get("prefixItems")) {
            (Some(Value::Array(first)), _) => (first.as_slice(), keywords.get("additionalItems")),
            (others, Some(Value::Array(first))) if self.draft == Draft::Draft202012 => (first.as_slice(), others),
            (others, _) => (&[][..], others),
        };
        demand.first_items = self.ids_of(first);
        demand.other_items = others.map(|others| self.id_of(others));
    }
}

fn bounds(keywords: &Map<String, Value>, min: &str, max: &str) -> Bounds {
    let count = |keyword: &str| keywords.get(keyword).and_then(Value::as_f64).map(|count| count as usize);
    Bounds { min: count(min).unwrap_or(0), max: count(max) }
}

fn type_of(value: &Value) -> Type {
    match value {
        Value::Null => Type::Null,
        Value::Bool(_) => Type::Boolean,
        Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => Type::Integer,
        Value::Number(_) => Type::Number,
        Value::String(_) => Type::String,
        Value::Array(_) => Type::Array,
        Value::Object(_) => Type::Object,
    }
}

fn has_inner_id(value: &Value) -> bool {
    let has_id = |inner: &Value| ["$id", "id"].iter().any(|key| inner.get(key).is_some_and(Value::is_string));
    let members = value.as_object().into_iter().flat_map(Map::values);
    members.chain(value.as_array().into_iter().flatten()).any(|inner| has_id(inner) || has_inner_id(inner))
}
