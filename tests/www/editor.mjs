// The built editor, as a user reaches it. Importing this starts a browser and a server for the test file.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { inflateSync } from 'node:zlib';
import { eventually, isFirefox, launch, openPage, serve } from './browser.mjs';

const [browser, site] = await Promise.all([launch(), serve('dist/editor')]);
after(() => Promise.all([browser.close(), site.close()]));

export const { url, served } = site;

export const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });
export const field = (scope, name) => scope.getByLabel(name, { exact: true });
export const code = (page) => field(page, 'JSON to check');
export const showTab = (page, name) => page.getByRole('tab', { name }).click();
export const choose = (page, name, label) => field(page, name).selectOption({ label });
export const chosen = (page, name) => field(page, name).locator('option:checked').textContent();
export const hasChosen = (page, name, label) => eventually(async () => assert.equal(await chosen(page, name), label));
export const isFocused = (target) => target.evaluate((element) => element.matches(':focus'));
export const hasFocus = (target) => eventually(async () => assert.ok(await isFocused(target)));
export const sees = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
export const finding = (page, rule) => page.getByRole('listitem').filter({ has: button(page, rule) });

/** Opens the editor, with `input` pasted into it if there is one. */
export async function openEditor(t, input, { address = url, ...options } = {}) {
  const page = await openPage(t, browser, address, { permissions: ['clipboard-read', 'clipboard-write'], ...options });
  await sees(page, 'will refuse this');
  if (input !== undefined) await paste(page, input);
  return page;
}

/** Replaces the whole text with a string, or with a value's JSON. */
export async function paste(page, input, target = code(page)) {
  const text = typeof input === 'string' ? input : JSON.stringify(input, null, 2);
  await target.press('ControlOrMeta+a');
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await target.press(text ? 'ControlOrMeta+v' : 'Delete');
}

/** A double click that is slow enough for the page to move under the pointer. */
export async function doubleClick(target) {
  if (!isFirefox) return target.dblclick({ delay: 100 });
  // Under Playwright, Firefox counts every click as a first one.
  const { x, y, width, height } = await target.boundingBox();
  await target.click();
  await target.page().evaluate(
    ([x, y]) => {
      for (const type of ['mousedown', 'mouseup', 'click']) {
        document
          .elementFromPoint(x, y)
          .dispatchEvent(new MouseEvent(type, { detail: 2, bubbles: true, cancelable: true }));
      }
    },
    [x + width / 2, y + height / 2],
  );
}

/** Keeps the page's questions from its worker, as if that were busy, until `release` is called. */
export async function holdWorker(page) {
  const hold = await page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      held.push({ operation: message[0].path[0], send: () => post.apply(this, message) });
    };
    return {
      has: (wanted) => held.some(({ operation }) => operation === wanted),
      release() {
        Worker.prototype.postMessage = post;
        for (const { send } of held) send();
      },
    };
  });
  return {
    release: () => hold.evaluate(({ release }) => release()),
    isAsked: (name) => eventually(async () => assert.ok(await hold.evaluate(({ has }, name) => has(name), name))),
  };
}

/** What a copy button puts on the clipboard. */
export async function copied(page, name) {
  await button(page, name).click();
  await button(page, 'Copied').first().waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The text of a document that is short enough to be drawn whole. */
export const textOf = async (page) => (await code(page).locator('.cm-line').allTextContents()).join('\n');

export const hasText = (page, expected) => eventually(async () => assert.equal(await textOf(page), expected));

export const hasValue = (page, expected) =>
  eventually(async () => assert.deepEqual(JSON.parse(await textOf(page)), expected));

export const selection = (page) => page.evaluate(() => getSelection().toString());

/** Waits until the cursor is at the opening brace of the object that starts with this member. */
export const isAtObject = (page, member) => sees(code(page).locator('.cm-activeLine + .cm-line'), member);

export async function openExample(page, title) {
  await button(page, 'Examples').click();
  await page.getByRole('dialog').getByText(title, { exact: true }).click();
}

/** The link to what is open. */
export async function share(page) {
  await button(page, 'Share').click();
  const link = await field(page, 'Link').inputValue();
  await page.keyboard.press('Escape');
  return link;
}

export const contentOf = (link) => JSON.parse(inflateSync(Buffer.from(link.split('#doc=')[1], 'base64url')));
