// The command takes files of the frameworks' messages, and writes each back in its form.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AIMessage, HumanMessage, mapChatMessagesToStoredMessages } from '@langchain/core/messages';
import { fix } from 'toolvet';
import { project } from '../cli/harness.mjs';

const hi = new HumanMessage('Hi.');
const instances = [hi, new AIMessage({ content: '', tool_calls: [{ id: 'a', name: 'f', args: {} }] }), hi];
const stored = mapChatMessagesToStoredMessages(instances);
const FORMS = {
  ui: [
    { id: '1', role: 'user', parts: [{ type: 'text', text: 'Hi.' }] },
    { id: '2', role: 'assistant', parts: [{ type: 'tool-f', toolCallId: 'a', state: 'input-available', input: {} }] },
  ],
  serialized: instances.map((message) => message.toJSON()),
  stored,
  flat: stored.map(({ type, data }) => ({ type, ...data })),
};
const asLines = (messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join('');

for (const [name, messages] of Object.entries(FORMS)) {
  test(`the command reads and repairs ${name} messages, as a list, in an object and one on each line`, (t) => {
    const files = { 'a.json': messages, 'b.json': { id: 'chat', messages }, 'c.jsonl': asLines(messages) };
    const { report, run, read } = project(t, files);
    assert.deepEqual(
      report(['check', '--provider=openai', ...Object.keys(files)]).findings.map(({ file, rule }) => `${file} ${rule}`),
      Object.keys(files).map((file) => `${file} unanswered-call`),
    );
    const translated = run('translate a.json -p anthropic --model claude-sonnet-4-5');
    assert.equal(JSON.parse(translated.stdout).messages[2].content[0].tool_use_id, 'a');
    assert.equal(run(['fix', ...Object.keys(files)]).status, 0);
    const { output } = fix(messages);
    assert.deepEqual(JSON.parse(read('a.json')), output);
    assert.deepEqual(JSON.parse(read('b.json')), { id: 'chat', messages: output });
    assert.deepEqual(read('c.jsonl').trim().split('\n').map(JSON.parse), output);
  });
}
