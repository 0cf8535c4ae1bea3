import { css } from 'lit';

export const styles = css`
  .toolbar {
    align-content: start;
    justify-content: space-between;
    min-height: 32px;
    font-size: 14px;
  }
  .narrow .toolbar {
    margin-bottom: 8px;
  }
  .toolbar .row {
    gap: 4px;
  }
  .codes > * {
    margin-top: 6px;
  }
  .wide .codes {
    height: calc(100% - 32px);
    overflow-y: auto;
  }
  .group {
    display: flex;
    flex-direction: column;
    padding-top: 6px;
    border-top: 1px solid var(--hairline);
  }
  .panel .group:first-child {
    padding-top: 0;
    border: 0;
  }
  .story {
    display: grid;
    gap: 6px;
    padding-inline-start: 20px;
    overflow-wrap: anywhere;
  }
`;
