// Generated from the Rust source by `npm run generate`.

/** The name of a rule. */
export type RuleName =
  | "duplicate-key"
  | "foreign-api"
  | "invalid-json"
  | "lone-surrogate"
  | "malformed-request"
  | "oversized-input"
  | "unrecognized-input"
  | "conflicting-settings"
  | "duplicate-value"
  | "exclusive-fields"
  | "ignored-field"
  | "invalid-identifier"
  | "json-not-mentioned"
  | "missing-field"
  | "out-of-range"
  | "unknown-field"
  | "unsupported-field"
  | "unsupported-value"
  | "wrong-field-type"
  | "wrong-length"
  | "duplicate-built-in"
  | "duplicate-name"
  | "empty-description"
  | "empty-tool-list"
  | "foreign-built-in"
  | "invalid-example"
  | "invalid-grammar"
  | "invalid-name"
  | "long-description"
  | "long-name"
  | "missing-description"
  | "missing-schema"
  | "mixed-strictness"
  | "reserved-name"
  | "too-many-tools"
  | "unsupported-tool-type"
  | "wrong-built-in-name"
  | "wrong-tool-shape"
  | "ambiguous-union"
  | "boolean-bound"
  | "boolean-schema"
  | "choices-in-prose"
  | "complex-all-of"
  | "dangling-ref"
  | "deep-schema"
  | "default-mismatch"
  | "enum-mismatch"
  | "foreign-reference"
  | "implicit-strict"
  | "invalid-embedded-schema"
  | "invalid-keyword"
  | "invalid-property-name"
  | "large-min-items"
  | "large-repetition"
  | "misplaced-keyword"
  | "missing-items"
  | "missing-properties"
  | "missing-type"
  | "misspelt-keyword"
  | "non-object-root"
  | "open-object"
  | "optional-property"
  | "oversized-schema"
  | "pattern-beyond-grammar"
  | "recursive-schema"
  | "root-combinator"
  | "sibling-keywords"
  | "strict-budget"
  | "tuple-items"
  | "type-list"
  | "unbuildable-grammar"
  | "undeclared-required"
  | "undecodable-schema"
  | "unknown-type"
  | "unsatisfiable-schema"
  | "unsupported-format"
  | "unsupported-keyword"
  | "unsupported-literal"
  | "unsupported-pattern"
  | "unsupported-ref"
  | "unwrapped-properties"
  | "all-tools-deferred"
  | "crowded-namespace"
  | "deferred-without-search"
  | "duplicate-search"
  | "incomplete-client-search"
  | "missing-namespace"
  | "search-without-deferred"
  | "undeferred-tools"
  | "unknown-tool-reference"
  | "choice-without-tools"
  | "invalid-choice"
  | "misplaced-allow-list"
  | "undeclared-choice"
  | "unforceable-tool"
  | "unsupported-choice"
  | "bad-assistant-ending"
  | "blank-text"
  | "broken-hosted-call"
  | "call-list-size"
  | "dangling-reasoning"
  | "document-without-text"
  | "duplicate-call-id"
  | "duplicate-item-id"
  | "duplicate-result"
  | "empty-error-result"
  | "empty-message"
  | "history-without-tools"
  | "interrupted-calls"
  | "invalid-arguments"
  | "invalid-call-id"
  | "invalid-call-name"
  | "invalid-item-id"
  | "invalid-result-name"
  | "invalid-result-status"
  | "invalid-role"
  | "late-thinking"
  | "lost-reasoning"
  | "message-count"
  | "misplaced-block"
  | "misplaced-prefix"
  | "misplaced-result"
  | "missing-container"
  | "missing-phase"
  | "missing-reasoning"
  | "missing-signature"
  | "missing-toolset-name"
  | "missing-user-turn"
  | "mixed-result-turn"
  | "orphan-result"
  | "oversized-prompt"
  | "oversized-result"
  | "reserved-result-key"
  | "role-order"
  | "stale-thinking"
  | "trailing-assistant"
  | "unanswered-call"
  | "undeclared-call"
  | "unsendable-part"
  | "unsigned-thinking"
  | "unsupported-block"
  | "unsupported-result-part"
  | "wrong-arguments-type"
  | "wrong-history-shape"
  | "wrong-opening-turn"
  | "wrong-result-type"
  | "invalid-media"
  | "oversized-media"
  | "unsupported-media"
  | "misordered-cache-points"
  | "misplaced-cache-point"
  | "too-many-cache-points"
  | "blank-endpoint"
  | "invalid-endpoint"
  | "invalid-header"
  | "invalid-timeout"
  | "name-style"
  | "shadowed-authorization"
  | "unreachable-endpoint"
  | "emptied-schema"
  | "invalid-header-annotation"
  | "invalid-tool-metadata"
  | "prefixed-name-too-long"
  | "unsupported-dialect";

/**
 * A service that takes tools.
 */
export type Provider = "meta" | "openai" | "azure" | "anthropic" | "gemini" | "vertex" | "bedrock" | "mistral" | "deepseek" | "xai" | "groq" | "moonshot" | "mcp" | "reygrid" | "systalink" | "cerebras" | "cloudflare" | "compatible" | "fireworks" | "llamacpp" | "minimax" | "ollama" | "openrouter" | "qwen" | "together" | "vercel" | "vllm" | "zai";

/**
 * A wire format. Several providers may speak the same one.
 */
export type Api = "chat" | "responses" | "messages" | "generate-content" | "converse" | "interactions" | "ollama" | "mcp" | "reygrid" | "webhook";

/**
 * An API, and how it lays out a tool.
 */
export type ApiInfo = { name: Api, title: string,
/**
 * Whether its tools stay on one platform, and are never bound for another provider.
 */
isPlatform: boolean,
/**
 * The keys under which an entry of the tool list keeps a definition. Without any, the entry is the definition.
 */
holders: Array<string>,
/**
 * The keys that a definition can have.
 */
fields: Array<string>,
/**
 * A JSON Pointer from a definition to its name.
 */
namePointer: string,
/**
 * A JSON Pointer from a definition to its description.
 */
descriptionPointer: string,
/**
 * A JSON Pointer from a definition to the schema of its arguments.
 */
schemaPointer: string, };

/**
 * The field of a Gemini function declaration that carries its schema.
 */
export type GeminiField = "parametersJsonSchema" | "parameters";

/**
 * What to do with a rule's findings.
 */
export type Level = "error" | "warning" | "advice" | "off";

/**
 * Options for some tools, and for the calls and results that name them. What it leaves unset stays as it was.
 */
export type Override = {
/**
 * The tools' names. `*` stands for any text, and `\*` for a star.
 */
tools: readonly string[],
/**
 * Whether the tools are neither reported nor repaired.
 */
ignore?: boolean,
/**
 * The providers to check them for.
 */
provider?: Provider | readonly Provider[],
/**
 * The API that they go through.
 */
api?: Api,
/**
 * The model that they go to.
 */
model?: string,
/**
 * For inputs that are not requests: as if they were sent with this `strict`.
 */
strict?: boolean,
/**
 * The field that their schemas go into, for Gemini.
 */
geminiField?: GeminiField,
/**
 * The name of their MCP server.
 */
server?: string,
/**
 * Whether advice is reported for them.
 */
advice?: boolean,
/**
 * Severities by rule name, which are merged with the earlier ones.
 */
rules?: Partial<Record<RuleName, Level>>, };

/**
 * Where the input is going, and what to report. What is left unset is worked out from the input.
 */
export type Options = {
/**
 * By default, the provider that the model's name implies, or `compatible` if it implies none. Without a model,
 * Meta, OpenAI, Anthropic and Gemini.
 */
provider?: Provider | readonly Provider[],
/**
 * By default, the API that the input's shape implies.
 */
api?: Api,
/**
 * For APIs that carry the model in the URL, and for inputs that are not requests.
 */
model?: string,
/**
 * The endpoint, which gives the provider, the API and the model where those are not set. A host that no table has
 * is `compatible`. Nothing is sent to it, and no message quotes it.
 */
url?: string,
/**
 * For inputs that are not requests: as if every tool were sent with this `strict`.
 */
strict?: boolean,
/**
 * For tools that are not yet in Gemini's shape. The default is `parametersJsonSchema`.
 */
geminiField?: GeminiField,
/**
 * The name that MCP clients know the server by. They put it in front of its tools' names, where it counts for their length.
 */
server?: string,
/**
 * Also report what works, but would serve the model better another way.
 */
advice?: boolean,
/**
 * Severities that replace the providers' own, by rule name.
 */
rules?: Partial<Record<RuleName, Level>>,
/**
 * For `check` and `fix`: options for single tools. Each that matches is applied, in order.
 */
overrides?: readonly Override[],
/**
 * Tables of your own, which change a provider or describe another.
 */
tables?: readonly import('./tables.js').Table[],
/**
 * For `fix`: also make the repairs that the caller's code has to know about.
 */
unsafe?: boolean,
/**
 * For `convert` and `toolset`: go on without the tools that cannot be sent, and list them in `skipped`.
 */
lossy?: boolean,
/**
 * For `toolset`: answer a call without an attachment that the target takes nowhere. Unlike `lossy`, which does this
 * too, it never leaves out a tool.
 */
lossyMedia?: boolean,
/**
 * For `convert` and `toolset`: give each tool a name that every provider takes, so that it keeps that name when a
 * conversation moves to another.
 */
portableNames?: boolean,
/**
 * For ReyGrid: the conversation's listed messages, to check `results` against.
 */
conversation?: unknown, };

/**
 * How much a finding matters.
 */
export type Severity = "error" | "warning" | "advice";

/**
 * What an input turned out to be.
 */
export type InputKind = "request" | "tools" | "tool" | "schema" | "history" | "unknown";

/**
 * A place in the input's text, for faults that a pointer cannot name.
 */
export type Position = {
/**
 * Counted from 1.
 */
line: number,
/**
 * Counted from 1, in UTF-16 code units.
 */
column: number,
/**
 * Counted from 0, in UTF-16 code units, after any byte order mark.
 */
offset: number, };

/**
 * What a JSON Patch operation does.
 */
export type Op = "add" | "remove" | "replace" | "move";

/**
 * One step of a JSON Patch.
 */
export type Operation = {
/**
 * What the step does.
 */
op: Op,
/**
 * For `move`, the JSON Pointer of the source.
 */
from?: string,
/**
 * The JSON Pointer of the target.
 */
path: string,
/**
 * For `add` and `replace`, the new value.
 */
value?: unknown,
/**
 * `value` as JSON text. Present only if it holds a number that JavaScript would round.
 */
json?: string, };

/**
 * A repair for one finding.
 */
export type Fix = {
/**
 * What the repair does.
 */
title: string,
/**
 * Whether it keeps the meaning and loses nothing, so that the caller's code need not know of it.
 */
safe: boolean,
/**
 * A JSON Patch against the caller's input.
 */
patch: Array<Operation>, };

/**
 * A second place that belongs to a finding, such as a result's call.
 */
export type Related = {
/**
 * A JSON Pointer into the caller's input.
 */
pointer: string,
/**
 * What is there.
 */
label: string, };

/**
 * One fault.
 */
export type Finding = {
/**
 * Names the fault, in kebab case.
 */
rule: RuleName,
/**
 * How much it matters to `providers`.
 */
severity: Severity,
/**
 * What is wrong, with the actual values.
 */
message: string,
/**
 * What to do.
 */
help?: string,
/**
 * A JSON Pointer into the caller's input. For a missing key, its object.
 */
pointer: string,
/**
 * Whether the fault is in the key that `pointer` ends with, and not in its value.
 */
atKey?: boolean,
/**
 * The place in the text, for broken JSON, a repeated key and a lone surrogate.
 */
position?: Position,
/**
 * Other places that are part of the fault.
 */
related?: Array<Related>,
/**
 * The name of the tool that the fault is in.
 */
tool?: string,
/**
 * The providers that the fault affects.
 */
providers: Array<Provider>,
/**
 * For MCP, the client that has the restriction, if the specification does not.
 */
client?: string,
/**
 * A repair, where a sensible one exists.
 */
fix?: Fix, };

/**
 * A part of the input that no verdict covers.
 */
export type Unchecked = {
/**
 * A JSON Pointer into the caller's input.
 */
pointer: string,
/**
 * Why it was not judged.
 */
reason: string,
/**
 * Whether the `check` of `toolvet/calls`, which has a validator, would judge it.
 */
needsValidator?: boolean, };

/**
 * The result of a check.
 */
export type Report = {
/**
 * Whether no finding is an error.
 */
ok: boolean,
/**
 * In the order of the input.
 */
findings: Array<Finding>,
/**
 * What toolvet does not understand or cannot judge, in the order of the input. It is never edited.
 */
unchecked: Array<Unchecked>,
/**
 * What the input was taken for.
 */
kind: InputKind,
/**
 * The API whose shape the input has, if it has one.
 */
api?: Api,
/**
 * The model that was given or found.
 */
model?: string,
/**
 * The providers that the input was checked for.
 */
providers: Array<Provider>, };

/**
 * One thing that `fix` or `convert` did.
 */
export type Change = {
/**
 * The rule that called for the change.
 */
rule: RuleName,
/**
 * The change, in words.
 */
message: string,
/**
 * Where it was made. For a repair that follows from another, this points into the input as that one left it.
 */
pointer: string,
/**
 * The original name of the tool that was changed.
 */
tool?: string,
/**
 * Whether the caller's code need not know of it. For `convert`, a `toolset` undoes those that are not safe.
 */
safe: boolean, };

/**
 * The result of [`fix`].
 */
export type Fixed = {
/**
 * All the repairs as one JSON Patch against the input, for a caller that keeps its own layout.
 */
patch: Array<Operation>,
/**
 * Each repair, in words.
 */
changes: Array<Change>,
/**
 * What is still wrong with the output.
 */
report: Report, };

/**
 * A tool that [`convert`] left out.
 */
export type Skipped = {
/**
 * Its name, or for a built-in tool its type.
 */
tool: string,
/**
 * A JSON Pointer to it in the caller's input.
 */
pointer: string,
/**
 * Why it cannot be sent.
 */
reason: string, };

/**
 * The result of [`convert`].
 */
export type Converted = {
/**
 * The value for the request's tool list.
 */
tools: unknown[],
/**
 * Each change, in words.
 */
changes: Array<Change>,
/**
 * With `lossy`, the tools that cannot be sent at all.
 */
skipped: Array<Skipped>, };

/**
 * What sort of thing was lost.
 */
export type LossKind = "reasoning" | "cache" | "setting" | "metadata" | "media" | "tool" | "content";

/**
 * One thing that was left out.
 */
export type Loss = {
/**
 * What sort of thing it is.
 */
kind: LossKind,
/**
 * A JSON Pointer to it in the caller's input.
 */
pointer: string,
/**
 * What it is, and why it was left out.
 */
message: string,
/**
 * Whether it is a tool or something that was said, which is left out only with `lossy`.
 */
needsLossy: boolean, };

/**
 * The result of [`translate`].
 */
export type Translated = {
/**
 * What was rewritten beyond its spelling. A repair points into the new request, and the rest into the input.
 */
changes: Array<Change>,
/**
 * What the new request does not have.
 */
losses: Array<Loss>,
/**
 * The check of the new request.
 */
report: Report, };

/**
 * The use of one limit, at the place that comes nearest to it.
 */
export type Measure = {
/**
 * The rule that enforces the limit.
 */
rule: RuleName,
/**
 * What is counted, such as `levels of nesting`.
 */
label: string,
/**
 * How many there are.
 */
used: number,
/**
 * How many there may be.
 */
limit: number,
/**
 * What going past the limit gives.
 */
severity: Severity,
/**
 * A JSON Pointer to the place.
 */
pointer: string,
/**
 * The tool at that place.
 */
tool?: string,
/**
 * The providers that have this limit.
 */
providers: Array<Provider>, };

/**
 * What a URL says about a request to it.
 */
export type Route = {
/**
 * It is `compatible` for a host that no table has, and for an API that the host's table does not list.
 */
provider: Provider,
/**
 * Absent if the path is not that of a known API.
 */
api?: Api,
/**
 * Only for the APIs that carry the model in the URL.
 */
model?: string, };

/**
 * What sort of tool an entry declares.
 */
export type ToolKind = "function" | "custom" | "namespace" | "search" | "built-in";

/**
 * Who speaks in a turn.
 */
export type Role = "system" | "user" | "assistant" | "tool" | "other";

/**
 * What a block holds.
 */
export type BlockKind = "text" | "call" | "result" | "thinking" | "media" | "other";

/**
 * One tool. Each place is a JSON Pointer into the caller's input.
 */
export type ToolOutline = {
/**
 * Its name, or for a tool without one its type.
 */
name: string,
/**
 * What sort of tool it is.
 */
kind: ToolKind,
/**
 * The API whose shape it has.
 */
shape?: Api,
/**
 * Its entry in the list.
 */
pointer: string,
/**
 * The object that holds its name.
 */
definition: string,
/**
 * Its name, if it has one.
 */
namePointer?: string,
/**
 * Its description, if it has one.
 */
descriptionPointer?: string,
/**
 * The schema of its arguments, if it has one.
 */
schemaPointer?: string, };

/**
 * One piece of a turn.
 */
export type BlockOutline = {
/**
 * What it holds.
 */
kind: BlockKind,
/**
 * A JSON Pointer to it.
 */
pointer: string,
/**
 * The tool of a call or a result.
 */
name?: string,
/**
 * The id that joins a call and its result.
 */
id?: string,
/**
 * The start of its text, its arguments or its content.
 */
preview: string,
/**
 * For a call, a JSON Pointer to its result. For a result, to its call.
 */
partner?: string, };

/**
 * One message or item of a conversation.
 */
export type TurnOutline = {
/**
 * A JSON Pointer to it.
 */
pointer: string,
/**
 * Who speaks.
 */
role: Role,
/**
 * What it holds.
 */
blocks: Array<BlockOutline>, };

/**
 * The tools and the conversation of an input. Both are empty if it has none.
 */
export type Outline = {
/**
 * Every tool, including those inside namespaces and those that the history loads.
 */
tools: Array<ToolOutline>,
/**
 * The conversation.
 */
turns: Array<TurnOutline>, };

/**
 * What sort of source a rule rests on.
 */
export type SourceKind = "docs" | "recording" | "report" | "code";

/**
 * Why a rule is in force for a provider.
 */
export type Evidence = {
/**
 * What sort of source it is.
 */
kind: SourceKind,
/**
 * A URL, or `owner/repo#number` on GitHub.
 */
source: string,
/**
 * The year and month of the source or, if that is `undated`, of when it was read.
 */
date: string,
/**
 * Whether the source's own date is not known, so that it may be much older than `date`.
 */
undated?: boolean, };

/**
 * A rule that could be behind an error message.
 */
export type Explanation = {
/**
 * The rule's name.
 */
rule: RuleName,
/**
 * Whether the message is a known wording of this rule. If not, the rule was found in the request.
 */
knownWording: boolean,
/**
 * The providers that word their refusal this way.
 */
providers: Array<Provider>,
/**
 * The program that words it this way, if it is not the providers themselves.
 */
client?: string,
/**
 * The sources that have this wording.
 */
evidence: Array<Evidence>,
/**
 * Where the request has this fault. Places that the message names come first.
 */
findings: Array<Finding>, };

/**
 * One call that a model made.
 */
export type Call = {
/**
 * The tool's name, as the model saw it. For a built-in tool without a name, its type.
 */
name: string,
/**
 * A string of JSON in Chat and Responses, and an object elsewhere.
 */
arguments: string | object,
/**
 * What its result has to quote.
 */
id?: string,
/**
 * The namespace of the tool.
 */
namespace?: string,
/**
 * Anthropic's `toolset_name`, which the result has to repeat.
 */
toolset_name?: string,
/**
 * Gemini's `thoughtSignature`, which has to be sent back.
 */
signature?: string,
/**
 * Who made the call, as the API gave it: the model itself, or a program that it wrote.
 */
caller?: object,
/**
 * Whether the model goes on without waiting for the result.
 */
async?: boolean,
/**
 * Whether the response stopped before the call was whole, or was refused. Such a call must not be run.
 */
truncated?: boolean,
/**
 * For a call among a conversation's listed messages, its `status` as the provider gave it.
 */
status?: string,
/**
 * For a call that needs another kind of result than a function's: the type of its Responses item, such as
 * `custom_tool_call` or `shell_call`, or `legacy_function_call` for Chat's old `function_call`.
 */
type?: string, };

/**
 * A change to one of a stream's texts.
 */
export type Delta = {
/**
 * Which text it is. Each starts empty.
 */
slot: number,
/**
 * Whether `text` takes the place of what was there, and does not follow it.
 */
replaces: boolean,
/**
 * It never holds half of a surrogate pair.
 */
text: string, };

/**
 * How a call's arguments come from its text.
 */
export type Form = "text" | "object" | "updates" | "withheld";

/**
 * A call so far, whose arguments are in one of the stream's texts.
 */
export type Joined = {
/**
 * All but the arguments.
 */
call: Call,
/**
 * Which text has them.
 */
slot: number,
/**
 * How they come from that text.
 */
form: Form, };

/**
 * How the events of a run may differ from its first.
 */
export type Run = {
/**
 * The keys and indexes that lead to the piece of text, joined by dots.
 */
piece: string,
/**
 * The path of a number that rises with each event.
 */
counter: string | null,
/**
 * The path of a string that only hides the piece's length.
 */
padding: string | null, };

/**
 * How far a call's arguments have been followed.
 */
export type Progress = "open" | "valid" | "needs-reading";

/**
 * A slip that can be repaired.
 */
export type RepairKind = "fence" | "empty-object" | "single-quotes" | "bare-key" | "python-constant" | "trailing-comma" | "control-character" | "backslash" | "quoted" | "lone-item" | "null-optional";

/**
 * One thing that was repaired in a call's arguments.
 */
export type Repair = {
/**
 * What sort of slip it was.
 */
kind: RepairKind,
/**
 * A JSON Pointer into the arguments, as the model wrote them. For a slip of syntax, it is that of the whole text.
 */
pointer: string,
/**
 * What was there, in words.
 */
message: string, };

/**
 * What sort of failure it is.
 */
export type Reason = "unknown-tool" | "truncated" | "syntax" | "invalid";

/**
 * One fault in a call's arguments.
 */
export type ArgumentError = {
/**
 * A JSON Pointer into the arguments, as the model wrote them.
 */
pointer: string,
/**
 * What is wrong with the value there, as the end of a sentence about it.
 */
message: string, };

/**
 * A call that must not be run.
 */
export type Failure = {
/**
 * What sort of failure it is.
 */
reason: Reason,
/**
 * Each fault.
 */
errors: Array<ArgumentError>,
/**
 * A short text for the model, in the names and the shape that it saw.
 */
retry: string, };

/**
 * A call that fits its tool, in the shape that the original handler expects.
 */
export type Success = {
/**
 * The tool's original name. For a built-in tool without a name, the call's.
 */
name: string,
/**
 * The tool's original namespace, or the name of Anthropic's toolset that it is a member of.
 */
namespace?: string,
/**
 * The tool's position in the list that declared it, which tells tools of the same name apart.
 */
index: number,
/**
 * The arguments. In Rust, as JSON text.
 */
value: unknown, };

/**
 * Why a response stopped.
 */
export type Stop = "done" | "calls" | "paused" | "length" | "refusal" | "unfinished" | "other";

/**
 * The tokens of one response, counted the same way for every API.
 */
export type Usage = {
/**
 * All of the input, cached or not.
 */
inputTokens: number,
/**
 * All of the output, with the reasoning.
 */
outputTokens: number,
/**
 * The part of the input that was read from a cache.
 */
cacheReadTokens: number,
/**
 * The part of the input that was written to a cache.
 */
cacheWriteTokens: number,
/**
 * The part of the output that was reasoning, as far as the provider says.
 */
reasoningTokens: number, };

/**
 * One response of a model, whole or streamed.
 */
export type Reply = {
/**
 * The API that it came in.
 */
api: Api,
/**
 * The response's id.
 */
id?: string,
/**
 * The calls that the caller has to answer, in order. Those that the provider ran itself are only in `turns`.
 */
calls: Array<Call>,
/**
 * What the model said, without its reasoning.
 */
text: string,
/**
 * The words of a refusal, where the API gives them apart from the text.
 */
refusal?: string,
/**
 * Why it stopped.
 */
stop: Stop,
/**
 * The provider's own word for that.
 */
stopReason?: string,
/**
 * The tokens that the provider counted.
 */
usage?: Usage,
/**
 * The id of the container that Anthropic ran code in, which the next request has to name.
 */
container?: string,
/**
 * All that has to be sent back, with signatures, reasoning and hosted calls, as a list of the API's own turns.
 */
turns: unknown[], };

/**
 * What is wrong with an answer.
 */
export type OutputReason = "refusal" | "truncated" | "syntax" | "invalid";

/**
 * An answer that must not be used.
 */
export type OutputFailure = {
/**
 * What sort of failure it is.
 */
reason: OutputReason,
/**
 * Each fault.
 */
errors: Array<ArgumentError>,
/**
 * A short text to send as the user's next turn, in the names and the shape that the model saw.
 */
retry: string, };

/**
 * A POST to a webhook. It never holds the credential's token: whoever sends it adds that.
 */
export type WebhookRequest = {
/**
 * The endpoint: HTTPS, or plain HTTP on loopback.
 */
url: string,
/**
 * Names and values. `Authorization` is left out if there is a credential, which wins.
 */
headers: Array<[string, string]>,
/**
 * The arguments, as JSON.
 */
body: string,
/**
 * The name of the credential whose token goes into `Authorization: Bearer …`.
 */
credential?: string,
/**
 * How long to wait for the whole reply.
 */
timeoutSeconds: number,
/**
 * The same request as a command for a POSIX shell, with `$TOKEN` for the credential's token.
 */
curl: string, };

/**
 * The estimated tokens of a request, and where they are.
 */
export type TokenEstimate = {
/**
 * The sum of the others.
 */
total: number,
/**
 * What the request itself costs, and any text that stands outside its list of turns.
 */
system: number,
/**
 * The tools and the output schema, with the provider's instructions for them.
 */
tools: number,
/**
 * Each turn, in order.
 */
turns: Array<number>, };

/**
 * Parts of a conversation that are neither shortened nor removed.
 */
export type Keep = {
/**
 * Indexes in the list of turns.
 */
turns?: readonly number[],
/**
 * The names of the tools whose results stay.
 */
tools?: readonly string[], };

/**
 * How long a request may be, and what has to stay in it.
 */
export type Budget = {
/**
 * The most input tokens that the request may have.
 */
maxTokens: number,
/**
 * The share of `maxTokens` to leave free for the estimate's error. By default 0.1, or 0.02 with `count`.
 */
margin?: number,
/**
 * The tokens that will be sent beside the input, such as those of a framework's system text.
 */
reserved?: number,
/**
 * What stays whole, beside the system text, the tools, the task, the latest user turn and the latest exchange.
 */
keep?: Keep, };

/**
 * A way of making room.
 */
export type TrimKind = "shortened" | "removed" | "reasoning";

/**
 * Something that [`trim`] took out.
 */
export type TrimChange = {
/**
 * What was done.
 */
kind: TrimKind,
/**
 * The same, in words.
 */
message: string,
/**
 * A JSON Pointer into the input: to the result, the reasoning, or the first of the turns.
 */
pointer: string,
/**
 * The index of the first turn that it is about.
 */
start: number,
/**
 * The index just past the last.
 */
end: number,
/**
 * The estimated tokens that went.
 */
tokens: number, };

/**
 * The result of [`trim`].
 */
export type Trimmed = {
/**
 * All the changes as one JSON Patch against the input.
 */
patch: Array<Operation>,
/**
 * What went, in the order of the input.
 */
changes: Array<TrimChange>,
/**
 * The faults of the input that had to be repaired for the request to be valid.
 */
repairs: Array<Change>,
/**
 * The estimated tokens of the request, with those that are reserved.
 */
tokens: number,
/**
 * What is wrong with the request. An error in it was in the input, and has no safe repair.
 */
report: Report, };

/**
 * The target at which an example has its fault.
 */
export type ExampleOptions = { provider?: Provider, api?: Api, model?: string, strict?: boolean, geminiField?: GeminiField, };

/**
 * An input that has a fault.
 */
export type Example = { options: ExampleOptions,
/**
 * JSON text.
 */
input: string, };

/**
 * One row of the providers' tables.
 */
export type RuleRow = { providers: Array<Provider>, severity: Severity,
/**
 * The row's settings, as Markdown, or `""`.
 */
settings: string,
/**
 * The conditions under which it holds, or `""`.
 */
when: string, evidence: Evidence, };

/**
 * How much of the input a rule's finding depends on. A linter that sees only part of a tool may trust a finding if
 * it sees that much.
 */
export type Scope = "value" | "schema" | "schema-and-parent" | "input";

/**
 * A rule's documentation.
 */
export type RuleInfo = { name: RuleName,
/**
 * The folder that it is in, such as `history`.
 */
family: string,
/**
 * What the fault is, in one sentence of Markdown.
 */
summary: string,
/**
 * Why it happens and what to do, as Markdown. It may be empty.
 */
details: string,
/**
 * How much of the input a finding depends on.
 */
judges: Scope, example: Example,
/**
 * Where it is in force.
 */
rows: Array<RuleRow>, };

/** The APIs that a provider's tools may come out in, unless the target names an API or a model below. */
export interface UsualApis {
  "meta": "responses" | "chat" | "messages";
  "openai": "chat" | "responses";
  "azure": "chat" | "responses";
  "anthropic": "messages";
  "gemini": "generate-content";
  "vertex": "generate-content";
  "bedrock": "converse";
  "mistral": "chat";
  "deepseek": "chat" | "responses" | "messages";
  "xai": "chat" | "responses";
  "groq": "chat";
  "moonshot": "chat";
  "mcp": "mcp";
  "reygrid": "reygrid";
  "systalink": "webhook";
  "cerebras": "chat";
  "cloudflare": "chat" | "responses";
  "compatible": "chat" | "responses" | "messages" | "generate-content" | "converse";
  "fireworks": "chat" | "responses" | "messages";
  "llamacpp": "chat" | "responses" | "messages";
  "minimax": "chat" | "messages" | "responses";
  "ollama": "chat" | "responses" | "messages" | "ollama";
  "openrouter": "chat" | "responses" | "messages";
  "qwen": "chat" | "responses" | "messages";
  "together": "chat";
  "vercel": "chat" | "responses" | "messages";
  "vllm": "chat" | "responses" | "messages";
  "zai": "chat" | "messages";
}

/** The models that a provider serves through another API than its usual one. */
export type ApiByModel =
  | { target: { provider: "azure"; model: `${string}claude-${string}` }; api: "messages" }
  | { target: { provider: "vertex"; model: `${string}claude-${string}` }; api: "messages" };
