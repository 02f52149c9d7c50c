// Node loads this before a rehearsed program. It replaces the address of the engine's resource monitor with that of
// the gate, before any copy of the SDK has read it, and writes the real address to a file for the gate.
import { writeFileSync } from "node:fs";

const { CHARTER_GATE_ADDRESS: gate, CHARTER_GATE_NOTE: note } = process.env;
const flag = process.argv.findIndex((argument) => /^--monitor(=|$)/.test(argument));

if (gate && note && flag >= 0) {
  const index = process.argv[flag] === "--monitor" ? flag + 1 : flag;
  const [, prefix = "", monitor] = /^(--monitor=)?(.*)$/.exec(process.argv[index] ?? "") ?? [];
  writeFileSync(note, JSON.stringify({ monitor, pid: process.pid }));
  process.argv[index] = prefix + gate;
  // Child processes of the program must not be redirected.
  delete process.env.CHARTER_GATE_NOTE;
}
