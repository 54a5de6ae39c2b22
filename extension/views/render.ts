import { createElement, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { adoptStyles } from '../../components/ui/styles.ts';
import { type FeatureView, FeatureViews } from '../../components/view/features.tsx';
import { AllowSignIn } from '../../components/view/sign-in.ts';
import { allowSignIn } from '../chrome/sign-in-window.ts';
import css from './page.css?inline';

const found = {
  ...import.meta.glob<FeatureView>('../../components/features/*/*view.{ts,tsx}', {
    eager: true,
    import: 'view',
  }),
  ...import.meta.glob<FeatureView>('../features/*/view.{ts,tsx}', { eager: true, import: 'view' }),
};
/** Every feature's view. The extension's own takes the place of a shared one of the same name. */
const views = [...new Map(Object.values(found).map((view) => [view.name, view])).values()];

export function render(view: ReactNode): void {
  adoptStyles(document, css);
  createRoot(document.body.appendChild(document.createElement('main'))).render(
    createElement(FeatureViews, { value: views }, createElement(AllowSignIn, { value: allowSignIn }, view)),
  );
}
