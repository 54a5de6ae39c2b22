import { offerService } from '../chrome/services.ts';

// Each loads on first use.
for (const [path, load] of Object.entries(
  import.meta.glob<object>('../{chrome,features/*}/*.offscreen.ts'),
)) {
  offerService(path.replace(/.*\/|\..*/g, ''), 'background-', load);
}
