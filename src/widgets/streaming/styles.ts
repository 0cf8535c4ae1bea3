import { css } from 'lit';

export const styles = css`
  .toolbar {
    min-height: 34px;
  }
  .narrow .toolbar {
    margin-bottom: 8px;
  }
  .narrow:has(.lesson:not(.turn)) .toolbar {
    display: none;
  }
  .codes > * {
    margin-top: 6px;
  }
  .wide .codes {
    height: calc(100% - 34px);
    overflow-y: auto;
  }
  .story {
    display: grid;
    gap: 6px;
    padding-inline-start: 20px;
    overflow-wrap: anywhere;
  }
`;
