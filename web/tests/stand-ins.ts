// Scripts that make Chromium behave as another browser does, or fail as a driver does. Each runs before the page's own.

/** Safari 26 has the `uncapturederror` event, but setting this property does nothing there. */
export const NO_ERROR_PROPERTY = `delete GPUDevice.prototype.onuncapturederror;`;

/** Safari 26 fails a pipeline if a stage is given an override that its entry point does not use, even by way of a call. */
export const REFUSES_UNUSED_OVERRIDES = `{
  const sources = new WeakMap(), compile = GPUDevice.prototype.createShaderModule;
  GPUDevice.prototype.createShaderModule = function (wanted) {
    const module = compile.call(this, wanted);
    sources.set(module, wanted.code);
    return module;
  };
  const wordsReachedFrom = (source, entryPoint) => {
    const functions = source.replace(/\\/\\/.*|^override.*/gm, "").split(/^fn /m).slice(1);
    const bodies = new Map(functions.map((text) => [text.match(/\\w+/)[0], text.match(/\\w+/g)]));
    const reached = new Set([entryPoint]);
    for (const word of reached) bodies.get(word)?.forEach((used) => reached.add(used));
    return reached;
  };
  window.overridesChecked = 0;
  for (const method of ["createRenderPipeline", "createComputePipeline"]) {
    const build = GPUDevice.prototype[method];
    GPUDevice.prototype[method] = function (wanted) {
      for (const stage of [wanted.vertex, wanted.fragment, wanted.compute]) {
        for (const name of Object.keys(stage?.constants ?? {})) {
          window.overridesChecked++;
          if (!wordsReachedFrom(sources.get(stage.module), stage.entryPoint).has(name)) stage.entryPoint = "refused";
        }
      }
      return build.call(this, wanted);
    };
  }
}`;

/** Safari opens a picker and writes the clipboard only from within the user's event, and iOS forgets a loose input. */
export const ONLY_WITHIN_A_GESTURE = `{
  const isWithin = () => window.event?.isTrusted && ["click", "keydown", "touchend"].includes(window.event.type);
  const { click } = HTMLElement.prototype, { writeText, readText } = Clipboard.prototype;
  const refusal = () => Promise.reject(new DOMException("", "NotAllowedError"));
  HTMLInputElement.prototype.click = function () { if (isWithin() && this.isConnected) click.call(this); };
  Clipboard.prototype.writeText = function (text) { return isWithin() ? writeText.call(this, text) : refusal(); };
  Clipboard.prototype.readText = function () { return isWithin() || window.isTestReading ? readText.call(this) : refusal(); };
  document.execCommand = () => false;
}`;

/** Keeps count, for `gpuUse()` to give, of the devices, textures and buffers that are alive, and of what has no label. */
export const COUNTS_RESOURCES = `{
  const alive = new Map(), unlabelled = new Set(), devices = [];
  window.gpuUse = () => ({
    devices: devices.filter((device) => alive.has(device)).length,
    texels: [...alive.keys()].reduce((sum, thing) => sum + (thing instanceof GPUTexture ? thing.width * thing.height : 0), 0),
    buffers: [...alive.keys()].filter((thing) => thing instanceof GPUBuffer).length,
    unlabelled: [...unlabelled],
  });
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (wanted) {
    const device = (window.device = await request.call(this, wanted));
    devices.push(device);
    alive.set(device, device);
    return device;
  };
  for (const method of Object.getOwnPropertyNames(GPUDevice.prototype).filter((name) => name.startsWith("create"))) {
    const create = GPUDevice.prototype[method];
    GPUDevice.prototype[method] = function (wanted) {
      const made = create.call(this, wanted);
      if (!wanted?.label) unlabelled.add(method);
      if (made instanceof GPUTexture || made instanceof GPUBuffer) alive.set(made, this);
      return made;
    };
  }
  for (const { prototype } of [GPUDevice, GPUTexture, GPUBuffer]) {
    const { destroy } = prototype;
    prototype.destroy = function () {
      for (const [thing, device] of alive) if (thing === this || device === this) alive.delete(thing);
      destroy.call(this);
    };
  }
}`;

const onEachPipeline = (act: string) => `{
  const build = GPUDevice.prototype.createRenderPipeline;
  GPUDevice.prototype.createRenderPipeline = function (wanted) { ${act}; return build.call(this, wanted); };
}`;

/** The ways in which WebGPU can fail. */
export const FAILURES = {
  "a pipeline is invalid, in a browser without onuncapturederror": NO_ERROR_PROPERTY + onEachPipeline(`wanted.vertex.entryPoint = "missing"`),
  "a shader is too complex": onEachPipeline(
    `setTimeout(() => this.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error: new GPUInternalError("too complex") })))`,
  ),
  "a call throws": onEachPipeline(`throw new TypeError("an unknown member")`),
  "the canvas cannot be configured": `GPUCanvasContext.prototype.configure = () => { throw new TypeError("an unknown format"); };`,
  "no device is given": `GPUAdapter.prototype.requestDevice = () => Promise.reject(new DOMException("", "OperationError"));`,
  "no answer is given": `GPU.prototype.requestAdapter = () => new Promise(() => {});`,
  "every device is lost at once": onEachPipeline(`setTimeout(() => this.destroy())`),
};
