import { css } from 'lit';

export const styles = css`
  .scd,
  .linked > div {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    max-height: 100%;
  }
  .scd > .figure {
    flex: none;
  }
  .linked {
    display: flex;
    gap: 4px 20px;
    min-height: 0;
    padding-top: 4px;
    font-size: 14px;
    white-space: nowrap;
  }
  .linked > div {
    flex: 1 1 auto;
    max-height: none;
  }
  .linked > div + div {
    flex: 0 0 auto;
    min-width: 42%;
    max-width: 52%;
  }
  .narrow .linked > div {
    max-width: none;
    max-height: 240px;
  }
  .narrow .linked {
    flex-direction: column;
  }
  .linked caption {
    display: none;
  }
  .linked .table {
    scrollbar-width: thin;
  }
  .linked :is(th, td) {
    padding-block: 0;
  }
  .linked .why {
    white-space: normal;
    line-height: 16px;
  }
  .narrow .linked .why {
    display: block;
    min-width: 90px;
  }
  .table :is(.field, .remove) {
    min-height: 24px;
    padding: 0 4px;
    line-height: 22px;
  }
  .bar {
    display: flex;
    flex: none;
    gap: 4px;
    align-items: center;
    height: 28px;
  }
  .bar b {
    margin-inline: 4px auto;
  }
  .bar .search {
    width: 120px;
  }
  .bar .tab {
    padding: 0 4px;
    border-width: 0 0 2px;
    border-color: transparent;
    border-radius: 0;
    color: var(--soft);
  }
  .bar .tab[aria-pressed='true'] {
    border-color: var(--ink);
    background: none;
    color: var(--ink);
    font-weight: 700;
  }
  .linked th:has(.cut) {
    box-shadow: inset 3px 0 var(--ink);
  }
  .linked th:first-child {
    padding-inline-start: 8px;
  }
  .settings :is(.check, .add) {
    margin-inline-start: 12px;
    vertical-align: middle;
  }
  .settings select {
    max-width: 240px;
  }
  .loads > li {
    padding-block: 2px;
    border-bottom: 1px solid var(--hairline);
    list-style: none;
  }
  .loads .field-row {
    gap: 4px;
  }
  .loads :is(.kind, .link + select) {
    flex: 1 1 0;
    padding-inline: 4px;
    text-align: start;
  }
  .sql .code pre {
    max-height: 380px;
  }
  .sql .code pre code {
    width: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    text-indent: 4ch hanging each-line;
  }
`;
