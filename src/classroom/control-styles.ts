import { css } from 'lit';

/** For the page and for a player's shadow root alike. */
export const controlStyles = css`
  .words {
    display: grid;
    gap: 2px;
  }
  .words > span {
    color: var(--soft);
    font-size: 13px;
    line-height: 18px;
  }
  .words textarea {
    field-sizing: content;
    min-height: 32px;
    padding: 4px 8px;
    font: inherit;
    overflow-wrap: anywhere;
  }
  @supports not (field-sizing: content) {
    .words textarea {
      min-height: 72px;
    }
  }
`;
