import type { chatStrings } from './chat.ts';
import type { commonStrings } from './common.ts';
import type { failureStrings } from './failures.ts';
import type { markdownStrings } from './markdown.ts';
import type { modelStrings } from './models.ts';
import type { permissionStrings } from './permissions.ts';
import type { settingsStrings } from './settings.ts';
import type { siteStrings } from './site.ts';
import type { toolStrings } from './tools.ts';
import type { widgetStrings } from './widget.ts';

/** The catalog of all interface text. Each section is a file, so that it loads with the views that use it. */
export type Strings = typeof chatStrings &
  typeof commonStrings &
  typeof failureStrings &
  typeof markdownStrings &
  typeof modelStrings &
  typeof permissionStrings &
  typeof settingsStrings &
  typeof siteStrings &
  typeof toolStrings &
  typeof widgetStrings;
