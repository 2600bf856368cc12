// One faulty request, in each form that people hold it in.
import { inspect } from 'node:util';
import { stringify as toYaml } from 'yaml';

export const request = {
  model: 'gpt-5',
  stream: true,
  stop: null,
  temperature: 1,
  messages: [
    { role: 'user', content: 'It\'s "high" tide\nat Île d’Yeu, C:\\tides?' },
    { role: 'tool', tool_call_id: 'call_lost', content: '14:05' },
  ],
  tools: [{ type: 'function', function: { name: 'get tide', parameters: { type: 'object', properties: {} } } }],
};

export const URL = 'https://api.openai.com/v1/chat/completions';
export const HEADER_VALUE = 'plainwordsnobodyshouldsee';
export const REFUSAL =
  "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.";

const pretty = JSON.stringify(request, undefined, 2);
const compact = JSON.stringify(request);
const python = pretty
  .replace(/\btrue\b/, 'True')
  .replace(/\bnull\b/, 'None')
  .replace(/"([\w -]*)"(?=[:,\n])/g, "'$1'");
const javascript = inspect(request, { depth: null });
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const curl = `curl "${URL}?key=${HEADER_VALUE}" \\\n  -H "X-Team: ${HEADER_VALUE}" \\\n`;
const attribute = (key, stringValue) => ({ key, value: { stringValue } });

export const forms = {
  'JSON with comments': pretty.replace('"stream"', '// Why not.\n  "stream"'),
  'JSON with a trailing comma': pretty.replace(/\n\}$/, ',\n}'),
  YAML: toYaml(request),
  'a JavaScript object': javascript,
  'a JavaScript call': `const reply = await client.chat.completions.create(${javascript});`,
  'a Python dict': python,
  'a Python call': `    reply = client.chat.completions.create(${python.slice(1, -1).replace(/^ {2}'(\w+)': /gm, '  $1=')})`,
  'curly quotes': pretty.replace(/"([\w -]+)"(?=[:,\n])/g, '“$1”'),
  'Markdown with prose': `This fails:\n\n\`\`\`json\n${pretty}\n\`\`\`\n\nwith\n\n\`\`\`\n400 Bad Request\n\`\`\`\n`,
  'a value after words': `Here is what I send:\n${pretty}\nAny idea?`,
  'a curl command': `${curl}  -d ${shellQuoted(pretty)}`,
  'a curl command from a browser': `${curl}  --data-raw $'${compact.replace(/['\\]/g, '\\$&')}' | jq .`,
  'a curl command with a here document': `$ ${curl}  -d @- <<'EOF'\n${pretty}\nEOF\n`,
  'a curl command in Markdown': `Try:\n\n\`\`\`sh\n${curl}  -d ${shellQuoted(pretty)}\n\`\`\``,
  HAR: JSON.stringify({
    log: {
      entries: [
        { request: { method: 'GET', url: 'https://example.com/' }, response: { status: 200 } },
        {
          request: { url: URL, headers: [{ name: 'X-Team', value: HEADER_VALUE }], postData: { text: pretty } },
          response: { status: 400, content: { text: JSON.stringify({ error: { message: REFUSAL } }) } },
        },
      ],
    },
  }),
  'a list of requests': `[\n${pretty}\n]`,
  'a log whose body is a string': `{"msg":"started"}\n${JSON.stringify({ url: URL, body: compact, error: REFUSAL })}\n`,
  'a log that jq has indented': `{\n  "msg": "started"\n}\n${pretty}\n`,
  'a log of plain lines': `[2027-01-04] started\n[2027-01-04] sent body=${compact}\n`,
  "the Python SDK's debug log": `Request options: {'method': 'post', 'json_data': ${python.replace(/\n\s*/g, ' ')}}`,
  'a Langfuse row': JSON.stringify({ type: 'GENERATION', input: request, level: 'ERROR', statusMessage: REFUSAL }),
  'an OpenInference span': JSON.stringify({
    resourceSpans: [
      { scopeSpans: [{ spans: [{ attributes: [attribute('input.value', compact)], status: { message: REFUSAL } }] }] },
    ],
  }),
};
