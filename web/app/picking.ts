// Reading the files and folders that a person has picked or dropped.
import { normalName } from "./file-names.ts";
import type { Offered } from "./messages.ts";

/** One byte more than the core reads of a file, so that it can say which limit was passed. */
const MAX_FILE_BYTES = (64 << 20) + 1;
const MAX_TOTAL_MB = 128;
const MAX_FILES = 2000;

export type Picked = [name: string, file: File];

const isHidden = (name: string): boolean => name.startsWith(".") || name === "__MACOSX";

async function walk(entry: FileSystemEntry, found: Picked[]): Promise<void> {
  if (found.length > MAX_FILES) return;
  if (entry.isFile) {
    found.push([entry.fullPath, await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return;
    for (const inner of entries.filter(({ name }) => !isHidden(name))) await walk(inner, found);
  }
}

/** Call this during the drop event: the browser takes the entries away afterwards. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...(items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return pickedFiles(files);
  const found: Picked[] = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

export function pickedFiles(files: Iterable<File>): Picked[] {
  const picked = [...files].map((file): Picked => [file.webkitRelativePath || file.name, file]);
  return picked.filter(([name]) => !name.split("/").slice(1).some(isHidden));
}

/** Fails with a message for the person. */
export async function read(picked: Picked[]): Promise<Offered[]> {
  if (picked.length > MAX_FILES) throw new Error(`At most ${MAX_FILES} files can be opened at once.`);
  const bytes = picked.reduce((sum, [, file]) => sum + Math.min(file.size, MAX_FILE_BYTES), 0);
  if (bytes > MAX_TOTAL_MB << 20) throw new Error(`At most ${MAX_TOTAL_MB} MB of files can be opened at once.`);
  const offered: Offered[] = [];
  for (const [name, file] of picked) {
    const content = await file.slice(0, MAX_FILE_BYTES).arrayBuffer().catch(() => undefined);
    if (!content) throw new Error(`${file.name} cannot be read.`);
    offered.push([normalName(name), new Uint8Array(content)]);
  }
  return offered;
}
