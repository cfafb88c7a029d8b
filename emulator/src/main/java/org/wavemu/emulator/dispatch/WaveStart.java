package org.wavemu.emulator.dispatch;

import static org.wavemu.decoder.instruction.ScalarRegisters.FLAT_SCRATCH_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.TTMP0;
import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX8;
import static org.wavemu.decoder.target.Generation.GFX9;
import static org.wavemu.memory.AddressSpace.SCRATCH_BASE;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.KernelDescriptor;
import org.wavemu.kernels.object.SystemSgpr;
import org.wavemu.kernels.object.UserSgpr;

/**
 * Starts the waves of a launch with the registers that the HSA ABI promises. Groups of one shape
 * differ only in their ids, so their frames are made once and copied.
 */
final class WaveStart {
  private static final int ABSENT = -1;
  private static final int ID_BITS = 10;

  private final Kernel kernel;
  private final KernelDescriptor descriptor;
  private final Target target;
  private final Layout layout;
  private final Grid grid;
  private final LaunchMemory memory;
  private final int scratchBytes;
  private final long groupsInX;
  private final long groupsInY;

  /** For each axis, the id of the partial group, which is past the last if there is none. */
  private final int[] partialIds = new int[3];

  private final int[] idRegisters;
  private final boolean idsInTtmps;

  /** For each shape, by the axes along which it is partial, the frames of its waves. */
  private final AtomicReferenceArray<int[][]> frames = new AtomicReferenceArray<>(8);

  WaveStart(Kernel kernel, Layout layout, Grid grid, LaunchMemory memory, int scratchBytes) {
    this.kernel = kernel;
    this.descriptor = kernel.descriptor();
    this.target = descriptor.target();
    this.layout = layout;
    this.grid = grid;
    this.memory = memory;
    this.scratchBytes = scratchBytes;
    this.groupsInX = grid.groups(0);
    this.groupsInY = grid.groups(1);
    Arrays.setAll(partialIds, axis -> (int) (grid.global(axis) / grid.local(axis)));
    this.idRegisters =
        new int[] {
          registerOf(SystemSgpr.WORKGROUP_ID_X),
          registerOf(SystemSgpr.WORKGROUP_ID_Y),
          registerOf(SystemSgpr.WORKGROUP_ID_Z)
        };
    this.idsInTtmps = target.has(Feature.ARCHITECTED_SGPRS);
  }

  /** Starts a group as the one with this number, counting along x first. Its waves are new. */
  void begin(Group group, long number) {
    int x = (int) (number % groupsInX);
    int y = (int) (number / groupsInX % groupsInY);
    int z = (int) (number / groupsInX / groupsInY);

    group.begin(x, y, z, framesOf(x, y, z).length);
  }

  void begin(Wave wave) {
    Group group = wave.group();
    wave.begin(framesOf(group.id(0), group.id(1), group.id(2))[wave.index()]);
    setIds(wave.frame(), group.id(0), group.id(1), group.id(2));
  }

  private void setIds(int[] frame, int x, int y, int z) {
    for (int axis = 0; axis < 3; axis++) {
      if (idRegisters[axis] != ABSENT) {
        frame[idRegisters[axis]] = axis == 0 ? x : axis == 1 ? y : z;
      }
    }
    if (idsInTtmps) {
      frame[TTMP0 + 9] = x;
    }
    if (hasYzInTtmp7()) {
      frame[TTMP0 + 7] = (y & 0xffff) | (idRegisters[2] == ABSENT ? 0 : z << 16);
    }
  }

  private boolean hasYzInTtmp7() {
    return idsInTtmps && (idRegisters[1] != ABSENT || idRegisters[2] != ABSENT);
  }

  private int[][] framesOf(int x, int y, int z) {
    int shape =
        (x == partialIds[0] ? 1 : 0) | (y == partialIds[1] ? 2 : 0) | (z == partialIds[2] ? 4 : 0);
    int[][] made = frames.get(shape);
    if (made == null) {
      made = framesOfSize(size(0, shape), size(1, shape), size(2, shape));
      frames.set(shape, made);
    }
    return made;
  }

  private int size(int axis, int shape) {
    return (shape >> axis & 1) == 0 ? grid.local(axis) : grid.remainder(axis);
  }

  private int[][] framesOfSize(int sizeX, int sizeY, int sizeZ) {
    int items = sizeX * sizeY * sizeZ;
    var made = new int[Math.ceilDiv(items, layout.lanes())][];
    for (int wave = 0; wave < made.length; wave++) {
      int first = wave * layout.lanes();
      int lanes = Math.min(layout.lanes(), items - first);
      var frame = new InitialFrame(layout, descriptor.initialMode(), entry(), -1L >>> (64 - lanes));
      setUserSgprs(frame);
      setSystemSgprs(frame, wave, made.length);
      setWorkItemIds(frame, first, lanes, sizeX, sizeY);
      made[wave] = frame.words();
    }
    return made;
  }

  private int entry() {
    return (int) kernel.entry() + descriptor.preloadPrologueBytes();
  }

  private void setUserSgprs(InitialFrame frame) {
    int register = 0;
    for (UserSgpr sgpr : descriptor.userSgprs()) {
      switch (sgpr) {
        case PRIVATE_SEGMENT_BUFFER -> setScratchDescriptor(frame, register);
        case DISPATCH_PTR -> frame.setPair(register, memory.packetAddress());
        case QUEUE_PTR -> frame.setPair(register, memory.queueAddress());
        case KERNARG_SEGMENT_PTR -> frame.setPair(register, memory.argumentsAddress());
        case DISPATCH_ID -> frame.setPair(register, 0);
        // Before gfx9 it is an offset, and the size for one work-item.
        case FLAT_SCRATCH_INIT ->
            frame.setPair(
                register, target.atLeast(GFX9) ? SCRATCH_BASE : (long) scratchBytes << 32);
        case PRIVATE_SEGMENT_SIZE -> frame.set(register, scratchBytes);
      }
      register += sgpr.dwords();
    }
    for (int dword = 0; dword < descriptor.preloadDwords() && register + dword < TTMP0; dword++) {
      frame.set(register + dword, memory.argumentDword(descriptor.preloadOffsetDwords() + dword));
    }
  }

  /** A swizzled buffer of dwords that adds the lane's number to the index, and checks no range. */
  private void setScratchDescriptor(InitialFrame frame, int register) {
    long swizzle = 1L << 63;
    int identitySelects = 4 | 5 << 3 | 6 << 6 | 7 << 9;
    int indexStride = (layout.lanes() == 64 ? 3 : 2) << 21;
    int addLane = 1 << 23;
    int dwordFormat = target.atLeast(GFX10) ? 20 << 12 | 1 << 24 | 2 << 28 : untypedDwords();
    int dwordElements = target.before(GFX9) ? 1 << 19 : 0;
    frame.setPair(register, SCRATCH_BASE | swizzle);
    frame.set(register + 2, -1);
    frame.set(register + 3, identitySelects | dwordFormat | dwordElements | indexStride | addLane);
  }

  /** On gfx8 and gfx9, the data format of a buffer that adds the lane's number is more stride. */
  private int untypedDwords() {
    return (4 << 12) | (target.atLeast(GFX8) ? 0 : 4 << 15);
  }

  private void setSystemSgprs(InitialFrame frame, int wave, int waves) {
    for (SystemSgpr sgpr : descriptor.systemSgprs()) {
      int waveInGroup = target.has(Feature.GFX10_3_INSTS) ? wave << 20 : wave << 6;
      int info = (wave == 0 ? 1 << 31 : 0) | waveInGroup | waves;
      frame.set(registerOf(sgpr), sgpr == SystemSgpr.WORKGROUP_INFO ? info : 0);
    }
    if (target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
      frame.setPair(FLAT_SCRATCH_LO, SCRATCH_BASE);
    }
    if (idsInTtmps) {
      frame.set(TTMP0 + 8, wave << 25 | (hasYzInTtmp7() ? 1 << 30 : 0));
      frame.set(TTMP0 + 9, 0);
    }
    if (hasYzInTtmp7()) {
      frame.set(TTMP0 + 7, 0);
    }
    if (target.has(Feature.CLUSTERS)) {
      frame.set(TTMP0 + 6, 0);
    }
  }

  private void setWorkItemIds(InitialFrame frame, int first, int lanes, int sizeX, int sizeY) {
    boolean packed = target.has(Feature.PACKED_WORK_ITEM_IDS);
    int axes = descriptor.workItemIds();
    for (int lane = 0; lane < lanes; lane++) {
      int item = first + lane;
      int x = item % sizeX;
      int y = axes > 1 ? item / sizeX % sizeY : 0;
      int z = axes > 2 ? item / sizeX / sizeY : 0;
      frame.set(layout.row(0) + lane, packed ? x | y << ID_BITS | z << (2 * ID_BITS) : x);
      for (int axis = 1; !packed && axis < axes; axis++) {
        frame.set(layout.row(axis) + lane, axis == 1 ? y : z);
      }
    }
  }

  private int registerOf(SystemSgpr sgpr) {
    List<SystemSgpr> enabled = descriptor.systemSgprs();
    return enabled.contains(sgpr) ? descriptor.userSgprCount() + enabled.indexOf(sgpr) : ABSENT;
  }
}
