// A scenario's visit. It is kept beside the World, not on it, so that the steps work with any World.
import type { IWorld } from "@cucumber/cucumber";
import { interruption } from "../src/cucumber/interruption";
import { isRelayOpen, SECRET_TYPE } from "../src/cucumber/secret-relay";
import { CouldNotTest } from "../src/errors";
import { READERS } from "../src/readers/catalogue";
import { hostFor } from "../src/readers/hosts";
import { secretsIn } from "../src/settings/access";
import type { Settings } from "../src/settings/settings";
import { type Secret, Secrets } from "../src/speech/secrets";
import { Visit } from "../src/visit/visit";

const sessions = new WeakMap<IWorld, Session>();

/** The scenario in which the reader failed to start. It fails; later ones are skipped. */
let failedToStartIn: string | undefined;

/** The secrets of every scenario in this process. A site may show one again in a later scenario. */
export const everySecret = new Secrets();

export class Session {
  visit: Visit | undefined;
  scenarioId = "";
  featurePath = "";
  /** How many announcements the reports have been given. */
  reported = 0;
  /** Which of them were given as cut off or late, and how. */
  readonly reportedDoubts = new Map<number, string>();
  isMatrixReported = false;
  /** A trace would hold the secret key by key, and in its pictures. */
  hasUsedSecret = false;
  private starting: Promise<Visit> | undefined;

  constructor(private readonly world: IWorld) {}

  get settings(): Settings {
    const settings: Settings | undefined = this.world.parameters.earshot;
    if (settings) return settings;
    throw new CouldNotTest(
      "Earshot's settings are missing. Build the Cucumber configuration with Earshot's profile().",
    );
  }

  /** A retry of the scenario that failed must fail again, or the run would end green. */
  get readerFailedEarlier(): boolean {
    return failedToStartIn !== undefined && failedToStartIn !== this.scenarioId;
  }

  start(): Promise<Visit> {
    this.starting ??= this.startReader().then(async () => {
      interruption.throwIfAborted();
      const visit = await Visit.start(this.settings);
      this.visit = visit;
      for (const secrets of [visit.secrets, everySecret]) secrets.addCredentialsOf(this.settings.baseUrl ?? "");
      for (const secret of secretsIn(this.settings)) everySecret.add(secret);
      visit.secrets.onAdd = (secret) => this.share(secret);
      if (this.settings.trace) await tracing().startTrace(visit.reader.tabs.lend().context());
      return visit;
    });
    return this.starting;
  }

  private share(secret: Secret): void {
    this.hasUsedSecret = true;
    everySecret.learn(secret);
    if (isRelayOpen()) this.world.attach(JSON.stringify(secret), SECRET_TYPE);
  }

  private async startReader(): Promise<void> {
    try {
      const { exclusive, title } = READERS[this.settings.reader];
      if (exclusive && Number(process.env.CUCUMBER_TOTAL_WORKERS) > 1) {
        throw new CouldNotTest(
          `${title} can run only once at a time. Remove --parallel, or use --shard on several machines.`,
        );
      }
      await hostFor(this.settings);
    } catch (error) {
      failedToStartIn ??= this.scenarioId;
      throw error;
    }
  }
}

/** Loaded only when a trace was asked for. */
export function tracing(): typeof import("../src/reporting/trace") {
  return require("../src/reporting/trace");
}

export function sessionOf(world: IWorld): Session {
  const session = sessions.get(world) ?? new Session(world);
  sessions.set(world, session);
  return session;
}
