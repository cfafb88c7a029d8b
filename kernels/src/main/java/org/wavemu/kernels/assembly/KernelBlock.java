package org.wavemu.kernels.assembly;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.kernels.object.DescriptorField.ACCUM_OFFSET;
import static org.wavemu.kernels.object.DescriptorField.NEXT_FREE_SGPR;
import static org.wavemu.kernels.object.DescriptorField.NEXT_FREE_VGPR;
import static org.wavemu.kernels.object.DescriptorField.USER_SGPR_COUNT;
import static org.wavemu.kernels.object.DescriptorField.WAVEFRONT_SIZE32;
import static org.wavemu.kernels.object.KernelDescriptor.ACCUM_GRANULE;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.wavemu.decoder.Spelling;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.assembly.OutputSection.Unresolved;
import org.wavemu.kernels.elf.ElfSymbol;
import org.wavemu.kernels.elf.Relocation;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.DescriptorField;
import org.wavemu.kernels.object.KernelDescriptor;
import org.wavemu.kernels.object.UserSgpr;

/** An {@code .amdhsa_kernel} block, which becomes a kernel descriptor with LLVM's defaults. */
final class KernelBlock {
  static final String RESERVE_VCC = ".amdhsa_reserve_vcc";
  static final String RESERVE_FLAT_SCRATCH = ".amdhsa_reserve_flat_scratch";
  static final String RESERVE_XNACK_MASK = ".amdhsa_reserve_xnack_mask";
  private static final String END = ".end_amdhsa_kernel";

  /** Each directive, and the field that it sets or adds to. */
  private static final Map<String, DescriptorField> DIRECTIVES = directives();

  private record Setting(Expression expression, Place place) {}

  private final Unit unit;
  private final Target target;
  private final Place start;
  private final Map<String, Setting> settings = new HashMap<>();

  private KernelBlock(Unit unit, Place start) {
    this.unit = unit;
    this.target = unit.target;
    this.start = start;
  }

  private static Map<String, DescriptorField> directives() {
    Map<String, DescriptorField> directives = new LinkedHashMap<>();
    for (DescriptorField field : DescriptorField.values()) {
      directives.put(field.directive(), field);
    }
    directives.put(RESERVE_VCC, NEXT_FREE_SGPR);
    directives.put(RESERVE_FLAT_SCRATCH, NEXT_FREE_SGPR);
    directives.put(RESERVE_XNACK_MASK, NEXT_FREE_SGPR);
    return directives;
  }

  /** Reads the block whose first line the cursor is in. */
  static void read(Cursor first, SourceText source, Unit unit) {
    var block = new KernelBlock(unit, first.place());
    SymbolEntry kernel = unit.symbols.get(first.name());
    while (source.hasNext()) {
      Cursor line = source.next();
      if (line.accept(END)) {
        block.place(kernel);
        return;
      } else if (!line.atEnd()) {
        block.readSetting(line);
      }
    }
    throw block.start.error("the block has no " + END);
  }

  private void readSetting(Cursor line) {
    Place place = line.place();
    String directive = line.word();
    DescriptorField field = DIRECTIVES.get(directive);
    if (field == null) {
      throw place.error(
          "expected an .amdhsa_ directive or "
              + END
              + Spelling.hint(directive, DIRECTIVES.keySet()));
    }
    if (!field.existsOn(target)) {
      throw place.error(target.name() + " has no " + directive);
    }
    Place valuePlace = line.place();
    if (settings.put(directive, new Setting(unit.expression(line), valuePlace)) != null) {
      throw place.error(directive + " is given twice");
    }
    line.expectEnd();
  }

  private void place(SymbolEntry kernel) {
    SymbolEntry symbol = unit.symbols.get(kernel.name + CodeObject.DESCRIPTOR_SUFFIX);
    unit.defineLabel(symbol, start);
    symbol.type = ElfSymbol.OBJECT;
    symbol.size = KernelDescriptor.BYTES;
    symbol.binding = kernel.binding;
    symbol.visibility = kernel.visibility;
    if (kernel.visibility == ElfSymbol.DEFAULT) {
      kernel.visibility = ElfSymbol.PROTECTED; // so that a linker may resolve the entry offset
    }
    OutputSection section = unit.section;
    int position = KernelDescriptor.ENTRY_OFFSET_POSITION;
    unit.reserve(KernelDescriptor.BYTES, start).zeros(KernelDescriptor.BYTES);
    section.unresolved.add(
        new Unresolved(symbol.offset + position, Relocation.Type.REL64, kernel, position));
    unit.defer(() -> {
      if (kernel.section == null) {
        throw start.error("there is no label '" + kernel.name + "' for the kernel's code");
      }
      byte[] bytes = encode().bytes();
      for (int i = 0; i < bytes.length; i++) {
        section.contents.patch(symbol.offset + i, 1, bytes[i]);
      }
    });
  }

  private KernelDescriptor encode() {
    var descriptor = new KernelDescriptor(target, new byte[KernelDescriptor.BYTES]);
    for (DescriptorField field : DescriptorField.values()) {
      if (field.existsOn(target) && field != USER_SGPR_COUNT) {
        descriptor = descriptor.with(field, encoded(field));
      }
    }
    int implied = descriptor.preloadDwords();
    for (UserSgpr sgpr : descriptor.userSgprs()) {
      implied += sgpr.dwords();
    }
    long most = USER_SGPR_COUNT.maximum(target);
    if (implied > most) {
      throw start.error("the kernel enables " + implied + " user SGPRs, and the limit is " + most);
    }
    return descriptor.with(
        USER_SGPR_COUNT, value(USER_SGPR_COUNT.directive(), implied, implied, most));
  }

  private long encoded(DescriptorField field) {
    return switch (field) {
      case NEXT_FREE_VGPR -> blocks(vgprs(), vectorFile().encodingGranule());
      case NEXT_FREE_SGPR -> sgprBlocks();
      case ACCUM_OFFSET -> accumBlocks();
      case WAVEFRONT_SIZE32 -> isWave32() ? 1 : 0;
      default -> value(field.directive(), defaultOf(field), 0, field.maximum(target));
    };
  }

  private static int defaultOf(DescriptorField field) {
    return switch (field) {
      case FLOAT_DENORM_MODE_16_64 -> 3;
      case DX10_CLAMP, IEEE_MODE, SYSTEM_SGPR_WORKGROUP_ID_X -> 1;
      case WORKGROUP_PROCESSOR_MODE, MEMORY_ORDERED, FORWARD_PROGRESS -> 1;
      default -> 0;
    };
  }

  private boolean isWave32() {
    return flag(WAVEFRONT_SIZE32.directive(), unit.waveSize == 32);
  }

  private RegisterFile vectorFile() {
    return RegisterFile.vector(target, isWave32() ? 32 : 64);
  }

  /** Counts past the target's limit are kept if they can be encoded, and refused at launch. */
  private long vgprs() {
    return required(
        NEXT_FREE_VGPR, 0, (NEXT_FREE_VGPR.maximum(target) + 1) * vectorFile().encodingGranule());
  }

  private long sgprBlocks() {
    RegisterFile file = RegisterFile.scalar(target);
    if (target.atLeast(GFX10)) {
      required(NEXT_FREE_SGPR, 0, Integer.MAX_VALUE);
      return 0;
    }
    int extra =
        RegisterFile.extraSgprs(
            target,
            flag(RESERVE_VCC, true),
            flag(RESERVE_FLAT_SCRATCH, true),
            flag(RESERVE_XNACK_MASK, target.xnack().mayBeOn()));
    boolean fixed = target.has(Feature.SGPR_INIT_BUG);
    // From gfx8 on, the extra SGPRs lie beyond the addressable ones.
    int most = file.addressable() - (fixed || target.before(Generation.GFX8) ? extra : 0);
    long sgprs = required(NEXT_FREE_SGPR, 0, most) + extra;
    return blocks(fixed ? file.addressable() : sgprs, file.encodingGranule());
  }

  private long accumBlocks() {
    long allVgprs = (blocks(vgprs(), ACCUM_GRANULE) + 1) * ACCUM_GRANULE;
    long offset = required(ACCUM_OFFSET, ACCUM_GRANULE, Math.min(256, allVgprs));
    if (offset % ACCUM_GRANULE != 0) {
      throw start.error(ACCUM_OFFSET.directive() + " must be a multiple of " + ACCUM_GRANULE);
    }
    return blocks(offset, ACCUM_GRANULE);
  }

  private static long blocks(long registers, int granule) {
    return Math.ceilDiv(Math.max(1, registers), granule) - 1;
  }

  private boolean flag(String directive, boolean otherwise) {
    return value(directive, otherwise ? 1 : 0, 0, 1) != 0;
  }

  private long required(DescriptorField field, long least, long most) {
    if (!settings.containsKey(field.directive())) {
      throw start.error("the kernel needs " + field.directive());
    }
    return value(field.directive(), 0, least, most);
  }

  private long value(String directive, long otherwise, long least, long most) {
    Setting setting = settings.get(directive);
    if (setting == null) {
      return otherwise;
    }
    return Unit.within(
        unit.evaluator(setting.place).constant(setting.expression), least, most, setting.place);
  }
}
