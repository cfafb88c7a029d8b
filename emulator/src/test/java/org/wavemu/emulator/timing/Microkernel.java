package org.wavemu.emulator.timing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.issue.Unit;
import org.wavemu.emulator.timing.replay.Site;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.assembly.Assembler;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.memory.Allocation;

/**
 * A few lines of assembly under the cycle model. They start with a buffer's address in s[4:5], the
 * work-item's id in v0, the group's in s2, and 8 KiB of LDS.
 */
final class Microkernel {
  /** How many instructions come before the test's own. */
  static final int PROLOGUE = 2;

  private final Target target;
  private final CodeObject object;
  private TimingOptions timing = TimingOptions.DEFAULT;
  private Options options = Options.defaults().withChecks(Options.Checks.NONE).withThreads(1);
  private long bufferBytes = 1 << 16;
  private Consumer<Allocation> filler = _ -> {};

  Microkernel(String target, String body) {
    this(target, Target.named(target).defaultWaveSize(), body);
  }

  Microkernel(String targetName, int lanes, String body) {
    this.target = Target.named(targetName);
    // Few registers allow full occupancy.
    int vgprs = Pattern.compile("v\\[?\\d\\d").matcher(body).find() ? 64 : 12;
    String extra =
        target.has(Feature.WAVE32)
            ? ".amdhsa_wavefront_size32 " + (lanes == 32 ? 1 : 0)
            : target.has(Feature.UNIFIED_REGISTER_FILE) ? ".amdhsa_accum_offset " + vgprs : "";
    this.object = new Assembler(target, lanes).assemble(framed(body, vgprs, extra)).toCodeObject();
  }

  private static String framed(String body, int vgprs, String extra) {
    return """
    .text
    .globl k
    .p2align 8
    .type k,@function
    k:
      s_load_dwordx2 s[4:5], s[0:1], 0
      s_waitcnt lgkmcnt(0)
    %s
      s_endpgm
    .rodata
    .p2align 6
    .amdhsa_kernel k
      .amdhsa_kernarg_size 8
      .amdhsa_user_sgpr_kernarg_segment_ptr 1
      .amdhsa_group_segment_fixed_size 8192
      .amdhsa_next_free_vgpr %d
      .amdhsa_next_free_sgpr 32
      %s
    .end_amdhsa_kernel
    """
        .formatted(body, vgprs, extra);
  }

  Microkernel on(Gpu gpu) {
    timing = new TimingOptions(gpu, timing.warm());
    return this;
  }

  Microkernel cold() {
    timing = new TimingOptions(timing.gpu(), false);
    return this;
  }

  Microkernel with(Function<Options, Options> change) {
    options = change.apply(options);
    return this;
  }

  Microkernel buffer(long bytes, Consumer<Allocation> fill) {
    bufferBytes = bytes;
    filler = fill;
    return this;
  }

  LaunchTiming run(long groups, int groupSize) {
    var model = new CycleModel(timing, target);
    var device = new Device(model.watching(options));
    Allocation buffer = device.allocate("data", bufferBytes);
    filler.accept(buffer);
    var launch =
        new Launch(
            object.onlyKernel(),
            Grid.of(groups * groupSize, groupSize),
            List.of(ArgumentValue.pointer(buffer.address())));
    model.launch(device.load(object), launch, false).orThrow();
    return model.profile().launches().getFirst();
  }

  /** One wave alone. */
  LaunchTiming run() {
    return run(1, object.onlyKernel().waveSize());
  }

  /** When one wave alone issues each instruction of a body without loops. Hints leave no mark. */
  List<Long> issues() {
    List<Long> issues = new ArrayList<>();
    long now = 0;
    for (Site site : run().replay().sites()) {
      now += Stream.of(Stall.values()).mapToLong(site::cycles).sum();
      if (site.op().unit() != Unit.HINT) {
        issues.add(now - site.cycles(Stall.ISSUE));
      }
    }
    return issues.subList(PROLOGUE, issues.size() - 1);
  }

  /** The cycles between the body's last two instructions. */
  long lastGap() {
    List<Long> issues = issues();
    return issues.getLast() - issues.get(issues.size() - 2);
  }
}
