// Reading the files and folders that a person has picked or dropped.
import { normalName } from "./file-names.ts";
import type { Offered } from "./messages.ts";

/**
 * What may be read at once. A file may have one byte more than the core reads, so that the core can
 * name its limit.
 */
interface Limits {
  files: number;
  fileBytes: number;
  totalMb: number;
}

const WORKSPACE_LIMITS: Limits = { files: 2000, fileBytes: (64 << 20) + 1, totalMb: 128 };
export const MARKING_LIMITS: Limits = { files: 20_000, fileBytes: Infinity, totalMb: 512 };

export type Picked = [name: string, file: File];

/** TypeScript's own types lack these two, which only some browsers have. */
type ItemWithHandle = DataTransferItem & {
  getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>;
};
type ListableHandle = FileSystemHandle & { values: () => AsyncIterable<FileSystemHandle> };

const isHidden = (name: string): boolean =>
  name.startsWith(".") || name === "__MACOSX" || name === "node_modules";

async function walk(entry: FileSystemEntry, found: Picked[]): Promise<void> {
  if (found.length > MARKING_LIMITS.files) return;
  if (entry.isFile) {
    found.push([
      entry.fullPath,
      await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    ]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!entries.length) return;
    for (const inner of entries.filter(({ name }) => !isHidden(name))) await walk(inner, found);
  }
}

async function walkHandle(handle: FileSystemHandle, path: string, found: Picked[]): Promise<void> {
  if (found.length > MARKING_LIMITS.files) return;
  if (handle.kind === "file") {
    found.push([path, await (handle as FileSystemFileHandle).getFile()]);
    return;
  }
  for await (const inner of (handle as ListableHandle).values())
    if (!isHidden(inner.name)) await walkHandle(inner, `${path}/${inner.name}`, found);
}

/** Call this during the drop event: the browser takes the entries away afterwards. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Picked[]> {
  const dropped: ItemWithHandle[] = [...(items ?? [])];
  const entries = dropped.flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return pickedFiles(files);
  const found: Picked[] = [];
  // Chromium cannot read a folder's entries in a page that was opened from the disk, but it has
  // handles.
  const handles = (
    await Promise.all(dropped.map((item) => item.getAsFileSystemHandle?.()))
  ).flatMap((handle) => handle ?? []);
  if (handles.length === entries.length)
    for (const handle of handles) await walkHandle(handle, handle.name, found);
  else for (const entry of entries) await walk(entry, found);
  return found;
}

export function pickedFiles(files: Iterable<File>): Picked[] {
  const picked = [...files].map((file): Picked => [file.webkitRelativePath || file.name, file]);
  return picked.filter(([name]) => !name.split("/").slice(1).some(isHidden));
}

/** Fails with a message for the person. */
export async function read(
  picked: Picked[],
  { files, fileBytes, totalMb } = WORKSPACE_LIMITS,
): Promise<Offered[]> {
  if (picked.length > files) throw new Error(`At most ${files} files can be opened at once.`);
  const bytes = picked.reduce((sum, [, file]) => sum + Math.min(file.size, fileBytes), 0);
  if (bytes > totalMb << 20)
    throw new Error(`At most ${totalMb} MB of files can be opened at once.`);
  const offered: Offered[] = [];
  for (const [name, file] of picked) {
    const content = await file
      .slice(0, Math.min(file.size, fileBytes))
      .arrayBuffer()
      .catch(() => undefined);
    if (!content) throw new Error(`${file.name} cannot be read.`);
    offered.push([normalName(name), new Uint8Array(content)]);
  }
  return offered;
}
