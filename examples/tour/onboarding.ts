import type * as pulumi from "@pulumi/pulumi";
import * as charter from "pulumi-charter";

/** A new service: its repository, its team with a new hire, their access and a secret. */
export function onboard(deployKey: pulumi.Output<string>): void {
  const people = new charter.OrgMembers("people", { members: ["team-lead", "new-hire"] });
  const ledger = new charter.Repository("ledger", { name: "ledger", description: "The ledger", autoInit: true });
  const team = new charter.Team("bookkeeping", { name: "Bookkeeping", parent: "platform" });

  new charter.TeamMembers(
    "bookkeeping",
    { team: team.name, maintainers: ["team-lead"], members: ["new-hire"] },
    { dependsOn: people },
  );
  new charter.RepoAccess("ledger", { repository: ledger.name, teams: { write: [team.name], read: ["billing"] } });
  new charter.RepoSecret("ledger-key", { repository: ledger.name, name: "LEDGER_KEY", value: deployKey });
}
