package org.wavemu.emulator.timing.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.timing.LaunchTiming;
import org.wavemu.emulator.timing.Timing;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.timing.issue.Op;
import org.wavemu.emulator.timing.replay.Replay;
import org.wavemu.emulator.timing.replay.Site;
import org.wavemu.emulator.wave.Code;
import org.wavemu.kernels.dwarf.SourceLine;
import org.wavemu.kernels.object.CodeObject;

/** All launches of one kernel together. */
public final class KernelProfile {
  private final String name;
  private final Gpu gpu;
  private final List<LaunchTiming> launches;
  private final Counts total = new Counts();
  private final Map<Integer, InstructionRow> instructions = new TreeMap<>();
  private final Map<SourceLine, Counts> lines = new LinkedHashMap<>();

  /** An instruction that some replayed wave ran. */
  public record InstructionRow(int pc, String text, @Nullable SourceLine source, Counts counts) {
    /** Its source line, or else its address. */
    public String place() {
      return source == null ? "0x" + Integer.toHexString(pc) : KernelProfile.place(source);
    }
  }

  private KernelProfile(
      String name,
      Gpu gpu,
      List<LaunchTiming> launches,
      IntFunction<Optional<SourceLine>> sources) {
    this.name = name;
    this.gpu = gpu;
    this.launches = launches;
    for (LaunchTiming launch : launches) {
      for (Site site : launch.replay().sites()) {
        InstructionRow row =
            instructions.computeIfAbsent(site.op().pc(), pc -> rowAt(launch.code(), pc, sources));
        total.add(site, launch);
        row.counts().add(site, launch);
        if (row.source() != null) {
          lines.computeIfAbsent(row.source(), _ -> new Counts()).add(site, launch);
        }
      }
    }
  }

  /** The kernels in the order of their first launches. */
  public static List<KernelProfile> allOf(
      Timing timing, CodeObject object, IntFunction<Optional<SourceLine>> sources) {
    Map<String, List<LaunchTiming>> byKernel = new LinkedHashMap<>();
    for (LaunchTiming launch : timing.launches()) {
      byKernel.computeIfAbsent(launch.code().kernel(), _ -> new ArrayList<>()).add(launch);
    }
    return byKernel.entrySet().stream()
        .map(kernel ->
            new KernelProfile(
                object.kernel(kernel.getKey()).demangledName(),
                timing.gpu(),
                kernel.getValue(),
                sources))
        .toList();
  }

  private static InstructionRow rowAt(
      Code code, int pc, IntFunction<Optional<SourceLine>> sources) {
    Optional<SourceLine> line =
        sources
            .apply(pc)
            .filter(at -> at.line() > 0)
            .map(at -> new SourceLine(at.file(), at.line(), 0));
    return new InstructionRow(pc, code.textAt(pc), line.orElse(null), new Counts());
  }

  /** Such as {@code saxpy.cl:4}. */
  public static String place(SourceLine line) {
    return line.fileName() + ":" + line.line();
  }

  public Gpu gpu() {
    return gpu;
  }

  /** The kernel's name as its source has it. */
  public String name() {
    return name;
  }

  public List<LaunchTiming> launches() {
    return launches;
  }

  /** The launch that stands for them all where they cannot be summed. */
  public LaunchTiming longest() {
    return Collections.max(launches, Comparator.comparingLong(LaunchTiming::cycles));
  }

  /** Without launch overhead. */
  public long cycles() {
    return launches.stream().mapToLong(LaunchTiming::cycles).sum();
  }

  public double waves() {
    return launches.stream()
        .map(LaunchTiming::placement)
        .mapToDouble(placement -> (double) placement.groups() * placement.wavesPerGroup())
        .sum();
  }

  public Counts total() {
    return total;
  }

  /** By address. */
  public List<InstructionRow> instructions() {
    return List.copyOf(instructions.values());
  }

  public Map<SourceLine, Counts> lines() {
    return Collections.unmodifiableMap(lines);
  }

  /** How busy each part of the GPU is, the busiest first. */
  public List<Replay.Usage> usage() {
    Map<String, Double> shares = new LinkedHashMap<>();
    double cycles = (double) cycles();
    for (LaunchTiming launch : launches) {
      for (Replay.Usage usage : launch.replay().usage()) {
        shares.merge(usage.part(), usage.share() * launch.cycles() / cycles, Double::sum);
      }
    }
    return shares.entrySet().stream()
        .map(part -> new Replay.Usage(part.getKey(), part.getValue()))
        .sorted(Comparator.comparingDouble(Replay.Usage::share).reversed())
        .toList();
  }

  /** The bytes that the whole grid moves to and from a shared level. */
  public double bytes(int level) {
    return launches.stream()
        .mapToDouble(launch -> launch.scale() * launch.replay().bytes().get(level))
        .sum();
  }

  /** The device's rate with the best of the kernel's instructions, or else with a plain FMA. */
  public double peakFlopsPerCycle() {
    LaunchTiming launch = longest();
    double perSimd = 2 * gpu.get(Parameter.SIMD_LANES);
    for (Site site : launch.replay().sites()) {
      Op op = site.op();
      int cycles = Math.max(1, Math.max(op.cost().busy(), op.cost().beside())) * op.passes(-1);
      perSimd = Math.max(perSimd, op.flopsPerLane() * launch.code().layout().lanes() / cycles);
    }
    return perSimd * launch.placement().unit().simds() * launch.placement().units();
  }
}
