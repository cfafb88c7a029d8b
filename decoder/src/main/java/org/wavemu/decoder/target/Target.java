package org.wavemu.decoder.target;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;

/** A processor, with the settings that a target id such as {@code gfx90a:xnack+} can add. */
public final class Target {
  /** How code depends on a mode that can be turned on and off, in the order of ELF's flags. */
  public enum Setting {
    UNSUPPORTED,
    ANY,
    OFF,
    ON;

    public boolean mayBeOn() {
      return this == ANY || this == ON;
    }

    private boolean agreesWith(Setting other) {
      return this == other || !isChosen() || !other.isChosen();
    }

    private boolean isChosen() {
      return this == OFF || this == ON;
    }

    private String suffix(String mode) {
      return isChosen() ? ":" + mode + (this == ON ? "+" : "-") : "";
    }
  }

  private static final List<Setting> SETTINGS = List.of(Setting.values());
  private static final int XNACK_SHIFT = 8;
  private static final int SRAMECC_SHIFT = 10;
  private static final int GENERIC_VERSION_1 = 1 << 24;
  private static final int ELF_GFX940 = 0x40;
  private static final int ELF_GFX941 = 0x4b;

  private final Processor processor;
  private final Setting xnack;
  private final Setting sramecc;

  private Target(Processor processor, Setting xnack, Setting sramecc) {
    this.processor = processor;
    this.xnack = supported(Feature.XNACK, xnack);
    this.sramecc = supported(Feature.SRAMECC, sramecc);
  }

  private Target(Processor processor) {
    this(processor, Setting.ANY, Setting.ANY);
  }

  private Setting supported(Feature mode, Setting setting) {
    if (!has(mode)) {
      return Setting.UNSUPPORTED;
    }
    return setting.isChosen() ? setting : Setting.ANY;
  }

  /** Every processor, the generic ones last. */
  public static List<Target> all() {
    return Processor.ALL.stream().map(Target::new).toList();
  }

  /**
   * The target with a name ({@code gfx600}), alias ({@code tahiti}) or target id ({@code
   * gfx90a:xnack+}, with or without a triple before it), in any letter case.
   *
   * @throws InputException if there is none; the message offers the nearest name
   */
  public static Target named(String id) {
    String text = id.strip().toLowerCase(Locale.ROOT);
    int triple = text.lastIndexOf("--");
    String[] parts = text.substring(triple < 0 ? 0 : triple + 2).split(":", -1);
    Target target = find(parts[0]).orElseThrow(() -> unknown(parts[0]));
    for (int i = 1; i < parts.length; i++) {
      target = target.with(parts[i]);
    }
    return target;
  }

  /** The processor with exactly this name or alias. */
  public static Optional<Target> find(String name) {
    for (Processor processor : Processor.ALL) {
      if (processor.names().contains(name)) {
        return Optional.of(new Target(processor));
      }
    }
    return Optional.empty();
  }

  private static InputException unknown(String name) {
    List<String> names = new ArrayList<>();
    Processor.ALL.forEach(processor -> names.addAll(processor.names()));
    return new InputException("unknown target '" + name + "'" + Spelling.hint(name, names));
  }

  private Target with(String mode) {
    Setting setting = mode.endsWith("+") ? Setting.ON : Setting.OFF;
    Target changed =
        switch (mode) {
          case "xnack+", "xnack-" -> new Target(processor, setting, sramecc);
          case "sramecc+", "sramecc-" -> new Target(processor, xnack, setting);
          default ->
              throw new InputException(
                  "unknown target feature '" + mode + "'; write xnack or sramecc, then + or -");
        };
    if (!changed.id().contains(mode)) {
      throw new InputException(name() + " has no setting '" + mode + "'");
    }
    return changed;
  }

  /**
   * The target in the {@code e_flags} of a code object of version 4 or later. The withdrawn gfx940
   * and gfx941 count as gfx942.
   */
  public static Target fromElfFlags(int flags) {
    int machine = flags & 0xff;
    if (machine == ELF_GFX940 || machine == ELF_GFX941) {
      machine = named("gfx942").processor.elfMachine();
    }
    for (Processor processor : Processor.ALL) {
      if (processor.elfMachine() == machine) {
        return new Target(
            processor,
            SETTINGS.get(flags >> XNACK_SHIFT & 3),
            SETTINGS.get(flags >> SRAMECC_SHIFT & 3));
      }
    }
    throw new InputException("unknown processor 0x%02x in the ELF header".formatted(machine));
  }

  /** The {@code e_flags} of a code object for this target. */
  public int elfFlags() {
    return processor.elfMachine()
        | SETTINGS.indexOf(xnack) << XNACK_SHIFT
        | SETTINGS.indexOf(sramecc) << SRAMECC_SHIFT
        | (isGeneric() ? GENERIC_VERSION_1 : 0);
  }

  /** The processor's name, such as {@code gfx90a}. */
  public String name() {
    return processor.names().getFirst();
  }

  /** The name with its settings, such as {@code gfx90a:sramecc-:xnack+}. */
  public String id() {
    return name() + sramecc.suffix("sramecc") + xnack.suffix("xnack");
  }

  public List<String> aliases() {
    return processor.names().subList(1, processor.names().size());
  }

  /** Major, minor and stepping, such as {@code 9.0.10}. */
  public String isaVersion() {
    return processor.isaVersion();
  }

  /** The major version as a name, {@code gfx6} to {@code gfx13}. gfx1250 is of {@code gfx12}. */
  public String family() {
    return "gfx" + isaVersion().substring(0, isaVersion().indexOf('.'));
  }

  public Generation generation() {
    return processor.generation();
  }

  public boolean atLeast(Generation generation) {
    return generation().atLeast(generation);
  }

  public boolean before(Generation generation) {
    return !atLeast(generation);
  }

  public boolean has(Feature feature) {
    return processor.features().contains(feature);
  }

  public Setting xnack() {
    return xnack;
  }

  public Setting sramecc() {
    return sramecc;
  }

  /** Whether a 16-bit load keeps the other half of its register. With ECC on, it clears it. */
  public boolean d16LoadsPreserveOtherHalf() {
    return atLeast(Generation.GFX9) && !sramecc.mayBeOn();
  }

  /** Whether this stands for the instructions common to several processors. */
  public boolean isGeneric() {
    return name().endsWith("-generic");
  }

  /** Whether code compiled for {@code built} can be loaded on this target. */
  public boolean canRun(Target built) {
    return (name().equals(built.name()) || built.name().equals(genericName()))
        && xnack.agreesWith(built.xnack)
        && sramecc.agreesWith(built.sramecc);
  }

  private String genericName() {
    String series =
        switch (generation()) {
          case GFX6, GFX7, GFX8 -> "";
          case GFX9 -> has(Feature.GFX940_INSTS) ? "9-4" : has(Feature.GFX908_INSTS) ? "" : "9";
          case GFX10 -> has(Feature.GFX10_3_INSTS) ? "10-3" : "10-1";
          case GFX11 -> has(Feature.GFX11_7_INSTS) ? "11-7" : "11";
          case GFX12 -> "12";
          case GFX12_5 -> "12-5";
          case GFX13 -> "13";
        };
    return "gfx" + series + "-generic";
  }

  /** The wave sizes, the one that compilers choose first. */
  public List<Integer> waveSizes() {
    if (!has(Feature.WAVE32)) {
      return List.of(64);
    }
    return has(Feature.WAVE32_ONLY) ? List.of(32) : List.of(32, 64);
  }

  public int defaultWaveSize() {
    return has(Feature.WAVE32) ? 32 : 64;
  }

  public int maxWavesPerSimd() {
    return processor.maxWavesPerSimd();
  }

  /** The most work-items in one work-group. */
  public int maxWorkGroupSize() {
    return 1024;
  }

  /** The most LDS for one work-group. */
  public int ldsBytes() {
    return processor.ldsBytes();
  }

  public int ldsBanks() {
    return processor.ldsBanks();
  }

  /** The unit in which LDS is handed out, in bytes. */
  public int ldsGranule() {
    return processor.ldsGranule();
  }

  /** The most scratch memory for one work-item, which the size field of a wave's ring bounds. */
  public int maxScratchBytes(int waveSize) {
    int perWave =
        atLeast(Generation.GFX12)
            ? 256 * ((1 << 18) - 1)
            : atLeast(Generation.GFX11) ? 256 * ((1 << 15) - 1) : 1024 * ((1 << 13) - 1);
    return perWave / waveSize;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Target target && id().equals(target.id());
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return id();
  }
}
