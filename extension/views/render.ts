import { createElement, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { HostParts } from '../../components/host-parts.ts';
import { FolderAccessContext } from '../../components/site/folder-access.ts';
import { adoptStyles } from '../../components/ui/styles.ts';
import { connectionParts } from './connection-parts.ts';
import { folderAccess } from './folder-access.ts';
import css from './page.css?inline';

export function render(view: ReactNode): void {
  adoptStyles(document, css);
  createRoot(document.body.appendChild(document.createElement('main'))).render(
    createElement(
      FolderAccessContext,
      { value: folderAccess },
      createElement(HostParts, { value: connectionParts }, view),
    ),
  );
}
