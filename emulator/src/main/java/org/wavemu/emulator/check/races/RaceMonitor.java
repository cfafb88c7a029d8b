package org.wavemu.emulator.check.races;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Generation;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.check.races.AccessCheck.Site;
import org.wavemu.emulator.check.races.AccessCheck.Turn;
import org.wavemu.emulator.check.races.MemoryModel.Fence;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Word;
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
  private final Habits habits;
  private final Stripes stripes = new Stripes();
  private @Nullable LaunchOrder launch;
  private int wavesInGroup;

  /** A group lives for one launch, and so does what is in here. */
  private static final class Slot {
    @Nullable GroupOrder order;
  }

  public RaceMonitor(Code code, CodeObject object, Kernel kernel) {
    this.code = code;
    this.object = object;
    this.model = MemoryModel.of(kernel.descriptor());
    this.habits = Habits.of(code, object, kernel, model);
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
      int named = code.target().atLeast(Generation.GFX12_5) ? Group.NAMED_BARRIERS : 0;
      int barriers = habits.hasBarriers() ? 1 + named : 0;
      slot.order = new GroupOrder(Objects.requireNonNull(launch), group, wavesInGroup, barriers);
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
    if (fence != null
        || Habits.isBarrier(instruction)
        || instruction.name().startsWith("s_endpgm")) {
      loads(at).flush(at);
    }
    if (fence == Fence.WRITE_BACK || Habits.isBarrier(instruction)) {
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
    if (access.kind() == Access.Kind.LOAD && !access.coherent()) {
      loads(at).add(at, access);
      return effect;
    }
    loads(at).flush(at);
    Site site = siteOf(at, access);
    return (inputs, results) -> {
      int[] data = Arrays.copyOfRange(inputs, Access.OPERANDS, inputs.length);
      return new WatchedAccess(
          effect.bind(inputs, results), new AccessCheck(access.locate(inputs), data, site));
    };
  }

  @Override
  public void branches(Lowering at, Word decider) {
    loads(at).flush(at);
  }

  @Override
  public void afterBlock(Lowering at) {
    loads(at).flush(at);
    if (!at.instruction().name().startsWith("s_endpgm")) {
      tally(at).flush(at);
    }
  }

  private Site siteOf(Lowering at, Access access) {
    Touch touch =
        switch (access.kind()) {
          case LOAD -> Touch.ATOMIC_LOAD;
          case STORE -> access.coherent() ? Touch.ATOMIC_WRITE : Touch.STORE;
          case ATOMIC -> Touch.ATOMIC_WRITE;
        };
    boolean mayRelease = access.kind() != Access.Kind.LOAD && habits.observes();
    if (mayRelease) {
      tally(at).flush(at);
    }
    boolean observes = access.kind() != Access.Kind.STORE && at.instruction().has(Role.DST);
    return new Site(
        touch,
        turnOf(at, true),
        turnOf(at, false),
        mayRelease,
        observes,
        MemoryModel.isExchange(at.instruction()));
  }

  private Turn turnOf(Lowering at, boolean lds) {
    int stream = model.streamOf(at.instruction(), lds);
    return new Turn(stream, tally(at).pending(stream));
  }

  private static LoadBatch loads(Lowering at) {
    return at.notes(LoadBatch.class, LoadBatch::new);
  }

  private Tally tally(Lowering at) {
    return at.notes(Tally.class, () -> new Tally(model, habits));
  }

  private record Fenced(Fence fence) implements Step {
    @Override
    public void run(Wave wave) {
      orderOf(wave).waves[wave.index()].fence(fence);
    }
  }
}
