//! `lsp`, and the grammars for highlighting.

use crate::common::{Sandbox, repository};
use casewright_validators::KEYWORDS;
use serde_json::{Value, json};

/// What the server says after it has started, when a document is opened and these requests are made at one place.
fn session(
    sandbox: &Sandbox,
    name: &str,
    text: &str,
    requests: &[(&str, [usize; 2])],
) -> Vec<Value> {
    let uri = format!("file://{}/{name}", sandbox.path().display());
    let mut messages = vec![
        json!({ "id": 0, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "initialized", "params": {} }),
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": { "uri": uri, "text": text } } }),
    ];
    for (method, [line, character]) in requests {
        let params = json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } });
        messages
            .push(json!({ "id": 1, "method": format!("textDocument/{method}"), "params": params }));
    }
    messages.extend([
        json!({ "id": 2, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ]);
    let framed = |mut message: Value| {
        message["jsonrpc"] = "2.0".into();
        format!(
            "Content-Length: {}\r\n\r\n{message}",
            message.to_string().len()
        )
    };
    let said = sandbox.feed(
        &["lsp"],
        String::from_iter(messages.into_iter().map(framed)),
    );
    let said = said.exits(0).stdout;
    let body = |frame: &str| serde_json::from_str(frame.split_once("\r\n\r\n").unwrap().1).unwrap();
    said.split("Content-Length").skip(2).map(body).collect()
}

fn labels(reply: &Value) -> Vec<&str> {
    let items = reply["result"].as_array().unwrap().iter();
    items.map(|it| it["label"].as_str().unwrap()).collect()
}

#[test]
fn a_mistake_is_placed_as_the_protocol_counts() {
    let text = "\u{feff}line N in 1..9\r\nrequire N > 1 else \"😀\" line a[Size] in 1..9\r\n";
    let said = session(
        &Sandbox::new(),
        "input.format",
        text,
        &[("hover", [1, 2]), ("hover", [9, 99])],
    );
    let range = &said[0]["params"]["diagnostics"][0]["range"];
    assert_eq!(range["start"], json!({ "line": 1, "character": 31 }));
    assert_eq!(range["end"]["character"], 35);
    assert!(
        said[1]["result"]["contents"]["value"]
            .as_str()
            .unwrap()
            .starts_with("`require`: ")
    );
    assert!(said[2]["result"].is_null());
}

#[test]
fn names_are_offered_inside_an_unfinished_block() {
    let text = "const MAX = 9\ncases T in 1..MAX {\n  line N in 1..MAX\n  line a[";
    let said = session(
        &Sandbox::new(),
        "input.format",
        text,
        &[("completion", [3, 9]), ("rename", [0, 0])],
    );
    assert_eq!(labels(&said[1])[..4], ["MAX", "T", "N", "line"]);
    assert_eq!(said[2]["error"]["code"], -32601);
}

#[test]
fn a_recipe_gets_its_shapes_and_an_example() {
    let sandbox = Sandbox::new();
    sandbox.write("input.format", "line N in 1..9  line p[N] permutation");
    let text = "tests = [{ generate = \"random N=3 p.shape={reversed,sorted}\" }]";
    let requests = [
        ("completion", [0, 46]),
        ("hover", [0, 25]),
        ("completion", [0, 3]),
    ];
    let said = session(&sandbox, "problem.toml", text, &requests);
    assert!(labels(&said[0]).contains(&"reversed"));
    assert_eq!(
        said[0]["result"][0]["textEdit"]["range"]["start"]["character"],
        43
    );
    let example = said[1]["result"]["contents"]["value"].as_str().unwrap();
    assert!(example.ends_with("\n    3\n    3 2 1\n"), "{example}");
    assert!(labels(&said[2]).is_empty());
}

#[test]
fn each_grammar_has_every_keyword() {
    for file in [
        "vim/syntax/casewright.vim",
        "textmate/casewright.tmLanguage.json",
    ] {
        let grammar = std::fs::read_to_string(repository(&format!("editors/{file}"))).unwrap();
        let words: Vec<_> = grammar.split([' ', '\n', '|', '(', ')']).collect();
        for keyword in KEYWORDS {
            assert!(
                words.contains(&keyword.word),
                "{file} lacks {}",
                keyword.word
            );
        }
    }
}
