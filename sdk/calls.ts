// The schemas of all calls take a tenth of a second to build, which a program that makes none should not pay.
import type { LazyCall } from "../provider/program/call";

export function dataSource(name: string): LazyCall {
  return {
    name,
    nature: "data source",
    load: async () => (await import("../resources/data.js")).dataSourceNamed(name),
  };
}

export function operation(name: string): LazyCall {
  return {
    name,
    nature: "operation",
    load: async () => (await import("../resources/operations.js")).operationNamed(name),
  };
}
