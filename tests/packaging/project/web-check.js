import { check, init } from 'toolvet/web';

let tooEarly;
try {
  check('[]');
} catch (error) {
  tooEarly = error.message;
}

const downloads = [];
const { fetch: download } = globalThis;
globalThis.fetch = (url) => {
  downloads.push(String(url).split('/').at(-1));
  return download(url);
};
await Promise.all([init(), init()]);
console.log([tooEarly, check('[]').ok, ...downloads].join(' | '));
