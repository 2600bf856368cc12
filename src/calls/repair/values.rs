//! Repairs the parts of the model's value that have a type which the schema rules out. It touches no other part.

use super::doubts::repeated_key;
use super::expected::Expected;
use super::syntax::mend;
use super::{Repair, RepairKind};
use crate::calls::binding::Binding;
use crate::calls::packing::{Choice, Members, Packing, PackingId, Packings};
use crate::json::{Document, Json, Kind, Scratch, Value, push_pointer_token};
use crate::schema::{Type, Types};

/// Strings of JSON can hold strings of JSON, and a list can be of lists without end.
const DEEPEST: usize = crate::MAX_DEPTH / 2;

pub(super) struct Repairer<'b> {
    binding: &'b Binding,
    packings: &'b Packings,
    /// The place in the model's value.
    pointer: String,
    depth: usize,
    pub repairs: Vec<Repair>,
}

impl<'b> Repairer<'b> {
    pub fn new(binding: &'b Binding, repairs: Vec<Repair>) -> Self {
        Self { binding, packings: binding.packings(), pointer: String::new(), depth: 0, repairs }
    }

    /// The JSON of the repaired arguments.
    pub fn arguments(&mut self, root: Json, expected: &Expected) -> String {
        let unquoted = if self.binding.parameters.needs_object() || !expected.types().contains(Type::String) {
            self.unquote(root, self.packings.root, expected, Type::Object.into())
        } else {
            None
        };
        unquoted.unwrap_or_else(|| self.value(root, self.packings.root, expected)).to_json()
    }

    fn note(&mut self, kind: RepairKind) {
        self.repairs.push(Repair::new(kind, self.pointer.clone()));
    }

    fn below<T>(&mut self, token: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.pointer.len();
        push_pointer_token(&mut self.pointer, token);
        let result = work(self);
        self.pointer.truncate(length);
        result
    }

    fn value<'a>(&mut self, wire: Json<'a>, packing: PackingId, expected: &Expected) -> Value<'a> {
        if self.depth == DEEPEST {
            return wire.into();
        }
        self.depth += 1;
        let packings = self.packings;
        let packing = self.past_unions(packing, wire);
        let allowed = self.types_allowed(packing, expected);
        let value = match (&packings[packing], wire.kind()) {
            (Packing::Text, Kind::String) => wire.into(),
            (Packing::Boxed(key, inner), Kind::Object) => self.only_member(wire, key, *inner, expected),
            (Packing::List(items), Kind::Array) => self.items(wire, *items, expected, 0),
            (Packing::Map(values), Kind::Array) => self.entries(wire, *values, expected),
            (Packing::Object(members), Kind::Object) => self.object(wire, Some(members), expected),
            (Packing::Tuple(members), Kind::Object) => self.tuple(wire, members, expected),
            _ if !allowed.contains(Type::of(wire)) => self.retype(wire, packing, expected, allowed),
            (_, Kind::Object) => self.object(wire, None, expected),
            (_, Kind::Array) => self.items(wire, Packings::SAME, expected, 0),
            _ => wire.into(),
        };
        self.depth -= 1;
        value
    }

    /// The types that `read` may take: those of the packing, and the handler's own, which it lets through.
    fn types_allowed(&self, packing: PackingId, expected: &Expected) -> Types {
        match &self.packings[packing] {
            Packing::Same | Packing::List(_) | Packing::Object(_) => expected.types(),
            Packing::Boxed(..) => Type::Object.into(),
            Packing::Text => expected.types() | Type::String,
            Packing::Map(_) => expected.types() | Type::Array,
            Packing::Tuple(_) => expected.types() | Type::Object,
            Packing::Union(choices) => expected.types() | choices.iter().map(|choice| choice.types).collect::<Types>(),
        }
    }

    /// Goes into the branches that take the value's type, as far as there are any.
    fn past_unions(&self, packing: PackingId, wire: Json) -> PackingId {
        let branch = |&packing: &PackingId| match &self.packings[packing] {
            Packing::Union(choices) => self.branch_of(choices, wire),
            _ => None,
        };
        std::iter::successors(Some(packing), branch).take(DEEPEST).last().unwrap_or(packing)
    }

    /// The packing of the branch that `read` takes.
    fn branch_of(&self, choices: &[Choice], wire: Json) -> Option<PackingId> {
        let is_its_box =
            |choice: &&Choice| wire.count() == 1 && self.packings.box_key(choice).is_some_and(|key| wire.has(key));
        let of_its_type: Vec<&Choice> = choices.iter().filter(|choice| choice.types.contains(Type::of(wire))).collect();
        let nearest = || {
            let json = wire.to_string();
            let distance = |choice: &&Choice| choice.schema.map_or(0, |branch| self.binding.distance(branch, &json));
            of_its_type.iter().copied().min_by_key(distance)
        };
        let choice = match of_its_type[..] {
            _ if wire.is(Kind::Null) => None,
            [only] => Some(only),
            _ => choices.iter().find(is_its_box).or_else(nearest),
        };
        choice.map(|choice| choice.packing)
    }

    fn retype<'a>(&mut self, wire: Json<'a>, packing: PackingId, expected: &Expected, allowed: Types) -> Value<'a> {
        let lists = expected.of_type(Type::Array);
        let fits_list = allowed.contains(Type::Array) && lists.types().contains(Type::Array) && !lists.has_tuple();
        let may_be_item = fits_list && (is_plainly_one_item(wire) || self.is_one_object(wire, packing, &lists));
        if !(may_be_item && lists.item(0).types().contains(Type::String))
            && let Some(unquoted) = self.unquote(wire, packing, expected, allowed)
        {
            return unquoted;
        }
        // Either it has no reading, or it has two: `"3"` may be 3 or `["3"]`.
        if !may_be_item || held_type(wire).is_some_and(|held| allowed.contains(held)) {
            return wire.into();
        }
        let Some(items) = self.item_packing(packing) else { return wire.into() };
        self.note(RepairKind::LoneItem);
        Value::list([self.value(wire, items, &lists.item(0))])
    }

    /// Whether an object has only keys that the list's items declare. Any other may be a map of items, or hold the list.
    fn is_one_object(&self, wire: Json, packing: PackingId, lists: &Expected) -> bool {
        let Some(items) = self.item_packing(packing).filter(|_| wire.is(Kind::Object)) else { return false };
        let item = lists.item(0).of_type(Type::Object);
        let is_renamed =
            |key| matches!(&self.packings[items], Packing::Object(members) if members.listed.contains_key(key));
        wire.count() > 0 && wire.entries().all(|(key, _)| item.declares(key) || is_renamed(key))
    }

    fn item_packing(&self, packing: PackingId) -> Option<PackingId> {
        let of_list = |packing: PackingId| match &self.packings[packing] {
            Packing::Same => Some(Packings::SAME),
            Packing::List(items) => Some(*items),
            _ => None,
        };
        let Packing::Union(choices) = &self.packings[packing] else { return of_list(packing) };
        let mut lists = choices.iter().filter(|choice| choice.types.contains(Type::Array));
        match (lists.next(), lists.next()) {
            (Some(only), None) => of_list(only.packing),
            _ => None,
        }
    }

    /// The value that a string holds the JSON of, if its type is `allowed`.
    fn unquote(
        &mut self,
        wire: Json,
        packing: PackingId,
        expected: &Expected,
        allowed: Types,
    ) -> Option<Value<'static>> {
        let mended = mend(wire.str()?).ok()?;
        let mut scratch = Scratch::default();
        let document = Document::parse(&mended.json, &mut scratch).ok()?;
        let held = document.root();
        if held.is(Kind::String) || !allowed.contains(Type::of(held)) || repeated_key(&document).is_some() {
            return None;
        }
        self.note(RepairKind::Quoted);
        mended.slips.into_iter().for_each(|slip| self.note(slip));
        Some(Value::Parsed(self.value(held, packing, expected).to_json()))
    }

    /// `first` is the position of the first item in the handler's list.
    fn items<'a>(&mut self, list: Json<'a>, packing: PackingId, expected: &Expected, first: usize) -> Value<'a> {
        let expected = expected.of_type(Type::Array);
        let repair = |(index, item): (usize, Json<'a>)| {
            self.below(&index.to_string(), |this| this.value(item, packing, &expected.item(first + index)))
        };
        Value::list(list.items().enumerate().map(repair))
    }

    /// Repairs the member `wanted` of a box or an entry.
    fn only_member<'a>(
        &mut self,
        object: Json<'a>,
        wanted: &str,
        packing: PackingId,
        expected: &Expected,
    ) -> Value<'a> {
        let repair = |(key, wire): (&'a str, Json<'a>)| {
            let value =
                if key == wanted { self.below(key, |this| this.value(wire, packing, expected)) } else { wire.into() };
            (key.into(), value)
        };
        Value::Object(object.entries().map(repair).collect())
    }

    fn entries<'a>(&mut self, list: Json<'a>, values: PackingId, expected: &Expected) -> Value<'a> {
        let expected = expected.of_type(Type::Object);
        let repair = |(index, entry): (usize, Json<'a>)| match entry.get("key").and_then(Json::str) {
            Some(key) => {
                self.below(&index.to_string(), |this| this.only_member(entry, "value", values, &expected.member(key)))
            }
            None => entry.into(),
        };
        Value::list(list.items().enumerate().map(repair))
    }

    fn object<'a>(&mut self, object: Json<'a>, members: Option<&Members>, expected: &Expected) -> Value<'a> {
        let listed = |key: &str| members.and_then(|members| members.listed.get(key));
        let mut expected = expected.of_type(Type::Object);
        for (key, wire) in object.entries() {
            let member = listed(key);
            if let Some(text) = wire.str()
                && member.is_none_or(|member| member.packing == Packings::SAME)
            {
                expected = expected.with_string(member.map_or(key, |member| &member.name), text);
            }
        }
        let mut repaired = Vec::with_capacity(object.count());
        for (key, wire) in object.entries() {
            let member = listed(key);
            let name = member.map_or(key, |member| &member.name);
            let packing = member.map_or(Packings::SAME, |member| member.packing);
            let rest = members.and_then(|members| members.rest_named(key));
            let value = self.below(key, |this| match (rest, wire.kind()) {
                (Some(rest), Kind::Array) => Some(this.entries(wire, rest.packing, &expected)),
                (Some(_), _) => Some(wire.into()),
                (None, Kind::Null) if member.is_some_and(|member| member.null_is_absent) => Some(wire.into()),
                (None, Kind::Null)
                    if !expected.member(name).types().contains(Type::Null) && expected.is_optional(name) =>
                {
                    this.note(RepairKind::NullOptional);
                    None
                }
                (None, _) => Some(this.value(wire, packing, &expected.member(name))),
            });
            repaired.extend(value.map(|value| (key.into(), value)));
        }
        Value::Object(repaired)
    }

    fn tuple<'a>(&mut self, object: Json<'a>, members: &Members, expected: &Expected) -> Value<'a> {
        let expected = expected.of_type(Type::Array);
        let repair = |(key, wire): (&'a str, Json<'a>)| {
            let value = self.below(key, |this| match (members.listed.get(key), members.rest_named(key)) {
                (Some(member), _) => this.value(wire, member.packing, &expected.item(member.position)),
                (_, Some(rest)) if wire.is(Kind::Array) => this.items(wire, rest.packing, &expected, rest.position),
                _ => wire.into(),
            });
            (key.into(), value)
        };
        Value::Object(object.entries().map(repair).collect())
    }
}

/// The type of the value that a string holds the JSON of.
fn held_type(wire: Json) -> Option<Type> {
    let mended = mend(wire.str()?).ok()?;
    let mut scratch = Scratch::default();
    let document = Document::parse(&mended.json, &mut scratch).ok()?;
    Some(Type::of(document.root()))
}

/// Whether a value is a scalar that cannot also be meant as no items, or as several.
fn is_plainly_one_item(wire: Json) -> bool {
    let Some(text) = wire.str().map(str::trim) else { return wire.is(Kind::Number) || wire.is(Kind::Boolean) };
    let is_nothing = matches!(text, "" | "null" | "None");
    !is_nothing && !text.starts_with(['[', '(', '{', '"', '`']) && !text.contains([',', ';', '\n'])
}
