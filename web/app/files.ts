// The dialog through which work comes in and goes out.
import { button, html } from "../../src/export/page/dom.js";
import { linkTo } from "./links.ts";
import type { Ask, Offered } from "./messages.ts";
import type { Request, ScriptFile } from "./protocol.ts";
import type { SessionStore, Snapshot } from "./session-store.ts";

/** One byte more than the core reads of a file, so that it can say which limit was passed. */
const MOST_BYTES = (64 << 20) + 1;

export interface Surroundings {
  ask: Ask;
  store: SessionStore;
  /** The page's own text, as it came. */
  app: string;
  script: () => ScriptFile;
  goOnFrom: (snapshot?: Snapshot) => void;
  complain: (message: string) => void;
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Files {
  private picker = html("input", { type: "file", multiple: true, hidden: true });
  private link = html("input", { id: "link", readonly: true, hidden: true, "aria-label": "Link" });
  private earlier = html("div", { class: "row" });
  private handIns = html("div");
  dialog: HTMLDialogElement;

  constructor(private around: Surroundings) {
    const { ask, store, script, app } = around;
    const group = (heading: string, ...items: HTMLElement[]): HTMLElement[] => [html("h2", {}, heading), html("div", { class: "row" }, ...items)];
    this.dialog = html("dialog", { "aria-label": "Files" },
      html("div", { class: "row" }, this.closing("Open files…", () => this.picker.click()), this.closing("Close", () => {}), this.picker),
      html("p", { class: "faint" }, "A script, a lesson, a recording, or a maze with its moves. You can also drop them on the page."),
      ...group("This session",
        this.closing("Download the recording", () => download("session.replay.yaml", store.present.recording)),
        
        this.closing("Step through it", () => ask({ replay: null })),
        button("Link to the position", () => void this.share({ share: "position" })),
        button("Link to the game", () => void this.share({ share: "game" }))),
      ...group("The script in the editor",
        this.closing("Download the script", () => download(script().name, script().text)),
        button("Link to it", () => void this.share({ share: { lesson: script() } })),
        this.closing("Hand out an app that opens on it", () => this.save(`${script().name.replace(/\.grid$/, "")}.html`, { "hand-out": [script(), app] }))),
      this.link,
      this.handIns,
      html("h2", {}, "Other sessions"),
      this.earlier);
    this.dialog.addEventListener("close", () => this.handIns.replaceChildren());
    this.picker.addEventListener("change", () => void this.open([...(this.picker.files ?? [])]));
    // The editor would otherwise take a dropped file as text.
    document.addEventListener("drop", (event) => this.drop(event), { capture: true });
    document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }

  async downloadHandIn(key: string): Promise<void> {
    const listed = (await this.around.ask({ "hand-ins": null }))?.handIns.find((handIn) => handIn.key === key);
    if (listed) download(listed.file.name, listed.file.text);
  }

  async show(): Promise<void> {
    const { store, goOnFrom } = this.around;
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    const sessions = store.earlier().map((old) => this.closing(`${old.title}, ${when.format(old.savedAt)}`, () => goOnFrom(old)));
    this.earlier.replaceChildren(this.closing("Begin afresh", () => goOnFrom()), ...sessions);
    this.link.hidden = true;
    const handIns = (await this.around.ask({ "hand-ins": null }))?.handIns ?? [];
    const rows = handIns.map(({ key, title }) => html("div", { class: "row" }, this.closing("Download the hand-in", () => this.downloadHandIn(key)), title));
    this.handIns.replaceChildren(...(rows.length ? [html("h2", {}, "Hand-ins")] : []), ...rows);
    this.dialog.showModal();
  }

  private closing(label: string, action: () => unknown): HTMLButtonElement {
    return button(label, () => {
      this.dialog.close();
      action();
    });
  }

  private drop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    this.dialog.close();
    void this.open([...event.dataTransfer.files]);
  }

  private async open(files: File[]): Promise<void> {
    const offered: Offered[] = [];
    for (const file of files) {
      const bytes = await file.slice(0, MOST_BYTES).arrayBuffer().catch(() => undefined);
      if (!bytes) return this.around.complain(`${file.name} cannot be read. If it is a folder, open the files in it.`);
      offered.push([file.name, new Uint8Array(bytes)]);
    }
    this.picker.value = "";
    if (offered.length) await this.around.ask({ open: null }, offered);
  }

  private async save(name: string, request: Request): Promise<void> {
    const text = (await this.around.ask(request))?.text;
    if (text) download(name, text);
  }

  private async share(request: Request): Promise<void> {
    const pack = (await this.around.ask(request))?.text;
    if (!pack) return this.dialog.close();
    this.link.value = await linkTo(pack);
    this.link.hidden = false;
    this.link.focus();
    this.link.select();
  }
}
