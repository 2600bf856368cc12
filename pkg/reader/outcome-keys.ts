// The names under which loggers, SDKs and gateways record how a request fared. docs/reader.md lists them for users.

export const URL_KEYS = ['url', 'uri', 'endpoint', 'api_base', 'url.full', 'http.url'];

/** Whatever stands under one of these tells of a failure. */
export const ERROR_KEYS = [
  'err',
  'error',
  'exception',
  'exc_info',
  'error_message',
  'errorMessage',
  'error_str',
  'error_information',
  'error.message',
  'exception.message',
];

/** A reply tells of a failure only by its status, or by an error in its body. */
export const REPLY_KEYS = ['response', 'res', 'response_body', 'responseBody'];

export const STATUS_KEYS = [
  'status',
  'statusCode',
  'status_code',
  'http_status',
  'http.status_code',
  'http.response.status_code',
];

export const LEVEL_KEYS = ['level', 'levelname', 'severity'];

const anyOf = (keys: string[]) => `"(?:${keys.join('|').replaceAll('.', '\\.')})"\\s*:`;

/** A record that matches may say where its request went, or what the provider answered. */
export const MENTIONS_OUTCOME = /* @__PURE__ */ new RegExp(
  `${anyOf([...URL_KEYS, ...ERROR_KEYS, ...REPLY_KEYS, ...LEVEL_KEYS])}|${anyOf(STATUS_KEYS)}\\s*"?[45]\\d\\d`,
);
