package org.wavemu.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.wavemu.decoder.instruction.Coverage;
import org.wavemu.decoder.target.ComputeUnit;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;

/** What {@code wavemu targets} tells of one target. */
final class TargetFacts {
  private TargetFacts() {}

  static Facts of(Target target) {
    List<Boolean> wgpModes = target.has(Feature.WGP_MODE) ? List.of(true, false) : List.of(false);
    return new Facts()
        .with("name", target.name())
        .with("aliases", target.aliases())
        .with("family", target.family())
        .with("isa_version", target.isaVersion())
        .with("encodings", coverage(target))
        .with("wave_sizes", target.waveSizes())
        .with("max_waves_per_simd", target.maxWavesPerSimd())
        .with("max_work_group_size", target.maxWorkGroupSize())
        .with("lds_bytes", target.ldsBytes())
        .with("lds_granule", target.ldsGranule())
        .with("lds_banks", target.ldsBanks())
        .with(
            "addressable_vgprs",
            RegisterFile.vector(target, target.defaultWaveSize()).addressable())
        .with("addressable_sgprs", RegisterFile.scalar(target).addressable())
        .with("max_extra_sgprs", RegisterFile.extraSgprs(target, true, true, true))
        .with("sgpr_file", file(new Facts(), RegisterFile.scalar(target)))
        .with(
            "vgpr_file",
            target.waveSizes().stream()
                .map(
                    size -> file(new Facts().with("wave", size), RegisterFile.vector(target, size)))
                .toList())
        .with("compute_unit", wgpModes.stream().map(wgp -> unit(target, wgp)).toList())
        .with(
            "features",
            Arrays.stream(Feature.values())
                .filter(target::has)
                .map(feature -> feature.name().toLowerCase(Locale.ROOT))
                .toList());
  }

  static String coverage(Target target) {
    return Coverage.of(target).name().toLowerCase(Locale.ROOT);
  }

  private static Facts file(Facts facts, RegisterFile file) {
    return facts
        .with("total", file.total())
        .with("addressable", file.addressable())
        .with("granule", file.granule())
        .with("encoding_granule", file.encodingGranule());
  }

  private static Facts unit(Target target, boolean wgpMode) {
    ComputeUnit unit = ComputeUnit.of(target, wgpMode);
    return new Facts()
        .with("mode", wgpMode ? "wgp" : "cu")
        .with("simds", unit.simds())
        .with("lds_bytes", unit.ldsBytes())
        .with("barriers", unit.barriers());
  }
}
