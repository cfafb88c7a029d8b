package org.wavemu.emulator.wave;

import java.util.Arrays;
import java.util.function.Consumer;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.GroupId;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** A work-group: its waves, LDS and barriers. One host thread runs it, and reuses it afterwards. */
public final class Group extends Attachment.Holder {
  /** The named barriers of gfx12.5 are numbered from 1 to this. */
  public static final int NAMED_BARRIERS = 16;

  private final Code code;
  private final AddressSpace memory;
  private final Consumer<Fault> faults;
  private final Allocation lds;
  private final Wave[] waves;
  private final Barrier[] barriers = new Barrier[1 + NAMED_BARRIERS];
  private int x;
  private int y;
  private int z;
  private int waveCount;
  private int liveWaves;

  /**
   * The memory and waves that a launch gives each of its groups.
   *
   * @param scratchBytes for each work-item
   */
  public record Resources(int waves, int ldsBytes, int scratchBytes) {}

  /** A group that passes to {@code faults} what {@link #report} is told. */
  public Group(Code code, AddressSpace memory, Resources resources, Consumer<Fault> faults) {
    this.code = code;
    this.memory = memory;
    this.faults = faults;
    this.lds = AddressSpace.lds(resources.ldsBytes());
    this.waves = new Wave[resources.waves()];
    Arrays.setAll(waves, index -> new Wave(this, index, resources.scratchBytes()));
    Arrays.setAll(barriers, _ -> new Barrier(waves));
  }

  /** Starts afresh as the group at these ids. A partial group uses only its first waves. */
  public void begin(int x, int y, int z, int waveCount) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.waveCount = waveCount;
    this.liveWaves = waveCount;
    Arrays.fill(lds.words(), Layout.POISON);
    for (Barrier named : barriers) {
      named.reset(0, 0);
    }
    barrier().reset(waveCount, -1);
    for (int index = 0; index < waveCount; index++) {
      waves[index].await();
    }
  }

  public GroupId id() {
    return new GroupId(x, y, z);
  }

  /** The group's id along an axis. */
  public int id(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public Code code() {
    return code;
  }

  public AddressSpace memory() {
    return memory;
  }

  public Allocation lds() {
    return lds;
  }

  public int waveCount() {
    return waveCount;
  }

  public Wave wave(int index) {
    return waves[index];
  }

  public boolean ended() {
    return liveWaves == 0;
  }

  /** How many instructions its waves have run. */
  public long executed() {
    long total = 0;
    for (int i = 0; i < waveCount; i++) {
      total += waves[i].executed();
    }
    return total;
  }

  /** The barrier of the whole group. */
  public Barrier barrier() {
    return barriers[0];
  }

  /** A named barrier, from 1 on. */
  public Barrier barrier(int number) {
    return barriers[number];
  }

  /**
   * Reports a fault after which the kernel could go on. That stops the launch, unless the user
   * asked for every fault. For one after which it could not, throw a {@code FaultException}.
   */
  public void report(Fault fault) {
    faults.accept(fault);
  }

  void waveEnded(Wave wave) {
    liveWaves--;
    barrier().leave(wave);
  }
}
