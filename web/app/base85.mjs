// Bytes as text that a <script> can hold. Five characters for four bytes make the app a sixteenth
// smaller than base64 does.

/** The digits are the characters from `(` to `}`, without the `<` that could end the script. */
const FIRST = 40;
const LEFT_OUT = 60;

/** @param {Uint8Array} bytes */
export function toBase85(bytes) {
  const padding = -bytes.length & 3;
  const words = new DataView(Uint8Array.from([...bytes, ...Array(padding).fill(0)]).buffer);
  let text = String(padding);
  for (let at = 0; at < words.byteLength; at += 4) {
    for (let power = 4; power >= 0; power--) {
      const code = FIRST + (Math.floor(words.getUint32(at) / 85 ** power) % 85);
      text += String.fromCharCode(code < LEFT_OUT ? code : code + 1);
    }
  }
  return text;
}

/** @param {string} text its first character says how many bytes at the end are padding */
export function fromBase85(text) {
  const words = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
  for (let at = 0, next = 1; at < words.byteLength; at += 4) {
    let word = 0;
    for (const end = next + 5; next < end; next++) {
      const code = text.charCodeAt(next);
      word = word * 85 + code - FIRST - (code > LEFT_OUT ? 1 : 0);
    }
    words.setUint32(at, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text[0]));
}
