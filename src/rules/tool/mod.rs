//! Faults in a tool's definition, apart from its schema.

mod rename;

family! {
    Anything:
    wrong_tool_shape,
    unsupported_tool_type,
    foreign_built_in,
    invalid_name,
    long_name,
    reserved_name,
    duplicate_name,
    wrong_built_in_name,
    too_many_tools,
    empty_tool_list,
    missing_schema,
    invalid_example,
    invalid_grammar,
    empty_description,
    long_description,
    missing_description,
    mixed_strictness,
    too_many_cache_points,
}
