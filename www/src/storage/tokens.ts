// Recognises secrets by their names and their looks.

const MARK = 'REDACTED';

const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|authorization|cookie|credentials|(?:api|access|secret|private)[-_]?key|(?:^|[-_])auth)$/i;

/** Query parameters that are secrets, though a field of the same name need not be. */
const SECRET_PARAMETER = /^(?:key|code|sig|.*signature)$/i;

/** The keys of well-known services, JSON Web Tokens, and whatever follows an authorization scheme. */
const TOKEN =
  /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[a-z]-|xai-|gsk_|hf_|AIza|AKIA|eyJ)[\w.-]{16,}|(?<=\b(?:Bearer|Basic) )(?=[\w.~+/-]{0,64}[\d=])[\w.~+/=-]{8,}/g;

/** A long value after a secret's name, as in a command line or a log. */
const NAMED_VALUE =
  /((?:token|secret|password|authorization|api[-_]?key)['"]? ?[:=] ?['"]?)(?=[\w+/-]{0,64}\d)[\w.+/=-]{12,}/gi;

/** A UUID, or a long run of letters and digits: the way that hosted webhooks put a secret into their path. */
const looksRandom = (segment: string) =>
  /^[\da-f-]{36}$/i.test(segment) || (/[a-z\d]{16}/i.test(segment) && /\d/.test(segment) && /[a-z]/i.test(segment));

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** Prose without the tokens in it, and without the passwords and secret parameters of its URLs. */
export const withoutTokens = (text: string): string =>
  text
    .replace(TOKEN, MARK)
    .replace(/(?<=:\/\/)[^\s/?#"]+@/g, '')
    .replace(/(?<=[?&])([\w-]+)=[^\s&#"]+/g, (pair, name) =>
      isSecretName(name) || SECRET_PARAMETER.test(name) ? `${name}=` : pair,
    )
    .replace(NAMED_VALUE, `$1${MARK}`);

/** An address without its user, its query's values, its fragment, and any part of its path that looks random. */
export function withoutUrlSecrets(url: string): string {
  if (url.startsWith('data:')) return url;
  const [, origin = '', path = '', query = ''] = /^((?:[^/?#]*\/\/|\w+:\/)?[^/?#]*)([^?#]*)([^#]*)/.exec(url) ?? [];
  return (
    origin.replace(/^([^/]*\/+)?[^/]*@/, '$1') +
    path.replace(/[^/]+/g, (segment) => (looksRandom(segment) ? MARK : segment)) +
    query.replace(/(?<=[?&])(?:([^&=]*=)[^&]*|[^&]+)/g, '$1')
  );
}
