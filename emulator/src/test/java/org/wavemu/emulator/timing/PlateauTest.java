package org.wavemu.emulator.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Gpus;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.memory.Allocation;

/**
 * Runs kernels like those of RRZE's gpu-benches, and holds the plateaus against the measured ones.
 * To reach DRAM without gigabytes of data, the Infinity Cache is made sixteen times smaller there.
 */
class PlateauTest {
  private static final int LINE = 128;

  @ParameterizedTest
  @CsvSource({
    // The measured range in KiB, and whether it is DRAM's.
    "MI100, gfx908, 2, 14, false",
    "MI100, gfx908, 32, 4000, false",
    "MI100, gfx908, 130000, 2200000, true",
    "MI210, gfx90a, 2, 14, false",
    "MI210, gfx90a, 32, 4000, false",
    "MI210, gfx90a, 130000, 2200000, true",
    "MI300A, gfx942, 2, 30, false",
    "MI300A, gfx942, 64, 3500, false",
    "MI300A, gfx942, 12000, 66000, false",
    "MI300A, gfx942, 400000, 2200000, true",
    "MI300X, gfx942, 2, 30, false",
    "MI300X, gfx942, 64, 3500, false",
    "MI300X, gfx942, 5000, 66000, false",
    "MI300X, gfx942, 400000, 2200000, true",
    "RX 6900 XT, gfx1030, 2, 14, false",
    "RX 6900 XT, gfx1030, 20, 120, false",
    "RX 6900 XT, gfx1030, 150, 3500, false",
    "RX 6900 XT, gfx1030, 5000, 50000, false"
  })
  void latency(String device, String target, int fromKib, int toKib, boolean dram) {
    double measured =
        median("memory-latency", device, row -> isWithin(row, fromKib, toKib), "median_cycles");
    long kib = dram ? 32 << 10 : Math.round(Math.sqrt((double) fromKib * toKib));
    int lines = (int) (kib * 1024 / LINE);
    int laps = Math.max(lines, 16384) / 16;
    String chase = "global_load_dwordx2 v[0:1], v[0:1], off\ns_waitcnt vmcnt(0)\n".repeat(16);
    LaunchTiming launch =
        new Microkernel(target, "v_mov_b32 v0, s4\nv_mov_b32 v1, s5\n" + loop(laps, chase))
            .on(gpu(device, dram))
            .buffer((long) lines * LINE, buffer -> link(buffer, lines))
            .run(1, 1);
    check(device + " latency at " + kib + " KiB", launch.cycles() / (16.0 * laps), measured, 5);
  }

  /** Each line points to the next of a random cycle through all. */
  private static void link(Allocation buffer, int lines) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, lines).boxed().toList());
    Collections.shuffle(order, new Random(1));
    for (int i = 0; i < lines; i++) {
      long next = buffer.address() + (long) LINE * order.get((i + 1) % lines);
      buffer.words()[order.get(i) * LINE / 4] = (int) next;
      buffer.words()[order.get(i) * LINE / 4 + 1] = (int) (next >> 32);
    }
  }

  /** Groups of 1024 read 16 KiB at a time: all the same data, or each its own part of a buffer. */
  @ParameterizedTest
  @CsvSource({
    "MI100, gfx908, same-data, 8, 16, 16",
    "MI100, gfx908, same-data, 64, 320, 128",
    "MI100, gfx908, spread-data, 768, 7000, 4096",
    "MI210, gfx90a, same-data, 8, 16, 16",
    "MI210, gfx90a, spread-data, 1500, 7000, 4096",
    "MI300X, gfx942, same-data, 8, 32, 16",
    "MI300X, gfx942, same-data, 128, 3400, 1024",
    "MI300X, gfx942, same-data, 60000, 240000, 65536",
    "RX 6900 XT, gfx1030, same-data, 24, 32, 16",
    "RX 6900 XT, gfx1030, same-data, 80, 128, 64",
    "RX 6900 XT, gfx1030, spread-data, 1500, 4000, 2048",
    "RX 6900 XT, gfx1030, spread-data, 15000, 100000, 32768"
  })
  void cacheBandwidth(String device, String target, String test, int fromKib, int toKib, int kib) {
    double measured =
        median(
            "cache-bandwidth",
            device,
            row -> row.get("test").equals(test) && isWithin(row, fromKib, toKib),
            "gbs");
    Gpu gpu = Gpus.find(device);
    int groups = gpu.whole(Parameter.COMPUTE_UNITS);
    int laps = 128;
    // Groups start far apart in a buffer that is too large for each to read it all.
    int apart =
        test.equals("spread-data") || kib > 16 * laps
            ? kib * 1024 / groups / 16384 * 16384 + 16384
            : 0;
    String read =
        """
        s_and_b32 s9, s9, %d
        s_add_u32 s10, s4, s9
        s_addc_u32 s11, s5, 0
        global_load_dwordx4 v[4:7], v0, s[10:11]
        s_add_u32 s9, s9, 16384
        s_waitcnt vmcnt(1)
        """
            .formatted(kib * 1024 - 1);
    LaunchTiming launch =
        new Microkernel(
                target,
                "v_lshlrev_b32 v0, 4, v0\ns_mul_i32 s9, s2, " + apart + "\n" + loop(laps, read))
            .on(gpu)
            .buffer(kib * 1024L, _ -> {})
            .run(groups, 1024);

    check(
        device + " " + test + " at " + kib + " KiB",
        gigabytesPerSecond(gpu, 16384.0 * laps * groups, launch),
        measured,
        10);
  }

  /**
   * One double for each work-item of each stream. The four kernels differ by up to a quarter on
   * hardware, so the plateau is their mean.
   */
  @ParameterizedTest
  @CsvSource({
    "MI100, gfx908",
    "MI210, gfx90a",
    "MI300A, gfx942",
    "MI300X, gfx942",
    "RX 6900 XT, gfx1030"
  })
  void dramBandwidth(String device, String target) {
    Gpu gpu = gpu(device, true);
    int groups = 32 * gpu.whole(Parameter.COMPUTE_UNITS);
    int array = groups * 8192;
    Map<String, String> streams =
        new TreeMap<>(Map.of("write", "w", "read", "r", "scale", "rw", "triad", "rrrw"));
    // The plateau is the last eighth of the curve.
    double largest = target.equals("gfx1030") ? 450 : 900;
    double predicted = 0;
    double measured = 0;
    for (Map.Entry<String, String> kernel : streams.entrySet()) {
      var body = new StringBuilder("v_lshlrev_b32 v0, 3, v0\ns_lshl_b32 s9, s2, 13\n");
      for (char stream : kernel.getValue().toCharArray()) {
        body.append(
                "s_add_u32 s10, s4, s9\ns_addc_u32 s11, s5, 0\ns_add_u32 s9, s9, " + array + "\n")
            .append(
                stream == 'r'
                    ? "global_load_dwordx2 v[2:3], v0, s[10:11]\n"
                    : "s_waitcnt vmcnt(0)\nglobal_store_dwordx2 v0, v[2:3], s[10:11]\n");
      }
      long bytes = (long) array * kernel.getValue().length();
      LaunchTiming launch =
          new Microkernel(target, body.toString()).on(gpu).buffer(bytes, _ -> {}).run(groups, 1024);
      double own = gigabytesPerSecond(gpu, (double) bytes, launch);
      double real =
          median(
              "stream-bandwidth",
              device,
              row -> Hardware.number(row, "group_size") >= largest,
              kernel.getKey() + "_gbs");
      check(device + " " + kernel.getKey(), own, real, 15);
      predicted += own / streams.size();
      measured += real / streams.size();
    }
    check(device + " DRAM", predicted, measured, 10);
  }

  private static String loop(int laps, String body) {
    return "s_mov_b32 s8, %d\nagain:\n%ss_sub_u32 s8, s8, 1\ns_cmp_lg_u32 s8, 0\ns_cbranch_scc1 again\n"
        .formatted(laps, body);
  }

  private static Gpu gpu(String device, boolean dram) {
    Gpu gpu = Gpus.find(device);
    return dram ? gpu.with(Parameter.L3_KIB, gpu.get(Parameter.L3_KIB) / 16) : gpu;
  }

  private static double gigabytesPerSecond(Gpu gpu, double bytes, LaunchTiming launch) {
    return bytes / gpu.microseconds((double) launch.cycles()) / 1000;
  }

  private static boolean isWithin(Map<String, String> row, int fromKib, int toKib) {
    double kib = Hardware.number(row, "footprint_kib");
    return kib >= fromKib && kib <= toKib;
  }

  private static double median(
      String table, String device, Predicate<Map<String, String>> chosen, String column) {
    double[] values =
        Hardware.table(table).stream()
            .filter(row -> row.get("device").equals(device))
            .filter(chosen)
            .mapToDouble(row -> Hardware.number(row, column))
            .sorted()
            .toArray();
    return values[values.length / 2];
  }

  private static void check(String what, double predicted, double measured, double percent) {
    System.out.printf(
        "%s: %.0f against %.0f, %+.1f%%%n",
        what, predicted, measured, 100 * (predicted / measured - 1));
    assertThat(predicted).as(what).isCloseTo(measured, withinPercentage(percent));
  }
}
