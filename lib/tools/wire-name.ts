/** The name as a model sees it: providers refuse dots, and more than 64 characters. */
export function wireName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64);
}
