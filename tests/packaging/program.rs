fn main() -> Result<(), toolvet::Error> {
    let request = r#"{
        "model": "gpt-5",
        "messages": [{ "role": "user", "content": "Hi" }],
        "tools": [{ "type": "function", "function": { "name": "find book" } }]
    }"#;
    for finding in toolvet::check(request, &Default::default())?.findings {
        println!("{} {}", finding.rule, finding.pointer);
    }
    Ok(())
}
