import { expect, test } from 'vitest';
import { fitted } from '../../../src/figure/labels.ts';
import { svgText } from '../../../src/figure/svg-text.ts';
import { Session } from '../../../src/player/session.ts';
import { picture } from '../../../src/player/share/documents.ts';
import { siteAddress } from '../../../src/player/share/origin.ts';
import { customers, load } from '../../../src/widgets/scd/examples.ts';
import { widget } from '../../../src/widgets/scd/widget.ts';

async function open(state) {
  const session = new Session(widget);
  await session.open(state, 'en');
  return session;
}

test('a picture of the reader’s own data holds no e-mail address, whole or cut short', async () => {
  const keys = ['ana@example.org', `beatriz.${'de.souza.'.repeat(6)}@example.org`];
  const scenario = customers([load('full', '02-01', ...keys.map((key) => [key, 'Natal']))]);
  const session = await open({ scenario, step: 99 });
  expect(svgText(picture(session, 'en'))).toMatch(/ana@.*beatriz/s);
  Object.defineProperty(session, 'usesOwnData', { value: true });
  const shared = svgText(picture(session, 'en'));
  expect(shared).not.toMatch(/@|beatriz/);
  expect(shared).toContain('Natal');
  expect(fitted('no address at all', 40)).not.toContain('@');
});

test('the lesson’s solution is told from the learner’s own work', async () => {
  const session = await open({ lesson: 'move', beat: 99 });
  const settled = () => expect.poll(() => session.runner.progress).toBeUndefined();
  expect(session.showsSolution).toBe(false);
  session.edit(session.lesson.script.solution);
  await settled();
  expect(session.showsSolution).toBe(true);
  session.edit({ ...session.state.scenario });
  await settled();
  expect(session.showsSolution).toBe(false);
});

test('opening something else closes the dialog', async () => {
  const session = await open({});
  session.openDialog('share');
  await session.open({ lesson: 'move' }, 'en');
  expect([session.dialog, session.loading]).toEqual([undefined, false]);
});

test('a published address needs no scheme, but must be a web address', () => {
  expect(siteAddress('example.org/play')).toBe('https://example.org/play/');
  expect(['play', 'javascript:alert(1)', '', undefined].map((typed) => siteAddress(typed))).toEqual(
    Array(4).fill(undefined),
  );
});
