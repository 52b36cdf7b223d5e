// Puts the parts together: each request goes to the core, and its answer to whatever shows it.
import { button, html, themeButton } from "../../src/export/page/dom.js";
import { Viewer, type Steps } from "../../src/export/page/viewer.js";
import { Console } from "./console.ts";
import type { Database } from "./database.ts";
import { guardAgainstDoubleClicks } from "./double-click.ts";
import { Editor } from "./editor.ts";
import type { Engine } from "./engine.ts";
import { Files } from "./files.ts";
import { lineOf } from "./lines.ts";
import { Panel } from "./panel.ts";
import { Play } from "./play.ts";
import type { Ask, Offered } from "./messages.ts";
import type { ButtonId, Request, Response } from "./protocol.ts";
import { Records } from "./records.ts";
import { SessionStore, type Snapshot } from "./session-store.ts";

/** Work that takes longer, in milliseconds, gets a Stop button. */
const PATIENCE = 300;

export class App {
  /** Requests take turns, so that each sees what the one before it has stored. */
  ask: Ask = (request, offered) => {
    const restarts = this.restarts;
    const response = this.queue.then(() => (restarts === this.restarts ? this.exchange(request, offered) : undefined));
    const queue = response.catch(() => {}).then(() => {
      if (this.queue === queue) this.main.setAttribute("aria-busy", "false");
    });
    this.queue = queue;
    this.main.setAttribute("aria-busy", "true");
    return response;
  };

  private queue: Promise<unknown> = Promise.resolve();
  /** How often the worker has been replaced. A request that was meant for an earlier one is dropped. */
  private restarts = 0;
  private records: Records;
  private title = html("h1", { dir: "auto" });
  private stopButton = button("Stop", () => this.restart("Stopped. The game is as it was before."), { id: "stop", hidden: true });
  private scriptButton = button("Script", () => this.showEditor(this.editor.element.hidden), { "aria-pressed": "false" });
  private filesButton = button("Files", () => void this.files.show());
  private console = new Console(this.ask);
  private editor = new Editor(this.ask);
  private play = new Play((input) => void this.ask({ input }));
  private panel = new Panel((id) => this.press(id), (key) => void this.files.downloadHandIn(key), () => this.play.focus());
  private desk = html("div", { class: "desk" }, this.play.element,
    html("aside", {}, this.editor.element, this.panel.story, this.panel.buttons, this.console.log, this.console.line));
  private main = html("main", {}, this.desk);
  private viewing = html("div", { class: "row", hidden: true }, button("Take over", () => this.leaveViewer(true), { class: "first" }), button("Close", () => this.leaveViewer(false)));
  private viewer: Viewer | undefined;
  private isRestoring = false;
  private files: Files;
  store: SessionStore;
  header: HTMLElement;

  constructor(private engine: Engine, database: Database | undefined, prefix: string, app: string) {
    const complain = (message: string): void => this.complain(message);
    this.store = new SessionStore(prefix, complain);
    this.records = new Records(database, () => this.store.reportFailure());
    this.files = new Files({ ask: this.ask, store: this.store, app, complain, script: () => this.editor.script, goOnFrom: (old) => this.goOnFrom(old) });
    this.header = html("header", {}, this.title, this.stopButton, this.viewing, this.scriptButton, this.filesButton, themeButton());
    this.console.onHistory = (history) => this.store.change({ history });
    this.editor.onChange = (script) => this.store.change({ script });
    engine.onCrash = (cause) => this.restart(`That was too much for this browser (${cause}). The game is as it was before.`);
    this.showEditor(false);
    document.body.replaceChildren(this.header, this.files.dialog, this.main);
    guardAgainstDoubleClicks(this.main);
    document.addEventListener("keydown", (event) => this.key(event));
    this.play.focus();
  }

  private async exchange(request: Request, offered?: Offered[]): Promise<Response | undefined> {
    const timer = setTimeout(() => (this.stopButton.hidden = false), PATIENCE);
    const response = await this.engine.ask(request, await this.records.news(), offered);
    clearTimeout(timer);
    this.stopButton.hidden = true;
    if (!response) return undefined;
    // A result is shown only once it is stored.
    await this.records.store(response.stored, async (name, theirs, ours) => (await this.engine.ask({ merge: { name, theirs, ours } }, []))?.text ?? undefined);
    this.show(request, response);
    return response;
  }

  private replaceWorker(): void {
    this.restarts++;
    this.engine.replace();
    this.records.forgetSent();
  }

  complain(message: string): void {
    this.console.add(lineOf("bad", message));
  }

  /** Gives a new worker the session as it was last saved. */
  async restore(): Promise<void> {
    const { saved, recording, script, history } = this.store.present;
    this.console.history = history;
    if (script && script.text !== this.editor.script.text) this.editor.script = script;
    this.isRestoring = saved !== null;
    const response = await this.ask({ restore: saved === null ? null : [saved, recording] });
    this.isRestoring &&= !response;
    if (saved !== null && response && !response.screen) this.restart("The saved session could not be opened, so this is a new one.", true);
  }

  private restart(message: string, isAfresh = this.isRestoring): void {
    if (isAfresh) this.store.switchTo({ ...this.store.present, saved: null, recording: "" });
    this.replaceWorker();
    if (this.isRestoring) message = "The saved session was not opened. It is still under Files.";
    void this.restore().then(() => this.console.add(lineOf("caution", message)));
  }

  private goOnFrom(snapshot?: Snapshot): void {
    this.store.switchTo(snapshot);
    this.replaceWorker();
    void this.restore();
  }

  private show(request: Request, response: Response): void {
    const { screen, steps, script } = response;
    // A script that was being edited stays with its session.
    if (script && this.store.present.script) this.store.switchTo(this.store.present);
    this.store.take(response);
    if (screen || response.hasFailed) this.showViewer(steps ? new Viewer(JSON.parse(steps) as Steps) : undefined);
    if (script) this.editor.script = script;
    if (script || "teach" in request) this.showEditor(!!script || response.hasFailed);
    if (screen) {
      document.title = `${(this.title.textContent = this.viewer?.data.title ?? screen.title)} – gridplay`;
      this.panel.show(screen);
      this.play.show(screen);
    }
    this.console.add(response.log);
  }

  /** After a click the keys are the board's, even if the command line had them. */
  private press(press: ButtonId): void {
    if (!this.panel.buttons.contains(document.activeElement)) this.play.focus();
    void this.ask({ input: { press } });
  }

  private showEditor(isShown: boolean): void {
    this.editor.element.hidden = !isShown;
    this.desk.classList.toggle("editing", isShown);
    this.scriptButton.setAttribute("aria-pressed", String(isShown));
  }

  private showViewer(viewer: Viewer | undefined): void {
    if (viewer === this.viewer) return;
    this.viewer?.pause();
    this.viewer?.element.remove();
    this.viewer = viewer;
    this.desk.hidden = this.scriptButton.hidden = this.filesButton.hidden = !!viewer;
    this.viewing.hidden = !viewer;
    if (!viewer) return this.play.focus();
    this.main.append(viewer.element);
    viewer.jump(1);
  }

  private leaveViewer(takesOver: boolean): void {
    const step = this.viewer?.data.steps[this.viewer.current];
    void this.ask({ "take-over": step && takesOver ? [step.played, step.slides ?? 0] : null });
  }

  private key(event: KeyboardEvent): void {
    const isWithin = (selector: string): boolean => event.target instanceof Element && !!event.target.closest(selector);
    if (this.files.dialog.open) return;
    if (event.key === "Escape" && !this.stopButton.hidden) this.stopButton.click();
    else if (this.viewer) this.viewer.key(event);
    else if (!isWithin(".editor, .line, .log, .story")) this.play.key(event);
  }
}
