//! Tool search, deferred tools and namespaces.

family! {
    Anything:
    duplicate_search,
    search_without_deferred,
    deferred_without_search,
    all_tools_deferred,
    incomplete_client_search,
    unknown_tool_reference,
    missing_namespace,
    crowded_namespace,
    undeferred_tools,
}
