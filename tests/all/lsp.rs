//! The language server, over the protocol.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use lsp_types::Url;
use serde_json::{Value, json};

use crate::support::{BINARY, Folder};

struct Editor {
    folder: Folder,
    server: Child,
    answers: BufReader<ChildStdout>,
    capabilities: Value,
    diagnostics: Value,
}

impl Editor {
    fn open(folder: Folder, text: &str) -> Self {
        Self::showing("markdown", folder, text)
    }

    /// An editor that shows hovers in this format.
    fn showing(format: &str, folder: Folder, text: &str) -> Self {
        let mut server = folder
            .command(BINARY, &["lsp"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self {
            folder,
            server,
            answers,
            capabilities: Value::Null,
            diagnostics: Value::Null,
        };
        editor.capabilities = editor.request(
            "initialize",
            json!({"capabilities": {"textDocument": {"hover": {"contentFormat": [format]}}}}),
        )["capabilities"]
            .take();
        editor.notify("initialized", json!({}));
        let document = json!({"uri": editor.uri("my größe/a.grid"), "languageId": "grid", "version": 1, "text": text});
        editor.change("textDocument/didOpen", json!({"textDocument": document}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.folder.path("").canonicalize().unwrap().join(name))
            .unwrap()
            .into()
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn change(&mut self, method: &str, params: Value) {
        self.notify(method, params);
        self.wait_for_diagnostics();
    }

    fn wait_for_diagnostics(&mut self) {
        let Some(Message::Notification(mut published)) = Message::read(&mut self.answers).unwrap()
        else {
            panic!("no diagnostics")
        };
        self.diagnostics = published.params["diagnostics"].take();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        let Some(Message::Response(response)) = Message::read(&mut self.answers).unwrap() else {
            panic!("no response")
        };
        response
            .response_result
            .unwrap_or_else(|error| error.code.into())
    }

    fn ask(&mut self, what: &str, line: u32, character: u32) -> Value {
        let (document, options) = (
            json!({"uri": self.uri("my größe/a.grid")}),
            json!({"tabSize": 2, "insertSpaces": true}),
        );
        self.request(&format!("textDocument/{what}"), json!({"textDocument": document, "position": {"line": line, "character": character}, "options": options}))
    }

    fn hover(&mut self, line: u32, character: u32) -> String {
        self.ask("hover", line, character)["contents"]["value"]
            .as_str()
            .unwrap()
            .into()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

fn with_library() -> Folder {
    Folder::new().with(
        "my größe/lib.grid",
        "let größe = 2\n# Puts <b>one</b> down.\ndef wall(row) { place a $row 1 }",
    )
}

#[test]
fn findings_follow_the_typing_and_stand_right_after_any_text() {
    let mut editor = Editor::open(
        with_library(),
        "source lib.grid\r\nnote \"🚀é\"; plcae\r\nwall($größ)",
    );
    let found: Vec<_> = editor
        .diagnostics
        .as_array()
        .unwrap()
        .iter()
        .map(|one| (one["range"].clone(), one["severity"].clone()))
        .collect();
    assert_eq!(
        found,
        [(range(1, 12, 17), json!(1)), (range(2, 5, 10), json!(2))]
    );
    let document = json!({"uri": editor.uri("my größe/a.grid"), "version": 2});
    editor.change(
        "textDocument/didChange",
        json!({"textDocument": document, "contentChanges": [{"text": "new"}]}),
    );
    assert_eq!(editor.diagnostics, json!([]));
    assert_eq!(editor.request("no/such", json!({})), -32601);
    assert_eq!(editor.request("textDocument/hover", json!({})), -32602);
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.ask("hover", 0, 0), -32600);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn it_completes_highlights_and_formats() {
    let mut editor = Editor::open(
        with_library(),
        "source lib.grid\nnote \"🚀\";print  $gr\nwall(1)",
    );
    assert_eq!(
        editor.ask("completion", 1, 20)["items"][0]["textEdit"],
        json!({"range": range(1, 17, 20), "newText": "$größe"})
    );
    assert_eq!(editor.ask("completion", 2, 2)["items"][0]["label"], "wall(");
    assert_eq!(
        editor.ask("completion", 0, 8)["items"][0]["label"],
        "lib.grid"
    );
    assert_eq!(
        editor.ask("formatting", 0, 0)[0]["newText"],
        "source lib.grid\nnote \"🚀\"; print $gr\nwall(1)\n"
    );
    let data: Vec<usize> =
        serde_json::from_value(editor.ask("semanticTokens/full", 0, 0)["data"].take()).unwrap();
    let kinds = &editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let tokens: Vec<_> = data
        .chunks(5)
        .map(|token| {
            (
                token[0],
                token[1],
                token[2],
                kinds[token[3]].as_str().unwrap(),
            )
        })
        .collect();
    assert_eq!(
        tokens[2..7],
        [
            (1, 0, 4, "keyword"),
            (0, 5, 4, "string"),
            (0, 5, 5, "keyword"),
            (0, 7, 3, "variable"),
            (1, 0, 4, "function")
        ]
    );
}

#[test]
fn it_goes_to_definitions_and_sourced_files() {
    let mut editor = Editor::open(
        with_library(),
        "source lib.grid\nlet n = 1\ndef f(n) { wall($n) }\nf($n)",
    );
    let (own, library) = (
        editor.uri("my größe/a.grid"),
        editor.uri("my größe/lib.grid"),
    );
    for ((line, character), uri, target) in [
        ((0, 9), &library, range(0, 0, 0)),
        ((2, 12), &library, range(2, 4, 8)),
        ((2, 17), &own, range(2, 6, 7)),
        ((3, 3), &own, range(1, 4, 5)),
        ((3, 0), &own, range(2, 4, 5)),
    ] {
        assert_eq!(
            editor.ask("definition", line, character),
            json!({"uri": uri, "range": target})
        );
    }
    assert_eq!(editor.ask("definition", 99, 99), Value::Null);
}

#[test]
fn a_hover_has_the_help_and_the_board_after_its_line_and_writes_nothing() {
    let lines = [
        "source lib.grid; save out.grid; record out.yaml; source /dev/stdin",
        "place u 1 2",
        "for n in 1..2 {",
        "  wall($n)",
        "  place m $n 3",
        "}",
        "test \"t\" { place r 1 4 }",
        "oops",
        "maze layout { 1-g }",
        "while 1 = 1 { }",
    ];
    let mut editor = Editor::open(with_library(), &lines.join("\n"));
    assert!(
        editor.hover(1, 1).contains("place KIND ROW COL")
            && editor.hover(8, 1).contains("maze layout { ROWS }")
    );
    assert!(
        editor
            .hover(3, 3)
            .contains("def wall(row)\nPuts <b>one</b> down.\n```")
    );
    for (line, shown) in [
        (1, " 1  .  u  .  .  ."),
        (3, " 2  a  .  .  ."),
        (4, " 2  a  .  m"),
        (5, " 2  a  .  m"),
        (6, " 1  a  u  m  r"),
        (7, " 1  a  u  m  ."),
        (8, "1 - g"),
        (9, "too long"),
    ] {
        let hover = editor.hover(line, 0);
        assert!(hover.contains(shown), "line {line}: {hover}");
    }
    assert_eq!(
        std::fs::read_dir(editor.folder.path("my größe"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn an_editor_without_markdown_gets_plain_text() {
    let contents =
        Editor::showing("plaintext", Folder::new(), "place u 1 1").ask("hover", 0, 1)["contents"]
            .take();
    let text = contents["value"].as_str().unwrap();
    assert!(
        contents["kind"] == "plaintext"
            && text.starts_with("place KIND ROW COL\n")
            && !text.contains("```"),
        "{contents}"
    );
}

#[test]
fn a_change_on_the_disk_to_a_sourced_file_is_noticed() {
    let mut editor = Editor::open(
        Folder::new().with("my größe/b.grid", "source c.grid"),
        "source b.grid; print $n",
    );
    assert!(editor.diagnostics.to_string().contains("nothing sets `$n`"));
    // Written elsewhere and then moved, so that the server never sees it half written.
    editor.folder.write("new", "let n = 1");
    std::fs::rename(
        editor.folder.path("new"),
        editor.folder.path("my größe/c.grid"),
    )
    .unwrap();
    editor.wait_for_diagnostics();
    assert_eq!(editor.diagnostics, json!([]));
}
