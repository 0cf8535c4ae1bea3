/** Each colour means the same in every simulator. Hues are for marks; text is `ink` or `soft`. */
export const PALETTES = {
  light: {
    paper: '#faf7f0',
    well: '#efeadd',
    ink: '#1b2430',
    soft: '#525c69',
    rule: '#7c8490',
    /** Settled: background load, a live file, a current row, a counted event. */
    water: '#00568c',
    /** Fresh: interactive load, an added file, an inserted row, an emitted result. */
    reed: '#009587',
    /** On borrowed time: debt, a delay, a tombstone, late but kept. */
    amber: '#b77825',
    /** Lost: rejected, vacuumed, dropped, overlapping. */
    brick: '#913030',
    /** The learner's guess, or the rival run. */
    plum: '#9e6be8',
  },
  dark: {
    paper: '#11171f',
    well: '#1b2430',
    ink: '#ece8dd',
    soft: '#a7b0bc',
    rule: '#76808d',
    water: '#4689f3',
    reed: '#2de5bd',
    amber: '#febc15',
    brick: '#ec5b6b',
    plum: '#dbc4ff',
  },
};

export type Theme = keyof typeof PALETTES;
export type Colour = keyof (typeof PALETTES)['light'];

export const FONTS = {
  sans: "'Atkinson Hyperlegible Next', system-ui, -apple-system, 'Segoe UI', sans-serif",
  serif: "'Source Serif 4', Georgia, serif",
  mono: "'Atkinson Hyperlegible Mono', ui-monospace, Menlo, Consolas, monospace",
};

/** CSS declarations for `--paper`, `--ink` and so on. A page overrides one with `--fabric-paper`. */
export const tokens = (theme: Theme): string =>
  [
    `color-scheme: ${theme};`,
    ...Object.entries({ ...PALETTES[theme], ...FONTS }).map(
      ([name, value]) => `--${name}: var(--fabric-${name}, ${value});`,
    ),
  ].join('\n');
