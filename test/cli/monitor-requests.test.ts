import * as messages from "@pulumi/pulumi/proto/resource_pb";
import { expect, test } from "vitest";
import { foreignIn } from "../../gitops/rehearse/monitor-requests";

const OURS = "pulumi-nodejs:dynamic/charter:OrgSecret";
const register = (type: string) =>
  new messages.RegisterResourceRequest().setType(type).setName("a").setParent("p".repeat(300));
const read = (type: string) => new messages.ReadResourceRequest().setId("1").setType(type).setName("a");
const invoke = (token: string) => new messages.ResourceInvokeRequest().setTok(token);

test.each([
  ["RegisterResource", register(OURS).setCustom(true), undefined],
  ["RegisterResource", register("my:index:Component"), undefined],
  ["RegisterResource", register("cloud:index:Disk").setCustom(true), 'cloud:index:Disk "a"'],
  ["RegisterResource", register("cloud:index:Cluster").setRemote(true), 'cloud:index:Cluster "a"'],
  ["ReadResource", read(OURS), undefined],
  ["ReadResource", read("cloud:index:Disk"), 'cloud:index:Disk "a"'],
  ["Invoke", invoke("pulumi:pulumi:getResource"), undefined],
  ["Invoke", invoke("cloud:index:getZone"), "the function cloud:index:getZone"],
  ["Call", new messages.ResourceCallRequest().setTok("cloud:index:Disk/wipe"), "the method cloud:index:Disk/wipe"],
  ["SomethingNew", invoke("x"), "the request SomethingNew"],
])("%s, as the SDK writes it (%#)", (method, message, expected) => {
  const frame = Buffer.concat([Buffer.alloc(5), message.serializeBinary()]);
  const path = `/pulumirpc.ResourceMonitor/${method}`;
  expect(foreignIn(path, frame)).toBe(expected);
  expect(foreignIn(path, frame.subarray(0, -1))).toBe(`the request ${method}`);
  expect(foreignIn(path, frame.fill(1, 0, 1))).toBe(`the request ${method}`);
});
