import type { CallToolResult } from "@modelcontextprotocol/server";
import { describeMatrix, type Matrix } from "../readers/matrix";

/** What a tool has to say, already masked. */
export interface Outcome {
  lines: string[];
  data: Record<string, unknown>;
  /** Missing only when no reader ran. */
  matrix: Matrix | undefined;
  png?: Buffer;
  isError?: boolean;
}

export function toResult({ lines, data, matrix, png, isError = false }: Outcome): CallToolResult {
  const text = [...lines, "", `Matrix: ${matrix ? describeMatrix(matrix) : "no reader ran"}`].join("\n");
  const image = png ? [{ type: "image" as const, mimeType: "image/png", data: png.toString("base64") }] : [];
  return {
    content: [...image, { type: "text", text }],
    structuredContent: { ...data, matrix: matrix ?? null },
    isError,
  };
}
