import { detect } from 'chardet';
import type { Task } from '../../../sims/core/task.ts';

export const SAMPLE_BYTES = 4096;
const PIECE_BYTES = 2 ** 16;
/** A Mac may write an accent apart from its letter. */
const LOOSE_ACCENT = /[\u0300-\u036f]/;

const continuesCharacter = (byte = 0) => byte >> 6 === 2;

/** Undefined for UTF-8 that can be read as it is. UTF-8 goes first, since chardet takes it for Latin-1 where accents are few. */
function* encodingToLeave(bytes: Uint8Array): Task<string | undefined> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let hasLooseAccents = false;
  for (let from = 0, to; from < bytes.length; from = to) {
    to = from + PIECE_BYTES;
    for (const last = to + 3; to < last && continuesCharacter(bytes[to]);) to++;
    try {
      if (LOOSE_ACCENT.test(decoder.decode(bytes.subarray(from, to)))) hasLooseAccents = true;
    } catch {
      const accent = bytes.findIndex((byte) => byte >= 0x80);
      return detect(bytes.subarray(Math.max(0, accent - SAMPLE_BYTES / 4), accent + SAMPLE_BYTES)) ?? 'utf-8';
    }
    yield 0;
  }
  return hasLooseAccents ? 'utf-8' : undefined;
}

/** A text file as UTF-8 with no byte-order mark. Throws a `RangeError` if no decoder knows its encoding. */
export function* asUtf8(bytes: Uint8Array): Task<Uint8Array> {
  const encoding = yield* encodingToLeave(bytes);
  if (encoding === undefined)
    return bytes.subarray(bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);
  const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
  // No byte of any encoding takes more than three, and memory that is never written costs nothing.
  const utf8 = new Uint8Array(3 * bytes.length);
  let [size, held] = [0, ''];
  for (let from = 0; from < bytes.length; from += PIECE_BYTES) {
    // Without `stream`, Node 20 loses Windows-1252's euro sign and curly quotes.
    const text = held + decoder.decode(bytes.subarray(from, from + PIECE_BYTES), { stream: true });
    // The last letter waits for any accent that the next piece begins with.
    held = from + PIECE_BYTES < bytes.length ? (/\P{M}\p{M}*$/u.exec(text.slice(-16))?.[0] ?? '') : '';
    const piece = text.slice(0, text.length - held.length);
    size += encoder.encodeInto(
      LOOSE_ACCENT.test(piece) ? piece.normalize() : piece,
      utf8.subarray(size),
    ).written;
    yield 0;
  }
  return utf8.subarray(0, size);
}
