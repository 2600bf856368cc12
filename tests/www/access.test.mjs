import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, isFirefox, violations } from './browser.mjs';
import {
  button,
  code,
  field,
  hasFocus,
  isFocused,
  openEditor,
  openExample,
  sees,
  selection,
  textOf,
} from './editor.mjs';
import { scenes } from './scenes.mjs';

const SWITCH_THEME = 'Switch between light and dark';

const isDark = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);

/** The tabs that are not wholly in view, and the words for a severity that take more than a line. */
const cutOff = (page) =>
  page.evaluate(() => {
    const isClipped = (tab) => tab.getBoundingClientRect().right > tab.parentElement.getBoundingClientRect().right + 1;
    const isBroken = (word) => word.getClientRects().length > 1 || word.offsetHeight > 30;
    return [
      ...[...document.querySelectorAll('[role=tab]')].filter(isClipped),
      ...[...document.querySelectorAll('b.warning')].filter(isBroken),
    ].map(({ textContent }) => textContent);
  });

for (const colorScheme of ['light', 'dark']) {
  for (const width of [360, 1280]) {
    test(`every view fits ${width} px in ${colorScheme}, with no serious axe violation`, async (t) => {
      const page = await openEditor(t, undefined, { colorScheme, viewport: { width, height: 820 } });
      // Not every browser can be told the system's theme.
      if ((await isDark(page)) !== (colorScheme === 'dark')) await button(page, SWITCH_THEME).click();
      const found = [];
      for (const [name, reach] of Object.entries(scenes)) {
        await reach(page);
        if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) found.push(`${name}: too wide`);
        found.push(...(await cutOff(page)).map((text) => `${name}: "${text}" is cut off or broken in two`));
        found.push(...(await violations(page)).map((violation) => `${name}: ${violation}`));
      }
      assert.deepEqual(found, []);
    });
  }
}

test("the theme follows the system's until it is switched, and the switch is kept", async (t) => {
  const page = await openEditor(t, undefined, { colorScheme: 'dark' });
  const isSystemDark = await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
  assert.equal(await isDark(page), isSystemDark);
  await button(page, SWITCH_THEME).click();
  await page.reload();
  await sees(page, 'will refuse this');
  assert.equal(await isDark(page), !isSystemDark);
});

test('the keyboard alone gets through the editor, a finding, a fix, the tabs and a dialog', async (t) => {
  const page = await openEditor(t);
  async function tabTo(target, key = 'Tab') {
    for (let presses = 0; !(await isFocused(target)); presses++) {
      assert.ok(presses < 60, 'it cannot be reached');
      await page.keyboard.press(key);
    }
  }
  await tabTo(code(page));
  await page.keyboard.press('F8');
  await eventually(async () => assert.equal(await selection(page), '"tickets.create"'));
  await tabTo(button(field(page, 'Results'), /Allow any item/));
  await page.keyboard.press('Enter');
  await eventually(async () => assert.match(await textOf(page), /"items"/));
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('ArrowRight');
  await field(page, 'Converted tools').waitFor();

  await tabTo(button(page, 'Rules'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await hasFocus(page.getByRole('searchbox'));
  await page.keyboard.press('Escape');
  await hasFocus(button(page, 'Rules'));
});

test('a button that goes away or is disabled leaves the focus where it was', async (t) => {
  const page = await openEditor(t, { name: 'mine', description: 'A draft.' });
  await button(page, 'How to use').press('Enter');
  await hasFocus(field(page, 'How to use'));
  await button(page, 'Next').press('Enter');
  await hasFocus(button(page, 'Next'));
  await button(page, 'Back').press('Enter');
  await hasFocus(field(page, 'How to use'));
  await button(page, 'End the walk-through').press('Enter');
  await hasFocus(page.getByRole('main'));
  await openExample(page, 'A schema');
  await button(page, /Close the object/).press('Enter');
  await button(page, 'Undo').press('Enter');
  await hasFocus(page.getByRole('main'));
});

const noTouch = isFirefox && 'Playwright cannot give Firefox a touch screen';

test('on a touch screen, the buttons are large enough for a finger', { skip: noTouch }, async (t) => {
  const page = await openEditor(t, undefined, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 360, height: 740 },
  });
  for (const name of ['Share', 'Fix all', 'Format', /Allow any item/, /^OpenAI:/]) {
    assert.ok((await button(page, name).boundingBox()).height >= 40, name);
  }
});

test("the page's own policy allows no inline code and no connection", async (t) => {
  const page = await openEditor(t);
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  assert.match(policy, /^default-src 'none';/);
  assert.deepEqual(new Set(policy.match(/(?<=[a-z'] )[^ ;]+/g)), new Set(["'none'", "'self'", "'wasm-unsafe-eval'"]));
  assert.doesNotMatch(policy, /connect-src/);
});
