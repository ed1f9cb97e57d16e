// A desktop with a window manager, an Orca and one native program. It lasts for one visit, and so does its home folder.
import { PrivateDesktop } from "../../../app/native/private-desktop";
import type { ProgramChoice } from "../../../app/native/program";
import { CouldNotTest } from "../../../errors";
import { type Matrix, programMatrix } from "../../matrix";
import type { Listener, Reader } from "../../reader";
import { RealReader } from "../reader";
import { Orca } from "./orca";
import { requirePackages } from "./packages";
import { OrcaProgram } from "./program";
import { OrcaOnProgram } from "./program-backend";

export class ProgramStation {
  private readonly desktop = new PrivateDesktop({ forPrograms: true });
  private readonly orca = new Orca(this.desktop);

  async open(choice: ProgramChoice, version: string, listener: Listener): Promise<{ reader: Reader; matrix: Matrix }> {
    const { desktop, orca } = this;
    requirePackages({ forPrograms: true });
    await desktop.start();
    await orca.start(true);
    if (!orca.isAccelerated) {
      throw new CouldNotTest("Native programs need Earshot's accelerator, which does not work with this Orca.");
    }
    await orca.untilIdle();
    await orca.forgetSpeech();
    const program = new OrcaProgram(choice, desktop, orca, () => this.stop());
    const reader = new RealReader(program, listener, (host) => new OrcaOnProgram(orca, desktop, program, host));
    await reader.during(() => program.launch());
    return { reader, matrix: programMatrix("orca", version, choice.name, program.toolkit) };
  }

  async stop(): Promise<void> {
    await this.desktop.processes.stop();
    this.orca.close();
  }
}
