// The one script of a published page, which its workers run too.

void ("document" in globalThis ? import("./main.js") : import("./worker.js"));
