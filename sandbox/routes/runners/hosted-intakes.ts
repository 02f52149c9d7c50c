import { z } from "zod";
import { type Context, accounts, intake } from "../../kit";
import { DEFAULT_GROUP_ID, fleet, fleetOf } from "./fleet";
import { type Image, offer } from "./offer";

const DETAIL = { detail: true };

const image = z.object({
  id: z.coerce.string(),
  platform: z.string().default(""),
  size_gb: z.number().default(0),
  display_name: z.string().default(""),
  source: z.string(),
});
const size = z.object({ id: z.string(), cpu_cores: z.number(), memory_gb: z.number(), storage_gb: z.number() });
const runner = z.object({
  id: z.number(),
  name: z.string(),
  runner_group_id: z.number().default(DEFAULT_GROUP_ID),
  platform: z.string(),
  image_details: image.extend({ version: z.string().nullish() }).nullable(),
  machine_size_details: size,
  status: z.enum(["Ready", "Shutdown", "Stuck"]).catch("Ready"),
  maximum_runners: z.number().default(10),
  public_ip_enabled: z.boolean().default(false),
  image_gen: z.boolean().default(false),
});

const UNKNOWN_IMAGE = { ...image.parse({ id: "unknown", source: "custom" }), version: null };

const isSameImage = (a: Pick<Image, "id" | "source">, b: Pick<Image, "id" | "source">): boolean =>
  a.id === b.id && a.source === b.source;

function offerImages(ctx: Context, images: Image[]): void {
  const offered = ctx.state(offer);
  offered.images = [...images, ...offered.images.filter((old) => !images.some((each) => isSameImage(each, old)))];
}

function offerSizes(ctx: Context, sizes: z.output<typeof size>[]): void {
  const offered = ctx.state(offer);
  offered.sizes = [...sizes, ...offered.sizes.filter((old) => !sizes.some(({ id }) => id === old.id))];
}

/** Drops the sandbox's own images and sizes. The server's catalog is taken in after every list of runners. */
function offerOnlyWhatIsUsed(ctx: Context): void {
  const runners = ctx.state(accounts).orgs.flatMap(({ id }) => fleetOf(ctx, id).hosted);
  const offered = ctx.state(offer);
  offered.images = offered.images.filter((each) => runners.some((used) => isSameImage(used.image, each)));
  offered.sizes = offered.sizes.filter(({ id }) => runners.some((used) => used.size === id));
}

export const hostedRunnersIntake = intake(z.object({ runners: z.array(runner) }), (ctx, { runners }) => {
  fleet(ctx).hosted = runners.map(({ image_details, machine_size_details, platform, ...rest }) => {
    const { version, ...details } = image_details ?? UNKNOWN_IMAGE;
    // A runner can outlive the image or the size that it was made from.
    offerImages(ctx, [{ ...details, platform }]);
    offerSizes(ctx, [machine_size_details]);
    return { ...rest, image: { id: details.id, source: details.source, version }, size: machine_size_details.id };
  });
  offerOnlyWhatIsUsed(ctx);
});

export const imagesIntake = intake(
  z.object({ images: z.array(image) }),
  (ctx, { images }) => offerImages(ctx, images),
  DETAIL,
);

export const sizesIntake = intake(
  z.object({ machine_specs: z.array(size) }),
  (ctx, { machine_specs }) => offerSizes(ctx, machine_specs),
  DETAIL,
);

export const customImagesIntake = intake(
  z.object({ images: z.array(z.object({ id: z.number(), name: z.string(), platform: z.string() })) }),
  (ctx, { images }) => {
    fleet(ctx).images = images.map((each) => ({ ...each, versions: [] }));
  },
  DETAIL,
);
