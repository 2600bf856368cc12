// Drafts and links.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { corpus, unmarked } from '../secrets/corpus.mjs';
import { eventually } from './browser.mjs';
import {
  button,
  choose,
  code,
  contentOf,
  field,
  hasText,
  hasValue,
  holdWorker,
  openEditor,
  openExample,
  paste,
  sees,
  share,
  showTab,
  url,
} from './editor.mjs';
import { chatRequest, exchange, tool, webhook } from './inputs.mjs';

const SECRET = 'hush';

const storage = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const draft = (page) => page.evaluate(() => JSON.parse(localStorage.getItem('toolvet.draft')));
const linkTo = (saved) => `${url}#doc=${deflateSync(JSON.stringify(saved)).toString('base64url')}`;

/** Checks what the link and the draft of `input` hold. */
async function keeps(page, input, { inLink = input, inDraft = inLink } = {}) {
  const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));
  await paste(page, input);
  assert.equal(contentOf(await share(page)).text, textOf(inLink));
  await eventually(async () => assert.equal((await draft(page)).text, textOf(inDraft)));
}

test('the draft and its settings survive a reload, even at once and when broken', async (t) => {
  const broken = '{ "properties": { "token": { "type": "string" }, "headers": { "type": ';
  const page = await openEditor(t, tool());
  await choose(page, 'Provider', 'Groq');
  await paste(page, broken);
  await page.reload();
  await hasText(page, broken);
  assert.deepEqual(await draft(page), { version: 1, text: broken, omitted: 0, settings: { provider: 'groq' } });
  await button(page, /^Groq/).and(page.locator('[aria-pressed=true]')).waitFor();
});

test('a save that waits for the worker loses nothing, and never writes over a later one', async (t) => {
  const page = await openEditor(t);
  const { release, isAsked } = await holdWorker(page);
  await paste(page, tool());
  await isAsked('findSecrets');
  await openExample(page, 'A schema');
  assert.deepEqual(JSON.parse((await draft(page)).text), tool());
  await release();
  await sees(field(page, 'Input'), 'JSON Schema');
  await showTab(page, 'Form');
  await field(page, 'Type of mood').waitFor();
  assert.match(await page.evaluate(() => sessionStorage.getItem('toolvet.draft')), /mood/);
});

test('a link carries the text and the settings to another browser', async (t) => {
  const input = tool({}, { description: 'Trouve un livre 📚' });
  const sender = await openEditor(t, input);
  await choose(sender, 'Provider', 'Mistral');
  const receiver = await openEditor(t);
  await receiver.goto(await share(sender));
  await hasValue(receiver, input);
  await sees(receiver, 'Passes for Mistral');
});

test('a link or an example leaves the draft alone until the user says otherwise', async (t) => {
  const [own, shared, edited] = ['own', 'shared', 'edited'].map((name) => tool({}, { name }));
  const page = await openEditor(t, own);
  await page.goto('about:blank');
  await page.goto(linkTo({ version: 1, text: JSON.stringify(shared) }));
  await hasValue(page, shared);
  await paste(page, edited);
  await page.reload();
  await hasValue(page, edited);
  await button(page, 'Back to my draft').click();
  await hasValue(page, own);

  await openExample(page, 'A schema');
  assert.deepEqual(JSON.parse((await draft(page)).text), own);
  await button(page, 'Replace my draft').click();
  assert.match((await draft(page)).text, /"mood"/);
});

test('a link that cannot be read gives a message, and changes nothing', async (t) => {
  const page = await openEditor(t, tool());
  const links = [
    [linkTo({ version: 1, text: '{}' }).slice(0, -4), 'is damaged, or was cut short'],
    [`${url}#doc=%%%`, 'is damaged, or was cut short'],
    [linkTo({ version: 1, text: ' '.repeat(40 << 20) }), 'is damaged, or was cut short'],
    [linkTo(null), 'is damaged.'],
    [linkTo({ version: 2 }), 'was made by a newer version'],
    [linkTo({ version: 1, text: '{}', settings: { provider: 'nobody' } }), 'has settings that this page does not know'],
  ];
  for (const [link, message] of links) {
    await page.goto(link);
    await sees(page, `This link ${message}`);
    await button(page, 'Dismiss').click();
    await hasValue(page, tool());
  }
});

test('a draft loses only credentials, and a link every secret, whatever the text', async (t) => {
  const page = await openEditor(t);
  for (const marked of corpus.filter((_, i) => i % 8 === 1)) {
    const redacted = (text, marks) => text.replace(marks, (_, secret) => (/^\d+$/.test(secret) ? '0' : 'REDACTED'));
    const inDraft = redacted(marked, /«(.*?)»/gs);
    await keeps(page, unmarked(marked), { inDraft: unmarked(inDraft), inLink: redacted(inDraft, /‹(.*?)›/g) });
  }
});

test('the user is told what was left out, and the text on show stays whole', async (t) => {
  const page = await openEditor(t);
  const headers = (Authorization, Team) =>
    webhook({ headers: { 'Content-Type': 'application/json', Authorization, Team } });
  const input = headers(`Bearer ${SECRET}`, SECRET);
  const inDraft = headers('Bearer REDACTED', SECRET);
  await keeps(page, input, { inDraft, inLink: headers('Bearer REDACTED', 'REDACTED') });
  await hasValue(page, input);
  await sees(page, 'Draft saved without 1 secret');
  await button(page, 'Share').click();
  await sees(page, 'The link leaves out 2 secrets');
  await sees(field(page, 'Left out'), '"Team": "hus•••');
  assert.equal(await page.getByText('the findings change').count(), 0);
  await page.reload();
  await sees(page, 'This was saved without 1 secret');
  await hasValue(page, inDraft);
});

test('a secret stays one while its key is being retyped', async (t) => {
  const page = await openEditor(t);
  for (const key of ['api_key', 'api_k', 'a']) {
    await keeps(page, { [key]: `${SECRET}2468` }, { inLink: { [key]: 'REDACTED' } });
  }
});

test('unfinished text is saved at once, without its credentials', async (t) => {
  const unfinished = (key) => `{ "url": "https://a.example/?q=1", "a": "$OPENAI_API_KEY", "api_key": "${key}", "b": [`;
  const page = await openEditor(t, unfinished(SECRET));
  await page.reload();
  await hasText(page, unfinished('REDACTED'));
  assert.ok(!(await storage(page)).includes(SECRET));
});

test('a draft and a link that version 0.1.0 wrote open whole', async (t) => {
  const written = JSON.parse(readFileSync('tests/www/written-by-0.1.0.json', 'utf8'));
  const { text, settings } = JSON.parse(written.draft);
  const page = await openEditor(t);
  async function isWhole() {
    await sees(page, 'This was saved without 2 secrets');
    await hasText(page, text);
    assert.deepEqual(contentOf(await share(page)).settings, settings);
  }
  await page.evaluate((json) => localStorage.setItem('toolvet.draft', json), written.draft);
  await page.reload();
  await isWhole();
  await paste(page, tool());
  await page.goto(url + written.fragment);
  await isWhole();
});

test('a schema is not damaged for having parameters with the names of secrets', async (t) => {
  const page = await openEditor(t);
  const properties = {
    token: { type: 'string', description: 'Sent as a Bearer token.', default: 'none', 'x-mcp-header': 'Token' },
    headers: { type: 'object', properties: { Authorization: { type: 'string', enum: ['Basic'] } } },
    url: { type: 'string', default: 'https://a.example/?page=1', $ref: '#/$defs/api_key' },
  };
  const schema = { type: 'object', properties, required: ['token'], $defs: { api_key: { type: 'string' } } };
  const unwrapped = { name: 'f', parameters: { headers: { type: 'object', description: 'Any headers.' } } };
  for (const input of [schema, tool(properties), unwrapped, { ...chatRequest([]), max_tokens: 9 }]) {
    await keeps(page, input);
  }
});

test('a draft that does not fit in storage, or is damaged, is reported', async (t) => {
  const page = await openEditor(t, tool({}, { description: 'Long. '.repeat(1 << 20) }));
  await sees(page, 'storage is full');
  await page.evaluate(() => localStorage.setItem('toolvet.draft', '{'));
  await page.reload();
  await sees(page, 'Your draft is damaged.');
});

test('the sender is told if the link will show other findings', async (t) => {
  const page = await openEditor(t, webhook({ headers: { Team: 'north\nsouth' } }));
  await button(page, 'Share').click();
  await sees(page, 'Without them the findings change');
});

test("one tab never destroys another's work", async (t) => {
  const [old, newer, newest] = ['old', 'newer', 'newest'].map((name) => tool({}, { name }));
  const first = await openEditor(t, old);
  await sees(first, 'Draft saved');
  const second = await first.context().newPage();
  await second.goto(url);
  await paste(second, newer);
  await sees(second, 'Draft saved');
  await choose(first, 'Provider', 'Groq');
  await first.reload();
  await hasValue(first, old);
  assert.deepEqual(JSON.parse((await draft(first)).text), newer);

  await paste(first, newest);
  await button(first, 'Earlier texts').waitFor();
  await second.reload();
  await hasValue(second, newer);
  await second.close();
  await button(first, 'Earlier texts').click();
  await button(first, 'Open').click();
  await hasValue(first, newer);
});

test('there is a way back from "Back to my draft" and from "Replace my draft"', async (t) => {
  const [own, edited] = ['own', 'edited'].map((name) => tool({}, { name }));
  const page = await openEditor(t, own);
  await openExample(page, 'A schema');
  await paste(page, edited);
  await button(page, 'Back to my draft').click();
  await button(page, 'Undo').click();
  await hasValue(page, edited);
  await button(page, 'Replace my draft').click();
  await button(page, 'Undo').click();
  await button(page, 'Back to my draft').click();
  await hasValue(page, own);
});

test('the first tool after the tour becomes the draft', async (t) => {
  const page = await openEditor(t);
  await button(page, 'How to use').click();
  await button(page, /Rename it to "create_ticket"/).click();
  await sees(page, 'Draft saved');
  await button(page, 'Next').click();
  await showTab(page, 'JSON');
  await paste(page, tool());
  await eventually(async () => assert.deepEqual(JSON.parse((await draft(page)).text), tool()));
});

test("a link's provider does not hold for the next paste, even after a reload, but the user's own choice does", async (t) => {
  const page = await openEditor(t);
  await page.goto(linkTo({ version: 1, text: JSON.stringify(tool()), settings: { provider: 'openai' } }));
  await sees(page, 'Passes for OpenAI');
  await page.getByLabel('Also check gateways').check();
  await page.reload();
  await sees(page, 'Passes for OpenAI');
  await paste(page, { model: 'claude-opus-4-6', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });
  await sees(page, 'Passes for Anthropic');
  assert.ok(await page.getByLabel('Also check gateways').isChecked());
});

test('keys are found after an escaped line break, in broken JSON and by their names', async (t) => {
  const page = await openEditor(t);
  const hex = '0123456789abcdef'.repeat(2);
  const key = `sk-ant-api03-${'aB3d'.repeat(12)}`;
  const texts = [
    `{ "messages": [{ "role": "user", "content": "Here is my key:\\n${key}" },] }`,
    chatRequest(exchange('a', `Found:\n${key}`)),
    { AZURE_OPENAI_KEY: hex },
    { 'Ocp-Apim-Subscription-Key': hex },
    tool({ api_key: { type: 'string', default: hex } }),
    tool({}, { description: `API key: ${hex}` }),
    tool({}, { description: `See https://a.example/?q=1&appid=${hex}` }),
    ...['tvly-', 'glpat-', 'whsec_'].map((prefix) => tool({}, { description: prefix + hex })),
  ];
  for (const text of texts) {
    await paste(page, text);
    assert.doesNotMatch(contentOf(await share(page)).text, /aB3d|0123456789/);
    await page.reload();
    assert.doesNotMatch(await storage(page), /aB3d|0123456789/);
  }
});

test('ordinary values come back after a reload, and tools that look like keys keep their names in a link', async (t) => {
  const tools = ['hf_search_models_by_task', 'hf_search_datasets_by_task'].map((name) => tool({}, { name }));
  const page = await openEditor(t);
  await keeps(page, tools);
  const ordinary = {
    headers: { 'Content-Type': 'application/json' },
    url: 'https://a.example/chat?api-version=2024-01-01',
    table: { headers: ['Name', 'Age'] },
    env: 'staging',
    token: 'ETH',
    tokens: 120,
    video: 'https://video.example/watch?v=aB3dE6gH9jK',
    commit: `https://code.example/a/b/commit/${'0123456789abcdef9876'.repeat(2)}`,
  };
  await paste(page, ordinary);
  await page.reload();
  await hasValue(page, ordinary);
});

test('the page asks before it is left, but only if the text could not be saved', async (t) => {
  const page = await openEditor(t, tool());
  const asked = [];
  page.on('dialog', (dialog) => {
    asked.push(dialog.type());
    dialog.accept();
  });
  await page.reload();
  assert.deepEqual(asked, []);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await code(page).click();
  await page.keyboard.type('more');
  await page.reload();
  assert.deepEqual(asked, ['beforeunload']);
});
