//! The secret finder, on its corpus and on generated texts.

use toolvet::{Certainty, Options, Secret, check, find_secrets};

/// The corpus's texts, with their marks.
fn corpus() -> Vec<String> {
    let lines = include_str!("corpus.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.replace('¦', "").replace('⏎', "\n")).collect()
}

fn unmarked(text: &str) -> String {
    text.replace(['«', '»', '‹', '›'], "")
}

/// The text with each of its secrets replaced.
fn replaced(text: &str, replace: fn(&str, Certainty) -> String) -> String {
    let mut result = text.to_owned();
    for Secret { span, certainty } in find_secrets(text).into_iter().rev() {
        result.replace_range(span.clone(), &replace(&text[span], certainty));
    }
    result
}

fn marked(text: &str) -> String {
    replaced(text, |secret, certainty| match certainty {
        Certainty::Certain => format!("«{secret}»"),
        Certainty::Likely => format!("‹{secret}›"),
    })
}

fn redacted(text: &str) -> String {
    replaced(text, |secret, _| if secret.parse::<f64>().is_ok() { "0" } else { "REDACTED" }.to_owned())
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(text).is_ok()
}

#[test]
fn the_corpus_is_marked_as_it_is_found() {
    let wrong: Vec<String> = corpus()
        .into_iter()
        .map(|expected| (marked(&unmarked(&expected)), expected))
        .filter(|(found, expected)| found != expected)
        .map(|(found, expected)| format!("expected {expected}\n   found {found}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_certain_secret_is_found_inside_any_number_of_strings() {
    for expected in corpus() {
        let certain = expected.split('«').skip(1).filter_map(|rest| Some(rest.split_once('»')?.0));
        let certain: Vec<&str> = certain.filter(|secret| secret.len() > 4).collect();
        let mut text = unmarked(&expected);
        for _ in 0..3 {
            text = serde_json::json!({ "content": text }).to_string();
            let redacted = redacted(&text);
            assert!(is_json(&redacted), "{redacted}");
            assert!(certain.iter().all(|secret| !redacted.contains(secret)), "{redacted}");
        }
    }
}

#[test]
fn an_anchor_inside_a_string_ends_with_that_string() {
    let text = r#"["all: &all\n  Desk: hush\nheaders: *all\nmore: &all\n  Team: hush", "Emma"]"#;
    assert_eq!(redacted(text), text.replace("hush", "REDACTED"));
}

#[test]
fn an_anchors_string_may_start_with_what_would_follow_a_closing_quote() {
    assert_eq!(redacted("pin: &pin \":hush\"\npassword: *pin"), "pin: &pin \"REDACTED\"\npassword: *pin");
}

/// Pieces of the corpus, cut and joined anywhere.
fn scramble(random: &mut fastrand::Rng, corpus: &[Vec<char>]) -> String {
    let mut text = String::new();
    for _ in 0..random.usize(1..5) {
        let source = &corpus[random.usize(..corpus.len())];
        let start = if random.bool() { 0 } else { random.usize(..source.len()) };
        text.extend(&source[start..random.usize(start..=source.len())]);
    }
    text
}

#[test]
fn json_stays_json_without_its_secrets() {
    let corpus: Vec<Vec<char>> = corpus().iter().map(|text| unmarked(text).chars().collect()).collect();
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..5000 {
        let [key, first, second] = std::array::from_fn(|_| scramble(&mut random, &corpus));
        let spans: Vec<_> = find_secrets(&first).into_iter().map(|secret| secret.span).collect();
        assert!(spans.iter().all(|span| first.get(span.clone()).is_some_and(|text| !text.is_empty())), "{first}");
        assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "{first}");

        let name = random.choice(["headers", "password", "endpointUrl", "content"]).unwrap();
        let value = serde_json::json!([{ name: { &key: first } }, { name: second }, { name: -1.5, key: [true, 12] }]);
        for text in [value.to_string(), format!("{value:#}")] {
            assert!(is_json(&redacted(&text)), "{text}\n{}", redacted(&text));
        }
    }
}

/// A search that went back over what it had read would not finish these.
#[test]
fn long_repetitive_texts_are_searched_to_their_end() {
    let pieces = [
        "key=",
        "env:[",
        "\"env\":{",
        "env: &a ",
        "env:\n ",
        "eyJ.",
        "a://",
        "\\",
        "key:'",
        "Bearer ",
        "key: a ",
        "&a *a ",
        "key=&a",
        "\n",
        "a,\n",
        "'env:['",
        "key=(",
        "PRIVATE KEY----- ",
        "endpoint:",
        "- ",
    ];
    for piece in pieces {
        let text = format!("env: *a\n{}\n sk-{}", piece.repeat(30_000), "a1".repeat(12));
        assert_eq!(find_secrets(&text).last().map(|secret| secret.span.end), Some(text.len()), "{piece}");
    }
}

#[test]
fn messages_hide_what_only_its_place_shows_to_be_secret() {
    let message = |name: &str, default: &str| {
        let schema =
            format!(r#"{{"type":"object","properties":{{"{name}":{{"type":"integer","default":{default}}}}}}}"#);
        let report = check(&schema, &Options::default()).unwrap();
        report.findings.into_iter().find(|finding| finding.rule == "default-mismatch").unwrap().message
    };
    assert!(message("api_key", r#""hunter""#).starts_with(r#"the default is "******","#));
    assert!(message("headers", r#"{"Team":"hush"}"#).starts_with(r#"the default is {"Team":"****"},"#));
    assert!(message("city", r#""hunter""#).starts_with(r#"the default is "hunter","#));
    // The quote is cut where too little of the key is left to know it by.
    let late = message("city", &format!(r#""{} sk-{}""#, "x".repeat(62), "a1".repeat(12)));
    assert!(late.contains("x *********…"), "{late}");
}

#[cfg(feature = "calls")]
#[test]
fn the_verdict_on_an_example_does_not_quote_its_password() {
    for password in ["hunter".to_owned(), "hunter2".repeat(20)] {
        let schema = serde_json::json!({ "type": "object", "properties": { "password": { "type": "integer" } } });
        let tool =
            serde_json::json!({ "name": "f", "input_schema": schema, "input_examples": [{ "password": password }] });
        let report = toolvet::calls::check(&tool.to_string(), &toolvet::Provider::Anthropic.into()).unwrap();
        let message = &report.findings.iter().find(|finding| finding.rule == "invalid-example").unwrap().message;
        assert!(message.contains("/password is \"******") && !message.contains("hunter"), "{message}");
    }
}
