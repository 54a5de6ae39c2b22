import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type App, type Move, type Task, writes } from './task.ts';

const DIST = join(import.meta.dirname, '../node_modules/swagger-ui-dist');

const parameter = (name: string, place: string, more = {}): object => ({
  name,
  in: place,
  required: true,
  schema: { type: 'string', ...more },
});
const operation = (summary: string, ...parameters: object[]): object => ({
  summary,
  parameters,
  responses: { 200: { description: 'OK' } },
});

const spec = {
  openapi: '3.0.3',
  info: { title: 'Ferries', version: '1' },
  servers: [{ url: '/api' }],
  paths: {
    '/boats/{boat}': {
      get: operation('Read a boat', parameter('boat', 'path')),
      delete: operation('Retire a boat', parameter('boat', 'path')),
    },
    '/crossings': { get: operation('Find crossings', parameter('from', 'query'), parameter('to', 'query')) },
    '/notices': {
      post: operation('Raise a notice', parameter('level', 'query', { enum: ['calm', 'gale', 'storm'] })),
    },
  },
};

// The validator is a hosted service.
const HOME = `<!doctype html><html><head><meta charset="utf-8"><link rel="stylesheet" href="/swagger-ui.css"></head><body><div id="ui"></div>
<script src="/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({ dom_id: '#ui', validatorUrl: null, spec: ${JSON.stringify(spec)} })</script></body></html>`;

const app: App = {
  name: 'Swagger UI',
  rows: '.opblock',
  names:
    'opblock-summary-control opblock-summary-path opblock-summary-method opblock-summary-description opblock-body opblock-section try-out try-out__btn btn execute execute-wrapper opblock-control__btn parameters parameters-col_description'.split(
      ' ',
    ),
  serve(path): ReturnType<App['serve']> {
    if (path.startsWith('/api/')) return '{}';
    return path === '/' ? HOME : readFile(join(DIST, path), 'utf8').catch(() => undefined);
  },
  state: writes,
};

const send = (row: string, ...fills: Move[]): Move[] => [
  { act: 'click', css: '.opblock-summary-control', row },
  { act: 'click', css: '.try-out__btn', row },
  ...fills.map((move) => ({ ...move, row })),
  { act: 'click', css: '.execute', row },
];
const field = (name: string, text: string): Move => ({
  act: 'type',
  css: `input[placeholder=${name}]`,
  text,
});

export const swaggerTasks: Task[] = [
  {
    app,
    name: 'read',
    taught: { boat: 'heron' },
    replayed: { boat: 'puffin' },
    moves: ({ boat }) => send('Read a boat', field('boat', boat)),
    expected: ({ boat }) => `GET /api/boats/${boat}`,
  },
  {
    app,
    name: 'delete',
    taught: { boat: 'heron' },
    replayed: { boat: 'skua' },
    moves: ({ boat }) => send('Retire a boat', field('boat', boat)),
    expected: ({ boat }) => `DELETE /api/boats/${boat}`,
  },
  {
    app,
    name: 'query',
    taught: { from: 'oban', to: 'mull' },
    replayed: { from: 'uig', to: 'harris' },
    moves: ({ from, to }) => send('Find crossings', field('from', from), field('to', to)),
    expected: ({ from, to }) => `GET /api/crossings?from=${from}&to=${to}`,
  },
  {
    app,
    name: 'choose',
    taught: { level: 'gale' },
    replayed: { level: 'storm' },
    moves: ({ level }) => send('Raise a notice', { act: 'choose', css: '.parameters select', text: level }),
    expected: ({ level }) => `POST /api/notices?level=${level}`,
  },
];
