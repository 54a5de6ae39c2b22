import { version } from '../../package.json';

/** Named for the version: when an unpacked extension's files are replaced, Chrome keeps running a worker of the same name. */
export const WORKER_FILE = `background-${version}.js`;
