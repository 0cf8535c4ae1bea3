import { css } from 'lit';

export const styles = css`
  .tray {
    gap: 8px;
    padding: 12px;
    border: 1px dashed var(--rule);
    border-radius: 3px;
  }
  .tray textarea {
    flex: 1 1 110px;
    width: 0;
    height: 28px;
    padding: 4px 6px;
    overflow: hidden;
    font: 13px/18px var(--sans);
    white-space: nowrap;
    resize: none;
  }
  .tray textarea::placeholder {
    color: var(--soft);
  }
  .samples button,
  .sources button {
    display: block;
    color: var(--ink);
  }
  .sources {
    scroll-margin-top: 90px;
  }
  .sources,
  .findings {
    overflow-wrap: anywhere;
  }
  .findings .whole {
    white-space: nowrap;
  }
  .findings ul {
    padding-inline-start: 16px;
  }
  .findings li {
    margin-top: 4px;
  }
  .findings li::marker {
    color: var(--rule);
  }
  dialog.review[open] {
    display: flex;
    flex-direction: column;
    gap: 12px;
    width: min(1120px, 100% - 16px);
    max-height: calc(100% - 32px);
    padding: 16px 20px;
  }
  .review h2 {
    outline: none;
  }
  .chosen > * {
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .chosen > button {
    border-color: transparent;
    background: var(--well);
  }
  .understood {
    display: flex;
    gap: 20px;
    min-height: 80px;
    border-block: 1px solid var(--hairline);
  }
  .understood > * {
    position: relative;
    gap: 16px;
    padding: 12px 4px;
    overflow: auto;
    scrollbar-width: thin;
  }
  .understood > * > * {
    flex: none;
  }
  .understood h3 {
    overflow-wrap: anywhere;
  }
  .questions {
    flex: 0 0 370px;
    padding-inline-end: 16px;
    border-inline-end: 1px solid var(--hairline);
  }
  .question span {
    overflow-wrap: anywhere;
  }
  .question .field-row .field {
    text-align: start;
  }
  .question.open {
    margin-block: 4px;
    padding: 0 0 4px 8px;
    border-inline-start: 3px solid var(--amber);
  }
  .previews {
    flex: 1;
    min-width: 0;
  }
  .preview h3 .small {
    margin-inline-start: 6px;
    font-weight: 400;
  }
  .preview .table {
    max-height: none;
    font-size: 13px;
    scrollbar-width: thin;
  }
  .preview :is(th, td) {
    max-width: 220px;
    padding-inline: 0 14px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .preview th b {
    display: block;
    margin-bottom: 2px;
    color: var(--ink);
  }
  .preview th:not(.unused) {
    border-bottom: 2px solid var(--water);
  }
  .preview .unused {
    color: var(--soft);
  }
  .skipped {
    margin-top: 4px;
    font-size: 13px;
  }
  .skipped li {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .review-end {
    justify-content: end;
  }
  .review-end > p {
    flex: 1 1 260px;
  }
  .narrow dialog.review[open] {
    padding: 12px;
  }
  .narrow .review h2 {
    font-size: 20px;
  }
  .narrow .understood {
    display: block;
    overflow: auto;
  }
  .narrow .questions {
    padding-inline-end: 4px;
    border: 0;
  }
`;
