// MD5 (RFC 1321) and SHA-256 (FIPS 180-4), which row hashes use. The platform's own digests are asynchronous.

/** The UTF-8 bytes, padded to blocks of 64 that end with the length in bits. */
function padded(text: string, littleEndian: boolean): DataView {
  const utf8 = encodeURIComponent(text.replace(/\p{Cs}/gu, '?')).replace(/%(..)/g, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const view = new DataView(new ArrayBuffer(Math.ceil((utf8.length + 9) / 64) * 64));
  for (let index = 0; index < utf8.length; index++) view.setUint8(index, utf8.charCodeAt(index));
  view.setUint8(utf8.length, 0x80);
  view.setUint32(view.byteLength - (littleEndian ? 8 : 4), utf8.length * 8, littleEndian);
  return view;
}

function hex(state: number[], littleEndian: boolean): string {
  const view = new DataView(new ArrayBuffer(4));
  return state
    .map((word) => {
      view.setInt32(0, word, littleEndian);
      return view.getUint32(0).toString(16).padStart(8, '0');
    })
    .join('');
}

const rotate = (word: number, bits: number) => (word >>> bits) | (word << (32 - bits));
const SINES = Array.from({ length: 64 }, (_, index) => Math.floor(Math.abs(Math.sin(index + 1)) * 2 ** 32));
const SHIFTS = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21];

export function md5(text: string): string {
  const view = padded(text, true);
  let state = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];
  for (let block = 0; block < view.byteLength; block += 64) {
    let [a, b, c, d] = state as [number, number, number, number];
    for (let step = 0; step < 64; step++) {
      const round = step >> 4;
      const mixed = [(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)][round]!;
      const word = view.getInt32(
        block + 4 * ([step, 5 * step + 1, 3 * step + 5, 7 * step][round]! % 16),
        true,
      );
      [a, d, c, b] = [
        d,
        c,
        b,
        (b + rotate((a + mixed + SINES[step]! + word) | 0, 32 - SHIFTS[4 * round + (step % 4)]!)) | 0,
      ];
    }
    state = [a, b, c, d].map((word, index) => (word + state[index]!) | 0);
  }
  return hex(state, true);
}

const PRIMES: number[] = [];
for (let number = 2; PRIMES.length < 64; number++)
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
const fraction = (root: number) => ((root % 1) * 2 ** 32) | 0;
const CUBE_ROOTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

export function sha256(text: string): string {
  const view = padded(text, false);
  const words = new Int32Array(64);
  let state = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < view.byteLength; block += 64) {
    let [a, b, c, d, e, f, g, h] = state as [number, number, number, number, number, number, number, number];
    for (let step = 0; step < 64; step++) {
      if (step < 16) words[step] = view.getInt32(block + 4 * step);
      else {
        const [x, y] = [words[step - 15]!, words[step - 2]!];
        words[step] =
          words[step - 16]! +
          (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) +
          words[step - 7]! +
          (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      }
      const first =
        h +
        (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
        ((e & f) ^ (~e & g)) +
        CUBE_ROOTS[step]! +
        words[step]!;
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [h, g, f, e, d, c, b, a] = [g, f, e, (d + first) | 0, c, b, a, (first + second) | 0];
    }
    state = [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]!) | 0);
  }
  return hex(state, false);
}
