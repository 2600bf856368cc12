import { useState } from 'preact/hooks';
import { isWithin } from 'toolvet/source';
import { Code } from '../editor/code.js';
import { engine, useAnswer } from '../engine/client.js';
import type { Tool } from '../engine/shapes.js';
import type { Trial } from '../engine/try-call.js';
import { Place } from '../form/place.js';
import { type Checked, understood } from '../state/document.js';
import { chosenTool } from '../state/tools.js';
import { CopyButton } from '../ui/buttons.js';
import { Icon } from '../ui/icon.js';
import { Prose, Sentence } from '../ui/prose.js';
import { ToolPicker } from '../ui/tool-picker.js';
import { destination } from './convert.js';

const BLANKS: Record<string, unknown> = { number: 0, integer: 0, boolean: false, array: [], object: {} };

/** Arguments to start from: a value of the right type for each required parameter. */
function startingArguments(text: string, tool: Tool): string {
  const schema = Place.of(text)?.at(tool.schemaPointer);
  const entries = schema?.get('required').items.map(({ string: name }) => {
    const parameter = schema.get('properties').get(name);
    const blank = BLANKS[parameter.get('type').string.toLowerCase()] ?? '';
    return [name, parameter.get('enum').items[0]?.node?.value ?? blank];
  });
  return JSON.stringify(Object.fromEntries(entries ?? []), null, 2);
}

/** What was typed for each tool. It outlives the view, and is never stored. */
const attempts = new Map<string, string>();

const keyOf = ({ pointer, name }: Tool) => `${pointer} ${name}`;

export function TryCall() {
  const tool = chosenTool();
  return (
    <div class="stack">
      <ToolPicker />
      {tool && <Attempt key={keyOf(tool)} tool={tool} />}
    </div>
  );
}

function Attempt({ tool }: { tool: Tool }) {
  const { json, tools, options, kind } = understood.value as Checked;
  const [typed, setTyped] = useState(() => attempts.get(keyOf(tool)) ?? startingArguments(json, tool));
  function onInput(next: string) {
    attempts.set(keyOf(tool), next);
    setTyped(next);
  }
  const isStrict = destination.value.strict || (kind !== 'request' && options.strict) || false;
  const namespace = tools.find(({ kind, pointer }) => kind === 'namespace' && isWithin(tool.pointer, pointer))?.name;
  const namesakes = tools.filter((other) => other !== tool && other.kind === 'function' && other.name === tool.name);
  const { answer, error } = useAnswer(
    () => engine.tryCall({ json, tool, namespace, namesakes, isStrict }, typed),
    [json, typed, isStrict],
  );
  return (
    <>
      <h3>
        Arguments for <code>{tool.name}</code>
      </h3>
      <Code label="Arguments" text={typed} onInput={onInput} />
      <p role="status" aria-label="Verdict" class={`note note-${answer ? (answer.retry ? 'error' : 'ok') : 'advice'}`}>
        <Icon name={answer ? (answer.retry ? 'error' : 'ok') : 'advice'} />
        <span>{answer ? verdictOf(answer) : <Sentence text={error ?? 'Loading the validator…'} />}</span>
      </p>
      {answer?.retry && <Output title="Retry text for the model" text={answer.retry} />}
      {answer?.curl &&
        ('command' in answer.curl ? (
          <>
            <Output title="The request, as curl" text={answer.curl.command} />
            {answer.curl.command.includes('$TOKEN') && (
              <p class="muted">
                Set the shell variable <code>TOKEN</code> to the credential's token before you run it.
              </p>
            )}
          </>
        ) : (
          <p class="note note-warning">
            <Icon name="warning" />
            <span>
              There is no curl command, because <Prose text={answer.curl.problem} />.
            </span>
          </p>
        ))}
    </>
  );
}

const verdictOf = ({ retry }: Trial) =>
  retry ? 'Rejected: this call must not be run.' : 'Valid: the arguments fit the schema.';

const Output = ({ title, text }: { title: string; text: string }) => (
  <section class="output" aria-label={title}>
    <header>
      <h3>{title}</h3>
      <CopyButton label="Copy" text={() => text} />
    </header>
    <pre>{text}</pre>
  </section>
);
