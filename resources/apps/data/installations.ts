import { z } from "zod";
import { defineDataSource, record } from "../../../provider/call";
import { count, repository, text } from "../../records";

const installations = z.array(
  record(
    "Installation",
    { id: count },
    {
      appId: count,
      appSlug: text,
      account: z
        .object({
          id: count,
          login: text,
          type: text,
          slug: text.describe("An enterprise has this in place of a login."),
        })
        .partial(),
      targetId: count,
      targetType: text,
      repositorySelection: text.describe("`all` or `selected`."),
      permissions: z.record(text, text).describe("The level of each permission, under the API's name for it."),
      events: z.array(text),
      htmlUrl: text,
      createdAt: text,
      updatedAt: text,
      suspendedAt: text,
    },
  ),
);

export const listInstallationRepositories = defineDataSource({
  name: "listInstallationRepositories",
  description:
    "The repositories that an App's installation can access. Requires GitHub App credentials, or an installation token.",
  scope: "org",
  access: { permissions: [], takes: ["installation"] },
  paged: { key: "repositories" },
  result: z.array(repository),
  path: () => "/installation/repositories",
});

export const listUserInstallations = defineDataSource({
  name: "listUserInstallations",
  description: "The installations of an App that a user can access. Requires the App's user access token.",
  scope: "global",
  access: { permissions: [], takes: ["user-app"] },
  paged: { key: "installations" },
  result: installations,
  path: () => "/user/installations",
});

export const listAppInstallations = defineDataSource({
  name: "listAppInstallations",
  description: "All installations of an App. Requires the settings `appId` and `appPrivateKey`.",
  scope: "global",
  access: { permissions: [] },
  auth: "app",
  paged: true,
  result: installations,
  path: () => "/app/installations",
});
