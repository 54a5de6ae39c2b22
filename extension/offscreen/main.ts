import { offerService } from '../chrome/services.ts';
import { WORKER_FILE } from '../chrome/worker-file.ts';

// Each loads on first use.
for (const [path, load] of Object.entries(
  import.meta.glob<object>('../{chrome,features/*}/*.offscreen.ts'),
)) {
  offerService(path.replace(/.*\/|\..*/g, ''), WORKER_FILE, load);
}
