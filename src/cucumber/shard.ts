import { parseArgs } from "node:util";
import { AttachmentContentEncoding, type Envelope } from "@cucumber/messages";
import { SHARD_TYPE, type Shard } from "../reporting/record";

/** Cucumber tells a plugin nothing of it. The command line wins over the configuration. */
export function shardOf(configured: string | undefined): Shard | undefined {
  const { shard = configured } = parseArgs({ strict: false, options: { shard: { type: "string" } } }).values;
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(String(shard)) ?? [];
  return total ? { index: Number(index), total: Number(total) } : undefined;
}

export function shardMessage(shard: Shard): Envelope {
  const contentEncoding = AttachmentContentEncoding.IDENTITY;
  return { attachment: { mediaType: SHARD_TYPE, contentEncoding, body: JSON.stringify(shard) } };
}
