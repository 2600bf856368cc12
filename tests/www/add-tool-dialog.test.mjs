import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'vite';
import { launch, openPage, serve, violations } from './browser.mjs';

// The example is built as a copy, to show that it needs nothing of the repository but the package.
const root = mkdtempSync(join(tmpdir(), 'toolvet-dialog-'));
cpSync('examples/add-tool-dialog', root, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
mkdirSync(join(root, 'node_modules'));
symlinkSync(process.cwd(), join(root, 'node_modules/toolvet'), 'junction');
await build({ root, base: './', logLevel: 'error' });
const [browser, site] = await Promise.all([launch(), serve(join(root, 'dist'))]);
after(async () => {
  await Promise.all([browser.close(), site.close()]);
  rmSync(root, { recursive: true });
});

const SOUND = { name: 'create_ticket', description: 'Opens a ticket.', endpointUrl: 'https://desk.example.com/new' };

const withProperty = (a) => JSON.stringify({ type: 'object', properties: { a } });
const findingsAt = (page, name) => page.locator(`#${name}-findings`).innerText();
const savedNames = (page) => page.getByLabel('Saved tools').getByRole('listitem').allTextContents();
const save = (page) => page.getByRole('button', { name: 'Save' }).click();

async function addTool(page, fields) {
  await page.getByRole('button', { name: 'Add a tool' }).click();
  for (const [name, value] of Object.entries(fields)) await page.locator(`form [name=${name}]`).fill(value);
}

test('each fault is shown at its field, and stops the save', async (t) => {
  const page = await openPage(t, browser, site.url);
  const faults = [
    ['name', '', /error: .*empty/],
    ['name', 'a.b', /^error: .*contains "\."(?![\s\S]*contains)/],
    ['name', 'tool ', /error: .*contains " "/],
    ['endpointUrl', 'http://desk.example.com', /error: .*HTTPS/],
    ['endpointUrl', '', /error: .*blank/],
    ['parameters', '{ "type": ', /error: .*not valid JSON/],
    ['parameters', '{ "type": "object", "properties": { "a": { "type": "<b>" } } }', /error: "<b>" is not/],
    ['parameters', '[]', /error: /],
    ['parameters', '{ "city": { "type": "string" } }', /error: "city" is not under/],
    ['parameters', 'null', /error: .*null/],
    ['parameters', '{ "type": "string" }', /error: .*has to be "object"/],
    ['parameters', withProperty({ $ref: '#/nowhere' }), /error: .*does not lead to a schema/],
    ['parameters', withProperty({ type: 'string', pattern: '([' }), /error: .*bracket/],
    ['parameters', '{ "type": "object", "properties": {}, "properties": {} }', /error: .*comes again/],
    ['credential', '  ', /error: .*only spaces/],
    ['headers', 'X-Team', /error: line 1 has no value/],
    ['headers', 'X-Team: a\n\nX-Key:', /error: line 3 has no value/],
    ['headers', 'X-Team: a\nX-Team: b', /error: line 2 repeats/],
    ['headers', 'X-Team: a\nx-team: b', /error: .*already named/],
    ['timeoutSeconds', 'Infinity', /error: .*"Infinity"/],
    ['headers', 'X Team: support', /error: .*header name/],
    ['timeoutSeconds', 'soon', /error: .*"soon"/],
    ['timeoutSeconds', '0', /error: .*above 0/],
  ];
  for (const [name, value, expected] of faults) {
    await addTool(page, { ...SOUND, [name]: value });
    await save(page);
    assert.match(await findingsAt(page, name), expected);
    assert.equal(await page.evaluate(() => document.activeElement.name), name);
    assert.deepEqual(await savedNames(page), []);
    await page.getByRole('button', { name: 'Cancel' }).click();
  }
});

test('findings come while typing, and only at the fields that were touched', async (t) => {
  const page = await openPage(t, browser, site.url);
  await addTool(page, { timeoutSeconds: '-1', description: ' ' });
  assert.match(await findingsAt(page, 'description'), /description/);
  assert.match(await findingsAt(page, 'timeoutSeconds'), /above 0/);
  assert.equal(await findingsAt(page, 'endpointUrl'), '');
  assert.deepEqual(await violations(page), []);
});

test('broken JSON has a line and a column, and code in a message is shown as code, in text', async (t) => {
  const page = await openPage(t, browser, site.url);
  const code = () => page.locator('#parameters-findings code').allTextContents();
  await addTool(page, { parameters: '{\n"type": "object"\n  "properties": {} }' });
  assert.match(await findingsAt(page, 'parameters'), /^[^`]*\(line 3, column 3\)$/);
  assert.deepEqual(await code(), [',', '}']);
  await page.locator('[name=parameters]').fill(withProperty({ type: '`<b>x</b>`' }));
  assert.ok((await code()).includes('<b>x</b>'));
});

test('a warning does not stop the save, and a second tool cannot take the same name', async (t) => {
  const page = await openPage(t, browser, site.url);
  await addTool(page, { ...SOUND, credential: 'desk', headers: 'Authorization: Basic a:b' });
  assert.match(await findingsAt(page, 'headers'), /warning: .*never sent/);
  await save(page);
  await addTool(page, SOUND);
  await save(page);
  assert.match(await findingsAt(page, 'name'), /error: .*create_ticket/);
  assert.deepEqual(await savedNames(page), ['create_ticket']);
});

test('parameters after a byte order mark are read, and a refusal stays in view on a small screen', async (t) => {
  const page = await openPage(t, browser, site.url, { viewport: { width: 360, height: 480 } });
  await addTool(page, { ...SOUND, name: '', parameters: `\uFEFF${withProperty({ type: 'int' })}` });
  await save(page);
  assert.match(await findingsAt(page, 'parameters'), /"int" is not/);
  const [dialog, name, refusal] = await Promise.all(
    ['dialog', '[name=name]', '#refusal'].map((selector) => page.locator(selector).boundingBox()),
  );
  assert.ok(dialog.y < name.y && name.y < refusal.y && refusal.y + refusal.height < dialog.y + dialog.height);
});
