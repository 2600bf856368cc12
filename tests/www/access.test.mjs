import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, violations } from './browser.mjs';
import { button, code, field, openEditor, sees, selection, textOf } from './editor.mjs';
import { scenes } from './scenes.mjs';

for (const colorScheme of ['light', 'dark']) {
  for (const width of [380, 1360]) {
    test(`every view fits ${width} px in ${colorScheme}, with no serious axe violation`, async (t) => {
      const page = await openEditor(t, undefined, { colorScheme, viewport: { width, height: 820 } });
      const found = [];
      for (const [name, reach] of Object.entries(scenes)) {
        await reach(page);
        if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) found.push(`${name}: too wide`);
        found.push(...(await violations(page)).map((violation) => `${name}: ${violation}`));
      }
      assert.deepEqual(found, []);
    });
  }
}

test("the theme follows the system's until it is switched, and the switch is kept", async (t) => {
  const page = await openEditor(t, undefined, { colorScheme: 'dark' });
  const isDark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
  assert.equal(await isDark(), true);
  await button(page, 'Switch between light and dark').click();
  await page.reload();
  await sees(page, 'will refuse this');
  assert.equal(await isDark(), false);
});

test('the keyboard alone gets through the editor, a finding, a fix, the tabs and a dialog', async (t) => {
  const page = await openEditor(t);
  const hasFocus = (target) => target.evaluate((element) => element.matches(':focus'));
  async function tabTo(target, key = 'Tab') {
    for (let presses = 0; !(await hasFocus(target)); presses++) {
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
  await eventually(async () => assert.ok(await hasFocus(page.getByRole('searchbox'))));
  await page.keyboard.press('Escape');
  await eventually(async () => assert.ok(await hasFocus(button(page, 'Rules'))));
});

test("the page's own policy allows no inline code and no connection", async (t) => {
  const page = await openEditor(t);
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  assert.match(policy, /^default-src 'none';/);
  assert.deepEqual(new Set(policy.match(/(?<=[a-z'] )[^ ;]+/g)), new Set(["'none'", "'self'", "'wasm-unsafe-eval'"]));
  assert.doesNotMatch(policy, /connect-src/);
});
