import { css } from 'lit';

export const styles = css`
  .add {
    margin-inline-start: 8px;
    line-height: 24px;
  }
  .settings select {
    max-width: 180px;
  }
  .figures > div {
    border-bottom: 1px solid var(--hairline);
  }
  .figures .line {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: space-between;
    min-height: 26px;
  }
  .figures .line > :last-child {
    text-align: end;
    white-space: nowrap;
  }
  .arithmetic {
    display: grid;
    gap: 4px;
    justify-items: start;
    margin-block: 2px 6px;
    padding: 8px;
    background: var(--well);
    overflow-wrap: anywhere;
  }
  .arithmetic code {
    font-weight: 600;
  }
  .ways {
    display: grid;
    gap: 8px;
    list-style: none;
  }
  .ways .row {
    flex-wrap: nowrap;
    justify-content: space-between;
  }
  .ways .row button {
    flex: none;
  }
  .bars {
    display: grid;
    grid-template-columns: 80px 1fr;
    gap: 0 8px;
    align-items: center;
  }
  .bars svg {
    width: 100%;
    height: 9px;
    background: var(--well);
  }
`;
