package org.wavemu.emulator.step;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.dispatch.Block;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/** Runs a block of one instruction, and tells what it changed. */
final class Stepper {
  private Stepper() {}

  static Executed step(Wave wave, Block single, Writes writes) {
    int pc = wave.pc();
    long exec = wave.exec();
    Map<Register, int[]> before = new LinkedHashMap<>();
    for (Lowered instruction : single.instructions()) {
      instruction.writes().stream()
          .mapToObj(number -> Register.numbered(number, wave.code().layout()))
          .forEach(register -> before.put(register, register.words(wave)));
    }
    List<Executed.Stored> stores = new ArrayList<>();
    BiConsumer<Wave, Addresses> note = (_, addresses) -> addStores(wave, addresses, stores);
    BiConsumer<Wave, Addresses> former = writes.listen(null);
    writes.listen(former == null ? note : note.andThen(former));
    try {
      single.run(wave);
    } catch (FaultException e) {
      // A load that faults in one lane has already written the lanes before it.
      before.forEach((register, old) -> register.restore(wave, old));
      throw e;
    } finally {
      writes.listen(former);
    }
    List<Executed.Change> changes = new ArrayList<>();
    before.forEach((register, old) -> {
      int[] now = register.words(wave);
      for (int lane = 0; lane < now.length; lane++) {
        if (now[lane] != old[lane]) {
          changes.add(new Executed.Change(register, lane, old[lane], now[lane]));
        }
      }
    });
    return new Executed(
        wave.group().id(), wave.index(), pc, wave.code().textAt(pc), exec, changes, stores);
  }

  private static void addStores(Wave wave, Addresses addresses, List<Executed.Stored> stores) {
    for (long rest = addresses.lanes(wave); rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long address = addresses.of(wave, lane);
      Allocation memory = addresses.writable(wave, address);
      long offset = address - memory.address();
      var bytes = new byte[addresses.bytes()];
      for (int i = 0; i < bytes.length; i++) {
        int dword =
            Words.read(
                memory.words(),
                offset + 4L * (i / 4) * memory.stride(),
                Math.min(4, bytes.length),
                memory.stride());
        bytes[i] = (byte) (dword >> (8 * i));
      }
      stores.add(
          new Executed.Stored(
              lane, memory.name(), memory.laneOffset(offset), HexFormat.of().formatHex(bytes)));
    }
  }
}
