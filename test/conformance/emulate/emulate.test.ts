import { expect, test } from "vitest";
import { call } from "../../support/calls";
import { openSandbox } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { callCases } from "./data-sources";
import { kindCases } from "./kinds";
import { APP_ID, openEmulated } from "./server";

// The helpers take their clock from a sandbox. It gets no request, as the settings allow only emulate's address.

test.each(kindCases)("$kind is created, refreshed, updated and deleted", async (each) => {
  const server = await openEmulated();
  const stack = new Stack(await openSandbox(), server.env);
  const inputs = typeof each.inputs === "function" ? await each.inputs(server) : each.inputs;
  const ask = () => (typeof each.ask === "string" ? server.api("GET", each.ask) : each.ask(server));

  const deploy = async (step: string, changes: Props, expected: object) => {
    const program: Program = { it: [each.kind, { ...inputs, ...changes }] };
    expect(await stack.up(program)).toEqual({ it: step });
    expect(await ask()).toMatchObject(expected);
    expect(server.writes.splice(0)).not.toEqual([]);
    expect(await stack.refresh()).toEqual({});
    expect(await stack.up(program)).toEqual({ it: "same" });
    expect(server.writes).toEqual([]);
  };
  await deploy("create", {}, each.created);
  if (each.update) await deploy("update", each.update.inputs, each.update.expected);

  if (each.destroyFails) await expect(stack.destroy()).rejects.toThrow(each.destroyFails);
  else await stack.destroy();
  if (each.destroyed) expect(await ask()).toMatchObject(each.destroyed);
  else expect(await ask()).toBeUndefined();
});

test.each(Object.entries(callCases))("%s reads emulate", async (name, { args, asApp, gives }) => {
  const server = await openEmulated({ withApp: asApp });
  const app = { CHARTER_TOKEN: undefined, CHARTER_APP_ID: String(APP_ID), CHARTER_APP_PRIVATE_KEY: server.appKey };
  const given = typeof args === "function" ? await args(server) : args;
  expect(await call(await openSandbox(), name, given, { ...server.env, ...(asApp && app) })).toMatchObject(gives);
  expect(server.writes).toEqual([]);
});
