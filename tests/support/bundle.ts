import { type Alias, build } from 'vite';

/** One module and all it imports as a minified classic script, whose exports land on `globalThis[name]`. */
export async function bundle(entry: string, name: string, alias: Alias[] = []): Promise<string> {
  const [result] = await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    resolve: { alias, dedupe: ['react', 'react-dom'] },
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { development: false } },
    build: { write: false, lib: { entry, name, formats: ['iife'] } },
  });
  return `${result.output[0].code};globalThis.${name}=${name};`;
}
