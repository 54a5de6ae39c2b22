import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadPackage } from '../packages.ts';
import { type Instance, tasksOf } from '../task.ts';

type Fields = Record<string, unknown>;
/** What is deployed: flows by label, and nodes by name. */
type Flows = Record<string, Fields>;

const inject = {
  type: 'inject',
  props: [{ p: 'payload' }, { p: 'topic', vt: 'str' }],
  payloadType: 'str',
  topic: '',
};
const debug = { type: 'debug', active: true, tosidebar: true, complete: 'payload', x: 420, wires: [] };
const FIRST = [
  { id: 'reminders', type: 'tab', label: 'Reminders' },
  { id: 'reports', type: 'tab', label: 'Reports' },
  { id: 'trial', type: 'tab', label: 'Old trial' },
  {
    ...inject,
    id: 'a',
    z: 'reminders',
    name: 'Morning',
    payload: 'Stand-up at 9',
    x: 150,
    y: 80,
    wires: [['b']],
  },
  { ...debug, id: 'b', z: 'reminders', name: 'Team log', y: 80 },
  {
    ...inject,
    id: 'c',
    z: 'reminders',
    name: 'Evening',
    payload: 'Lock the door',
    x: 150,
    y: 180,
    wires: [[]],
  },
  { ...debug, id: 'd', z: 'reminders', name: 'Desk log', y: 180 },
  {
    ...inject,
    id: 'e',
    z: 'reports',
    name: 'Weekly',
    payload: 'Send figures',
    x: 150,
    y: 80,
    wires: [['f']],
  },
  { ...debug, id: 'f', z: 'reports', name: 'Report log', y: 80 },
];

function read({
  type,
  label,
  name,
  info,
  disabled,
  payload,
  topic,
  repeat,
  wires,
}: Fields): [unknown, Fields] {
  if (type === 'tab') return [label, { info: String(info ?? '').trim(), disabled: Boolean(disabled) }];
  return [name, type === 'inject' ? { payload, topic, repeat: Number(repeat ?? 0), wires } : { type }];
}

/** Node-RED runs once in a process, so each task gets the same one with its flows put back. */
let running: Promise<string> | undefined;

async function launch(): Promise<string> {
  const red = loadPackage('node-red');
  const userDir = mkdtempSync(join(tmpdir(), 'node-red-'));
  process.on('exit', () => rmSync(userDir, { recursive: true }));
  const server = createServer((request, response) => red.httpAdmin(request, response));
  red.init(server, {
    userDir,
    flowFile: 'flows.json',
    credentialSecret: false,
    logging: { console: { level: 'error' } },
    telemetry: { enabled: false },
    externalModules: { palette: { allowInstall: false } },
    editorTheme: { tours: false },
  });
  await red.start();
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

async function start(): Promise<Instance<Flows>> {
  running ??= launch();
  const url = await running;
  const { flows } = loadPackage('node-red').runtime;
  const deploy = (nodes: object[]): Promise<void> =>
    flows.setFlows({ flows: { flows: structuredClone(nodes) } });
  await deploy(FIRST);
  return {
    url,
    drawingMs: 6000,
    state: async () => Object.fromEntries((await flows.getFlows({})).flows.map(read)),
    close: () => deploy([]),
  };
}

function rename(flows: Flows, from: string, to: string): void {
  flows[to] = flows[from];
  delete flows[from];
}

export const nodeRedTasks = tasksOf('node-red', start, [
  {
    id: 'message',
    prompt: 'Make the Morning node send "Stand-up at 10" instead, and deploy.',
    change: (flows) => Object.assign(flows.Morning, { payload: 'Stand-up at 10' }),
  },
  {
    id: 'rename',
    prompt: 'Rename the Reports flow to "Monthly reports" and deploy.',
    change: (flows) => rename(flows, 'Reports', 'Monthly reports'),
  },
  {
    id: 'wire',
    prompt: 'Connect the Evening node to Desk log, and deploy.',
    change: (flows) => Object.assign(flows.Evening, { wires: [['d']] }),
  },
  {
    id: 'repeat',
    late: true,
    prompt: 'Have the Weekly node in the Reports flow repeat every 12 hours, and deploy.',
    change: (flows) => Object.assign(flows.Weekly, { repeat: 12 * 3600 }),
  },
  {
    id: 'remove',
    late: true,
    prompt: 'Delete the flow called "Old trial" and deploy.',
    change: (flows) => delete flows['Old trial'],
  },
]);
