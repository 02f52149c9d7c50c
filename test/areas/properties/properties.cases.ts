import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import { defineProperty, SCHEMA, setValues, valuesOf } from "./support";

const STAGE = `${SCHEMA}/stage`;
const stage = {
  value_type: "single_select",
  allowed_values: ["live", "trial"],
  required: true,
  default_value: "trial",
};

export const cases: KindCase[] = [
  {
    kind: "OrgProperty",
    inputs: {
      name: "stage",
      valueType: "single_select",
      allowedValues: ["live", "trial"],
      required: true,
      defaultValue: "trial",
    },
    ask: (sandbox) => served(sandbox, STAGE),
    created: stage,
    update: {
      inputs: { allowedValues: ["trial", "retired"], description: "Life cycle" },
      expected: { ...stage, allowed_values: ["trial", "retired"], description: "Life cycle" },
    },
    edit: {
      make: (sandbox) => outside(sandbox, "PUT", STAGE, { ...stage, required: false, default_value: null }),
      drifted: ["defaultValue", "required"],
    },
    remove: (sandbox) => outside(sandbox, "DELETE", STAGE),
  },
  {
    kind: "RepoProperties",
    async inputs(sandbox) {
      await defineProperty(sandbox, "pci", { value_type: "true_false" });
      await defineProperty(sandbox, "regions", { value_type: "multi_select", allowed_values: ["eu", "us"] });
      return { repository: "api", properties: { pci: true, regions: ["eu", "us"] }, onDelete: "remove" };
    },
    ask: async (sandbox) => ({ pci: undefined, regions: undefined, ...(await valuesOf(sandbox, "api")) }),
    created: { pci: "true", regions: ["us", "eu"] },
    update: { inputs: { properties: { regions: "eu" } }, expected: { pci: undefined, regions: ["eu"] } },
    edit: { make: (sandbox) => setValues(sandbox, "api", { pci: "false" }), drifted: ["properties"] },
    destroyed: { pci: undefined, regions: undefined },
  },
];
