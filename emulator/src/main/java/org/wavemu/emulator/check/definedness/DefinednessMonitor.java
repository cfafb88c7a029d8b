package org.wavemu.emulator.check.definedness;

import java.util.List;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Group;
import org.wavemu.memory.Allocation;

/** Adds the shadow of each computation to its block, and checks what decides where a wave goes. */
final class DefinednessMonitor implements Monitor {

  private final Definedness device;

  DefinednessMonitor(Definedness device) {
    this.device = device;
  }

  @Override
  public void groupBegins(Group group) {
    undefine(group.lds());
    for (int i = 0; i < group.waveCount(); i++) {
      undefine(group.wave(i).scratch());
      if (device.tracesOrigins()) {
        Origins.reset(group.wave(i));
      }
    }
  }

  private void undefine(Allocation memory) {
    memory.undefine();
    if (device.tracesOrigins()) {
      device.forgetWriters(memory);
    }
  }

  @Override
  public void beforeInstruction(Lowering at) {
    block(at).beginInstruction();
  }

  @Override
  public void beforeAccess(Lowering at, Access access, List<Word> data, boolean returns) {
    block(at).beforeAccess(access, data, returns);
  }

  @Override
  public void accessed(Lowering at, Access access, List<Word> data, List<Word> results) {
    block(at).accessed(access, results);
  }

  @Override
  public void branches(Lowering at, Word decider) {
    block(at).requireDefined(decider, "this branch");
  }

  @Override
  public void indexes(Lowering at, Word index) {
    block(at).requireDefined(index, "which register this uses");
  }

  @Override
  public void afterBlock(Lowering at) {
    block(at).end();
  }

  private ShadowedBlock block(Lowering at) {
    return at.notes(ShadowedBlock.class, () -> new ShadowedBlock(device, at));
  }
}
