// The learner's hand-ins and progress. The core reads and changes them; this keeps its copy and the
// database alike.
import { finish, withRoom, type Database } from "./database.ts";

type Entry = [name: string, text: string];

/**
 * Joins this tab's text with one that another tab has stored first. There is no result if the work
 * was stopped.
 */
export type Merge = (name: string, theirs: string, ours: string) => Promise<string | undefined>;

/** Where version 1 of the app's storage has the progress. */
const OLD_PROGRESS_KEY = "gridplay-progress";

function oldProgress(): Entry[] {
  try {
    const text = localStorage.getItem(OLD_PROGRESS_KEY);
    return text === null ? [] : [["progress.json", text]];
  } catch {
    return [];
  }
}

export class Records {
  /** The texts that the core has. */
  private sent = new Map<string, string>();
  /** The texts as the database last gave them. */
  private lastRead = new Map<string, string>();
  /** Texts that could not be stored. They stand in for the stored ones until the page is closed. */
  private unsaved = new Map<string, string>();

  constructor(
    private database: Database | undefined,
    private onFailure: () => void,
  ) {}

  /** Call this when the core has been replaced. */
  forgetSent(): void {
    this.sent.clear();
  }

  /** The texts that the core does not have yet. */
  async news(): Promise<Entry[]> {
    this.lastRead = await this.read().catch(() => this.lastRead);
    const current = new Map([...oldProgress(), ...this.lastRead, ...this.unsaved]);
    const news = [...current].filter(([name, text]) => this.sent.get(name) !== text);
    this.sent = current;
    return news;
  }

  /** Stores the texts that the core has changed. */
  async store(changes: Entry[], merge: Merge): Promise<void> {
    for (const [name, text] of changes) {
      this.sent.set(name, text);
      try {
        await withRoom(
          this.database,
          (database) => this.storeMerged(database, name, text, merge),
          () => text,
        );
        this.unsaved.delete(name);
      } catch {
        this.unsaved.set(name, text);
        this.onFailure();
      }
    }
  }

  private async read(): Promise<Map<string, string>> {
    const store = this.database?.transaction("records").store;
    if (!store) return new Map();
    const [names, texts] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return new Map(names.map((name, index) => [name, texts[index]]));
  }

  /**
   * A text replaces only the one that it was made from. If another tab was quicker, the two are
   * merged first.
   */
  private async storeMerged(
    database: Database,
    name: string,
    text: string,
    merge: Merge,
  ): Promise<void> {
    let base = this.lastRead.get(name);
    let ours: string | undefined = text;
    while (ours !== undefined) {
      const transaction = database.transaction("records", "readwrite");
      const theirs = await transaction.store.get(name);
      if (theirs === undefined || theirs === base) {
        await finish(transaction, [transaction.store.put(ours, name)]);
        return;
      }
      base = theirs;
      ours = await merge(name, theirs, ours);
    }
    throw new Error("the texts were not merged");
  }
}
