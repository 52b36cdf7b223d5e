// The browser's database, which all tabs share.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Document } from "./protocol.ts";

/** What the list of earlier games shows of one. */
export interface GameInfo {
  id: string;
  savedAt: number;
  description: string;
  /** Games with the same digest are listed once. */
  digest: string;
}

export interface Game {
  /** The core's own state, which has a version of its own. */
  saved: unknown;
  recording: string;
  /** The commands that were typed. */
  history: string[];
  /** The file or the link that the game came from. */
  origin?: string;
  /** The script of a link that was in the editor. It is no file, so nothing else keeps it. */
  linkedScript?: Document;
}

interface Schema extends DBSchema {
  /** The person's files, by name. */
  files: { key: string; value: string };
  /** Hand-ins and progress, by the names that the core gives them. */
  records: { key: string; value: string };
  games: { key: string; value: Game };
  /** It is apart from the games, so that listing them reads none. */
  gameInfo: { key: string; value: GameInfo };
  /** Small facts, such as which file was edited last. */
  notes: { key: string; value: string };
}

export type Database = IDBPDatabase<Schema>;

const VERSION = 1;

export const newId = (): string => Math.random().toString(36).slice(2);

/** There is none where the browser forbids storage, or where a newer gridplay has changed it. */
export async function openDatabase(): Promise<Database | undefined> {
  try {
    const database = await openDB<Schema>("gridplay", VERSION, {
      upgrade(created) {
        for (const store of ["files", "records", "games", "gameInfo", "notes"] as const) created.createObjectStore(store);
      },
      // A newer gridplay in another tab would otherwise wait for this one to be closed.
      blocking: () => database.close(),
    });
    return database;
  } catch {
    return undefined;
  }
}

/** Runs a write, and makes room for it if need be by deleting games, the oldest first. Nothing else is ever deleted for room. */
export async function withRoom<T>(database: Database | undefined, write: (database: Database) => Promise<T>, keptGame?: string): Promise<T> {
  if (!database) throw new Error("there is no database");
  for (;;) {
    try {
      return await write(database);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "QuotaExceededError")) throw error;
      const games = (await database.getAll("gameInfo")).filter(({ id }) => id !== keptGame);
      const oldest = games.sort((one, other) => one.savedAt - other.savedAt).at(0);
      if (!oldest) throw error;
      const transaction = database.transaction(["games", "gameInfo"], "readwrite");
      await Promise.all([transaction.objectStore("games").delete(oldest.id), transaction.objectStore("gameInfo").delete(oldest.id), transaction.done]);
    }
  }
}

/** Waits for a transaction. If it was aborted, this fails with the cause, and not with what the abort did to its requests. */
export async function finish(transaction: { done: Promise<void>; error: DOMException | null }, requests: Promise<unknown>[]): Promise<void> {
  try {
    await Promise.all([...requests, transaction.done]);
  } catch (error) {
    throw transaction.error ?? error;
  }
}
