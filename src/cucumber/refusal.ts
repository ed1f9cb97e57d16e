// Ends a run that cannot start. Thrown, the message would be buried under Cucumber's stack trace.

let reason: string | undefined;

export function refuse(message: string): never {
  reason = message;
  console.error(message);
  process.exit(1);
}

/** For the reports of a run that ended before Cucumber sent any message. */
export function describeRefusal(): string {
  return reason ?? "Cucumber ended before the run began. Its console output gives the cause.";
}
