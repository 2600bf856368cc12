// The MCP server that the manual's commands start.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'library', version: '1.0.0' });
server.registerTool('find_book', { description: 'Finds a book.', inputSchema: { query: z.string() } }, ({ query }) => ({
  content: [{ type: 'text', text: `${query} is on shelf 4.` }],
}));
await server.connect(new StdioServerTransport());
