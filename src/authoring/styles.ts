import { css } from 'lit';
import { controlStyles } from '../classroom/control-styles.ts';

export const authoringStyles = css`
  ${controlStyles}
  .authoring > .problem {
    position: sticky;
    top: 0;
    z-index: 1;
  }
  .authoring .field {
    text-overflow: ellipsis;
  }
  .authoring .sections > h3 button {
    display: flex;
    justify-content: space-between;
    width: 100%;
    min-height: 32px;
    padding: 5px 0;
    border-width: 1px 0 0;
    border-color: var(--hairline);
    border-radius: 0;
    font: 600 16px/22px var(--serif);
  }
  .authoring .sections > h3 button::after {
    color: var(--soft);
    content: '+' / '';
  }
  .authoring .sections > h3 [aria-expanded='true']::after {
    content: '−' / '';
  }
  .authoring .section {
    gap: 8px;
    padding-bottom: 12px;
  }
  .authoring .part {
    gap: 4px;
    padding-inline-start: 8px;
    border-inline-start: 2px solid var(--hairline);
  }
  .authoring .part.right {
    border-color: var(--reed);
  }
  .authoring .minor {
    gap: 2px 6px;
    font-size: 13px;
  }
  .authoring .minor button {
    min-height: 24px;
  }
  .authoring .minor button:not(.link) {
    padding: 0 6px;
  }
  .authoring .minor :is(b, .link) {
    margin-inline-end: auto;
    font-weight: 700;
  }
  .authoring .condition .row {
    flex-wrap: nowrap;
    gap: 4px;
    margin-top: 4px;
  }
  .authoring .condition .field {
    font-weight: 400;
  }
  .authoring .condition :is(input, button) {
    flex: none;
    max-width: 40%;
  }
  .authoring .numbered select {
    display: block;
    field-sizing: content;
    max-width: 100%;
    min-height: 24px;
    margin-inline-start: auto;
    border: 0;
    background: var(--paper);
    font-family: inherit;
  }
  .authoring .faults {
    min-height: 24px;
    padding: 2px 8px 0;
    border-inline-start: 3px solid var(--reed);
  }
  .authoring details.faults {
    border-color: var(--amber);
  }
  .authoring .faults ul {
    padding-inline-start: 18px;
  }
  .authoring .shelf li {
    display: flex;
    justify-content: space-between;
    border-bottom: 1px solid var(--hairline);
    overflow-wrap: anywhere;
  }
`;
