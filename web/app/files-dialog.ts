// The dialog through which work comes in and goes out.
import { button, html } from "../../src/export/page/dom.js";
import { download } from "./dialogs.ts";
import type { Editor } from "./editor.ts";
import type { FileActions } from "./file-actions.ts";
import { baseName, isScript } from "./file-names.ts";
import type { Games } from "./games.ts";
import { linkTo } from "./links.ts";
import type { Ask } from "./messages.ts";
import { pickedFiles, type Picked } from "./picking.ts";
import type { ScriptFile, Shared } from "./protocol.ts";
import type { Workspace } from "./workspace.ts";

export interface About {
  version: string;
  /** The licences of other people's code in the app. */
  loadNotices: () => Promise<ArrayBuffer>;
}

export interface Surroundings {
  about: About;
  ask: Ask;
  workspace: Workspace;
  games: Games;
  editor: Editor;
  actions: FileActions;
  /** The page's own HTML, as it was loaded. */
  appHtml: string;
  /** The script of a lesson that is in view while the editor is not. */
  lessonFile: () => string | undefined;
  /** Takes the files that the person has picked. */
  open: (picked: Picked[]) => void;
  /** Opens "Check a solution". */
  check: () => void;
  edit: (name: string) => void;
  /** Goes on from an earlier game, or else afresh. */
  goOnFrom: (gameId?: string) => void;
}

const section = (heading: string, ...items: HTMLElement[]): HTMLElement =>
  html("section", {}, html("h2", {}, heading), ...items);
const row = (...items: (HTMLElement | string)[]): HTMLElement =>
  html("div", { class: "row" }, ...items);
const item = (words: string, ...buttons: HTMLElement[]): HTMLElement =>
  html("li", {}, html("span", { dir: "auto" }, words), row(...buttons));

/**
 * How long, in milliseconds, the dialog waits for its lists before it opens. The core may be busy.
 */
const LIST_PATIENCE = 500;

export class FilesDialog {
  private scriptHeading = html("h2", { dir: "auto" });
  /** Whether the dialog is open or about to open. */
  private isWanted = false;
  private filePicker = html("input", { type: "file", multiple: true, hidden: true });
  private folderPicker = html("input", { type: "file", webkitdirectory: true, hidden: true });
  private link = html("input", { id: "link", readonly: true, hidden: true, "aria-label": "Link" });
  private copyButton = button("Copy", () => void this.copyLink(), { class: "first" });
  private linkRow = html("div", { class: "row link", hidden: true }, this.link, this.copyButton);
  private fileList = html("ul", { class: "listing", "aria-label": "Your files" });
  private handIns = html("div");
  private gameList = html("ul", { class: "listing", "aria-label": "Earlier games" });
  /**
   * Where the Stop button goes while the dialog is open, since nothing behind a dialog can be
   * pressed.
   */
  top = html("div", { class: "row top" });
  dialog: HTMLDialogElement;

  constructor(private around: Surroundings) {
    const { about, ask, open, check, goOnFrom } = around;
    this.top.append(
      this.closing("Open files…", () => this.filePicker.click()),
      this.closing("Open a folder…", () => this.folderPicker.click()),
      this.closing("Close", () => {}),
    );
    this.dialog = html(
      "dialog",
      { class: "files", "aria-label": "Files" },
      this.top,
      this.linkRow,
      this.filePicker,
      this.folderPicker,
      section("Your files", this.fileList),
      this.handIns,
      section(
        "This game",
        row(
          this.closing("Download the recording", () =>
            ask({ recording: null }).then(
              (response) => response?.text && download("session.replay.yaml", response.text),
            ),
          ),
          this.closing("Download a picture", () =>
            ask({ export: { name: "position.png", from: null, to: null } }),
          ),
          this.closing("Step through it", () => ask({ replay: null })),
          button("Link to the position", () => void this.share("position")),
          button("Link to the game", () => void this.share("game")),
          this.closing("Begin afresh", () => goOnFrom()),
        ),
      ),
      html(
        "section",
        {},
        this.scriptHeading,
        row(
          this.closing("Download the script", () =>
            this.script().then(({ name, text }) => download(baseName(name), text)),
          ),
          button("Link to it", () => void this.script().then((script) => this.share({ script }))),
          button("Hand out an app that opens on it", () => void this.handOut()),
        ),
      ),
      section("The maze exercise", row(this.closing("Check a solution…", check))),
      section("Earlier games", this.gameList),
      section(
        `gridplay ${about.version}`,
        row(
          button(
            "Download the licences",
            () => void about.loadNotices().then((text) => download("NOTICES.txt", text)),
          ),
        ),
      ),
    );
    this.dialog.addEventListener("close", () => !this.dialog.open && this.clearLists());
    for (const picker of [this.filePicker, this.folderPicker]) {
      picker.addEventListener("change", () => {
        this.dialog.close();
        open(pickedFiles(picker.files ?? []));
        picker.value = "";
      });
    }
  }

  async show(): Promise<void> {
    this.linkRow.hidden = this.link.hidden = true;
    this.isWanted = true;
    void this.script().then(({ name }) => (this.scriptHeading.textContent = `The script ${name}`));
    const listed = Promise.all([this.listFiles(), this.listGames(), this.listHandIns()]);
    // A list that is filled later would move the buttons under the pointer.
    await Promise.race([listed, new Promise((resolve) => setTimeout(resolve, LIST_PATIENCE))]);
    this.dialog.showModal();
    this.dialog.scrollTop = 0;
    await listed;
  }

  async downloadHandIn(key: string): Promise<void> {
    const listed = (await this.around.ask({ "hand-ins": null }))?.handIns.find(
      (handIn) => handIn.key === key,
    );
    if (listed) download(listed.file.name, listed.file.text);
  }

  /** The script that the dialog shares. */
  private async script(): Promise<ScriptFile> {
    const { editor, workspace, lessonFile } = this.around;
    const [edited, name] = [await editor.current(), lessonFile()];
    const text = name === undefined ? undefined : workspace.files.get(name);
    return name === undefined || text === undefined ? edited : { name, text };
  }

  private clearLists(): void {
    this.isWanted = false;
    for (const list of [this.fileList, this.handIns, this.gameList]) list.replaceChildren();
  }

  private async listFiles(): Promise<void> {
    const { ask, workspace, editor, actions, edit } = this.around;
    await editor.settle();
    const foldersOf = (name: string): string[] =>
      [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
    const names = new Set(
      [...workspace.files.keys()].flatMap((name) => [...foldersOf(name), name]),
    );
    const items = [...names].sort().map((name) => {
      const named = (made: HTMLButtonElement): HTMLButtonElement => {
        made.setAttribute("aria-label", `${made.textContent} ${name}`);
        return made;
      };
      const remove = button("Delete", () => void actions.delete(name).then(() => this.listFiles()));
      if (name.endsWith("/")) return item(name, named(remove));
      const buttons = [
        this.closing("Open", () => ask({ open: [name] })),
        ...(isScript(name) ? [this.closing("Edit", () => edit(name))] : []),
        button("Rename", () => void actions.rename(name).then(() => this.listFiles())),
        button(
          "Download",
          () =>
            void workspace
              .refresh()
              .then(() => download(baseName(name), workspace.files.get(name) ?? "")),
        ),
        remove,
      ];
      return item(name, ...buttons.map(named));
    });
    const none = html(
      "li",
      { class: "faint" },
      "None yet. What you write, save or record appears here. You can also drop files or folders on the page.",
    );
    this.fileList.replaceChildren(...(items.length ? items : [none]));
  }

  private async listGames(): Promise<void> {
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    const items = (await this.around.games.earlier()).map(({ id, savedAt, description }) =>
      html(
        "li",
        {},
        this.closing(`${description} (${when.format(savedAt)})`, () => this.around.goOnFrom(id)),
      ),
    );
    this.gameList.replaceChildren(
      ...(items.length ? items : [html("li", { class: "faint" }, "None yet.")]),
    );
  }

  private async listHandIns(): Promise<void> {
    const handIns = (await this.around.ask({ "hand-ins": null }))?.handIns ?? [];
    const items = handIns.map(({ key, title }) =>
      item(
        title,
        this.closing("Download the hand-in", () => this.downloadHandIn(key)),
      ),
    );
    this.handIns.replaceChildren(
      ...(items.length && this.isWanted
        ? [section("Hand-ins", html("ul", { class: "listing" }, ...items))]
        : []),
    );
  }

  private closing(label: string, action: () => unknown): HTMLButtonElement {
    return button(label, () => {
      this.dialog.close();
      action();
    });
  }

  private async handOut(): Promise<void> {
    const script = await this.script();
    const text = (await this.around.ask({ "hand-out": [script, this.around.appHtml] }))?.text;
    if (text) download(`${baseName(script.name).replace(/\.grid$/, "")}.html`, text);
  }

  private async share(shared: Shared): Promise<void> {
    const pack = (await this.around.ask({ share: shared }))?.text;
    if (!pack) return;
    this.link.value = await linkTo(pack);
    this.linkRow.hidden = this.link.hidden = false;
    this.copyButton.textContent = "Copy";
    this.link.focus();
    this.link.select();
  }

  private async copyLink(): Promise<void> {
    this.link.select();
    try {
      await navigator.clipboard.writeText(this.link.value);
      this.copyButton.textContent = "Copied";
    } catch {
      this.copyButton.textContent = "Copy it by hand";
    }
  }
}
