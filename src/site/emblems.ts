import { html, svg } from 'lit';

/** Each simulator's signature picture, as strokes and fills on 96 × 56: a class of site.css, and a path. */
const EMBLEMS: Record<string, [string, string][]> = {
  capacity: [
    ['water pale', 'M52 38h42v14H52zM52 26h12v10H52z'],
    ['water', 'M2 45h12v7H2zM14 38h36v14H14z'],
    ['reed', 'M22 22h28v14H22z'],
    ['amber', 'M30 12h8V4h12v14H30z'],
    ['ink line', 'M2 20h92'],
  ],
  delta: [
    ['brick thin', 'M3 5h24v6H3z'],
    ['amber', 'M42 14h30v8H42z'],
    ['water', 'M14 14h26v8H14zM28 24h66v8H28zM42 34h52v8H42z'],
    ['reed', 'M62 44h32v8H62z'],
    ['ink line', 'M78 2v53'],
  ],
  scd: [
    ['rule thin', 'M3 9h30v10H3zM3 41h18v10H3z'],
    ['water', 'M36 8h52l6 6-6 6H36zM2 24h86l6 6-6 6H2z'],
    ['reed', 'M58 40h30l6 6-6 6H58z'],
    ['amber', 'M24 40h12v12H24z'],
    ['ink line', 'M70 2v53'],
  ],
  streaming: [
    ['water pale', 'M2 4h10v12h20v12h22v12h20v12H2z'],
    ['water dots', 'M30 7h0M50 18h0M68 14h0M72 29h0M88 43h0'],
    ['amber dots', 'M42 37h0'],
    ['brick line', 'm12 38 8 8m0-8-8 8'],
    ['ink line', 'M12 3v13h20v12h22v12h20v13'],
  ],
  medallion: [
    ['amber', 'M2 6h22v10H2zM2 18h22v10H2zM2 30h22v10H2zM2 42h22v10H2z'],
    ['water', 'M37 12h22v10H37zM37 24h22v10H37zM37 36h22v10H37z'],
    ['reed', 'M72 18h22v10H72zM72 30h22v10H72z'],
    ['ink line', 'm28 24 5 5-5 5m35-10 5 5-5 5'],
  ],
};

export const emblem = (sim: string) =>
  html`<svg class="emblem" viewBox="0 0 96 56" aria-hidden="true">
    ${EMBLEMS[sim]?.map(([look, d]) => svg`<path class=${look} d=${d} />`)}
  </svg>`;
