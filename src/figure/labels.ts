import { label, rect, type Label, type Marks, type Style } from './marks.ts';

type Font = Pick<Label, 'size' | 'bold' | 'mono'>;

const emsOf = (letter: string) =>
  /[ ijlt.,:;'!|()í]/.test(letter)
    ? 0.32
    : /[mwMW%#@]/.test(letter)
      ? 0.88
      : /[A-Z\d]/.test(letter)
        ? 0.65
        : 0.55;

const EMS = Array.from({ length: 256 }, (_, code) => emsOf(String.fromCharCode(code)));

/** An estimate that errs wide, as layout has no DOM to measure with and an embed may have other fonts. */
export function textWidth(text: string, { size = 13, bold, mono }: Font = {}): number {
  if (mono) return text.length * size * 0.635;
  let ems = 0;
  for (let at = 0; at < text.length; at++) ems += EMS[text.charCodeAt(at)] ?? 0.55;
  return ems * size * (bold ? 1.07 : 1);
}

/** Cut with an ellipsis if it is wider than `width`. */
export function fitted(text: string, width: number, font: Font = {}): string {
  if (textWidth(text, font) <= width) return text;
  const letters = [...text].slice(0, Math.max(0, width / 3));
  // An e-mail address keeps its @, by which a shared picture knows to mask it.
  const cut = () => letters.join('').trimEnd() + (text.includes('@') && !letters.includes('@') ? '@…' : '…');
  while (letters.length > 0 && textWidth(cut(), font) > width) letters.pop();
  return letters.length > 0 ? cut() : '';
}

export function wrapped(text: string, width: number, font: Font = {}): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, font) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxOf(text: Label): Box {
  const width = textWidth(text.text, text);
  const size = text.size ?? 13;
  const left = text.x - { start: 0, middle: width / 2, end: width }[text.anchor ?? 'start'];
  return { left, top: text.y - 0.85 * size, right: left + width, bottom: text.y + 0.25 * size };
}

const overlap = (a: Box, b: Box) =>
  a.left < b.right + 4 && b.left < a.right + 4 && a.top < b.bottom && b.top < a.bottom;

/** Hands out room inside `bounds`, first come first served, so that labels never collide. */
export class LabelSpace {
  private readonly taken: Box[] = [];

  constructor(private readonly bounds: Box) {}

  /** Takes the box if it is free. */
  claim(box: Box): boolean {
    const { left, top, right, bottom } = this.bounds;
    const inside = box.left >= left && box.right <= right && box.top >= top && box.bottom <= bottom;
    if (!inside || this.taken.some((other) => overlap(box, other))) return false;
    this.reserve(box);
    return true;
  }

  reserve(box: Box): void {
    this.taken.push(box);
  }

  /** The first of these placings that fits, if any does. */
  place(...placings: Label[]): Label | undefined {
    return placings.find((placing) => this.claim(boxOf(placing)));
  }

  /** A direct label after a swatch of its mark, with its left end at the first of `spots` that fits. */
  keyed(text: string, swatch: Style, spots: [x: number, y: number][], halo: Label['halo'] = 'well'): Marks {
    for (const [x, y] of spots) {
      const words = label(x + SWATCH_WIDTH, y, text, { halo });
      if (this.claim({ ...boxOf(words), left: x })) return [rect(x, y - 10, 11, 11, swatch), words];
    }
    return undefined;
  }
}

export const SWATCH_WIDTH = 16;
