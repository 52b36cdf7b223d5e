// A pack of files in an address's fragment.
import type { Pack } from "./protocol.ts";

const MARK = "#v1:";
const MOST_BYTES = 32 << 20;

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export async function inflated(bytes: Uint8Array<ArrayBuffer>): Promise<Blob> {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MOST_BYTES;) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  throw new Error("it unpacks to too much");
}

export async function linkTo(pack: string): Promise<string> {
  const bytes = await new Response(
    new Blob([pack]).stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""),
  );
  return (
    location.href.split("#")[0] +
    MARK +
    base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

/** Throws if the fragment is not a whole link. */
export async function packIn(fragment: string): Promise<Pack> {
  if (!fragment.startsWith(MARK)) throw new Error("not a link of this version");
  const bytes = bytesOf(fragment.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
  const pack = JSON.parse(await (await inflated(bytes)).text()) as Pack;
  if (typeof pack.open !== "string") throw new Error("not a pack");
  return pack;
}

/**
 * Takes the link out of the address, so that a reload goes on from the play and does not open the
 * link again.
 */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}
