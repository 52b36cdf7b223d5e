// Puts the parts together: each request goes to the core, and its response to whatever stores or
// shows it.
import { button, html, themeButton } from "../../src/export/page/dom.js";
import { Check, isForMarking } from "./check/check.ts";
import type { MarkerParts } from "./check/marker.ts";
import { Console } from "./console.ts";
import { Core } from "./core.ts";
import type { Database } from "./database.ts";
import { download } from "./dialogs.ts";
import { guardAgainstDoubleClicks } from "./double-click.ts";
import { storeRescued } from "./draft.ts";
import { Editor } from "./editor.ts";
import type { Engine } from "./engine.ts";
import { FileActions } from "./file-actions.ts";
import { FilesDialog, type About } from "./files-dialog.ts";
import { Games } from "./games.ts";
import { elementsOf, lineOf } from "./lines.ts";
import { forgetLink, packIn } from "./links.ts";
import type { Ask, Say, StyledLines } from "./messages.ts";
import { migrate } from "./migration.ts";
import { Panel } from "./panel.ts";
import { droppedFiles, type Picked } from "./picking.ts";
import { Play } from "./play.ts";
import type { ButtonId, Pack, Request, Response } from "./protocol.ts";
import { Records } from "./records.ts";
import { Tab } from "./tab.ts";
import { Viewing } from "./viewing.ts";
import { welcome } from "./welcome.ts";
import { Workspace } from "./workspace.ts";

/** Beside the buttons that begin a lesson, these lead to another page of a lesson, or out of it. */
const PAGE_TURNS: unknown[] = [
  "continue",
  "leave",
  "lessons",
  "resume",
  "puzzles",
  "maze-puzzles",
] satisfies ButtonId[];

export interface Setting {
  engine: Engine;
  database: Database | undefined;
  /** The lesson that this copy of the app opens on, if it is a hand-out. */
  handOut: Pack | null;
  /** Tells this copy of the app from others at the same origin. */
  scope: string;
  /** The page's own HTML, as it was loaded. */
  appHtml: string;
  about: About;
  loadMarkerParts: () => Promise<MarkerParts>;
}

export class App {
  private ask: Ask = (request, offered = []) =>
    this.core.ask(request, offered, (response) => this.handle(request, response));
  private say: Say = (tone, words) => this.tell(lineOf(tone, words));

  private title = html("h1", { dir: "auto" });
  private stopButton = button(
    "Stop",
    () => void this.restart("Stopped. The game is as it was before."),
    { id: "stop", hidden: true },
  );
  private scriptButton = button("Script", () => this.showEditor(this.editor.element.hidden), {
    "aria-pressed": "false",
  });
  private filesButton = button("Files", () => this.showFiles());
  private console = new Console(this.ask);
  private play = new Play((input) => void this.ask({ input }));
  private panel = new Panel({
    press: (id) => this.press(id),
    downloadHandIn: (key) => void this.files.downloadHandIn(key),
    focusBoard: () => this.play.focus(),
  });
  private welcome = welcome((id) => this.press(id), {
    editor: () => this.showEditor(true),
    check: () => this.check.show(true),
  });
  private check = new Check(() => this.setting.loadMarkerParts());
  private viewing = new Viewing(this.ask, (viewerStep) => this.tab.change({ viewerStep }));
  private playArea = html("div", { class: "desk" });
  private main = html(
    "main",
    { "aria-busy": "true" },
    this.playArea,
    this.viewing.element,
    this.check.element,
  );
  private lessonButton = button(
    "Lesson",
    () => void (this.setting.handOut && this.ask({ unpack: this.setting.handOut })),
  );
  /** Repeats the latest message while the log is out of sight. */
  private notice = html("div", { class: "notices", role: "alert" });
  private lessonFile: string | undefined;
  /** The title of what the core shows. */
  private gameTitle = "";

  private tab: Tab;
  private workspace: Workspace;
  private games: Games;
  private core: Core;
  private editor: Editor;
  private actions: FileActions;
  private files: FilesDialog;
  private hasStarted = false;
  private isRestoring = false;
  private hasReportedStorage = false;

  constructor(private setting: Setting) {
    const { engine, database, scope, appHtml, about } = setting;
    const onFailure = (): void => this.reportStorageFailure();
    this.tab = new Tab(scope, onFailure);
    this.workspace = new Workspace(database, onFailure);
    this.games = new Games(database, this.tab, onFailure);
    this.core = new Core(engine, new Records(database, onFailure), this.workspace);
    this.editor = new Editor(this.ask, this.workspace, this.say);
    this.actions = new FileActions(this.workspace, this.editor, this.ask, this.say);
    const { ask, workspace, games, editor, actions } = this;
    this.files = new FilesDialog({
      ask,
      workspace,
      games,
      editor,
      actions,
      appHtml,
      about,
      lessonFile: () => (this.editor.element.hidden ? this.lessonFile : undefined),
      open: (picked) => this.open(picked),
      check: () => this.check.show(true),
      edit: (name) => void this.edit(name),
      goOnFrom: (id) => void this.goOnFrom(id),
    });
    this.listen();
  }

  /** Opens the tab's game, and then the link or the hand-out that the page was opened with. */
  async start(): Promise<void> {
    const { database, scope, handOut } = this.setting;
    await this.workspace.refresh();
    const migrated = await migrate(database, this.workspace, scope, this.ask).catch(() =>
      this.reportStorageFailure(),
    );
    if (migrated) this.tab.change({ ...migrated, ...this.tab.state });
    const addFolder = async (pack: Pack): Promise<string> =>
      (await this.ask({ "add-folder": pack }))?.document?.name ?? pack.open;
    const { fileName, hasLinkedScript, isEditing, typed, viewerStep } = this.tab.state;
    await this.games.load(!handOut);
    const { linkedScript } = this.games.present;
    const linked = hasLinkedScript && linkedScript ? await addFolder(linkedScript.pack) : undefined;
    const rescued = await storeRescued(this.workspace, addFolder);
    this.editor.start(
      fileName === undefined
        ? (linked ?? (await database?.get("notes", "last edited")))
        : (rescued.get(fileName) ?? fileName),
    );
    this.console.restore(this.tab.state.history ?? this.games.present.history, typed ?? "");
    this.layOut();
    this.showEditor(isEditing ?? false);
    const isNew = this.games.present.saved === null;
    await this.restore(viewerStep);
    if (this.tab.isDuplicate && this.tab.state.ownsGame) {
      this.tab.change({ ownsGame: false });
      if (!isNew) await this.games.store();
    }
    if (handOut && isNew && !location.hash) await this.ask({ unpack: handOut });
    await this.followLink(viewerStep);
    this.hasStarted = true;
    // A link may have opened the editor, and a reload is to keep it open.
    if (!this.editor.element.hidden) this.tab.change({ isEditing: true });
    this.showBusy(false);
  }

  private layOut(): void {
    const lessonButton = this.setting.handOut ? [this.lessonButton] : [];
    const header = html(
      "header",
      {},
      this.title,
      this.stopButton,
      this.viewing.buttons,
      this.check.closeButton,
      ...lessonButton,
      this.scriptButton,
      this.filesButton,
      themeButton(),
    );
    this.playArea.append(
      this.play.element,
      html(
        "aside",
        {},
        this.editor.element,
        this.welcome,
        this.panel.story,
        this.panel.buttons,
        this.console.log,
        this.console.line,
      ),
    );
    document.body.replaceChildren(header, this.files.dialog, this.main);
    this.play.focus();
  }

  private listen(): void {
    this.core.onBusy = (isBusy) => this.showBusy(isBusy);
    this.core.onSlow = (isSlow) => (this.stopButton.hidden = !isSlow);
    this.setting.engine.onCrash = (sentence) =>
      void this.restart(`${sentence} The game is as it was before.`);
    this.check.onChange = () => {
      this.notice.remove();
      this.showParts();
      if (!this.check.isOpen) this.play.focus();
    };
    this.console.onChange = (history, typed) => this.tab.change({ history, typed });
    this.editor.onOpen = ({ name }) =>
      this.tab.change({ fileName: name, hasLinkedScript: undefined });
    this.editor.onRename = (name, wanted) => this.actions.rename(name, wanted);
    this.editor.onStored = (name) =>
      void this.setting.database
        ?.put("notes", name, "last edited")
        .catch(() => this.reportStorageFailure());
    this.files.dialog.addEventListener("close", () => {
      if (this.files.dialog.open) return;
      this.title.after(this.stopButton);
      if (this.files.dialog.contains(this.notice)) this.notice.remove();
      for (const offer of this.main.querySelectorAll<HTMLElement>(".hand-in")) offer.hidden = false;
    });
    guardAgainstDoubleClicks(this.main);
    // These take the keys so that they can be scrolled without a pointer. A click that selects
    // nothing leaves them to the board.
    for (const box of [this.console.log, this.panel.story])
      box.addEventListener("click", () => getSelection()?.isCollapsed && this.play.focus());
    const refresh = (): void =>
      void (this.main.querySelector(".hand-in") && this.ask({ refresh: null }));
    window.addEventListener("focus", refresh);
    document.addEventListener("visibilitychange", refresh);
    window.addEventListener("hashchange", () => void this.followLink());
    document.addEventListener("keydown", (event) => this.key(event));
    // The editor would otherwise take a dropped file as text.
    document.addEventListener("drop", (event) => this.drop(event), { capture: true });
    document.addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
  }

  /**
   * A link without files stays in the address until its game is played, so that a visit needs to
   * store nothing.
   */
  private async followLink(viewerStep?: number): Promise<void> {
    if (!location.hash) return;
    // The core is idle while the link is unpacked, but the editor is about to get another file.
    this.showBusy(true);
    const unpack = await packIn(location.hash).catch(() => undefined);
    if (!unpack) {
      this.showBusy(false);
      forgetLink();
      return this.say(
        "bad",
        "This link is cut short, damaged, or from a newer gridplay. Ask for it again.",
      );
    }
    this.files.dialog.close();
    if (this.check.isOpen) this.check.show(false);
    await this.ask({ unpack });
    if (viewerStep !== undefined) this.viewing.viewer?.jump(viewerStep);
  }

  /** Gives a new worker the game as it last was. */
  private async restore(viewerStep = this.tab.state.viewerStep): Promise<void> {
    const { saved, recording } = this.games.present;
    this.isRestoring = saved !== null;
    const response = await this.ask({ restore: saved === null ? null : [saved, recording] });
    if (!response) return;
    this.isRestoring = false;
    if (viewerStep !== undefined) this.viewing.viewer?.jump(viewerStep);
    if (saved !== null && !response.screen)
      await this.restart("The stored game could not be opened, so this is a new one.", true);
  }

  private async restart(message: string, isAfresh = this.isRestoring): Promise<void> {
    const words = this.isRestoring
      ? "The stored game was not opened. It is still under Files."
      : message;
    this.core.restart();
    if (isAfresh) await this.games.switchTo();
    await this.restore();
    this.say("caution", words);
  }

  private async goOnFrom(gameId?: string): Promise<void> {
    this.showBusy(true);
    this.core.restart();
    forgetLink();
    await this.games.switchTo(gameId);
    await this.restore();
  }

  private async handle(request: Request, response: Response): Promise<void> {
    if ("restore" in request) this.games.takeUnplayed(response);
    else if ("unpack" in request) this.games.takeUnplayed(response, request.unpack.open);
    else if (
      response.screen &&
      (await this.games.takePlayed(response, "run" in request ? request.run.name : undefined))
    )
      forgetLink();
    // The link's files are the person's now, and a reload is to show what has become of them.
    if (response.folder !== null) await this.games.store().then(forgetLink);
    if (!("add-folder" in request)) await this.show(request, response);
  }

  /** Adds to the log, and shows the same where the person is looking if that is elsewhere. */
  private tell(lines: StyledLines, isAboutPlay = false): void {
    this.console.add(lines, isAboutPlay);
    if (!lines.length || isAboutPlay) return;
    this.notice.replaceChildren(...elementsOf(lines));
    if (this.files.dialog.open) this.files.top.append(this.notice);
    else if (this.playArea.hidden) this.main.before(this.notice);
  }

  private async show(request: Request, response: Response): Promise<void> {
    const { screen, steps, document: opened, hasFailed } = response;
    for (const { name, bytes } of response.downloads) download(name, new Uint8Array(bytes));
    if (steps) this.viewing.open(response, 1);
    else if (screen || (hasFailed && !("export" in request))) this.closeViewer();
    if (screen) this.notice.remove();
    if (screen) this.lessonFile = screen.lessonFile ?? undefined;
    if (screen) this.gameTitle = this.viewing.viewer?.data.title ?? screen.title;
    this.showParts();

    if (opened) await this.editor.open(opened);
    else this.editor.refresh();
    const isOpening = "open" in request || "unpack" in request || "teach" in request;
    if (opened || (isOpening && screen && !response.needsChoice)) this.showEditor(!!opened);
    if (screen) {
      this.playArea.classList.toggle("welcoming", screen.isWelcoming);
      this.playArea.classList.toggle("lesson", screen.isLesson);
      this.welcome.hidden = !screen.isWelcoming;
      this.panel.show(screen);
      this.play.show(screen);
    }
    // The last answer would otherwise seem to be about a lesson's next page.
    const pressed =
      "input" in request && "press" in request.input ? request.input.press : undefined;
    if (response.clearsLog || typeof pressed === "object" || PAGE_TURNS.includes(pressed))
      this.console.log.replaceChildren();
    else if (isOpening && screen?.isLesson && !opened && !steps && !response.needsChoice)
      this.console.forgetPlay();
    this.tell(response.log, !!screen);
    if (response.needsChoice) this.showFiles();
  }

  /** One of these fills the page: the check of a solution, the viewer, or the game. */
  private showParts(): void {
    const { isOpen: isChecking } = this.check;
    this.playArea.hidden =
      this.scriptButton.hidden =
      this.filesButton.hidden =
        isChecking || !!this.viewing.viewer;
    this.viewing.element.hidden = this.viewing.buttons.hidden = isChecking || !this.viewing.viewer;
    this.lessonButton.hidden = isChecking;
    this.title.textContent = isChecking
      ? (this.check.viewer?.data.title ?? "Check a solution")
      : this.gameTitle;
    document.title = `${this.title.textContent} – gridplay`;
  }

  private closeViewer(): void {
    if (!this.viewing.viewer) return;
    this.viewing.close();
    this.tab.change({ viewerStep: undefined });
    this.playArea.hidden = false;
    this.play.focus();
  }

  private showBusy(isBusy: boolean): void {
    this.main.setAttribute("aria-busy", String(isBusy || !this.hasStarted));
  }

  private showFiles(): void {
    this.files.top.prepend(this.stopButton);
    // The dialog has the same button, and two of one name would be confusing to a screen reader.
    for (const offer of this.main.querySelectorAll<HTMLElement>(".hand-in")) offer.hidden = true;
    void this.files.show();
  }

  private showEditor(isShown: boolean): void {
    this.editor.element.hidden = !isShown;
    this.playArea.classList.toggle("editing", isShown);
    this.scriptButton.setAttribute("aria-pressed", String(isShown));
    if (this.hasStarted) this.tab.change({ isEditing: isShown });
  }

  private async edit(name: string): Promise<void> {
    await this.editor.openFile(name);
    this.showEditor(true);
  }

  /** After a click the keys are the board's, even if the command line had them. */
  private press(id: ButtonId): void {
    // The board cannot take them while a small screen hides it.
    this.console.line.querySelector("textarea")?.blur();
    if (!this.panel.buttons.contains(document.activeElement)) this.play.focus();
    if (id === "new" || id === "random-board") this.play.chooseBrush(undefined);
    void this.ask({ input: { press: id } });
  }

  private drop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    this.files.dialog.close();
    droppedFiles(event.dataTransfer).then(
      (picked) => this.open(picked),
      (error: unknown) => {
        const words = `That drop cannot be read (${String(error)}). Choose the folder instead, or zip it.`;
        if (this.check.isOpen) this.check.refuse(words);
        else this.say("bad", words);
      },
    );
  }

  private open(picked: Picked[]): void {
    if (isForMarking(picked, this.check.isOpen)) return this.check.add(picked);
    if (this.check.isOpen) this.check.show(false);
    void this.actions.add(picked);
  }

  private key(event: KeyboardEvent): void {
    const isWithin = (selector: string): boolean =>
      event.target instanceof Element && !!event.target.closest(selector);
    if (event.key === "Escape" && !this.stopButton.hidden) this.stopButton.click();
    else if (document.querySelector("dialog[open]") || isWithin(".viewing > .row select, .notices"))
      return;
    else if (this.check.isOpen) this.check.key(event);
    else if (this.viewing.viewer) this.viewing.viewer.key(event);
    else if (!isWithin(".editor, .line, .log, .story")) this.play.key(event);
  }

  private reportStorageFailure(): void {
    if (!this.hasReportedStorage)
      this.say(
        "bad",
        "This browser's storage is full or forbidden, so a reload may lose your work. Download it under Files.",
      );
    this.hasReportedStorage = true;
  }
}
