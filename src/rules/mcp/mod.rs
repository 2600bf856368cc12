//! What the MCP specification and its popular clients ask of a tool.

family! {
    Anything:
    prefixed_name_too_long,
    invalid_header_annotation,
    invalid_tool_metadata,
    unsupported_dialect,
}
