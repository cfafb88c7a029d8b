package org.wavemu.emulator.check.races;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Generation;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.check.races.MemoryModel.Fence;
import org.wavemu.emulator.check.races.WatchedAccess.Site;
import org.wavemu.emulator.check.races.WatchedAccess.Turn;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;

/**
 * Finds races from what orders the accesses, not from the schedule that happened to run. Each
 * access leaves a stamp in the history of its bytes, and each wave has a clock that says which
 * stamps are ordered before it.
 */
public final class RaceMonitor implements Monitor {
  private static final Attachment<Slot> ORDER = Attachment.of(Slot.class, Slot::new);

  private final Code code;
  private final CodeObject object;
  private final MemoryModel model;
  private final Stripes stripes = new Stripes();
  private @Nullable LaunchOrder launch;
  private int wavesInGroup;
  private @Nullable Boolean synchronises;

  /** A group lives for one launch, and so does what is in here. */
  private static final class Slot {
    @Nullable GroupOrder order;
  }

  public RaceMonitor(Code code, CodeObject object, Kernel kernel) {
    this.code = code;
    this.object = object;
    this.model = MemoryModel.of(kernel.descriptor());
  }

  static GroupOrder orderOf(Wave wave) {
    return Objects.requireNonNull(wave.group().state(ORDER).order);
  }

  @Override
  public void launchBegins(Grid grid) {
    launch = new LaunchOrder(model, new Stamps(grid, object.imageSize()), stripes);
    wavesInGroup = (int) Math.ceilDiv(grid.local().volume(), code.layout().lanes());
  }

  @Override
  public void groupBegins(Group group) {
    Slot slot = group.state(ORDER);
    if (slot.order == null) {
      boolean namedBarriers = code.target().atLeast(Generation.GFX12_5);
      slot.order =
          new GroupOrder(Objects.requireNonNull(launch), group, wavesInGroup, namedBarriers);
    }
    slot.order.begin(group);
  }

  @Override
  public void launchEnds() {
    launch = null;
  }

  @Override
  public void beforeInstruction(Lowering at) {
    Instruction instruction = at.instruction();
    Fence fence = model.fenceOf(instruction);
    tally(at).add(instruction);
    if (fence == Fence.WRITE_BACK || instruction.name().startsWith("s_barrier")) {
      tally(at).flush(at);
    }
    if (fence != null) {
      at.perform(new Fenced(fence));
    }
  }

  @Override
  public Effect around(Lowering at, Access access, Effect effect) {
    if (at.instruction().format() == Format.SCRATCH && access.path() != Access.Path.LDS) {
      return effect;
    }
    Site site = siteOf(at, access);
    return (inputs, results) ->
        new WatchedAccess(
            effect.bind(inputs, results),
            access.locate(inputs),
            Arrays.copyOfRange(inputs, Access.OPERANDS, inputs.length),
            site);
  }

  @Override
  public void afterBlock(Lowering at) {
    tally(at).flush(at);
  }

  private Site siteOf(Lowering at, Access access) {
    Touch touch =
        switch (access.kind()) {
          case LOAD -> access.coherent() ? Touch.ATOMIC_LOAD : Touch.LOAD;
          case STORE -> access.coherent() ? Touch.ATOMIC_WRITE : Touch.STORE;
          case ATOMIC -> Touch.ATOMIC_WRITE;
        };
    boolean mayRelease = access.kind() != Access.Kind.LOAD && synchronises();
    if (mayRelease) {
      tally(at).flush(at);
    }
    return new Site(
        touch,
        turnOf(at, true),
        turnOf(at, false),
        mayRelease,
        touch == Touch.ATOMIC_LOAD
            || (access.kind() == Access.Kind.ATOMIC && at.instruction().has(Role.DST)),
        model.atomicStoresLookPlain());
  }

  private Turn turnOf(Lowering at, boolean lds) {
    int stream = model.streamOf(at.instruction(), lds);
    return new Turn(stream, tally(at).pending(stream));
  }

  /** Whether any instruction of the program could see a release. If none can, none is recorded. */
  private synchronized boolean synchronises() {
    if (synchronises == null) {
      boolean found = false;
      for (int pc = (int) object.codeStart(); !found && pc < object.codeEnd(); ) {
        Instruction instruction = code.instructionAt(pc);
        found = instruction != null && MemoryModel.mayObserve(instruction);
        pc += instruction == null ? 4 : instruction.size();
      }
      synchronises = found;
    }
    return synchronises;
  }

  private Tally tally(Lowering at) {
    return at.notes(Tally.class, () -> new Tally(model));
  }

  private record Fenced(Fence fence) implements Step {
    @Override
    public void run(Wave wave) {
      orderOf(wave).waves[wave.index()].fence(fence);
    }
  }
}
