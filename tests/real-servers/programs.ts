import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { listen } from '../servers/listen.ts';
import { OLLAMA_TEMPLATE, scriptedGguf } from '../servers/scripted-gguf.ts';

/** Runs a program from PATH on a free loopback port, in a folder that holds the scripted model. */
async function start(program, readyPath, configure) {
  const folder = await mkdtemp(join(tmpdir(), 'sidelong-server-'));
  await writeFile(
    join(folder, 'scripted.gguf'),
    scriptedGguf({ name: 'get_weather', arguments: { city: 'Oslo' } }),
  );
  const { port, origin, close: release } = await listen(() => {});
  await release();
  const { args, env } = await configure(port, folder);
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, ...env } };
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (text) => {
    log = (log + text).slice(-2000);
  });
  const ended = once(child, 'exit').catch(() => undefined);
  async function close() {
    child.kill();
    await ended;
    await rm(folder, { recursive: true, force: true });
  }
  try {
    await once(child, 'spawn').catch(() => {
      throw new Error(`${program} is not on PATH. docs/reference/models.md says how to install it.`);
    });
    const deadline = Date.now() + 60_000;
    while (!(await fetch(origin + readyPath).catch(() => undefined))?.ok) {
      if (child.exitCode !== null || child.signalCode) throw new Error(`${program} stopped:\n${log}`);
      if (Date.now() > deadline) throw new Error(`${program} was not ready in a minute:\n${log}`);
      await sleep(50);
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { origin, baseUrl: `${origin}/v1`, options, close };
}

export function startLlamaServer(contextTokens, model = 'scripted.gguf') {
  return start('llama-server', '/health', (port) => ({
    args: [
      '--model',
      model,
      ...`--host 127.0.0.1 --port ${port} --ctx-size ${contextTokens} --threads 1 --jinja --offline`.split(
        ' ',
      ),
    ],
  }));
}

export async function startOllama(contextTokens) {
  const ollama = await start('ollama', '/api/version', (port, folder) => ({
    args: ['serve'],
    env: {
      OLLAMA_HOST: `127.0.0.1:${port}`,
      OLLAMA_MODELS: join(folder, 'models'),
      OLLAMA_CONTEXT_LENGTH: String(contextTokens),
      OLLAMA_NO_CLOUD: '1',
    },
  }));
  const modelfile = `FROM ./scripted.gguf\nPARAMETER num_thread 1\nTEMPLATE """${OLLAMA_TEMPLATE}"""`;
  await writeFile(join(ollama.options.cwd, 'Modelfile'), modelfile);
  await promisify(execFile)('ollama', ['create', 'scripted'], ollama.options).catch(async (error) => {
    await ollama.close();
    throw error;
  });
  return ollama;
}

/** A site that has these `location` blocks. */
export function startNginx(locations) {
  return start('nginx', '/ready', async (port, folder) => {
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (kind) => `${kind}_temp_path ${folder}/${kind};`,
    );
    await writeFile(
      join(folder, 'nginx.conf'),
      `${process.getuid() === 0 ? 'user root;' : ''} daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off; ${temporary.join(' ')}
        server { listen 127.0.0.1:${port}; location /ready { return 204; } ${locations} }
      }`,
    );
    return { args: ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'] };
  });
}
