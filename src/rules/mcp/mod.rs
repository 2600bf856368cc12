//! What the MCP specification and its popular clients ask of a tool.

family!(prefixed_name_too_long, invalid_header_annotation, invalid_tool_metadata, unsupported_dialect);
