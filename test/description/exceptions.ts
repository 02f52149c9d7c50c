export interface Exception {
  match: RegExp;
  reason: string;
}

/** Where the client or the sandbox departs from the description on purpose. Matched against `EDITION METHOD /route: departure`. */
export const exceptions: Exception[] = [
  {
    match: /^\w+ GET \/orgs\/\{org\}\/audit-log: reply 200 /,
    reason: "Each action has fields of its own, which the list of audit events documents and the description does not.",
  },
  {
    match: /^cloud (POST|PUT) \S+\/rulesets\S*: reply 422 \/errors\/\* must be object$/,
    reason: "For rulesets, GitHub is reported to give each error as a plain sentence.",
  },
  {
    match:
      /^\w+ \w+ \S+\/rules(ets|\/branches)\S*: .*(\/(actor_)?type must be equal to one of the allowed values| has newer_\w+)$/,
    reason:
      "The description lacks the rules of the target `repository`. Tests also make up newer types and keys, which must survive a write.",
  },
  {
    match: /^\w+ PUT \S+\/rulesets\/\S+: request \S+ has automatic_copilot_code_review_enabled$/,
    reason: "GitHub adds it to the rule `pull_request`, and a write sends back what it does not manage.",
  },
  {
    match:
      /^server \w+ \S+\/rulesets\S*: .*(\/(target|source_type|bypass_mode|current_user_can_bypass) must be equal to one of the allowed values|\/parameters has (severity|minimum_coverage|max_coverage_drop))$/,
    reason: "Values of GitHub.com, sent only when the program declares them.",
  },
  {
    match: /^\w+ \w+ \S+\/environments(\/\{environment_name\})?: .* has can_admins_bypass$/,
    reason: "GitHub takes and returns it, as recordings of its replies show, and the description lacks it.",
  },
  {
    match: /^\w+ PUT \S+\/protection: request \/required_status_checks lacks contexts$/,
    reason: "The description requires `contexts`, but the server is reported to refuse it beside `checks`.",
  },
  {
    match: /^any GET \/repos\/\{owner\}\/\{repo\}\/contents: is not described$/,
    reason: "The root directory. OpenAPI cannot write the empty {path} that the prose allows.",
  },
  {
    match: /^any GET \/organizations\/\{org\}: is not described$/,
    reason: "An organization by its id. GitHub serves it, and its own links lead there.",
  },
  {
    match: /^any GET \/storage\/.*: is not described$/,
    reason: "Where the sandbox's redirects for logs and artifacts lead. It stands for another host.",
  },
  {
    match: /^\w+ (GET|PATCH) \/repos\/\{owner\}\/\{repo\}: reply 200 \/homepage must match format "uri"$/,
    reason: "A request may set any text as the homepage, and the reply has that text.",
  },
  {
    match:
      /^\w+ GET \S+\/(defaults|properties\/(repo|schema)|access\/ssh|compare\/\S+|labels|organization-roles|custom-repository-roles|autolinks|hosted-runners\/\S+): query has per_page$/,
    reason: "Every list is read as pages, so that none is cut short if the server starts to page it.",
  },
  {
    match: /^\w+ GET \S+: reply 200 \S*\/account lacks (name|slug|created_at|updated_at)$/,
    reason: "The description asks an installation's account to be a user and an enterprise at once. It is either.",
  },
  {
    match: /^server PUT \S+\/pages: request \/ has public$/,
    reason: "A field of Enterprise Cloud, sent only when the program declares it and the site differs.",
  },
  {
    match: /^\w+ PATCH \S+\/milestones\/\S+: request \/due_on must be string$/,
    reason: "Only null clears a due date. The description allows it in a reply alone.",
  },
  {
    match: /^server PUT \S+\/collaborators\/\S+: status 201 is not described$/,
    reason: "An invitation. The sandbox sends one unless it is told to be GitHub Enterprise Server, which has none.",
  },
  {
    match: /^server GET \/manage\/v1\/config\/nodes: query has cluster_role$/,
    reason: "The prose has the singular and the description the plural, so both are sent.",
  },
  {
    match:
      /^server \S+ \S+: request \S+ has (network_configuration_id|require_explicit_values|use_immutable_subject|mode|code_scanning_options|dependency_graph_autosubmit_action\w*|secret_scanning_(generic_secrets|extended_metadata))$/,
    reason: "Fields of GitHub.com, sent only when the program declares them.",
  },
  {
    match: /^server POST \S+\/dispatches: (request \/ has return_run_details|status 200 is not described)$/,
    reason:
      "GitHub.com then answers with the run. GitHub Enterprise Server ignores the field and answers 204, which is read too.",
  },
  {
    match: /^any GET \/(meta|rate_limit): is no route$/,
    reason: "Tests of a wrong base URL, which send these past the sandbox's prefix.",
  },
  {
    match: /^\w+ GET \S+\/external-groups: query page \/ must be integer$/,
    reason: "The prose calls it a token. The sandbox makes it one, and the client only follows the Link header.",
  },
  {
    match: /^\w+ GET \S+\/actions\/runs: query created \/ must match format "date-time"$/,
    reason: "The prose allows a range in search syntax, which the format does not.",
  },
  {
    match: /^server PATCH \S+: request \/code_scanning_default_setup_options must be object$/,
    reason: "Null resets it. The shared schema allows that, and the server's wraps it in an allOf that forgets to.",
  },
  {
    match: /^any GET \/organizations\/\{org\}\/team\/\{team_id\}: is not described$/,
    reason: "A team by its id. The description gives this path only in the prose of the path by slug.",
  },
  {
    match: /^any GET \S+\/hush\d+\/(secrets|variables): is no route$/,
    reason: "A test of masking plans a family that does not exist, without the check that would refuse it.",
  },
  {
    match: /^cloud GET \/orgs\/\{org\}\/repos: query type \/ must be equal to one of the allowed values$/,
    reason: "The value `public`, which the description of Server has and that of Enterprise Cloud lacks.",
  },
  {
    match:
      /^\w+ \w+ (\/orgs\/\{org\}|\/repos\/\{owner\}\/\{repo\}\/hooks): .*\/(blog|config\/url) must match format "uri"$/,
    reason: "Tests set a blog to plain text, and a webhook to a URL that browsers take and RFC 3986 does not.",
  },
  {
    match: /^\w+ GET \S+\/rules\/branches\/\S+: reply 200 \S+\/ruleset_source_type must be equal to one of the allowed/,
    reason:
      "An enterprise's ruleset applies to a branch too. The description has that source only for the ruleset itself.",
  },
  {
    match: /^\w+ PATCH \/orgs\/\{org\}: reply 422 \/(errors must be array| must match a schema in anyOf)$/,
    reason: "GitHub is reported to give `errors` as one string where a plan lacks a setting.",
  },
  {
    match:
      /^server (PATCH \S+: request \S+ has (members_can_create_public_pages|allow_auto_merge|secret_scanning_delegated_bypass\w*)|\w+ \S+\/properties\/schema\S*: .*\/value_type must be equal to one of the allowed values)$/,
    reason: "Fields and values of GitHub.com, sent only when the program declares them.",
  },
];

/** Published examples that no reader can take. Matched against `METHOD /route: error`. */
export const faultyExamples: Exception[] = [
  { match: /public-key: .*is no public key/, reason: "The example's key has 33 bytes, and a real one 32." },
  {
    match: /^GET \S+\/images\/custom: .*holds no list/,
    reason: "It is the example of another operation, and lacks the `images` that its schema requires.",
  },
  {
    match: /^GET \S+\/variables: .*expected string, received boolean/,
    reason: "One value is `true`, against its schema.",
  },
  { match: /^GET \/search\/issues: .*expected object, received string/, reason: 'Its items are abridged to "...".' },
  {
    match: /^GET \S+\/contents\/\{path\}: .*expected object, received array/,
    reason: "A directory in the default media type, given in answer to a request for the object media type.",
  },
];
