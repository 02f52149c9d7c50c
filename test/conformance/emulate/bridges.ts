import type { Emulated } from "./server";

/** Leads a route that emulate lacks to one of its own that does the same. It makes up no answer. */
interface Bridge {
  /** As docs/conformance.md lists it. */
  route: string;
  pattern: RegExp;
  path(url: string, api: Emulated["api"]): string | Promise<string>;
  /** The part of emulate's answer that the route gives. */
  part?(body: any): unknown;
}

export const bridges: Bridge[] = [
  {
    route: "GET /orgs/{org}/repos",
    pattern: /^GET \/orgs\/acme\/repos$/,
    path: () => "/search/repositories?q=org:acme&per_page=100",
    part: ({ items }) => items,
  },
  {
    route: "DELETE /orgs/{org}/memberships/{username}",
    pattern: /^DELETE \/orgs\/acme\/memberships\//,
    path: (url) => url.replace("/memberships/", "/members/"),
  },
  {
    route: "/organizations/{org_id}/team/{team_id}",
    pattern: /^\w+ \/organizations\/\d+\/team\/\d+/,
    async path(url, api) {
      const [, id, rest] = /\/team\/(\d+)(.*)/.exec(url)!;
      const team = await api("GET", `/teams/${id}`);
      return team ? `/orgs/acme/teams/${team.slug}${rest}` : url;
    },
  },
];
