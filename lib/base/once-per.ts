/** One value for each owner, made on first use and gone with it. */
export function oncePer<Owner extends object, T>(create: (owner: Owner) => T): (owner: Owner) => T {
  const values = new WeakMap<Owner, T>();
  return (owner) => {
    const value = values.get(owner) ?? create(owner);
    values.set(owner, value);
    return value;
  };
}
