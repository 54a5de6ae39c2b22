import { createElement, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { adoptStyles } from '../../components/ui/styles.ts';
import { type FeatureView, FeatureViews } from '../../components/view/features.tsx';
import css from './page.css?inline';

/** Every feature's, of which a view shows those that the worker has on its list. */
const views = Object.values(
  import.meta.glob<FeatureView[]>('../features/*/view.{ts,tsx}', { eager: true, import: 'views' }),
).flat();

export function render(view: ReactNode): void {
  adoptStyles(document, css);
  createRoot(document.body.appendChild(document.createElement('main'))).render(
    createElement(FeatureViews, { value: views }, view),
  );
}
