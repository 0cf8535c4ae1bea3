import { grown, NONE } from '../../core/lists.ts';
import { Table, wholes } from './table.ts';

/** Moving more entries than this costs more than the heap does. */
const MOST_OVERTAKEN = 64;

/** Ids by the time they fall due, earliest first, then lowest id first. */
export class DueQueue {
  nextMs = Infinity;
  /** An id that was due first when it came is often taken at once, so it waits outside the heap. */
  #front = NONE;
  /** A binary heap, with a time and an id for each entry. Beyond the last, times are Infinity. */
  #cells = new Float64Array(8).fill(Infinity);
  #end = 0;
  /** Those that come nearly in order wait in a line instead, which costs less. It is laid out likewise. */
  #line = new Float64Array(8).fill(Infinity);
  #lineFrom = 0;
  #lineTo = 0;

  push(dueMs: number, id: number): void {
    const { nextMs } = this;
    if (dueMs <= nextMs && this.#front >= 0) {
      this.#insert(nextMs, this.#front);
      this.#front = NONE;
    }
    if (dueMs >= nextMs) return this.#insert(dueMs, id);
    this.#front = id;
    this.nextMs = dueMs;
  }

  pop(): number {
    const line = this.#line;
    const cells = this.#cells;
    const from = this.#lineFrom;
    let id = this.#front;
    if (id >= 0) this.#front = NONE;
    else if (line[from]! < cells[0]! || (line[from] === cells[0] && line[from + 1]! < cells[1]!)) {
      id = line[from + 1]! | 0;
      this.#lineFrom += 2;
    } else id = this.#remove();
    this.nextMs = Math.min(line[this.#lineFrom]!, cells[0]!);
    return id;
  }

  #joinLine(dueMs: number, id: number): void {
    if (this.#lineTo + 4 > this.#line.length) this.#makeRoomInLine();
    const line = this.#line;
    const from = this.#lineFrom;
    let at = this.#lineTo;
    line[(this.#lineTo += 2)] = Infinity;
    for (; at > from && (line[at - 2]! > dueMs || (line[at - 2] === dueMs && line[at - 1]! > id)); at -= 2) {
      line[at] = line[at - 2]!;
      line[at + 1] = line[at - 1]!;
    }
    line[at] = dueMs;
    line[at + 1] = id;
  }

  #makeRoomInLine(): void {
    this.#line.copyWithin(0, this.#lineFrom, this.#lineTo);
    this.#lineTo -= this.#lineFrom;
    this.#lineFrom = 0;
    const roomy = 2 * this.#lineTo + 128;
    if (this.#line.length < roomy) this.#line = grown(this.#line, new Float64Array(2 * roomy));
  }

  #insert(dueMs: number, id: number): void {
    const furthest = this.#lineTo - 2 * MOST_OVERTAKEN;
    if (furthest < this.#lineFrom || this.#line[furthest]! < dueMs) return this.#joinLine(dueMs, id);
    if (this.#end + 4 > this.#cells.length)
      this.#cells = grown(this.#cells, new Float64Array(2 * this.#cells.length).fill(Infinity));
    this.#rise((this.#end += 2) - 2, dueMs, id);
  }

  /** The hole sinks to the bottom with no branch to mispredict, and the last entry rises from there. */
  #remove(): number {
    const cells = this.#cells;
    const first = cells[1]! | 0;
    const end = (this.#end -= 2);
    const dueMs = cells[end]!;
    cells[end] = Infinity;
    if (end === 0) return first;
    let hole = 0;
    for (let child = 2; child < end; child = 2 * hole + 2) {
      const left = cells[child]!;
      const right = cells[child + 2]!;
      child += 2 * (left === right ? +(cells[child + 3]! < cells[child + 1]!) : +(right < left));
      cells[hole] = cells[child]!;
      cells[hole + 1] = cells[child + 1]!;
      hole = child;
    }
    this.#rise(hole, dueMs, cells[end + 1]!);
    return first;
  }

  #rise(hole: number, dueMs: number, id: number): void {
    const cells = this.#cells;
    while (hole > 0) {
      const parent = ((hole - 2) >> 2) << 1;
      if (cells[parent]! < dueMs || (cells[parent] === dueMs && cells[parent + 1]! <= id)) break;
      cells[hole] = cells[parent]!;
      cells[hole + 1] = cells[parent + 1]!;
      hole = parent;
    }
    cells[hole] = dueMs;
    cells[hole + 1] = id;
  }
}

class Followers extends Table {
  /** 0 if there is none yet, and `NONE` once this id has been taken. */
  next = wholes();
}

const RECENT_WINDOWS = 1024;

/**
 * For the groups of fixed windows, which must be pushed in order from 0. Those of one window follow its first
 * in a list, so that a thousand keys cost one place in the heap.
 */
export class WindowQueue extends DueQueue {
  readonly #groups: Followers;
  /** By window, while it is recent: its end, and its last group. */
  readonly #recent = new Float64Array(2 * RECENT_WINDOWS).fill(NaN);
  readonly #hopMs: number;

  constructor(hopMs: number, expectedGroups: number) {
    super();
    this.#hopMs = hopMs;
    this.#groups = new Followers(expectedGroups);
  }

  override push(endMs: number, group: number): void {
    this.#groups.rows.add();
    const { next } = this.#groups;
    const recent = this.#recent;
    const slot = 2 * ((endMs / this.#hopMs) & (RECENT_WINDOWS - 1));
    const last = recent[slot + 1]! | 0;
    if (recent[slot] === endMs && next[last] === 0) next[last] = group;
    else super.push(endMs, group);
    recent[slot] = endMs;
    recent[slot + 1] = group;
  }

  override pop(): number {
    const endMs = this.nextMs;
    const group = super.pop();
    const { next } = this.#groups;
    if (next[group]! > 0) super.push(endMs, next[group]!);
    next[group] = NONE;
    return group;
  }
}
