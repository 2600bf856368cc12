// Drafts and links.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';
import { eventually } from './browser.mjs';
import { button, choose, field, hasText, hasValue, openEditor, openExample, paste, sees, url } from './editor.mjs';
import { chatRequest, exchange, tool, webhook } from './inputs.mjs';

const SECRET = 'hush';

const storage = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const draft = (page) => page.evaluate(() => JSON.parse(localStorage.getItem('toolvet.draft')));
const linkTo = (saved) => `${url}#doc=${deflateSync(JSON.stringify(saved)).toString('base64url')}`;
const contentOf = (link) => JSON.parse(inflateSync(Buffer.from(link.split('#doc=')[1], 'base64url')));

async function share(page) {
  await button(page, 'Share').click();
  const link = await field(page, 'Link').inputValue();
  await page.keyboard.press('Escape');
  return link;
}

/** Checks that the link and the draft of `input` both hold `expected`. */
async function keeps(page, input, expected) {
  await paste(page, input);
  const saved = contentOf(await share(page));
  assert.deepEqual(JSON.parse(saved.text), expected);
  await eventually(async () => assert.deepEqual(await draft(page), saved));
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

test('header values and tokens are left out of drafts and links, and the user is told', async (t) => {
  const page = await openEditor(t);
  const mcp = (server_url, secret) => ({
    type: 'mcp',
    server_url,
    authorization: secret,
    api_key: secret,
    headers: { a: secret },
  });
  const said = (content) => chatRequest(exchange('a', content));
  const pairs = [
    [
      { tools: [mcp(`https://a.example/s/${SECRET}0123456789abcdef/mcp#${SECRET}`, SECRET)] },
      { tools: [mcp('https://a.example/s/REDACTED/mcp', '')] },
    ],
    [{ mcp_servers: [{ authorization_token: SECRET }] }, { mcp_servers: [{ authorization_token: '' }] }],
    [webhook({ headers: [{ value: SECRET }, 1234] }), webhook({ headers: [{ value: '' }, 0] })],
    [webhook({ headers: { [`X-Key: ${SECRET}`]: '' } }), webhook({ headers: { 'X-Key:': '' } })],
    [webhook({ headers: { Team: `${SECRET}2468` } }), webhook({ headers: { Team: '' } })],
    [webhook({ heders: { Team: `${SECRET}2468` } }), webhook({ heders: { Team: '' } })],
    [webhook({ heade: { 'X-Team': SECRET } }), webhook({ heade: { 'X-Team': '' } })],
    [said(`{"password":"${SECRET}","n":1}`), said('{"password":"","n":1}')],
    [said(`Use sk-${SECRET.repeat(6)} or Bearer ${SECRET}12345`), said('Use REDACTED or Bearer REDACTED')],
    [said(`See https://u:${SECRET}@a.example/?q=1&token=${SECRET}`), said('See https://a.example/?q=1&token=')],
    [
      webhook({
        endpointUrl: `https://u:${SECRET}@a.example/find?k=${SECRET}`,
        credential: 'desk',
        headers: { Team: SECRET },
      }),
      webhook({ endpointUrl: 'https://a.example/find?k=', credential: 'desk', headers: { Team: '' } }),
    ],
  ];
  for (const [input, expected] of pairs) await keeps(page, input, expected);
  await hasValue(page, pairs.at(-1)[0]);
  await sees(page, 'Draft saved without 2 secrets');
  await button(page, 'Share').click();
  await sees(page, 'The link leaves out 2 secrets');
  await page.reload();
  await sees(page, 'This was saved without 2 secrets');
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
    await keeps(page, input, input);
  }
});

test('broken JSON that may hold a secret is neither saved nor shared', async (t) => {
  const whole = JSON.stringify(webhook({ headers: { Team: SECRET } }));
  const page = await openEditor(t);
  const cases = [
    [tool(), whole.slice(0, -1)],
    [tool(), whole.replace('"headers"', 'headers"')],
    [tool(), `{ 'api_key': '${SECRET}' }`],
    [tool(), `curl -H "Authorization: ${SECRET}"`],
    [whole, `{ "Team": "${SECRET}" }}`],
  ];
  for (const [before, broken] of cases) {
    await paste(page, before);
    await sees(page, 'Draft saved');
    await paste(page, broken);
    await sees(page, 'Not saved until the JSON is whole');
    assert.ok(!(await storage(page)).includes(SECRET));
    await button(page, 'Share').click();
    await sees(page.getByRole('alert'), 'may hold secrets');
    await page.keyboard.press('Escape');
  }
});

test('a draft that does not fit in storage, or is damaged, is reported', async (t) => {
  const page = await openEditor(t, tool({}, { description: 'Long. '.repeat(1 << 20) }));
  await sees(page, 'storage is full');
  await page.evaluate(() => localStorage.setItem('toolvet.draft', '{'));
  await page.reload();
  await sees(page, 'Your draft is damaged.');
});
