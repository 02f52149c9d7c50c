import { expect } from "vitest";
import { nodes } from "../../../sandbox/routes/instance/nodes";
import type { Sandbox } from "../../../sandbox";
import type { Examples } from "../../support/calls";

function breakSecondNode(sandbox: Sandbox) {
  sandbox.state(nodes)[1]!.failure = "The disk is full.";
  return {};
}

export const examples: Examples = {
  getRateLimit: {
    sandbox: { quota: { core: 70, code_search: 9 } },
    check: ({ resources }) => expect(resources).toMatchObject({ core: { remaining: 70 }, codeSearch: { limit: 9 } }),
  },
  getLicense: {
    check: (license) =>
      expect(license).toMatchObject({ seats: 100, seatsUsed: 42, seatsAvailable: 58, daysUntilExpiration: 300 }),
  },
  getSecurityCommitters: {
    args: { enterprise: "acme-corp" },
    check: (report) =>
      expect(report).toMatchObject({
        totalAdvancedSecurityCommitters: 2,
        repositories: [
          { name: "acme/api", advancedSecurityCommitters: 2 },
          { name: "acme/docs", advancedSecurityCommittersBreakdown: [{ userLogin: "sandbox-admin" }] },
        ],
      }),
  },
  listManageSshKeys: {
    args(sandbox) {
      sandbox.state(nodes)[0]!.sshKeys.push("ssh-ed25519 AAAAC3Nz");
      return {};
    },
    check: (keys) => expect(keys).toEqual([{ key: "ssh-ed25519 AAAAC3Nz", fingerprint: expect.stringContaining(":") }]),
  },
  getSystemRequirements: {
    args: breakSecondNode,
    check(report) {
      expect(report.status).toBe("FAILED");
      expect(report.nodes[1].rolesStatus).toContainEqual({ role: "GitServer", status: "FAILED" });
    },
  },
  getClusterStatus: {
    args: breakSecondNode,
    check: ({ nodes: [, second] }) =>
      expect(second.services).toContainEqual({ name: "git", status: "CRITICAL", details: "The disk is full." }),
  },
  getClusterNodes: {
    args: { clusterRoles: ["WebServer", "StorageServer"] },
    check: (found) =>
      expect(found).toMatchObject({ topology: "Cluster", nodes: [{ hostname: "node-1" }, { hostname: "node-3" }] }),
  },
  getConfigRun: {
    async args(sandbox) {
      for (const run_id of ["first", "second"]) await sandbox.call("POST", "/manage/v1/config/apply", { run_id });
      sandbox.clock.advance(1000);
      return { runId: "first" };
    },
    check(status) {
      expect(status).toMatchObject({ running: false, successful: true });
      expect(status.nodes[0].runId).toBe("first");
    },
  },
};
