package org.wavemu.emulator.wave;

import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** A wavefront: its registers, its scratch memory, and whether it can run. */
public final class Wave extends Attachment.Holder {
  /** Whether a wave can run. */
  public enum Status {
    /** Its group has begun, but it has no registers yet. */
    NEW,
    READY,
    /** Ready, but it keeps reading the same value from memory, so others should run first. */
    SPINNING,
    AT_BARRIER,
    ENDED
  }

  private static final int POLLS_BEFORE_YIELDING = 8;
  private static final int POLL_SITES = 8;

  private final Group group;
  private final int index;
  private final Code code;
  private final AddressSpace memory;
  private final Allocation lds;
  private final Allocation scratch;
  private final long allLanes;
  private final long[] lastPolls = new long[POLL_SITES];
  private int[] frame;
  private Status status = Status.ENDED;
  private long executed;
  private long turnEnd;
  private int fruitlessPolls;

  Wave(Group group, int index, int scratchBytes) {
    this.group = group;
    this.index = index;
    this.code = group.code();
    this.memory = group.memory();
    this.lds = group.lds();
    this.scratch = AddressSpace.scratch(scratchBytes, code.layout().lanes());
    this.allLanes = code.layout().allLanes();
    this.frame = new int[code.layout().temporaries()];
  }

  /** Starts afresh, with registers copied from the start of {@code initialFrame}. */
  public void begin(int[] initialFrame) {
    System.arraycopy(initialFrame, 0, frame, 0, initialFrame.length);
    Arrays.fill(scratch.words(), Layout.POISON);
    status = Status.READY;
    executed = 0;
    turnEnd = 0;
    fruitlessPolls = 0;
    Arrays.fill(lastPolls, 0);
  }

  /** Has the wave wait for {@link #begin}. */
  void await() {
    status = Status.NEW;
    executed = 0;
  }

  /** Swaps frames with a wave that has ended, whose frame is still in the host's cache. */
  public void inheritFrame(Wave ended) {
    int[] warm = ended.frame;
    ended.frame = frame;
    frame = warm;
  }

  public Group group() {
    return group;
  }

  /** The wave's index in its group. */
  public int index() {
    return index;
  }

  public Code code() {
    return code;
  }

  /** The group's LDS. */
  public Allocation lds() {
    return lds;
  }

  public Allocation scratch() {
    return scratch;
  }

  /** The registers and temporaries, placed as {@link Layout} says. */
  public int[] frame() {
    return frame;
  }

  /** Makes the frame at least this long. */
  public void reserve(int places) {
    if (frame.length < places) {
      frame = Arrays.copyOf(frame, places);
    }
  }

  /** The start of the running block; between blocks, the next instruction. */
  public int pc() {
    return frame[Layout.PC];
  }

  /** The 64 bits in two places of the frame. */
  public long pair(int low, int high) {
    return Integer.toUnsignedLong(frame[low]) | (long) frame[high] << 32;
  }

  /** EXEC as it was when the running block began. */
  public long exec() {
    return pair(EXEC_LO, EXEC_HI) & allLanes;
  }

  public boolean allLanesActive() {
    return exec() == allLanes;
  }

  public Status status() {
    return status;
  }

  void setStatus(Status status) {
    this.status = status;
  }

  /** How many instructions the wave has run, with all those of the running block. */
  public long executed() {
    return executed;
  }

  public void count(int instructions) {
    executed += instructions;
  }

  /** Gives the wave a turn of about this many instructions; 0 ends its turn. */
  public void allow(long instructions) {
    turnEnd = instructions == 0 ? 0 : executed + instructions;
  }

  /** Whether the wave can run, and its turn is not over. */
  public boolean goesOn() {
    return executed < turnEnd && status == Status.READY;
  }

  public void end() {
    status = Status.ENDED;
    group.waveEnded(this);
  }

  /**
   * Notes an atomic or coherent read. A wave whose reads keep giving the same answer is waiting for
   * another, and gives way.
   *
   * @param answer a hash of the addresses read and the values found
   */
  public void polled(int pc, long answer) {
    int site = (pc >> 2) % POLL_SITES;
    if (lastPolls[site] != answer) {
      lastPolls[site] = answer;
      fruitlessPolls = Math.max(0, fruitlessPolls - 1);
    } else if (++fruitlessPolls >= POLLS_BEFORE_YIELDING) {
      giveWay();
    }
  }

  /** Lets other waves and groups run once the running block is over. */
  public void giveWay() {
    fruitlessPolls = 0;
    if (status == Status.READY) {
      status = Status.SPINNING;
    }
  }

  /** Gives a wave that gave way its next turn. */
  public void resume() {
    if (status == Status.SPINNING) {
      status = Status.READY;
    }
  }

  /** The allocation that this wave sees in an address's region. The address may be outside it. */
  public @Nullable Allocation allocationNear(long address) {
    Allocation shared = memory.near(address);
    if (shared != null) {
      return shared;
    }
    long region = AddressSpace.regionOf(address);
    if (region == AddressSpace.regionOf(AddressSpace.SCRATCH_BASE)) {
      return scratch;
    }
    return region == AddressSpace.regionOf(AddressSpace.LDS_APERTURE) ? lds : null;
  }

  /** A fault of these lanes, or of the whole wave for 0, at an instruction. */
  public Fault fault(FaultKind kind, int pc, long lanes, String message) {
    var site = new Fault.Site(group.id(), index, lanes, pc, code.textAt(pc));
    return new Fault(kind, message, code.kernel(), site, null, null);
  }

  /** The other instruction of a fault. */
  public Fault.Other other(int pc, String part) {
    return new Fault.Other(part, pc, code.textAt(pc));
  }
}
