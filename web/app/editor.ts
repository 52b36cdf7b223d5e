// The script editor. All that it knows of the language, it asks the core.
import { acceptCompletion, autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { linter, lintKeymap, type Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { button, html } from "../../src/export/page/dom.js";
import type { Ask } from "./messages.ts";
import type { ScriptFile } from "./protocol.ts";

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
  update: (old, { effects, changes }) => effects.reduce((set, effect) => (effect.is(recolour) ? effect.value : set), old.map(changes)),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private name = html("input", { value: "script.grid", "aria-label": "File name", spellcheck: "false" });
  private view: EditorView;
  element: HTMLElement;
  onChange: (script: ScriptFile) => void = () => {};

  constructor(private ask: Ask) {
    const run = (): boolean => {
      void ask({ run: this.script });
      return true;
    };
    this.view = new EditorView({
      doc: EXAMPLE,
      extensions: [
        lineNumbers(),
        history(),
        colours,
        linter((view) => this.lint(view), { delay: 120 }),
        autocompletion({ override: [(context) => this.complete(context)], icons: false, selectOnOpen: false }),
        keymap.of([{ key: "Mod-Enter", run }, { key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Script" }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && this.onChange(this.script)),
      ],
    });
    this.name.addEventListener("change", () => this.onChange(this.script));
    const buttons = [
      button("Run", run, { class: "first", title: "Ctrl+Enter" }),
      button("Test", () => void ask({ test: this.script })),
      button("Format", () => void this.format()),
      button("Take as a lesson", () => void ask({ teach: this.script })),
    ];
    this.element = html("section", { class: "editor" }, html("div", { class: "row" }, ...buttons, this.name), this.view.dom);
  }

  get script(): ScriptFile {
    return { name: this.name.value.trim() || "script.grid", text: this.view.state.doc.toString() };
  }

  /** The text that it replaces is one undo away. */
  set script({ name, text }: ScriptFile) {
    const { doc, selection } = this.view.state;
    const insert = this.view.state.toText(text);
    this.name.value = name;
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert }, selection: { anchor: Math.min(selection.main.head, insert.length) } });
  }

  private async format(): Promise<void> {
    const script = this.script;
    const text = (await this.ask({ format: script }))?.text;
    if (typeof text === "string" && script.text === this.script.text) this.script = { ...script, text };
  }

  private async lint(view: EditorView): Promise<Diagnostic[]> {
    const { doc } = view.state;
    const response = await this.ask({ lint: this.script });
    if (!response || doc !== view.state.doc) return [];
    const marks = response.highlights.filter(([from, to]) => from < to).map(([from, to, kind]) => Decoration.mark({ class: `is-${kind}` }).range(from, to));
    view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
    return response.diagnostics;
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\w$]/)) return null;
    const found = (await this.ask({ complete: [context.state.sliceDoc(0, context.pos), this.script] }))?.completion;
    return found ? { from: found.from, options: found.options.map((option) => ({ label: option.trimEnd(), apply: option })) } : null;
  }
}
