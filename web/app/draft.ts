// The text in the editor, and how it gets into the workspace. Every edit is stored, and none
// replaces text that it was not made from.
import { newId } from "./database.ts";
import type { Pack, ScriptFile } from "./protocol.ts";
import type { Workspace } from "./workspace.ts";

/**
 * An edit that may not have reached the database when its page was closed. It waits in the local
 * storage, which is written at once.
 */
interface Rescued extends ScriptFile {
  /** Only an edit from before links had folders has this: the link that its script came from. */
  pack?: Pack | null;
  version: number;
  bases: (string | null)[];
}

const RESCUE_PREFIX = "gridplay-unsaved/";
const RESCUE_VERSION = 1;

/**
 * Stores the edits that earlier pages left behind. Returns, for each file's old name, where its
 * text is now.
 */
export async function storeRescued(
  workspace: Workspace,
  addFolder: (pack: Pack) => Promise<string>,
): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(RESCUE_PREFIX))) {
      const { version, name, text, pack, bases } = JSON.parse(
        localStorage.getItem(key) ?? "{}",
      ) as Rescued;
      if (version !== RESCUE_VERSION) continue;
      const target = pack
        ? await addFolder({ ...pack, files: { ...pack.files, [name]: text } })
        : await workspace.write(
            name,
            text,
            bases.map((base) => base ?? undefined),
          );
      names.set(name, target);
      if (workspace.isStored(target)) localStorage.removeItem(key);
    }
  } catch {
    // Without local storage nothing can have been left there.
  }
  return names;
}

export class Draft {
  /**
   * Called when the text has been stored, perhaps under another name. `isConflict` means that
   * another tab had changed the file.
   */
  onStored: (isConflict: boolean) => void = () => {};
  /** The text of the file that the edit was made from. There is none while the draft is no file. */
  private base: string | undefined;
  /** The text that needs no storing: as it was opened, or last stored. */
  private cleanText: string;
  private textBeingStored: string | undefined;
  private storing: Promise<void> = Promise.resolve();
  private rescueKey = RESCUE_PREFIX + newId();

  constructor(
    private workspace: Workspace,
    public document: ScriptFile,
  ) {
    this.cleanText = document.text;
    const isFile = workspace.files.get(document.name) === document.text;
    this.base = isFile ? document.text : undefined;
  }

  get isFile(): boolean {
    return this.base !== undefined;
  }

  edit(text: string): void {
    this.document = { ...this.document, text };
    this.storing = this.storing.then(() => this.store());
  }

  /** Waits until every edit so far is stored. */
  async settle(): Promise<void> {
    await this.storing;
  }

  /** The file's text, if something else has changed it and there is no edit here to lose. */
  newerText(): string | undefined {
    if (!this.isFile || this.document.text !== this.cleanText) return undefined;
    const text = this.workspace.files.get(this.document.name);
    if (text === undefined || text === this.base) return undefined;
    this.document = { ...this.document, text };
    this.base = this.cleanText = text;
    return text;
  }

  /** Call this when the page is being left, since a write to the database may then never finish. */
  rescue(): void {
    const isSafe =
      this.document.text === this.cleanText && this.workspace.isStored(this.document.name);
    if (isSafe) return;
    const rescued: Rescued = {
      ...this.document,
      version: RESCUE_VERSION,
      bases: [this.base ?? null, this.textBeingStored ?? null],
    };
    try {
      localStorage.setItem(this.rescueKey, JSON.stringify(rescued));
    } catch {
      // The person has been told that the storage is full.
    }
  }

  private async store(): Promise<void> {
    const { name, text } = this.document;
    if (text === this.cleanText) return;
    this.textBeingStored = text;
    const target = await this.workspace.write(name, text, [this.base]);
    const isConflict = this.isFile && target !== name;
    this.document = { ...this.document, name: target };
    this.base = this.cleanText = text;
    this.onStored(isConflict);
  }
}
