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
  .codes {
    display: grid;
    gap: 8px 16px;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, max(400px, 40%)), 1fr));
  }
  .wide .codes {
    height: calc(100% - 32px);
    grid-auto-rows: max-content;
    overflow-y: auto;
  }
  .codes .script {
    grid-column: 1 / -1;
  }
  .codes .code pre code {
    width: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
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
