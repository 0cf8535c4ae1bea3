import { css } from 'lit';

export const lessonStyles = css`
  .lesson {
    max-width: 65ch;
    padding-bottom: 8px;
    line-height: 22px;
    overflow-wrap: anywhere;
  }
  .lesson h2 {
    font-size: 23px;
    line-height: 28px;
  }
  .phases {
    display: flex;
    gap: 4px;
  }
  .phases button {
    flex: 1;
    padding: 0;
    border-width: 3px 0 0;
    border-color: var(--ink);
    border-radius: 0;
    color: var(--soft);
    font-size: 13px;
    text-align: start;
  }
  .phases [aria-current] {
    color: var(--ink);
    font-weight: 700;
  }
  .phases [aria-current] ~ button {
    border-color: var(--hairline);
  }
  .options {
    display: grid;
    gap: 2px;
  }
  .option {
    position: relative;
    display: flex;
    gap: 8px;
    align-items: start;
    font-size: 15px;
    line-height: 21px;
  }
  label.option {
    padding: 5px 6px;
    border: 1px solid transparent;
    border-radius: 3px;
    cursor: pointer;
  }
  label.option:is(:hover, :has(:checked)) {
    background: var(--well);
  }
  label.option:has(:checked) {
    border-color: var(--plum);
  }
  label.option:has(:focus-visible) {
    outline: 2px solid var(--ink);
  }
  .letter {
    flex: none;
    width: 22px;
    height: 22px;
    border: 2px solid var(--plum);
    border-radius: 50%;
    font-size: 13px;
    font-weight: 700;
    line-height: 18px;
    text-align: center;
  }
  :checked + .letter {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
  }
  .right .letter {
    border-color: var(--reed);
    background: color-mix(in srgb, var(--reed) 25%, transparent);
  }
  .wrong .letter {
    border-color: var(--brick);
    border-style: dashed;
    text-decoration: line-through;
  }
  .verdict {
    font: 600 20px/24px var(--serif);
  }
  .lesson details {
    font-size: 15px;
  }
  .lesson summary {
    color: var(--soft);
  }
  .lesson details[open] summary {
    margin-bottom: 6px;
  }
  .goal {
    display: grid;
    gap: 2px;
    font-size: 15px;
    list-style: none;
  }
  .goal li {
    position: relative;
    padding-inline-start: 24px;
  }
  .goal .small {
    display: inline-block;
  }
  .goal li::before {
    position: absolute;
    inset: 4px auto auto 1px;
    width: 14px;
    height: 14px;
    border: 2px solid var(--rule);
    border-radius: 50%;
    content: '';
  }
  .goal .met::before {
    inset: 2px auto auto 4px;
    width: 8px;
    border-width: 0 3px 3px 0;
    border-color: var(--reed);
    border-radius: 0;
    rotate: 45deg;
  }
  .lesson[inert] > * {
    opacity: 0.4;
  }
  /* The panel that a task needs comes straight after it, and the way on after that. */
  .with-margin .lesson.turn {
    display: contents;
  }
  .with-margin .turn > .beat ~ * {
    order: 1;
  }
  /* It sticks only once the goal is met. To change its position then would lay out the whole margin again. */
  .with-margin .turn:not(.unsolved) > .onward {
    bottom: -8px;
  }
  .with-margin .turn > .onward {
    position: sticky;
    margin-block: -8px;
    padding-block: 8px;
    background: var(--paper);
  }
  /* On a phone the controls come straight after the task, and the way on is beside the transport. */
  .narrow .unsolved > .beat ~ * {
    display: none;
  }
  .standing {
    width: 100%;
    padding-top: 4px;
    font-weight: 700;
  }
  .standing > :last-child:not(.link) {
    flex: none;
  }
  .onward button {
    min-height: 36px;
  }
`;
