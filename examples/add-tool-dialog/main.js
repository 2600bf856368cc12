import { review } from './review.js';

const dialog = document.querySelector('dialog');
const form = dialog.querySelector('form');
const refusal = form.querySelector('#refusal');
const inputs = [...form.querySelectorAll('[name]')];

const saved = [];
/** The fields whose findings are shown. A new form is not covered in errors. */
const touched = new Set();

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

for (const input of inputs) {
  input.parentElement.after(element('ul', { id: `${input.name}-findings`, className: 'findings' }));
  input.setAttribute('aria-describedby', `${input.name}-findings`);
}

/** Messages quote what the user typed, so each part goes in as text. What is between backticks is code. */
function itemFor({ severity, message, help, position }) {
  const place = position ? ` (line ${position.line}, column ${position.column})` : '';
  const parts = `${severity}: ${message}${place}${help ? `; ${help}` : ''}`.split(/`([^`]+)`/);
  const item = element('li', { className: severity });
  item.append(...parts.map((text, i) => (i % 2 ? element('code', { textContent: text }) : text)));
  return item;
}

function showFindings() {
  const result = review(Object.fromEntries(new FormData(form)), saved);
  for (const input of inputs) {
    const own = result.findings.filter(({ field }) => field === input.name && touched.has(field));
    form.querySelector(`#${input.name}-findings`).replaceChildren(...own.map(itemFor));
    input.ariaInvalid = own.some(({ severity }) => severity === 'error');
  }
  refusal.textContent = '';
  return result;
}

function save(tool) {
  saved.push(tool);
  document.querySelector('#tools').append(element('li', { textContent: tool.name }));
}

form.addEventListener('input', ({ target }) => {
  touched.add(target.name);
  showFindings();
});

form.addEventListener('submit', (event) => {
  event.preventDefault();
  for (const { name } of inputs) touched.add(name);
  const { ok, tool } = showFindings();
  if (ok) {
    save(tool);
    dialog.close();
  } else {
    refusal.textContent = 'Not saved. Correct the errors first.';
    form.querySelector('[aria-invalid="true"]').focus();
  }
});

form.querySelector('#cancel').addEventListener('click', () => dialog.close());

document.querySelector('#add').addEventListener('click', () => {
  form.reset();
  touched.clear();
  showFindings();
  dialog.showModal();
});
