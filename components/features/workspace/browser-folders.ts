import { fileName } from '../../../lib/features/site-maps/index.ts';
import {
  assertFileCount,
  type Folder,
  type FolderFile,
  isSkippedName,
  type WritableFolder,
} from '../../../lib/features/workspace/files/folder.ts';

declare global {
  /** Only Chromium has it. */
  var showDirectoryPicker:
    | ((options: { id: string; mode: 'readwrite' }) => Promise<FileSystemDirectoryHandle>)
    | undefined;
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** What an `<input webkitdirectory>` gives. Each path starts with the folder's own name. */
export function chosenFolder(files: File[]): Folder {
  const [name = ''] = files[0]?.webkitRelativePath.split('/') ?? [];
  return {
    name,
    files: files.map((file) => ({
      path: file.webkitRelativePath.slice(name.length + 1),
      // The browser asks the disk for each size, so a folder of too many files is refused without them.
      get size(): number {
        return file.size;
      },
      read: () => bytesOf(file),
    })),
  };
}

async function listFiles(root: FileSystemDirectoryHandle): Promise<FolderFile[]> {
  const files: FolderFile[] = [];
  const folders = new Map([['', root]]);
  for (const [prefix, folder] of folders) {
    for await (const entry of folder.values()) {
      if (isSkippedName(entry.name)) continue;
      const path = prefix + entry.name;
      if (entry.kind === 'directory') folders.set(`${path}/`, entry);
      else {
        const file = await entry.getFile();
        assertFileCount(files.push({ path, size: file.size, read: () => bytesOf(file) }));
      }
    }
  }
  return files;
}

async function fileAt(
  root: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<FileSystemFileHandle> {
  let folder = root;
  for (const name of path.split('/').slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return folder.getFileHandle(fileName(path), { create });
}

function isNamed(error: unknown, name: string): boolean {
  return error instanceof DOMException && error.name === name;
}

/** Asks for a folder to write to. Undefined if the user chose none. */
export async function pickFolder(): Promise<WritableFolder | undefined> {
  const root = await globalThis
    .showDirectoryPicker?.({ id: 'workspace', mode: 'readwrite' })
    .catch((error) => {
      if (!isNamed(error, 'AbortError')) throw error;
    });
  if (!root) return undefined;
  return {
    name: root.name,
    files: await listFiles(root),
    current: async (path) => {
      try {
        return await bytesOf(await (await fileAt(root, path, false)).getFile());
      } catch (error) {
        if (isNamed(error, 'NotFoundError')) return undefined;
        throw error;
      }
    },
    // The browser writes to a temporary file and swaps it in on close.
    write: async (path, bytes) => {
      const stream = await (await fileAt(root, path, true)).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    },
  };
}
