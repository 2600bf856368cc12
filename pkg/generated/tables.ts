// Generated from the Rust source and providers/ by `npm run generate`.
import type { Api, Level, Provider, RuleName } from './types.js';

/** What one provider demands. A table changes a provider that toolvet knows, or describes another. */
export type Table = {
$schema?: string;
/** The APIs that it speaks. The first is assumed when an input does not show which. */
apis?: Api | readonly (Api)[];
/** Changes to inherited rows, by id. */
changes?: readonly (TableChange)[];
/** Conditions, by the names that rows and later conditions refer to them by. */
conditions?: { [Key in string]?: TableCondition };
/** A sentence or two about the provider. */
description?: string;
/** Sources, by the names that rows refer to them by. */
evidence?: { [Key in string]?: TableEvidence };
/** The provider whose rows, models and APIs this one starts from, such as `compatible`. */
extends?: string;
/** The names of its own models, as in `acme-*`. */
families?: TableStrings;
/** What gateways put before a slash in a model's name to mean this provider. */
gateways?: TableStrings;
/** Its servers, with any port. `*` stands for anything but a dot, and a port alone for any host. */
hosts?: TableStrings;
/** The providers whose models it serves, and whose rows it takes. */
makers?: readonly (TableMaker)[];
/** The models whose behaviour is known. A row that depends on any other only warns. */
models?: TableStrings;
/** For the unknown models that match a pattern, the known one that they are judged like. */
newest?: { [Key in string]?: string };
/** For an API, more ways in which its path may end. `{model}` stands for the model. */
paths?: { [Key in Api]?: TableStrings };
/** The provider that the table changes or adds: up to 32 lower-case letters, digits, `-` and `_`. */
provider: string;
/** The rows that the table adds. */
rows?: readonly (TableRow)[];
/** The short form: for a rule, a level, or settings that replace those of its rows. */
rules?: TableRules;
/** Texts that only this provider's spelling of a model has. */
spellings?: TableStrings;
/** The provider's name as people write it. */
title?: string;
/** Weights for estimating tokens. A later entry replaces what an earlier one gives. */
tokens?: readonly (TableWeights)[];
/** The types of tool, other than functions, that `convert` passes on. */
toolTypes?: {
/** Only */
only: TableStrings;
} | {
/** Any but */
except: TableStrings;
};
/** More APIs, which it translates to its own. */
translates?: Api | readonly (Api)[];
/** The version of this format. */
version: 1;
};

export type TableStrings = string | readonly (string)[];

/** A keyword of JSON Schema, or `unknown` for every key that is none. */
export type TableKeyword = "type" | "description" | "properties" | "required" | "additionalProperties" | "items" | "enum" | "const" | "title" | "default" | "examples" | "deprecated" | "readOnly" | "writeOnly" | "$schema" | "$id" | "$ref" | "$defs" | "definitions" | "$anchor" | "$dynamicRef" | "$dynamicAnchor" | "$recursiveRef" | "$comment" | "multipleOf" | "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "minLength" | "maxLength" | "pattern" | "format" | "contentEncoding" | "contentMediaType" | "contentSchema" | "prefixItems" | "additionalItems" | "unevaluatedItems" | "contains" | "minContains" | "maxContains" | "minItems" | "maxItems" | "uniqueItems" | "patternProperties" | "unevaluatedProperties" | "propertyNames" | "minProperties" | "maxProperties" | "dependencies" | "dependentRequired" | "dependentSchemas" | "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" | "nullable" | "example" | "propertyOrdering" | "unknown";

/** The characters of a name: any, or ASCII letters, digits and this punctuation. */
export type TableAlphabet = "any" | {
/** Whether the first has to be a letter or `_`. */
letterFirst?: boolean;
maxDots?: number;
punctuation: string;
};

export type TableEvidence = {
/** The source's own date. */
date?: string;
kind: "docs" | "recording" | "report" | "code";
/** When it was read, in place of `date` for a source that shows none. */
read?: string;
/** A URL, or `owner/repo#number` on GitHub. */
source: string;
};

/** A part of an error message. `…` stands for any text. */
export type TableWording = string | {
/** The program that says it, if that is not the provider. */
client?: string;
/** A source, or the name of one. */
evidence?: string | TableEvidence;
text: string;
};

/** The name of a condition, an object of tests that all have to hold, or a list of those. */
export type TableCondition = string | {
any?: readonly (TableCondition)[];
api?: "all" | Api | readonly (Api)[];
/** The reasoning effort is this. */
effort?: string;
/** The model's name matches one of these. No other name is in doubt. */
family?: TableStrings;
/** The body has a field at this dotted path. */
has?: string;
/** The field at each dotted path is this, or is a list that holds it. */
is?: { [Key in string]?: string | boolean };
/** The model is one of these. For a model that is not known, the row only warns. */
models?: TableStrings;
not?: TableCondition;
/** The path of the `url` option ends in one of these ways. */
path?: TableStrings;
/** The type of thinking is this. */
thinking?: string;
/** The type of a tool starts with this. */
toolType?: string;
uses?: "functions" | "search" | "json-output" | "output-schema";
} | readonly (string | {
any?: readonly (TableCondition)[];
api?: "all" | Api | readonly (Api)[];
/** The reasoning effort is this. */
effort?: string;
/** The model's name matches one of these. No other name is in doubt. */
family?: TableStrings;
/** The body has a field at this dotted path. */
has?: string;
/** The field at each dotted path is this, or is a list that holds it. */
is?: { [Key in string]?: string | boolean };
/** The model is one of these. For a model that is not known, the row only warns. */
models?: TableStrings;
not?: TableCondition;
/** The path of the `url` option ends in one of these ways. */
path?: TableStrings;
/** The type of thinking is this. */
thinking?: string;
/** The type of a tool starts with this. */
toolType?: string;
uses?: "functions" | "search" | "json-output" | "output-schema";
})[];

/** A provider whose models another serves. */
export type TableMaker = {
/** With `model`, only its rows about the model are taken. */
about?: "endpoint" | "model";
/** The APIs on which its rows hold. */
api?: "all" | Api | readonly (Api)[];
provider: string;
/** The gravest that its rows may be here. */
severity?: Level;
when?: TableCondition;
};

/** The tokens that each thing in a request costs. */
export type TableWeights = {
/** A Latin letter outside ASCII. */
accented?: number;
/** A second of sound. */
audioSecond?: number;
/** Each tool that the provider defines. */
builtInTool?: number;
/** Each call, beyond its name and arguments. */
call?: number;
/** A capital that follows a capital. */
capital?: number;
/** Each digit. */
digit?: number;
/** Each letter of a word past the sixth. */
extraLetter?: number;
/** Each further character of such a run. */
extraPunctuation?: number;
/** What is added to those when the model has to call a tool. */
forcedChoice?: number;
/** A word of up to three letters that directly follows a word or a digit, as in a hash. */
fragment?: number;
/** A Chinese character. */
ideograph?: number;
/** An image of unknown size, and the most that any image costs. */
image?: number;
/** A factor on the keywords of a schema, which some providers rewrite in a shorter notation. */
keywords?: number;
/** A million pixels of an image. If this is 0, all images cost the same. */
megapixel?: number;
/** Each message, beyond what it holds. */
message?: number;
/** A group of up to three digits. */
number?: number;
/** A letter of another alphabet, such as Cyrillic, Arabic or Devanagari. */
otherLetter?: number;
/** The provider's instructions for following an output schema. */
output?: number;
/** A page of a document. */
page?: number;
/** A factor on reasoning from before the latest user turn. It is 0 for a model that is not shown it. */
pastReasoning?: number;
/** Each property of a schema, beyond its name. */
property?: number;
/** A run of ASCII punctuation. */
punctuation?: number;
/** The request itself, with any prompt of the provider's own. */
request?: number;
/** Each result, beyond its content. */
result?: number;
/** Each character of signed or encrypted reasoning, if that comes to more than its text. */
signature?: number;
/** A run of white space other than one space before a word or punctuation. */
space?: number;
/** A character of kana or Hangul. */
syllable?: number;
/** Any other character. One outside the Basic Multilingual Plane, such as an emoji, counts twice. */
symbol?: number;
/** A factor on the estimate of every text. */
textScale?: number;
/** Each tool, beyond its name, description and schema. */
tool?: number;
/** The provider's instructions for using tools, if there are any tools. */
tools?: number;
/** A second of film. */
videoSecond?: number;
/** The APIs or models that they are for. */
when?: TableCondition;
/** A run of ASCII letters. In `camelCase`, each capital starts another. */
word?: number;
};

/** What any row can have, beside the settings of its rule. */
export type TableRowFields = {
/** Whether the endpoint refuses it, or the model wherever that is served. */
about?: "endpoint" | "model";
/** The APIs on which it holds. By default, all. */
api?: "all" | Api | readonly (Api)[];
/** The program that it is about, if that is not the provider itself. */
client?: string;
/** A source, or the name of one. */
evidence?: string | TableEvidence;
/** Parts of the provider's error message, for `explain`. */
says?: TableWording | readonly (TableWording)[];
/** It applies only to the schemas that are all of these. */
schemas?: "tools" | "outputs" | "results" | "strict" | "strict-unset" | "openapi" | "json-schema" | "search" | "programmatic" | readonly ("tools" | "outputs" | "results" | "strict" | "strict-unset" | "openapi" | "json-schema" | "search" | "programmatic")[];
severity?: Level;
when?: TableCondition;
};

/** The settings of each rule. */
export interface RuleSettings {
"duplicate-key": {};
"foreign-api": {};
"invalid-json": {};
"lone-surrogate": {};
"malformed-request": {
/** The keys that this provider does without. */
mayLack?: TableStrings;
};
"oversized-input": {};
"unrecognized-input": {};
"conflicting-settings": {
at?: {
/** The field at this dotted path, or the body if there is none. */
field: string;
} | "output" | "thinking" | "effort" | "built-in";
help?: string;
message?: string;
remedy?: "remove" | {
/** Setting the field at a dotted path. */
set: { [Key in string]?: unknown };
};
};
"duplicate-value": {
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
path?: string;
};
"exclusive-fields": {
/** Two dotted paths. The fix removes the second. */
keys?: TableStrings;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
};
"ignored-field": {
help?: string;
/** The key that does the job, if the value only has to move there. */
instead?: string;
key?: string;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
};
"invalid-identifier": {
alphabet?: TableAlphabet;
/** Characters that it may not have, where all others are taken. */
forbidden?: string;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
path?: string;
/** What it has to start with. */
prefix?: string;
};
"json-not-mentioned": {};
"missing-field": {
/** A field without which it is not required. */
beside?: string;
/** A value for the first key that changes no meaning. */
default?: unknown;
/** Any one of these will do. */
keys?: TableStrings;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
/** A value for the first key that the caller has to know about. */
suggested?: unknown;
};
"out-of-range": {
/** A field that the number has to stay under. */
below?: string;
/** Whether the number may have a fraction. */
fractional?: boolean;
max?: number;
min?: number;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
path?: string;
/** Values outside the range that have a meaning of their own, as JSON. */
unless?: TableStrings;
};
"unknown-field": {
known?: TableStrings;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
};
"unsupported-field": {
/** The dotted path that the value belongs at. */
instead?: string;
/** Whether the request means the same after the fix. */
isInert?: boolean;
/** Keys, or dotted paths. */
keys?: TableStrings;
/** Whether null is refused too. */
nullToo?: boolean;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
/** The end of "… is not supported". */
reason?: string;
/** The values that are taken all the same, as JSON. */
unless?: TableStrings;
};
"unsupported-value": {
/** Without these, only the `refused` values are reported. */
allowed?: TableStrings;
/** Whether the value is compared in lower case. */
anyCase?: boolean;
/** For each of some refused values, the nearest that is taken. */
instead?: { [Key in string]?: string };
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
path?: string;
/** The end of "… which is not supported". */
reason?: string;
/** The values that are refused, if the provider may add to `allowed`. Any other word then only warns. */
refused?: TableStrings;
};
"wrong-field-type": {
/** Whether null is refused too, for a `path` of one key. */
nullToo?: boolean;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
path?: string;
/** The kinds of value that are taken. */
types?: "all" | "null" | "boolean" | "number" | "string" | "array" | "object" | readonly ("null" | "boolean" | "number" | "string" | "array" | "object")[];
};
"wrong-length": {
/** What the fix puts in place of an empty value, if the field cannot be left out. */
filler?: unknown;
max?: number;
min?: number;
/** Whether it counts only for a list. */
onlyLists?: boolean;
part?: "body" | {
/** The objects at this dotted path of the body. */
field: string;
} | "any-tool" | "function" | "function-entry" | {
/** The tools whose type contains this. */
tool: string;
} | "deferred-tool" | "namespaced-tool" | "grammar" | "programmatic-tool" | "any-message" | {
/** The messages with this role. */
message: string;
} | "any-item" | {
/** The items of this type. */
item: string;
} | "any-block" | {
/** The blocks of this type. */
block: string;
} | "cache-marker" | "call" | "result";
path?: string;
};
"duplicate-built-in": {
/** What the type of each kind starts with. */
types?: TableStrings;
};
"duplicate-name": {};
"empty-description": {
/** Whether it is about namespaces, and not about tools. */
ofNamespace?: boolean;
};
"empty-tool-list": {
/** Whether it is about a namespace's list, and not about the request's. */
inNamespace?: boolean;
};
"foreign-built-in": {};
"invalid-example": {};
"invalid-grammar": {};
"invalid-name": {
alphabet?: TableAlphabet;
of?: "tool" | "function" | "namespace" | "output";
};
"long-description": {
client?: string;
max?: number;
};
"long-name": {
max?: number;
of?: "tool" | "function" | "namespace" | "output";
};
"missing-description": {
/** Whether it is about parameters, and not about tools. */
ofParameters?: boolean;
};
"missing-schema": {};
"mixed-strictness": {};
"reserved-name": {
/** A name with a dot also matches a function in a namespace, and `*` matches the rest of a name. */
names?: TableStrings;
};
"too-many-tools": {
max?: number;
/** Whether each of Gemini's lists of declarations is counted apart. */
perList?: boolean;
};
"unsupported-tool-type": {
types?: {
/** Only */
only: TableStrings;
} | {
/** Any but */
except: TableStrings;
};
};
"wrong-built-in-name": {
/** How a type starts, and its name. The first match counts. */
names?: { [Key in string]?: string };
};
"wrong-tool-shape": {};
"ambiguous-union": {};
"boolean-bound": {
/** Whether a `$schema` that names draft 4 makes it right. */
unlessDeclared?: boolean;
};
"boolean-schema": {};
"choices-in-prose": {};
"complex-all-of": {};
"dangling-ref": {};
"deep-schema": {
max?: number;
method?: "containers" | "objects-below-root";
};
"default-mismatch": {
/** Whether it is about defaults that are null, and not about the others. */
ofNull?: boolean;
};
"enum-mismatch": {};
"foreign-reference": {};
"implicit-strict": {};
"invalid-embedded-schema": {};
"invalid-keyword": {
/** Whether `$id` may not have a fragment, as from draft 2019-09 on. */
plainId?: boolean;
};
"invalid-property-name": {
alphabet?: TableAlphabet;
max?: number;
};
"large-min-items": {};
"large-repetition": {
/** The most rules that one repetition may take. */
max?: number;
};
"misplaced-keyword": {
/** Whether a schema with no `type` counts. */
needsType?: boolean;
};
"missing-items": {};
"missing-properties": {
/** Whether the fault is `required` beside no properties, even empty ones. */
besideRequired?: boolean;
};
"missing-type": {
refuses?: "all" | "without-literals" | "with-enum";
};
"misspelt-keyword": {};
"non-object-root": {
refuses?: "not-typed-object" | "not-typed-object-or-empty" | "other-type";
};
"open-object": {
objects?: "all" | "maps" | "not-maps";
};
"optional-property": {};
"oversized-schema": {
max?: number;
size?: "properties" | "enum-values" | "large-enum-characters" | "characters" | "inlined-nodes" | "branches";
};
"pattern-beyond-grammar": {
/** Whether only a pattern that lacks its `^` or its `$` is reported. */
onlyUnanchored?: boolean;
};
"recursive-schema": {
/** Whether only a cycle that no value can end counts. */
onlyEndless?: boolean;
};
"root-combinator": {
keywords?: "all" | TableKeyword | readonly (TableKeyword)[];
/** Whether a union is taken as long as each branch is plainly an object. */
unlessObjects?: boolean;
};
"sibling-keywords": {
beside?: TableKeyword;
/** Whether a keyword counts only if the schema that `$ref` leads to has it too. */
onlyRepeated?: boolean;
refuses?: "all" | TableKeyword | readonly (TableKeyword)[];
};
"strict-budget": {
budget?: "tools" | "optional" | "unions";
/** Whether the limit is for each schema alone. */
each?: boolean;
max?: number;
};
"tuple-items": {
/** Whether a `$schema` that names an older draft makes it right. */
unlessDeclared?: boolean;
};
"type-list": {
/** Whether a list is refused only beside `enum`. */
onlyWithEnum?: boolean;
};
"unbuildable-grammar": {};
"undeclared-required": {
/** Whether it counts even where another schema for the same value may declare the property. */
everywhere?: boolean;
};
"undecodable-schema": {};
"unknown-type": {
/** Whether `"type": null` is taken for no type. */
mayBeNull?: boolean;
/** Whether a name that is wrong only in its case counts. */
mindsCase?: boolean;
};
"unsatisfiable-schema": {};
"unsupported-format": {
allowed?: TableStrings;
};
"unsupported-keyword": {
keywords?: "all" | TableKeyword | readonly (TableKeyword)[];
};
"unsupported-literal": {
literal?: "not-string" | "compound" | "empty-string" | "mixed" | {
/** A string with any of these characters. */
containing: string;
} | "of-other-type";
};
"unsupported-pattern": {
features?: "all" | "broken" | "lookaround" | "variable-lookbehind" | "backreference" | "digit-escape" | "unicode-property" | "braced-code-point" | "named-group" | "word-boundary" | "lazy" | "inline-flags" | "range-of-class" | "not-in-python" | "large-repeat" | readonly ("broken" | "lookaround" | "variable-lookbehind" | "backreference" | "digit-escape" | "unicode-property" | "braced-code-point" | "named-group" | "word-boundary" | "lazy" | "inline-flags" | "range-of-class" | "not-in-python" | "large-repeat")[];
};
"unsupported-ref": {
/** Whether a reference may not lead into a definition. */
onlyTop?: boolean;
/** What may come before a definition's name. `#` alone is always taken. */
prefixes?: TableStrings;
};
"unwrapped-properties": {};
"all-tools-deferred": {};
"crowded-namespace": {
max?: number;
};
"deferred-without-search": {};
"duplicate-search": {};
"incomplete-client-search": {
keys?: TableStrings;
};
"missing-namespace": {};
"search-without-deferred": {};
"undeferred-tools": {
max?: number;
};
"unknown-tool-reference": {};
"choice-without-tools": {
modes?: "all" | "auto" | "none" | "required" | "named" | "allow-list" | readonly ("auto" | "none" | "required" | "named" | "allow-list")[];
/** Whether the tools that the provider runs itself do not count. */
needsFunction?: boolean;
/** Whether the setting for parallel calls counts too. */
parallelToo?: boolean;
};
"invalid-choice": {
/** Other words that this provider takes. */
also?: TableStrings;
};
"misplaced-allow-list": {};
"undeclared-choice": {};
"unforceable-tool": {
barrier?: "not-loaded" | "only-from-code";
};
"unsupported-choice": {
modes?: "all" | "auto" | "none" | "required" | "named" | "allow-list" | readonly ("auto" | "none" | "required" | "named" | "allow-list")[];
/** The end of the sentence that says that it is not supported. */
reason?: string;
};
"bad-assistant-ending": {};
"blank-text": {
/** Whether a message of nothing but white space is taken. */
allowsWhiteSpace?: boolean;
/** Whether white space counts even beside other blocks. */
anyWhiteSpace?: boolean;
};
"broken-hosted-call": {};
"call-list-size": {
max?: number;
};
"dangling-reasoning": {
/** Whether the item that follows has to keep its id. */
needsId?: boolean;
};
"document-without-text": {};
"duplicate-call-id": {
/** Whether calls in different turns count. */
acrossTurns?: boolean;
};
"duplicate-item-id": {
onlyReasoning?: boolean;
};
"duplicate-result": {
/** Whether only a result that comes after the conversation has moved on counts. */
onlyLate?: boolean;
};
"empty-error-result": {};
"empty-message": {
/** Whether an empty list of calls will do in place of content. */
callListSuffices?: boolean;
counts?: "absent" | "absent-or-empty" | "except-final-assistant";
/** Whether reasoning will do in place of content. */
reasoningSuffices?: boolean;
};
"history-without-tools": {};
"interrupted-calls": {};
"invalid-arguments": {
must?: "parse" | "fit-schema";
};
"invalid-call-id": {
alphabet?: TableAlphabet;
/** Whether such ids are also recorded as accepted, which makes the fix unsafe. */
isDisputed?: boolean;
max?: number;
min?: number;
};
"invalid-call-name": {
alphabet?: TableAlphabet;
max?: number;
/** Whether the name on a result counts too. */
resultsToo?: boolean;
};
"invalid-item-id": {
/** If set, an id is also limited to this many letters, digits, `_` and `-`. */
max?: number;
/** Item types, and how their ids start. */
prefixes?: { [Key in string]?: string };
};
"invalid-result-name": {
/** Whether any other name counts, and not only an empty one. */
ifDifferent?: boolean;
};
"invalid-result-status": {
/** How the type of the tool that has to be declared starts. */
needsTool?: string;
};
"invalid-role": {
roles?: {
/** Only */
only: TableStrings;
} | {
/** Any but */
except: TableStrings;
};
};
"late-thinking": {};
"lost-reasoning": {};
"message-count": {
max?: number;
};
"misplaced-block": {
/** Whether the type of a Responses text part counts. */
mindsTextType?: boolean;
};
"misplaced-prefix": {};
"misplaced-result": {
refuses?: "all" | "behind-content" | "split" | "late" | "early" | readonly ("behind-content" | "split" | "late" | "early")[];
};
"missing-container": {};
"missing-phase": {};
"missing-reasoning": {
/** Whether only the turns since the user last spoke count. */
onlyCurrent?: boolean;
};
"missing-signature": {
/** The field of the assistant's message in which a gateway keeps the signatures. */
keptIn?: string;
};
"missing-toolset-name": {};
"missing-user-turn": {
/** Whether it counts only if there is nothing but system text. */
onlySystem?: boolean;
};
"mixed-result-turn": {
/** Whether it matters only when the other content ends the conversation. */
onlyAtEnd?: boolean;
};
"orphan-result": {
/** Whether an output item that has its tool's name and no id needs no call. */
allowsNamed?: boolean;
};
"oversized-prompt": {
/** The most input tokens that the model takes. A row without it only tells `explain` a wording. */
max?: number;
};
"oversized-result": {
max?: number;
};
"reserved-result-key": {
key?: string;
};
"role-order": {
/** The roles that may not come before it. */
after?: TableStrings;
/** Whether it may not open the conversation. */
notFirst?: boolean;
/** Whether it may not end the conversation. */
notLast?: boolean;
role?: string;
};
"stale-thinking": {};
"trailing-assistant": {
/** Whether it counts only if the turn before it is the assistant's too. */
onlySecond?: boolean;
};
"unanswered-call": {
/** Whether only a turn that has some of its results counts. */
onlyPartly?: boolean;
};
"undeclared-call": {};
"unsendable-part": {};
"unsigned-thinking": {};
"unsupported-block": {
/** Whether the types are those of Responses' items, and not of the blocks in a message. */
ofItems?: boolean;
/** The end of "… is not supported". */
reason?: string;
/** The roles in which it counts: `system`, `user`, `assistant` or `tool`. By default, all. */
roles?: TableStrings;
types?: {
/** Only */
only: TableStrings;
} | {
/** Any but */
except: TableStrings;
};
};
"unsupported-result-part": {
part?: "not-text" | "not-text-in-error" | "not-text-for-code" | "beside-reference" | "attached";
};
"wrong-arguments-type": {
mayBeAbsent?: boolean;
};
"wrong-history-shape": {};
"wrong-opening-turn": {
/** Whether only a turn that makes a call counts. */
onlyWithCall?: boolean;
};
"wrong-result-type": {
expects?: "text" | "text-or-parts" | "blocks" | "object";
mayBeAbsent?: boolean;
};
"invalid-media": {
faults?: "all" | "empty" | "not-base64" | "wrong-type" | "unfetchable" | readonly ("empty" | "not-base64" | "wrong-type" | "unfetchable")[];
};
"oversized-media": {
/** How many attachments the request may have before the limit holds. */
beyond?: number;
kinds?: "all" | "image" | "audio" | "video" | "document" | readonly ("image" | "audio" | "video" | "document")[];
max?: number;
min?: number;
size?: "bytes" | "encoded-bytes" | "pixels" | "count";
};
"unsupported-media": {
kinds?: "all" | "image" | "audio" | "video" | "document" | readonly ("image" | "audio" | "video" | "document")[];
/** The end of "… is not supported". */
reason?: string;
/** The roles in which it is refused: `system`, `user`, `assistant` or `tool`. */
roles?: TableStrings;
/** Where the bytes may not be. */
sources?: "all" | "inline" | "url" | "stored" | readonly ("inline" | "url" | "stored")[];
/** The MIME types that are taken. One that ends in `*` stands for all that start so. */
types?: {
/** Only */
only: TableStrings;
} | {
/** Any but */
except: TableStrings;
};
};
"misordered-cache-points": {
/** The `ttl` that has to come first. */
long?: string;
};
"misplaced-cache-point": {
places?: "all" | "after-nothing" | "after-thinking" | "after-attachment" | "in-result" | "anywhere" | readonly ("after-nothing" | "after-thinking" | "after-attachment" | "in-result" | "anywhere")[];
};
"too-many-cache-points": {
max?: number;
};
"blank-endpoint": {};
"invalid-endpoint": {};
"invalid-header": {
/** Whether it is about headers that clash, and not about malformed ones. */
onlyConflicts?: boolean;
};
"invalid-timeout": {};
"name-style": {
max?: number;
};
"shadowed-authorization": {};
"unreachable-endpoint": {};
"emptied-schema": {};
"invalid-header-annotation": {};
"invalid-tool-metadata": {};
"prefixed-name-too-long": {
/** The characters that the client adds, beside the server's name. */
added?: number;
client?: string;
max?: number;
/** The length at which the client cuts the server's name. */
maxServer?: number;
outcome?: string;
};
"unsupported-dialect": {};
}

/** A row: one rule, with its settings, its conditions and its evidence. */
export type TableRow = {
  [Rule in RuleName]: TableRowFields & RuleSettings[Rule] & { id?: string; rule: Rule; severity: Level };
}[RuleName];

/** A change to the rows that have these ids. */
export type TableChange = TableRowFields & RuleSettings[RuleName] & { row: TableStrings };

/** The short form: for a rule, a level, or settings that replace those of its rows. */
export type TableRules = {
  [Rule in RuleName]?: Level | (RuleSettings[Rule] & Pick<TableRowFields, 'severity' | 'evidence' | 'says'>);
};

/**
 * How the path of a request to an API ends.
 */
export type ApiPath = {
/**
 * The API.
 */
api: Api,
/**
 * `{model}` stands for a model's name, and `{model:TEXT}` for one that contains TEXT.
 */
ending: string, };

/**
 * A provider, and where it is reached.
 */
export type ProviderInfo = {
/**
 * The name in options and reports.
 */
name: Provider,
/**
 * The name as people write it.
 */
title: string,
/**
 * The first is assumed when the input does not show which is meant.
 */
apis: readonly Api[],
/**
 * Whether an input is checked for it when nothing says where that is going.
 */
isDefault: boolean,
/**
 * The names of its servers, in which `*` stands for anything but a dot.
 */
hosts: Array<string>,
/**
 * How the paths of its APIs end.
 */
paths: Array<ApiPath>, };
