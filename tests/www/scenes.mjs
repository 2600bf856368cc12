// Every view of the editor, and the way to it from the one before.
import { forms } from '../reader/forms.mjs';
import { button, choose, code, field, finding, openExample, paste, sees, showTab } from './editor.mjs';

export const scenes = {
  start: (page) => sees(page, 'Fix all'),
  async hover(page) {
    await code(page).locator('.cm-lintRange-error').first().hover();
    await button(page, /Unsafe fix/).waitFor();
  },
  async form(page) {
    await showTab(page, 'Form');
    await field(page, 'Type of labels').waitFor();
  },
  async grid(page) {
    await openExample(page, 'A tool list');
    await page.getByRole('table').waitFor();
  },
  async meters(page) {
    await showTab(page, 'Findings');
    await field(page, 'Limits').waitFor();
  },
  async convert(page) {
    await showTab(page, 'Convert');
    await sees(page, /\d+ changes/);
  },
  async history(page) {
    await openExample(page, 'A history');
    await sees(page, '2 calls · 2 faults');
  },
  async repair(page) {
    await page.getByLabel('Preview the repair').check();
    await sees(page, '2 calls · 0 faults');
  },
  async budget(page) {
    await page.getByLabel('Preview the repair').uncheck();
    await page.getByLabel('Tokens').check();
    await field(page, 'Budget').fill('9000');
    await sees(page, 'It fits');
  },
  async strict(page) {
    await openExample(page, 'A tool');
    await choose(page, 'Provider', 'OpenAI');
    await choose(page, 'Strict', 'On');
    await button(finding(page, 'missing-items'), 'Edit in the form').click();
  },
  async webhook(page) {
    await openExample(page, 'A webhook tool');
    await showTab(page, 'Form');
    await field(page, 'Endpoint URL').scrollIntoViewIfNeeded();
  },
  async tour(page) {
    await button(page, 'How to use').click();
    for (let step = 1; step < 5; step++) await button(page, 'Next').click();
    await sees(page, 'curl --globoff');
  },
  async call(page) {
    await button(page, 'Done').click();
    await paste(page, { priority: 'asap' }, field(page, 'Arguments'));
    await sees(page, 'Retry text');
  },
  async broken(page) {
    await paste(page, '{\n  "name": "create_ticket"\n  "parameters": {}\n}');
    await showTab(page, 'Findings');
    await sees(page, 'The text cannot be read');
    await sees(page, 'Draft saved');
  },
  async examples(page) {
    await button(page, 'Examples').click();
    await sees(page, 'A webhook tool');
  },
  async request(page) {
    await page.getByRole('dialog').getByText('A request', { exact: true }).click();
    await button(page, 'wrong-tool-shape').waitFor();
  },
  async translate(page) {
    await showTab(page, 'Translate');
    await sees(page, /left out|cannot be translated/);
  },
  async rules(page) {
    await showTab(page, 'Findings');
    await button(page, 'wrong-tool-shape').click();
    await button(page, 'Open in the editor').waitFor();
  },
  async explain(page) {
    await page.keyboard.press('Escape');
    await button(page, 'Explain an error').click();
    await page.getByLabel("Paste the provider's error").fill("Missing required parameter: 'tools[0].name'.");
    await button(page, 'Show in the editor').first().waitFor();
  },
  async log(page) {
    await page.keyboard.press('Escape');
    await paste(page, Array(2).fill(forms['a log whose body is a string']).join('\n'));
    await button(page, 'Next failing').click();
    await sees(page, 'Request 2 of 2');
  },
  async share(page) {
    await button(page, 'Share').click();
    await field(page, 'Link').waitFor();
  },
  async blank(page) {
    await page.keyboard.press('Escape');
    await code(page).press('ControlOrMeta+a');
    await code(page).press('Delete');
    await sees(page, 'Paste something to check');
  },
};
