/**
 * What `react-dom/client` resolves to where the widget brings its own renderer: Preact, at a tenth of the
 * bytes, and the habits of React that the components rely on and Preact lacks.
 */
import { type ComponentChildren, isValidElement, options, type Ref, type VNode } from 'preact';

export { createRoot } from 'preact/compat/client';

interface ElementProps {
  autoFocus?: boolean;
  spellCheck?: boolean;
  spellcheck?: boolean;
  dir?: string;
  DIR?: string;
  checked?: boolean;
  value?: unknown;
  onChange?(event: Event): void;
}

const mounted = new WeakSet<HTMLElement>();

/** The browser heeds the attribute once in a page's life. React focuses each such element as it mounts. */
function focusing(own: Ref<HTMLElement> | undefined, wanted: boolean | undefined): Ref<HTMLElement> {
  return (element) => {
    if (typeof own === 'function') own(element);
    else if (own) own.current = element;
    if (!element || mounted.has(element)) return;
    mounted.add(element);
    if (wanted) element.focus();
  };
}

/** A switch or a choice shows its state, and so does not move when the change is refused. */
function holding({ onChange }: ElementProps, shown: ElementProps): ElementProps['onChange'] {
  return (event) => {
    onChange?.(event);
    if (event.target) Object.assign(event.target, shown);
  };
}

/**
 * React matches a child with no key by its place. Preact takes any sibling of the same tag, so a `div` that
 * appears would take over the next one, and its buttons would lose the focus. The first needs no key.
 */
function keyByPlace(children: ComponentChildren): void {
  if (!Array.isArray(children)) return;
  for (const [place, child] of children.entries())
    if (place && isValidElement(child)) child.key ??= `.${place}`;
}

// Preact would run effects a frame later, and so miss a key meant for what has just appeared.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

const normalize = options.vnode;

options.vnode = (vnode: VNode<ElementProps & object>) => {
  normalize?.(vnode);
  keyByPlace(vnode.props.children);
  if (typeof vnode.type !== 'string') return;
  const { props } = vnode;
  const { autoFocus, spellCheck, checked, value } = props;
  if ('autoFocus' in props) {
    props.autoFocus = undefined;
    vnode.ref = focusing(vnode.ref, autoFocus);
  }
  // As a property, a direction that is taken away would stay behind as an empty attribute.
  if ('dir' in props) Object.assign(props, { DIR: props.dir, dir: undefined });
  // In its other spelling, `false` would only remove the attribute.
  if (spellCheck !== undefined) props.spellcheck = spellCheck;
  if (checked !== undefined) props.onChange = holding(props, { checked });
  else if (vnode.type === 'select' && value !== undefined) props.onChange = holding(props, { value });
};
