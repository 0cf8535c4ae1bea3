import { css } from 'lit';

export const styles = css`
  .figure-line {
    border-bottom: 1px solid var(--hairline);
  }
  .figure-line > .field-row {
    min-height: 26px;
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
