// The module of tools that the manual's commands check.
import { z } from 'zod';

export const tools = [
  { name: 'find_book', description: 'Finds a book.', inputSchema: z.object({ query: z.string() }) },
];
