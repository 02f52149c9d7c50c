// Node loads this before a rehearsed program. It swaps the address of the engine's resource monitor for that of the
// gate, before any copy of the SDK has read it, and leaves the gate a note of the real one.
import { writeFileSync } from "node:fs";

const { CHARTER_GATE_ADDRESS: gate, CHARTER_GATE_NOTE: note } = process.env;
const flag = process.argv.findIndex((argument) => /^--monitor(=|$)/.test(argument));

if (gate && note && flag >= 0) {
  const index = process.argv[flag] === "--monitor" ? flag + 1 : flag;
  const [, prefix = "", monitor] = /^(--monitor=)?(.*)$/.exec(process.argv[index] ?? "") ?? [];
  writeFileSync(note, JSON.stringify({ monitor, pid: process.pid }));
  process.argv[index] = prefix + gate;
  // The processes that the program starts are not the program.
  delete process.env.CHARTER_GATE_NOTE;
}
