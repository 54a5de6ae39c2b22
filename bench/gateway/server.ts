import { serveGateway } from '../../cli/gateway/serve.ts';

// The gateway in a process of its own, so that its memory can be told from the load's.
const [upstream, origin = ''] = process.argv.slice(2);
const server = await serveGateway(
  {
    upstream,
    origins: [origin],
    models: ['m'],
    rateLimit: { requests: 1e9 },
    budget: { price: { input: 0, output: 0 } },
  },
  { host: '127.0.0.1', port: 0 },
);

process.on('message', () => {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  process.send?.(heapUsed + external);
});
process.on('disconnect', () => process.exit());
process.send?.(server.address());
