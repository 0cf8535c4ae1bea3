import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { InputError } from '../../sims/core/input-error.ts';
import { parseJson } from '../../sims/core/schema.ts';
import type { Ui } from './widget.ts';

/** All that is needed to reopen a widget as it is. The untrusted parts are checked when it is opened. */
export interface PlayerState {
  /** A built-in lesson's id, or a whole lesson. */
  lesson?: unknown;
  beat?: number;
  /** The index of the option chosen. */
  choice?: number;
  /** Absent where it is the lesson's own. */
  scenario?: unknown;
  rival?: unknown;
  step?: number;
  ui?: Ui;
}

/** Firefox refuses longer addresses. */
export const MAX_LINK_CHARACTERS = 1_000_000;
const MAX_UNPACKED_BYTES = 4_000_000;
const NUMBERS = ['beat', 'choice', 'step'] as const;
const BULK = { scenario: 's', rival: 'a', lesson: 'l' } as const;

const tooLong = (limit: number) => new InputError('link', { kind: 'too-many', limit, of: 'characters' });
const broken = (rule: string, english: string) =>
  new InputError('link', { kind: 'rule', rule, values: {}, english });

// Stepping rewrites the address often, and the scenario has not changed.
const packed = new WeakMap<object, string | undefined>();

export function pack(data: object): string {
  if (!packed.has(data)) {
    const bytes = strToU8(JSON.stringify(data));
    packed.set(
      data,
      bytes.length > MAX_UNPACKED_BYTES ? undefined : btoa(strFromU8(deflateSync(bytes), true)),
    );
  }
  const base64 = packed.get(data);
  if (base64 === undefined) throw tooLong(MAX_LINK_CHARACTERS);
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function unpack(text: string): unknown {
  const decoder = new TextDecoder();
  let json = '';
  const inflate = new Inflate((chunk, last) => {
    json += decoder.decode(chunk, { stream: !last });
    if (json.length > MAX_UNPACKED_BYTES) throw tooLong(MAX_UNPACKED_BYTES);
  });
  try {
    const bytes = strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
    // In small pieces, so that a link that unpacks too far is stopped early.
    for (let at = 0; at < bytes.length; at += 2048)
      inflate.push(bytes.subarray(at, at + 2048), at + 2048 >= bytes.length);
    return parseJson(json);
  } catch (error) {
    if (error instanceof InputError && error.cause.kind === 'too-many') throw error;
    throw broken('damaged-link', 'is cut short or damaged; copy the whole address again');
  }
}

/** The query part of a link: `lesson=debt&beat=2&step=40`, with bulky parts deflated into base64url. */
export function encodeState(state: PlayerState): string {
  const query = new URLSearchParams();
  if (typeof state.lesson === 'string') query.set('lesson', state.lesson);
  for (const name of NUMBERS) if (state[name] !== undefined) query.set(name, String(state[name]));
  for (const [name, value] of Object.entries(state.ui ?? {}))
    if (value !== undefined) query.set(`ui.${name}`, value);
  for (const [name, key] of Object.entries(BULK)) {
    const data = state[name as keyof typeof BULK];
    if (typeof data === 'object' && data) query.set(key, pack(data));
  }
  const text = query.toString();
  if (text.length > MAX_LINK_CHARACTERS) throw tooLong(MAX_LINK_CHARACTERS);
  return text;
}

export function decodeState(text: string): PlayerState {
  if (text.length > MAX_LINK_CHARACTERS) throw tooLong(MAX_LINK_CHARACTERS);
  const query = new URLSearchParams(text);
  const ui = [...query]
    .filter(([key]) => key.startsWith('ui.'))
    .map(([key, value]) => [key.slice(3), value] as const);
  const state: PlayerState = {
    lesson: query.get('lesson') ?? undefined,
    ui: ui.length > 0 ? Object.fromEntries(ui) : undefined,
  };
  for (const name of NUMBERS) {
    const value = query.get(name);
    if (value !== null && !/^\d{1,9}$/.test(value)) {
      throw new InputError(name, {
        kind: 'type',
        got: JSON.stringify(value.slice(0, 40)),
        expected: 'integer',
      });
    }
    if (value !== null) state[name] = Number(value);
  }
  for (const [name, key] of Object.entries(BULK)) {
    if (query.has(key)) state[name as keyof typeof BULK] = unpack(query.get(key)!);
  }
  return state;
}
