//! The handlers of LSP requests. Each calls `lang` or `editing`, and converts the result to LSP
//! types.

use std::rc::Rc;
use std::time::{Duration, Instant};

use lsp_types::*;

use super::positions::{position_of, range_of, utf16_len};
use super::workspace::Workspace;
use crate::editing::{self, Definition, Preview};
use crate::files::Files;
use crate::host::Disk;
use crate::interp::Watcher;
use crate::lang::check::{self, Finding};
use crate::lang::{self, Highlight};
use crate::terminal::prompt::paths::complete_path;
use crate::view::text;

/// How long a hover may run a script.
const HOVER_TIMEOUT: Duration = Duration::from_secs(1);

const TOKEN_TYPES: [(Highlight, SemanticTokenType); 7] = [
    (Highlight::Command, SemanticTokenType::KEYWORD),
    (Highlight::Keyword, SemanticTokenType::ENUM_MEMBER),
    (Highlight::Number, SemanticTokenType::NUMBER),
    (Highlight::Variable, SemanticTokenType::VARIABLE),
    (Highlight::Procedure, SemanticTokenType::FUNCTION),
    (Highlight::Text, SemanticTokenType::STRING),
    (Highlight::Comment, SemanticTokenType::COMMENT),
];

pub fn capabilities() -> ServerCapabilities {
    let legend = SemanticTokensLegend {
        token_types: TOKEN_TYPES.map(|(_, kind)| kind).into(),
        token_modifiers: Vec::new(),
    };
    let tokens = SemanticTokensOptions {
        legend,
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec!["$".into(), "/".into()]),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        ..Default::default()
    }
}

pub fn diagnostics(workspace: &Workspace) -> impl Iterator<Item = (&Url, i32, Vec<Diagnostic>)> {
    let all = check::check(&workspace.sources, &workspace.files());
    workspace
        .documents
        .iter()
        .zip(&workspace.sources)
        .zip(all)
        .map(|(((uri, version), source), findings)| {
            let diagnostic = |Finding { problem, is_error }: Finding| {
                let range = match &problem.place {
                    Some(place) if place.file != source.name => return None,
                    Some(place) => range_of(source, source.range_of(place)),
                    None => Range::default(),
                };
                Some(Diagnostic {
                    range,
                    severity: Some(if is_error {
                        DiagnosticSeverity::ERROR
                    } else {
                        DiagnosticSeverity::WARNING
                    }),
                    code: Some(NumberOrString::String(problem.code().to_string())),
                    source: Some("gridplay".into()),
                    message: match &problem.help {
                        Some(help) => format!("{}\nhelp: {help}", problem.message),
                        None => problem.message.clone(),
                    },
                    ..Default::default()
                })
            };
            (
                uri,
                *version,
                findings.into_iter().filter_map(diagnostic).collect(),
            )
        })
}

pub fn completion(workspace: &Workspace, params: CompletionParams) -> Option<CompletionResponse> {
    let (source, offset) = workspace.cursor(&params.text_document_position)?;
    let found = lang::complete(
        &source.text[..offset],
        &check::names_known_in(source, &workspace.files()),
    );
    let range = range_of(source, found.start..offset);
    let item = |text: String, kind| CompletionItem {
        label: text.clone(),
        kind: Some(kind),
        text_edit: Some(TextEdit::new(range, text).into()),
        ..Default::default()
    };
    let kind_of = |name: &str| {
        if name.starts_with('$') {
            CompletionItemKind::VARIABLE
        } else {
            CompletionItemKind::FUNCTION
        }
    };
    let mut items: Vec<_> = found
        .words
        .iter()
        .map(|&word| item(word.into(), CompletionItemKind::KEYWORD))
        .collect();
    items.extend(
        found
            .names
            .iter()
            .map(|name| item(name.clone(), kind_of(name))),
    );
    if found.path {
        let paths = complete_path(&source.text[found.start..offset], source);
        items.extend(
            paths
                .into_iter()
                .map(|path| item(path.replacement, CompletionItemKind::FILE)),
        );
    }
    Some(
        CompletionList {
            is_incomplete: true,
            items,
        }
        .into(),
    )
}

/// Interrupts a script once the given time has passed.
struct Deadline(Instant);

impl Watcher for Deadline {
    fn is_interrupted(&self) -> bool {
        Instant::now() > self.0
    }
}

pub fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let (source, offset) = workspace.cursor(&params.text_document_position_params)?;
    let files = Rc::new(workspace.files());
    let verbatim = |text: &str| {
        if workspace.takes_markdown {
            code_block(text)
        } else {
            text.trim_end().into()
        }
    };
    let mut parts = Vec::new();
    for (usage, summary) in editing::explain(source, offset, &*files) {
        // A procedure's comment is the user's own text, so it must not be rendered as Markdown.
        parts.push(if usage.starts_with("def ") || !workspace.takes_markdown {
            verbatim(&format!("{usage}\n{summary}"))
        } else {
            format!("`{usage}`\n\n{summary}")
        });
    }
    parts.push(
        match editing::preview(
            source,
            offset,
            files,
            &Deadline(Instant::now() + HOVER_TIMEOUT),
        ) {
            Preview::Games(games) => verbatim(text::present_position(&games).as_str()),
            Preview::OutOfBudget => {
                "The script runs too long to show the board after this line.".into()
            }
        },
    );
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: if workspace.takes_markdown {
                MarkupKind::Markdown
            } else {
                MarkupKind::PlainText
            },
            value: parts.join("\n\n"),
        }),
        range: None,
    })
}

/// Wraps the text in a Markdown code block, with a fence longer than any run of backticks in the
/// text.
fn code_block(text: &str) -> String {
    let fence = "`".repeat(text.matches('`').count().max(2) + 1);
    format!("{fence}text\n{}\n{fence}", text.trim_end())
}

pub fn definition(
    workspace: &Workspace,
    params: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let at = params.text_document_position_params;
    let (source, offset) = workspace.cursor(&at)?;
    let uri_of = |path: &std::path::Path| Url::from_file_path(Disk.real_path(path)).ok();
    let location = match editing::definition(source, offset, &workspace.files())? {
        Definition::Here(span) => {
            Location::new(at.text_document.uri, range_of(source, span.range()))
        }
        Definition::There(other, span) => Location::new(
            uri_of(other.path.as_ref()?)?,
            range_of(&other, span.range()),
        ),
        Definition::File(path) => Location::new(uri_of(&path)?, Range::default()),
    };
    Some(location.into())
}

pub fn formatting(
    workspace: &Workspace,
    params: DocumentFormattingParams,
) -> Option<Vec<TextEdit>> {
    let source = workspace.source(&params.text_document.uri)?;
    let formatted = lang::format(source).ok()?;
    if formatted == source.text {
        return Some(Vec::new());
    }
    Some(vec![TextEdit::new(
        range_of(source, 0..source.text.len()),
        formatted,
    )])
}

pub fn tokens(workspace: &Workspace, params: SemanticTokensParams) -> Option<SemanticTokensResult> {
    let source = workspace.source(&params.text_document.uri)?;
    let mut data = Vec::new();
    let mut last_start = 0;
    for (span, highlight) in lang::highlights(source) {
        let delta_line = (source.line_index(span.start()) - source.line_index(last_start)) as u32;
        data.push(SemanticToken {
            delta_line,
            delta_start: if delta_line == 0 {
                utf16_len(&source.text[last_start..span.start()])
            } else {
                position_of(source, span.start()).character
            },
            length: utf16_len(&source[span]),
            token_type: TOKEN_TYPES.iter().position(|(own, _)| *own == highlight)? as u32,
            token_modifiers_bitset: 0,
        });
        last_start = span.start();
    }
    Some(
        SemanticTokens {
            result_id: None,
            data,
        }
        .into(),
    )
}
