import { css } from 'lit';

/** Type and plain controls, shared by the site and the widgets. */
export const baseStyles = css`
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  h1,
  h2,
  h3,
  p,
  ul,
  ol,
  dl,
  dd,
  pre {
    margin: 0;
    padding: 0;
  }
  h1,
  h2 {
    font-family: var(--serif);
    font-weight: 600;
    text-wrap: balance;
  }
  h2 {
    font-size: 25px;
    line-height: 30px;
  }
  h3 {
    font-size: inherit;
  }
  code,
  kbd,
  pre,
  textarea {
    font-family: var(--mono);
    font-size: max(13px, 0.88em);
  }
  textarea {
    width: 100%;
    padding: 8px;
    border: 1px solid var(--rule);
    border-radius: 3px;
    background: var(--well);
    color: var(--ink);
    line-height: 18px;
    resize: vertical;
  }
  a {
    color: inherit;
    text-decoration-color: var(--rule);
    text-underline-offset: 3px;
  }
  :focus-visible {
    outline: 2px solid var(--ink);
    outline-offset: 1px;
  }
  button,
  .button {
    min-width: 28px;
    min-height: 28px;
    padding: 1px 10px;
    border: 1px solid var(--rule);
    border-radius: 3px;
    background: none;
    color: inherit;
    font: inherit;
    text-decoration: none;
    cursor: pointer;
  }
  :is(button, .button):hover {
    background: var(--well);
  }
  :is(button, .button).primary {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
    font-weight: 600;
  }
  button.quiet {
    border-color: transparent;
  }
  button.link {
    min-width: 24px;
    min-height: 24px;
    padding: 0;
    border: 0;
    text-align: inherit;
    text-decoration: underline dotted var(--soft);
    text-underline-offset: 3px;
  }
  button[aria-pressed='true'] {
    border-color: var(--ink);
    background: var(--well);
  }
  button:is(:disabled, [aria-disabled='true']) {
    background: none;
    opacity: 0.4;
    cursor: default;
  }
  summary {
    min-height: 24px;
    cursor: pointer;
  }
  .small {
    color: var(--soft);
    font-size: 13px;
    line-height: 18px;
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: 10px;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 8px;
    align-items: center;
  }
  .problem {
    padding: 4px 10px;
    border-inline-start: 3px solid var(--brick);
    background: var(--well);
    font-size: 15px;
    line-height: 22px;
    overflow-wrap: anywhere;
  }
  .evidence {
    padding: 0 6px;
    border: 1px solid var(--hairline);
    border-radius: 10px;
    color: var(--soft);
    font: 400 13px/18px var(--sans);
    white-space: nowrap;
  }
  .evidence.assumed {
    border: 1px dashed var(--amber);
    color: var(--ink);
  }
  .file {
    position: relative;
    display: inline-flex;
    align-items: center;
  }
  .file:focus-within {
    outline: 2px solid var(--ink);
  }
  .address {
    display: grid;
    gap: 4px;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;
