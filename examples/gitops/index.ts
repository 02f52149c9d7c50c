import * as charter from "pulumi-charter";

// A pull request can give a config key to any repository, so list only those that are meant for GitHub.
new charter.Organization("org", { from: "org", configKeys: ["ledger*"] });
