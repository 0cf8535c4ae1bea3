import { css } from 'lit';

export const styles = css`
  .panel {
    overflow-wrap: anywhere;
  }
  .panel .table {
    overflow-wrap: normal;
  }
  .journey code {
    display: block;
  }
  .chain {
    list-style: none;
  }
  .chain li {
    position: relative;
    margin-inline-start: 4px;
    padding: 1px 0 1px 12px;
    border-inline-start: 1px solid var(--rule);
  }
  .chain li::before {
    content: '';
    position: absolute;
    top: 8px;
    left: -5px;
    width: 9px;
    height: 9px;
    border: 1.5px solid var(--rule);
    border-radius: 50%;
    background: var(--paper);
  }
  .chain li[aria-current='step']::before {
    border-color: var(--ink);
    background: var(--ink);
  }
  .chain li:last-child {
    font-weight: 600;
  }
  .chain button {
    color: var(--soft);
    font-weight: 400;
    white-space: nowrap;
  }
  dialog.door {
    width: min(1400px, 100% - 16px);
    height: calc(100% - 16px);
    max-height: 900px;
    padding: 0;
  }
  dialog.door[open] {
    display: flex;
    flex-direction: column;
  }
  .door > .row {
    padding: 6px 16px;
    border-bottom: 1px solid var(--hairline);
  }
  .door > .row button {
    margin-inline-start: auto;
  }
  .door > :last-child {
    flex: 1 1 0;
    overflow: auto;
  }
`;
