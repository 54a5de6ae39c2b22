import {
  describe,
  give,
  onWaiting,
  restore,
  start,
  status,
  take,
} from '../../../lib/features/translate/page/translation.ts';
import { expose } from '../../chrome/expose.ts';

onWaiting(() => void chrome.runtime.sendMessage('sidelong.translate').catch(() => {}));
expose('translate', { describe, give, restore, start, status, take });
