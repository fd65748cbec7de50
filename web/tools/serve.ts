// Serves target/web until it is stopped.

import { host } from "./host.js";

const port = Number(process.argv[2]);
try {
  await host("target/web", "/", port);
  console.log(`Solstice is at http://localhost:${port}/`);
} catch (error) {
  console.error(`Cannot serve on port ${process.argv[2]}: ${(error as Error).message}. Give another as the argument.`);
  process.exitCode = 2;
}
