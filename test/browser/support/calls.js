/** The arguments of each call of a method while `work` runs. */
export async function callsOf(prototype, name, work) {
  const original = prototype[name];
  const calls = [];
  prototype[name] = function (...args) {
    calls.push(args);
    return original.apply(this, args);
  };
  try {
    await work();
  } finally {
    prototype[name] = original;
  }
  return calls;
}
