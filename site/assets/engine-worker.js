// Runs the engine of a static copy away from the page, which stays responsive while the computer thinks.

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} run
 * @property {() => number} answer
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {string} address */
async function compile(address) {
  const response = await fetch(address);
  if (!response.ok) {
    throw new Error(`its file could not be read (${response.status})`);
  }
  // Not as a stream, since many file servers do not know the media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {string} address of the engine
 * @param {object} request
 */
async function ask(address, request) {
  // A new instance for each request, so that a failure of one cannot spoil the next.
  const instance = await WebAssembly.instantiate(await (compiled ??= compile(address)), { clock: { now: () => performance.now() } });
  const engine = /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  const start = engine.reserve(bytes.length);
  new Uint8Array(engine.memory.buffer).set(bytes, start);
  const length = engine.run();
  return JSON.parse(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, engine.answer(), length)));
}

addEventListener("message", async ({ data: { address, request }, ports: [reply] }) => {
  reply.postMessage(await ask(address, request).catch((error) => ({ error: `The engine failed: ${error.message}.` })));
});
