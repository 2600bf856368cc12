import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withPackages } from './harness.mjs';

const SDKS = {
  '1.x': {
    name: '@modelcontextprotocol/sdk',
    imports: `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { Server } from '@modelcontextprotocol/sdk/server/index.js'; import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'; import { ListToolsRequestSchema as LIST } from '@modelcontextprotocol/sdk/types.js';`,
  },
  '2.x': {
    name: '@modelcontextprotocol/server',
    imports: `import { McpServer, Server } from '@modelcontextprotocol/server'; import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio'; const LIST = 'tools/list';`,
  },
};

const TOOLS = `import { z } from 'zod';
export const tools = [
  { name: 'near', description: 'Finds.', inputSchema: z.object({ at: z.tuple([z.number(), z.number()]) }) },
  { name: 'shaped', description: 'Finds.', inputSchema: { at: z.tuple([z.number(), z.number()]) } },
  { name: 'notify', description: 'Tells.', inputSchema: z.discriminatedUnion('by', [
    z.object({ by: z.literal('sms') }), z.object({ by: z.literal('web') })]) },
  { name: 'ping', description: 'Pings.', inputSchema: z.object({}) },
  { name: 'pong', description: 'Pongs.' },
];`;

const REGISTER = `// Was: server.registerTool('a.b')
export function register(server) {
  server.registerTool('a.b', { description: 'Does it.' }, () => {});
}`;

const verdicts = ({ findings }) =>
  findings.map(({ tool, rule, severity, providers }) => `${tool} ${rule} ${severity} ${providers}`);

for (const [version, { name, imports }] of Object.entries(SDKS)) {
  const start = `${imports}\nimport { register } from './lib/register.js';\nconst server = new McpServer({ name: 'a.b', version: '1' });\n`;
  const connect = 'await server.connect(new StdioServerTransport());';

  test(`${version}: a server is listed however it starts, and a finding is on the line that registers the tool`, (t) => {
    const shutdown = 'server.server.onclose = () => process.exit(0); process.stdin.on("end", () => process.exit(0));';
    const late = `(async () => { await new Promise((go) => setTimeout(go, 50)); register(server); ${connect} })();`;
    const endings = {
      'idle.ts': 'register(server); export { server }; export default server.server;',
      'connected.ts': `register(server); export { server }; ${shutdown} console.log('Up'); ${connect}`,
      'late.ts': `export { server }; ${late}`,
      'hidden.mjs': `${shutdown} ${late}`,
      ...(version === '2.x' && { 'served.ts': 'register(server); serveStdio(() => server);' }),
    };
    const { report, write } = withPackages(t, { 'lib/register.js': REGISTER, 'package.json': { type: 'module' } });
    for (const [file, ending] of Object.entries(endings)) {
      write(file, start + ending);
      const input = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
      const { status, stderr, reports, findings } = report(`check ${file}`, { input });
      assert.deepEqual([status, reports.length, reports[0]?.label], [1, 1, 'a.b'], `${file}: ${stderr}`);
      assert.deepEqual(findings[0].region, { file: 'lib/register.js', line: 3, column: 24, endLine: 3, endColumn: 27 });
      assert.ok(reports[0].providers.includes('mcp'));
      assert.doesNotMatch(stderr, /jsonrpc/);
    }
  });

  test(`${version}: every page of a low-level server is read, and its name counts`, (t) => {
    const text = `${imports}
export const server = new Server({ name: '${'s'.repeat(60)}', version: '1' }, { capabilities: { tools: {} } });
const rest = { description: 'Does it.', inputSchema: { type: 'object', properties: {} } };
server.setRequestHandler(LIST, ({ params }) =>
  params?.cursor ? { tools: [{ name: 'last', ...rest }] } : { tools: [], nextCursor: 'next' });`;
    const { found } = withPackages(t, { 'server.mjs': text }).report('check server.mjs');
    assert.deepEqual(found, ['server.mjs:5:39 long-name', 'server.mjs:5:39 prefixed-name-too-long']);
  });

  test(`${version}: exported tools get the verdicts of their server, and of the wire`, (t) => {
    const { report } = withPackages(t, {
      'package.json': { dependencies: { [name]: '*' } },
      'tools.mjs': TOOLS,
      'server.mjs': `${imports}\nimport { tools } from './tools.mjs';
        export const server = new McpServer({ name: 'desk', version: '1' });
        for (const { name, ...config } of tools) server.registerTool(name, config, () => {});
        ${connect}`,
    });
    const [served, exported] = [report('check server.mjs'), report('check tools.mjs')];
    const live = report(['check', '--mcp', '--', process.execPath, 'server.mjs']);
    assert.deepEqual(verdicts(exported), verdicts(served));
    assert.equal(exported.reports[0].label, `export tools as MCP SDK ${version} lists it`);
    const isEmptied = ({ rule }) => rule === 'emptied-schema';
    assert.deepEqual(
      live.findings,
      served.findings.filter((finding) => !isEmptied(finding)).map((finding) => ({ ...finding, file: 'MCP server' })),
    );
    const toolsWith = (test) => [...new Set(served.findings.filter(test).map(({ tool }) => tool))];
    assert.deepEqual(
      [toolsWith(({ rule }) => rule === 'tuple-items'), toolsWith(isEmptied)],
      version === '1.x' ? [['near', 'shaped'], ['notify']] : [[], []],
    );
  });
}

test('annotations and SARIF name the imported file, also for a command', (t) => {
  const { run } = withPackages(t, {
    'tsconfig.json': { compilerOptions: { paths: { '@/*': ['./src/*'] } } },
    'src/lib/register.ts': REGISTER,
    'src/index.ts': "export * from './lib/register.js';",
    'src/server.ts': `${SDKS['1.x'].imports}\nimport { register } from '@/index';
      export const server = new McpServer({ name: 'desk', version: '1' }); register(server);`,
    'one.mjs': `${SDKS['1.x'].imports}\nconst server = new McpServer({ name: 'desk', version: '1' });
      server.tool('a.b', 'Does it.', () => {}); await server.connect(new StdioServerTransport());`,
  });
  assert.match(run('check src/server.ts -f github').stdout, /^::error title=[^:]+,file=src\/lib\/register\.ts,line=3,/);
  const [{ locations }] = JSON.parse(run('check src/server.ts -f sarif').stdout).runs[0].results;
  assert.equal(locations[0].physicalLocation.artifactLocation.uri, 'src/lib/register.ts');
  assert.match(
    run(['check', '-f', 'github', '--mcp', '--', process.execPath, 'one.mjs']).stdout,
    /file=one\.mjs,line=3,/,
  );
});

test('lost parameters follow the config, and convert does not lose them', (t) => {
  const { report, run } = withPackages(t, {
    'package.json': { devDependencies: { [SDKS['1.x'].name]: '*' } },
    'tools.mjs': TOOLS,
    'ignore.json': { ignoreTools: ['notify'] },
  });
  const severities = (flags) =>
    report(`check tools.mjs ${flags}`).findings.flatMap(({ tool, severity }) => (tool === 'notify' ? severity : []));
  assert.deepEqual(['--rule emptied-schema=error', '--rule emptied-schema=off', '-c ignore.json'].map(severities), [
    ['error'],
    [],
    [],
  ]);
  assert.match(run('convert tools.mjs -p anthropic').stdout, /sms/);
});

test('a server that cannot be listed exits with 2 and says why', (t) => {
  const start = `${SDKS['1.x'].imports}\nimport { z } from 'zod';\nexport const server = new McpServer({ name: 'desk', version: '1' });\n`;
  const expected = [
    ["server.registerTool('f', { inputSchema: { at: z.date() } }, () => {});", /did not list its tools: .*Date/],
    ['setTimeout(() => process.exit(0), 10);', /ended the process/],
    ['setInterval(() => {}, 1000); await new Promise(() => {});', /did not load within 0\.5 seconds/, '--timeout=0.5'],
  ];
  const { run, write } = withPackages(t);
  for (const [ending, message, ...flags] of expected) {
    write('server.mjs', start + ending);
    const { status, stderr } = run(['check', 'server.mjs', ...flags]);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
});
