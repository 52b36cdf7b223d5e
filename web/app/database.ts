// The browser's database, which all tabs share.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Pack } from "./protocol.ts";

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
  /**
   * Only a game from before links had folders has this: the link whose script was in the editor.
   */
  linkedScript?: { pack: Pack };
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
        for (const store of ["files", "records", "games", "gameInfo", "notes"] as const)
          created.createObjectStore(store);
      },
      // A newer gridplay in another tab would otherwise wait for this one to be closed.
      blocking: () => database.close(),
    });
    return database;
  } catch {
    return undefined;
  }
}

export async function putGame(database: Database, game: Game, info: GameInfo): Promise<void> {
  const transaction = database.transaction(["games", "gameInfo"], "readwrite");
  await finish(transaction, [
    transaction.objectStore("games").put(game, info.id),
    transaction.objectStore("gameInfo").put(info, info.id),
  ]);
}

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/**
 * Runs a write of what `written` gives. If there is no room, it deletes games, the oldest first,
 * and puts them back unless that helps. Nothing else is ever deleted for room.
 */
export async function withRoom<T>(
  database: Database | undefined,
  write: (database: Database) => Promise<T>,
  written: () => unknown,
  keptGame?: string,
): Promise<T> {
  if (!database) throw new Error("there is no database");
  const deleted: [Game, GameInfo][] = [];
  let spare: [Game, GameInfo][] | undefined;
  for (;;) {
    try {
      return await write(database);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (isFull)
        spare ??= await gamesBut(database, keptGame).then((games) =>
          sizeOf(games) < sizeOf(written()) ? [] : games,
        );
      const oldest = isFull ? spare?.shift() : undefined;
      if (!oldest) {
        for (const [game, info] of deleted) await putGame(database, game, info);
        throw error;
      }
      deleted.push(oldest);
      const transaction = database.transaction(["games", "gameInfo"], "readwrite");
      await finish(transaction, [
        transaction.objectStore("games").delete(oldest[1].id),
        transaction.objectStore("gameInfo").delete(oldest[1].id),
      ]);
    }
  }
}

/** The stored games but one, the oldest first. */
async function gamesBut(database: Database, kept: string | undefined): Promise<[Game, GameInfo][]> {
  const games: [Game, GameInfo][] = [];
  for (const info of (await database.getAll("gameInfo")).sort(
    (one, other) => one.savedAt - other.savedAt,
  )) {
    const game = await database.get("games", info.id);
    if (game && info.id !== kept) games.push([game, info]);
  }
  return games;
}

/**
 * Waits for a transaction. If it was aborted, this fails with the cause, and not with what the
 * abort did to its requests.
 */
export async function finish(
  transaction: { done: Promise<void>; error: DOMException | null },
  requests: Promise<unknown>[],
): Promise<void> {
  try {
    await Promise.all([...requests, transaction.done]);
  } catch (error) {
    throw transaction.error ?? error;
  }
}
