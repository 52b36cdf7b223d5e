// The browser's database, which all tabs share.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";

interface Schema extends DBSchema {
  /** Hand-ins and progress, by the names that the core gives them. */
  records: { key: string; value: string };
}

export type Database = IDBPDatabase<Schema>;

const VERSION = 1;

/** There is none where the browser forbids storage, or where a newer gridplay has changed it. */
export async function openDatabase(): Promise<Database | undefined> {
  try {
    return await openDB<Schema>("gridplay", VERSION, {
      upgrade(database) {
        database.createObjectStore("records");
      },
    });
  } catch {
    return undefined;
  }
}
