import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { minifySync } from 'vite';
import { expect, test } from 'vitest';
import { rename } from '../../tools/shrink/rename.ts';
import { reorder } from '../../tools/shrink/reorder.ts';
import { scopesOf, startOf } from '../../tools/shrink/scopes.ts';
import { statementsOf } from '../../tools/shrink/statements.ts';

const bundle = (body) => `(function(){${body}})();`;
const gzipped = (code) => gzipSync(code, { level: 9 }).length;

/** For each use of a name, where its variable is declared. */
const meanings = (code) =>
  scopesOf(code).scopes.flatMap(({ references }) =>
    references.map(({ identifier, resolved }) =>
      resolved?.identifiers[0] ? startOf(resolved.identifiers[0]) : identifier.name,
    ),
  );

function logOf(code) {
  const log = [];
  runInNewContext(code, { log: (value) => log.push(JSON.stringify(value)), $: 'global' });
  return log;
}

test('a real library keeps the meaning of every name, and gets smaller', () => {
  const source = readFileSync('node_modules/valibot/dist/index.cjs', 'utf8');
  const { code } = minifySync('library.js', bundle(source));
  const renamed = rename(code);
  expect(meanings(renamed)).toEqual(meanings(code));
  expect(gzipped(renamed)).toBeLessThan(gzipped(code));
});

test.each([
  ['a shorthand key', 'let x=1,y=2;log({x,y});let{z}={z:3};log(z)'],
  ['a var in a block', '(function(){{let q=1;var e;log(q)}log(e)})()'],
  ['an error that is never read', 'try{throw 1}catch(e){let q=2;log(q)}'],
  ['a default that reads an outer name', 'let q=1;((w=q)=>{let z=2;log([w,z])})()'],
  ['a class in a function', '(q=>{class e{static f=()=>[e.name,q]}log(e.f())})(1)'],
  ['a loop over an outer name', 'let q=[1,2];for(let w of q)log(w)'],
  [
    'more variables than letters',
    `(()=>{let ${[...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_'].map((name, index) => `${name}=${index}`)};(é=>log([$,é,a,Z]))(1)})()`,
  ],
])('renaming respects %s', (_, body) => {
  expect(logOf(rename(bundle(body)))).toEqual(logOf(bundle(body)));
});

test('only what reads nothing and calls nothing may move', () => {
  const { statements } = statementsOf(
    bundle(
      'var a=()=>b,b={c:[-1,`d`]},e=b,f={...b},g=class{h=e},i=class extends g{},j={[e]:1};function k(){}a();',
    ),
  );
  expect(statements.filter(({ movable }) => movable).map(({ text }) => text.match(/(\w)[=(]/)[1])).toEqual([
    ...'abgk',
  ]);
});

test('reordered programs do the same things in the same order', () => {
  const line = fc.record({
    kind: fc.nat(5),
    earlier: fc.nat(),
    words: fc.constantFrom('watermark', 'timepoint', 'checkpoint'),
  });
  let moved = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 10, maxLength: 40, size: 'max' }), (lines) => {
      const body = lines.map(({ kind, earlier, words }, index) => {
        const [name, other] = [`f${index + 1}`, `f${earlier % (index + 1)}`];
        const value = `[${other}(),count++,"${words.repeat(9)}"]`;
        return [
          `var ${name}=()=>${value};`,
          `function ${name}(){return${value}}`,
          `var v${index}=${value},${name}=()=>v${index};`,
          `var ${name}=()=>${value};kept.push(${name});`,
          `var ${name}=()=>${value};log(kept.map(f=>f()));`,
          `var ${name}=()=>${value};log(${name}());`,
        ][kind];
      });
      const code = bundle(`var count=0,kept=[],f0=()=>0;${body.join('')}log(count)`);
      const reordered = reorder(code);
      if (reordered.indexOf('f0=') !== code.indexOf('f0=')) moved++;
      expect(logOf(reordered)).toEqual(logOf(code));
    }),
    { numRuns: 60 },
  );
  expect(moved).toBeGreaterThan(0);
});
