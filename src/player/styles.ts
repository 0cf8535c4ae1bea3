import { css, unsafeCSS, type CSSResultGroup } from 'lit';
import { baseStyles } from '../figure/base-styles.ts';
import { partStyles } from '../figure/controls.ts';
import { figureStyles } from '../figure/draw.ts';
import { fieldStyles } from '../figure/fields.ts';
import { tokens } from '../figure/palette.ts';
import { tableStyles } from '../figure/table.ts';
import { lessonStyles } from './lesson/styles.ts';
import { presenterStyles } from './presenter.ts';
import { transportStyles } from './transport-styles.ts';

const themes = unsafeCSS(`
  .player { ${tokens('light')} }
  :host([theme='dark']) .player:not(.presenting) { ${tokens('dark')} }
  @media (prefers-color-scheme: dark) { :host(:not([theme='light'])) .player:not(.presenting) { ${tokens('dark')} } }
`);

const layout = css`
  :host {
    display: block;
  }
  :host([hidden]) {
    display: none;
  }
  .player {
    /* Nothing is inherited from the page, whose styles may be anything. */
    all: initial;
    --hairline: color-mix(in srgb, var(--rule) 35%, transparent);
    position: relative;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    height: 100%;
    min-height: 120px;
    padding: 8px 16px 0;
    overflow: auto;
    background: var(--paper);
    color: var(--ink);
    font: 16px/24px var(--sans);
    font-variant-numeric: tabular-nums;
    direction: ltr;
    visibility: inherit;
    outline: none;
  }
  .player.narrow {
    height: auto;
    min-height: 100%;
    padding-inline: clamp(6px, 50% - 176px, 16px);
    overflow: visible;
  }
  .player * {
    scrollbar-width: thin;
  }
  .main,
  .panel {
    outline: none;
  }
  .player > * {
    flex: none;
  }
  .player.with-margin {
    display: grid;
    grid-template: minmax(min-content, 1fr) auto / 320px minmax(0, 1fr);
    column-gap: 20px;
  }
  .margin {
    display: flex;
    flex-direction: column;
    gap: 12px;
  }
  .with-margin .margin {
    contain: strict;
    margin-inline-start: -4px;
    padding: 4px 16px 8px 4px;
    border-inline-end: 1px solid var(--hairline);
    overflow: auto;
  }
  .player > .main {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
  }
  .settings {
    line-height: 34px;
  }
  .settings select {
    max-width: 240px;
  }
  .settings > :is(.check, button) {
    margin-inline: 8px;
    line-height: 24px;
    vertical-align: middle;
  }
  .stage {
    position: relative;
    min-width: 0;
  }
  .wide .stage {
    flex: 1 0 var(--stage-height, 420px);
    contain: size;
  }
  .stage > .busy {
    position: absolute;
    inset: 0 0 auto auto;
    padding: 6px 12px;
    border: 1px solid var(--rule);
    background: var(--paper);
  }
  .player > .busy {
    position: absolute;
    inset: 50% 0 auto;
    justify-content: center;
  }
  progress {
    width: 96px;
    accent-color: var(--water);
  }
  .twin {
    display: grid;
    grid-auto-rows: max-content;
    gap: 16px;
    align-content: start;
    height: 100%;
    overflow: auto;
  }
  .twin > .table {
    max-height: none;
    min-height: max-content;
  }
  .caption {
    min-height: 58px;
    padding-block: 4px;
    font-size: 18px;
    line-height: 25px;
    overflow-wrap: anywhere;
  }
  .narrow .caption {
    /* Room for a long caption, so that the figure under it holds still. */
    min-height: 118px;
    font-size: 16px;
    line-height: 22px;
  }
  /* Where a lesson is doing the telling, the caption stays under the figure. */
  .narrow:not(:has(.lesson:not(.run))) .stage {
    order: 1;
  }
  .narrow .stage > .busy {
    position: fixed;
    z-index: 3;
    inset: 40% 8px auto auto;
  }
  dialog {
    width: min(560px, 100% - 16px);
    max-width: none;
    padding: 20px;
    border: 1px solid var(--ink);
    background: var(--paper);
    color: var(--ink);
  }
  dialog.sheet {
    width: min(620px, 100% - 16px);
    margin-top: min(12vh, 96px);
    padding: 0;
  }
  .sheet > div {
    padding: 16px 20px 20px;
  }
  .sheet img {
    max-height: 220px;
    object-fit: contain;
  }
  .address .field {
    width: 100%;
    font-size: 15px;
  }
  .unbroken {
    white-space: nowrap;
  }
  button.term {
    display: inline;
    min-width: 0;
    min-height: 0;
    padding: 0;
    border: 0;
    text-decoration: underline dotted var(--rule);
    text-underline-offset: 3px;
    cursor: help;
  }
  dialog::backdrop {
    background: #11171f99;
  }
`;

const notes = css`
  .notes {
    font-size: 14px;
    line-height: 20px;
  }
  .notes > .tabs > button:only-of-type[aria-expanded='false']::after {
    content: ' ▾' / '';
  }
  /* With no lesson above it, a panel scrolls between its two lines of tabs. */
  .with-margin .notes:only-child {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    margin-bottom: -8px;
  }
  .with-margin .notes:only-child > .panel {
    position: relative;
    flex: 1;
    margin-inline: -4px -16px;
    padding-inline: 4px 16px;
    overflow: auto;
  }
  .with-margin .notes:only-child > .tabs {
    column-gap: 4px;
  }
  .with-margin .notes:only-child > .tabs > button {
    flex: auto;
  }
  .notes > .tabs + .tabs {
    order: 1;
    border-top: 1px solid var(--hairline);
    border-bottom: 0;
  }
  .notes > .tabs + .tabs > button {
    margin-block: -1px 0;
    border-width: 2px 0 0;
  }
  .notes > .problem {
    position: sticky;
    top: 0;
    z-index: 1;
    margin-top: 8px;
  }
  .panel {
    max-width: 720px;
    padding-block: 10px;
  }
  .panel > * {
    flex: none;
  }
  .code .row b {
    margin-inline-end: auto;
  }
  .code pre {
    max-height: 420px;
    margin-top: 4px;
    overflow: auto;
    background: var(--well);
    line-height: 18px;
  }
  .code pre code {
    display: block;
    width: max-content;
    min-width: 100%;
    padding: 6px 8px;
    border-inline-start: 3px solid transparent;
    font-size: 13px;
  }
  .wrapped .code pre code {
    width: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    text-indent: 4ch hanging each-line;
  }
  .code pre code[aria-current] {
    border-color: var(--reed);
    background: color-mix(in srgb, var(--reed) 14%, transparent);
  }
`;

export const playerStyles: CSSResultGroup = [
  baseStyles,
  layout,
  themes,
  notes,
  figureStyles,
  tableStyles,
  fieldStyles,
  partStyles,
  transportStyles,
  lessonStyles,
  presenterStyles,
];
