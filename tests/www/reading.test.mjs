// Texts that are not plain JSON.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stringify as toYaml } from 'yaml';
import { forms, HEADER_VALUE, request, URL } from '../reader/forms.mjs';
import { eventually } from './browser.mjs';
import {
  button,
  code,
  contentOf,
  copied,
  field,
  finding,
  hasText,
  hasValue,
  openEditor,
  paste,
  sees,
  selection,
  share,
  showTab,
} from './editor.mjs';
import { tool } from './inputs.mjs';

const rulesShown = (page) => page.locator('.issue-source button').allTextContents();

async function pasteAfresh(page, input) {
  await code(page).press('ControlOrMeta+a');
  await code(page).press('Delete');
  await sees(page, 'Nothing to check yet');
  await paste(page, input);
}

test('every form has the findings of the clean JSON, each at its place', async (t) => {
  const page = await openEditor(t, request);
  await finding(page, 'orphan-result').waitFor();
  const expected = await rulesShown(page);
  for (const [name, text] of Object.entries(forms)) {
    await pasteAfresh(page, text);
    await eventually(async () => {
      const underlined = (await page.locator('.cm-lintRange-error').allTextContents()).join('');
      assert.match(underlined, /get tide/, name);
      assert.doesNotMatch(underlined, /gpt-5|parameters/, name);
      assert.deepEqual(await rulesShown(page), expected, name);
    });
  }
});

test("a curl command's URL picks the target, and converting it to JSON keeps that and can be undone", async (t) => {
  const command = forms['a curl command'].replace(URL, 'https://api.groq.com/openai/v1/chat/completions');
  const page = await openEditor(t, command);
  await sees(page, 'Read as a curl command');
  await button(page, /^Groq:/)
    .and(page.locator('.in-focus'))
    .waitFor();
  await button(page, 'Convert to JSON').click();
  await hasValue(page, request);
  assert.equal(await field(page, 'URL').inputValue(), 'https://api.groq.com/openai/v1/chat/completions');
  await page.keyboard.press('ControlOrMeta+z');
  await hasText(page, command);
  assert.equal(await field(page, 'URL').inputValue(), '');
  await button(page, 'Convert to JSON').click();
  await hasValue(page, request);
  await paste(page, tool());
  await sees(page, /Passes for all \d+ providers/);
});

test("a curl command's headers never reach a link, even if it is cut off", async (t) => {
  const page = await openEditor(t);
  const commands = Object.values(forms).filter((text) => text.includes(HEADER_VALUE));
  const flags = `curl ${URL} -H'A: ${HEADER_VALUE}' --header "B:${HEADER_VALUE}" -b a=${HEADER_VALUE} -H "C: ${HEADER_VALUE}`;
  for (const command of [...commands, flags]) {
    await paste(page, command);
    const text = JSON.stringify(contentOf(await share(page)));
    assert.ok(text.includes(URL) && !text.includes(HEADER_VALUE), text);
  }
});

test('a recorded answer is explained, and several requests are stepped through', async (t) => {
  const page = await openEditor(t, forms.HAR);
  await button(field(page, 'The recorded answer'), 'orphan-result').waitFor();
  const sound = { model: 'gpt-5', messages: [{ role: 'user', content: 'Hi' }] };
  await paste(page, [sound, request].map((value) => JSON.stringify(value)).join('\n'));
  await sees(page, 'Request 2 of 2');
  await button(page, 'Previous request').click();
  await sees(page, 'Passes for OpenAI');
  await button(page, 'Next request').click();
  await sees(finding(page, 'orphan-result'), 'line 2');
  await showTab(page, 'History');
  await button(field(page, 'Turns'), /14:05/).click();
  await eventually(async () => assert.match(await selection(page), /call_lost/));
});

test('YAML is repaired in place, and Python only once it is JSON', async (t) => {
  const typed = (type) => tool({ year: { type, description: 'd' } });
  const page = await openEditor(t, `# Mine.\n${toYaml(typed('int'))}`);
  await sees(page, 'Read as YAML');
  await button(page, 'Fix all').click();
  await hasText(page, `# Mine.\n${toYaml(typed('integer'))}`);
  await paste(page, JSON.stringify(typed('int')).replaceAll('"', "'"));
  await button(page, 'Fix all').click();
  await button(field(page, 'Notice'), 'Convert to JSON').click();
  await hasValue(page, typed('int'));
});

test('a fault has its cause and help, and Format leaves what is not JSON alone', async (t) => {
  const text = "{ model: 'gpt-5', url: 'https://x', messages }";
  const page = await openEditor(t, text);
  await sees(finding(page, 'invalid-json'), 'a variable');
  await sees(finding(page, 'invalid-json'), 'never runs what it reads');
  await button(page, 'Format').click();
  await sees(page, 'Only JSON can be formatted');
  assert.equal(await copied(page, 'Copy the JSON'), text);
});

test('two tools without brackets are both read', async (t) => {
  const [first, second] = ['a', 'b'].map((name) => JSON.stringify(tool({}, { name }), null, 2));
  const page = await openEditor(t, `${first},\n${second}`);
  await sees(page, 'Plain tool list · 2 tools');
  await paste(page, `${first}\n${second}`);
  await sees(page, 'Request 1 of 2');
});
