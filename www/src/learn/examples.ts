// One input of each kind. Each has faults that are common in real ones.
import type { Document } from '../settings.js';
import type { ResultView } from '../state/layout.js';

export interface Example extends Document {
  title: string;
  about: string;
  /** The view that shows it best. */
  view?: ResultView;
}

export const WELCOME: Example = {
  title: 'A tool',
  about: 'An MCP tool that some providers take and others refuse.',
  settings: {},
  text: `{
  "name": "tickets.create",
  "description": "Opens a support ticket for a customer.",
  "inputSchema": {
    "type": "object",
    "properties": {
      "title": {
        "type": "string",
        "description": "The problem, in one line.",
        "maxLength": 80
      },
      "priority": {
        "type": "string",
        "description": "How soon it needs an answer.",
        "enum": ["low", "normal", "urgent"]
      },
      "due date": {
        "type": "string",
        "description": "The day that an answer was promised for."
      },
      "labels": {
        "type": "array",
        "description": "The product areas that it touches."
      }
    },
    "required": ["title", "priority"]
  }
}
`,
};

export const EXAMPLES: Example[] = [
  WELCOME,
  {
    title: 'A tool list',
    about: "An MCP server's tools, in a grid against every provider.",
    view: 'grid',
    settings: {},
    text: `{
  "tools": [
    {
      "name": "list_tickets",
      "description": "Lists the open tickets, newest first.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "filter[status]": { "type": "string", "description": "Only tickets in this state." }
        }
      }
    },
    {
      "name": "get_ticket",
      "description": "Reads one ticket, found by its number or its address.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "number": { "type": "integer", "description": "The ticket's number." },
          "url": { "type": "string", "description": "The ticket's address." }
        },
        "oneOf": [{ "required": ["number"] }, { "required": ["url"] }]
      }
    },
    {
      "name": "tickets/label",
      "description": "Replaces the labels of a ticket.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "labels": { "type": "array", "description": "The new labels." }
        }
      }
    },
    {
      "name": "close_ticket",
      "description": "Closes a ticket that has been solved.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "number": { "type": "integer", "description": "The ticket's number." }
        },
        "required": ["number"]
      }
    },
    {
      "name": "helpdesk_reports_export_weekly_satisfaction_summary",
      "description": "Exports last week's satisfaction scores.",
      "inputSchema": { "type": "object", "properties": {} }
    }
  ]
}
`,
  },
  {
    title: 'A schema',
    about: 'An everyday JSON Schema, under the rules of strict mode.',
    settings: { provider: 'openai', strict: true },
    text: `{
  "type": "object",
  "properties": {
    "summary": { "type": "string", "description": "What the customer wants." },
    "mood": { "type": "string", "description": "How they sound.", "enum": ["calm", "upset"] },
    "links": {
      "type": "array",
      "description": "The pages that they mention.",
      "items": { "type": "string" },
      "uniqueItems": true
    }
  },
  "required": ["summary", "links"]
}
`,
  },
  {
    title: 'A request',
    about: 'A Responses request whose tool is still in the shape of Chat Completions.',
    settings: {},
    text: `{
  "model": "gpt-5",
  "input": [{ "role": "user", "content": "Close ticket 42." }],
  "tools": [
    {
      "type": "function",
      "function": {
        "name": "close_ticket",
        "description": "Closes a ticket that has been solved.",
        "parameters": {
          "type": "object",
          "properties": {
            "number": { "type": "int", "description": "The ticket's number." }
          },
          "required": ["number"]
        }
      }
    }
  ]
}
`,
  },
  {
    title: 'A history',
    about: 'A stored conversation that now fails on every turn.',
    view: 'history',
    settings: {},
    text: `[
  { "role": "user", "content": "Are tickets 41 and 42 about the same bug?" },
  {
    "role": "assistant",
    "content": [
      { "type": "text", "text": "I will read both." },
      { "type": "tool_use", "id": "toolu_01", "name": "get_ticket", "input": { "number": 41 } },
      { "type": "tool_use", "id": "toolu_02", "name": "get_ticket", "input": { "number": 42 } }
    ]
  },
  {
    "role": "user",
    "content": [
      { "type": "tool_result", "tool_use_id": "toolu_01", "content": "The export stops at 1,000 rows." }
    ]
  },
  { "role": "assistant", "content": "Ticket 41 is about the export." },
  {
    "role": "user",
    "content": [
      { "type": "tool_result", "tool_use_id": "toolu_00", "content": "There are 3 open tickets." },
      { "type": "text", "text": "And the other one?" }
    ]
  }
]
`,
  },
  {
    title: 'A webhook tool',
    about: 'A Systalink tool with an endpoint, a credential and headers.',
    settings: {},
    text: `{
  "name": "closeTicket",
  "description": "Closes a ticket that has been solved.",
  "endpointUrl": "http://helpdesk.example.com/close",
  "credential": "helpdesk",
  "headers": { "Authorization": "", "X-Team": "" },
  "timeoutSeconds": "10",
  "parameters": {
    "type": "object",
    "properties": {
      "number": { "type": "integer", "description": "The ticket's number." }
    },
    "required": ["number"]
  }
}
`,
  },
];
