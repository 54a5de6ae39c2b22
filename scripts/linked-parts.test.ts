import { expect, test } from 'vitest';
import { asFunction } from './linked-parts.ts';

test('a part gets its imports, lazy ones too, from the linker, and returns its exports', async () => {
  const code = `import { a as one } from "./first.js"; import "./effect.js";
    var sum = 0; sum += one;
    function count(sum) { sum++; return import("./lazy.js").then(({ a }) => a + sum); }
    export { sum as total, count };`;
  const linked = [];
  const part = new Function(asFunction(code).replace('export default', 'return'))();
  const { total, count } = await part(async (name) => ({ a: linked.push(name) }));
  expect([total, await count(10), linked]).toEqual([1, 14, ['first', 'effect', 'lazy']]);
});

test.each([
  ['let n = 0; const next = () => n++; export { n, next };', 'exports "n" and assigns to it later'],
  ['import all from "./first.js";', 'default or namespace import'],
  ['export const n = 1;', 'exports a declaration'],
])('%s fails the build', (code, cause) => {
  expect(() => asFunction(code)).toThrow(cause);
});
