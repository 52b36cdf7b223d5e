// The script editor. All that it knows of the language, it asks the core.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { linter, lintKeymap, type Diagnostic } from "@codemirror/lint";
import {
  EditorState,
  StateEffect,
  StateField,
  Transaction,
  type ChangeSpec,
} from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { button, html } from "../../src/export/page/dom.js";
import { Draft } from "./draft.ts";
import { freeName, isScript } from "./file-names.ts";
import type { Ask, Say } from "./messages.ts";
import type { Request, ScriptFile } from "./protocol.ts";
import type { Workspace } from "./workspace.ts";

const EXAMPLE = `# Run plays this on the board. Test checks each expect.
place u 1 1; place m 1 3; place r 1 6
start

test "the hint is legal" {
  expect best() in legal()
}
`;

const recolour = StateEffect.define<DecorationSet>();
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.reduce((set, effect) => (effect.is(recolour) ? effect.value : set), old.map(changes)),
  provide: (field) => EditorView.decorations.from(field),
});

const NEW_NAME = "script.grid";

/** Replaces only the stretch that differs, so that the cursor stays where it is. */
function difference(old: string, text: string): ChangeSpec {
  let [from, kept] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from++;
  while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

export class Editor {
  /** Called with the draft in view, whenever another is opened or its name may have changed. */
  onOpen: (document: ScriptFile) => void = () => {};
  onStored: (name: string) => void = () => {};
  onRename: (name: string, wanted: string) => Promise<void> = async () => {};
  element: HTMLElement;
  private fileChoice = html("select", { "aria-label": "Open script" });
  private name = html("input", { "aria-label": "File name", spellcheck: "false" });
  private view = new EditorView();
  private draft: Draft;

  constructor(
    private ask: Ask,
    private workspace: Workspace,
    private say: Say,
  ) {
    this.draft = new Draft(workspace, { name: NEW_NAME, text: EXAMPLE });
    this.fileChoice.addEventListener("change", () => void this.openFile(this.fileChoice.value));
    this.name.addEventListener(
      "change",
      () => void this.onRename(this.draft.document.name, this.name.value),
    );
    window.addEventListener("pagehide", () => this.draft.rescue());
    window.addEventListener("focus", () => void this.settle());
    const buttons = [
      button("Run", () => this.send((run) => ({ run })), { class: "first", title: "Ctrl+Enter" }),
      button("Test", () => this.send((test) => ({ test }))),
      button("Format", () => void this.format()),
      button("Take as a lesson", () => this.send((teach) => ({ teach }))),
    ];
    const newButton = button("New file", () => void this.openNew());
    this.element = html(
      "section",
      { class: "editor", hidden: true },
      html("div", { class: "row" }, ...buttons),
      html("div", { class: "row file" }, this.fileChoice, this.name, newButton),
      this.view.dom,
    );
  }

  /** Opens a file, or else an example, which becomes a file once it is edited. */
  start(name: string | undefined): void {
    const text = name === undefined ? undefined : this.workspace.files.get(name);
    this.show(
      name !== undefined && text !== undefined
        ? { name, text }
        : { name: freeName(this.workspace.files, NEW_NAME), text: EXAMPLE },
    );
  }

  /** Waits until every edit is stored, and then takes up what other tabs have written. */
  async settle(): Promise<void> {
    await this.draft.settle();
    await this.workspace.refresh();
    this.refresh();
  }

  /** The script as it is now. */
  async current(): Promise<ScriptFile> {
    await this.settle();
    return this.draft.document;
  }

  async open(document: ScriptFile): Promise<void> {
    await this.draft.settle();
    // The stored text may have changed while the last edit was being stored.
    const stored = this.workspace.files.get(document.name);
    this.show({ ...document, text: stored ?? document.text });
    this.onOpen(document);
  }

  async openFile(name: string): Promise<void> {
    await this.settle();
    const text = this.workspace.files.get(name);
    if (text !== undefined) await this.open({ name, text });
  }

  /** Shows what has become of the files, by the workspace's last reading of them. */
  refresh(): void {
    const newer = this.draft.newerText();
    if (newer !== undefined) {
      const changes = difference(
        this.view.state.doc.toString(),
        this.view.state.toText(newer).toString(),
      );
      this.view.dispatch({
        changes,
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
    }
    this.listFiles();
  }

  followRename(name: string, newName: string): void {
    if (this.draft.document.name === name) {
      this.draft.document = { ...this.draft.document, name: newName };
      this.name.value = newName;
      this.onOpen(this.draft.document);
    }
    this.listFiles();
  }

  followDelete(name: string): void {
    if (this.draft.isFile && this.draft.document.name === name) void this.openNew();
    this.listFiles();
  }

  private async openNew(): Promise<void> {
    await this.settle();
    await this.open({ name: freeName(this.workspace.files, NEW_NAME), text: "" });
    this.view.focus();
  }

  /** Each script gets a new state, so that Undo never brings another file's text into it. */
  private show(document: ScriptFile): void {
    const draft = new Draft(this.workspace, document);
    draft.onStored = (isConflict) => {
      const { name } = draft.document;
      if (isConflict)
        this.say(
          "caution",
          `This file was changed elsewhere in the meantime, so your text is now in ${name}.`,
        );
      if (draft !== this.draft) return;
      if (window.document.activeElement !== this.name) this.name.value = name;
      this.listFiles();
      this.onOpen(draft.document);
      this.onStored(name);
    };
    this.draft = draft;
    this.name.value = document.name;
    this.listFiles();
    const run = (): boolean => {
      this.send((script) => ({ run: script }));
      return true;
    };
    this.view.setState(
      EditorState.create({
        doc: document.text,
        extensions: [
          lineNumbers(),
          EditorView.lineWrapping,
          history(),
          colours,
          linter((view) => this.lint(view), { delay: 120 }),
          autocompletion({
            override: [(context) => this.complete(context)],
            icons: false,
            selectOnOpen: false,
          }),
          keymap.of([
            { key: "Mod-Enter", run },
            { key: "Tab", run: acceptCompletion },
            ...defaultKeymap,
            ...historyKeymap,
            ...lintKeymap,
          ]),
          EditorView.contentAttributes.of({ "aria-label": "Script" }),
          EditorView.updateListener.of(({ docChanged, state, transactions }) => {
            if (docChanged && !transactions.some((one) => one.annotation(Transaction.remote)))
              draft.edit(state.doc.toString());
          }),
        ],
      }),
    );
  }

  private listFiles(): void {
    const { name } = this.draft.document;
    const files = [...this.workspace.files.keys()]
      .filter((other) => isScript(other) || other === name)
      .sort();
    const isListed = this.draft.isFile && files.includes(name);
    const own = isListed
      ? []
      : [html("option", { value: "", selected: true }, `${name} (not edited yet)`)];
    const options = [
      ...own,
      ...files.map((other) =>
        html("option", { value: other, selected: isListed && other === name }, other),
      ),
    ];
    // Replacing the options would close the list while someone is choosing from it.
    const isSame = options.map(({ outerHTML }) => outerHTML).join("") === this.fileChoice.innerHTML;
    if (!isSame) this.fileChoice.replaceChildren(...options);
  }

  /** The script as the editor shows it, in which every line ends in LF. */
  private get shown(): ScriptFile {
    return { ...this.draft.document, text: this.view.state.doc.toString() };
  }

  private send(request: (script: ScriptFile) => Request): void {
    void this.current().then((script) => this.ask(request(script)));
  }

  private async format(): Promise<void> {
    const { doc, selection } = this.view.state;
    const insert = (await this.ask({ format: this.shown }))?.text;
    if (typeof insert !== "string" || doc !== this.view.state.doc) return;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor: Math.min(selection.main.head, insert.length) },
    });
  }

  private async lint(view: EditorView): Promise<Diagnostic[]> {
    const { doc } = view.state;
    const response = await this.ask({ lint: this.shown });
    if (!response || doc !== view.state.doc) return [];
    const marks = response.highlights
      .filter(([from, to]) => from < to)
      .map(([from, to, kind]) => Decoration.mark({ class: `is-${kind}` }).range(from, to));
    view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
    return response.diagnostics;
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\w$]/)) return null;
    const found = (
      await this.ask({ complete: [context.state.sliceDoc(0, context.pos), this.shown] })
    )?.completion;
    return found
      ? {
          from: found.from,
          options: found.options.map((option) => ({ label: option.trimEnd(), apply: option })),
        }
      : null;
  }
}
