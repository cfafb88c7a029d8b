package org.wavemu.emulator.meaning.control;

import static org.wavemu.decoder.instruction.Role.DST;
import static org.wavemu.decoder.instruction.Role.SRC0;
import static org.wavemu.decoder.instruction.ScalarRegisters.FLAT_SCRATCH_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.FLAT_SCRATCH_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.M0;
import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.emulator.lowering.RegisterIndexing.BANKS;
import static org.wavemu.emulator.lowering.RegisterIndexing.GPR_INDEX_ENABLE;
import static org.wavemu.emulator.meaning.control.Control.immediate;

import java.util.List;
import org.wavemu.decoder.instruction.HardwareRegister;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.MeaningTable;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;

/**
 * MODE, the clocks, and the other registers of {@code s_getreg} and {@code s_setreg}. Those about
 * traps, performance counters and a wave's place on the chip read as zero, and ignore writes.
 */
final class HardwareRegisters {
  private static final int MODE = 1;
  private static final int STATUS = 2;
  private static final int HW_ID = 4;
  private static final int LDS_ALLOC = 6;
  private static final int SH_MEM_BASES = 15;
  private static final int FLAT_SCR_LO = 20;
  private static final int FLAT_SCR_HI = 21;
  private static final int HW_ID1 = 23;
  private static final int SHADER_CYCLES = 29;
  private static final int SHADER_CYCLES_HI = 30;
  private static final int MESSAGE_GET_REALTIME = 0x83;

  /** The bit of MODE that makes GCN skip vector instructions. */
  static final int VSKIP = 28;

  /** The clocks count a wave's own instructions, so they rise and are the same in every run. */
  private static final int TICKS_PER_INSTRUCTION = 4;

  private HardwareRegisters() {}

  static void define(MeaningTable table) {
    table.define("s_getreg_b32", HardwareRegisters::get);
    table.define("s_setreg_b32 s_setreg_imm32_b32", HardwareRegisters::set);
    table.define("s_round_mode", at -> setMode(at, 0, 4, at.word(immediate(at))));
    table.define("s_denorm_mode", at -> setMode(at, 4, 4, at.word(immediate(at))));
    table.define(
        "s_setvskip",
        at -> setMode(at, VSKIP, 1, source(at, SRC0).shiftRight(source(at, Role.SRC1))));
    // The immediate has the destination's bank last, and MODE has it first.
    table.define(
        "s_set_vgpr_msb",
        at -> setMode(at, BANKS, 8, at.word(immediate(at) << 2 | (immediate(at) >> 6 & 3))));
    // No launch has dynamic VGPRs, so a request for more always fails.
    table.define("s_alloc_vgpr", at -> at.setScc(at.graph().bit(false)));

    table.define("s_set_gpr_idx_off", at -> setMode(at, GPR_INDEX_ENABLE, 1, at.word(0)));
    table.define("s_set_gpr_idx_idx", at -> setM0(at, 0, 8, source(at, SRC0)));
    table.define("s_set_gpr_idx_mode", at -> setM0(at, 12, 4, at.word(immediate(at))));
    table.define(
        "s_set_gpr_idx_on",
        at -> {
          setM0(at, 0, 8, source(at, SRC0));
          setM0(at, 12, 4, at.word(immediate(at)));
          setMode(at, GPR_INDEX_ENABLE, 1, at.word(1));
        });

    table.define("s_get_waveid_in_workgroup", at -> answer(at, at.ask(Wave::index)));
    table.define("s_memtime s_memrealtime s_get_shader_cycles_u64", at -> answer(at, clock(at)));
    table.define(
        "s_sendmsg_rtn_b32 s_sendmsg_rtn_b64",
        at -> answer(at, (immediate(at) & 0xff) == MESSAGE_GET_REALTIME ? clock(at) : at.wide(0)));
  }

  private static void get(Lowering at) {
    HardwareRegister field = HardwareRegister.unpack(immediate(at));
    answer(at, value(at, field.id()).field(field.offset(), field.width()).zeroExtend());
  }

  private static void set(Lowering at) {
    HardwareRegister field = HardwareRegister.unpack(immediate(at));
    int place = placeOf(at, field.id());
    Word value = source(at, SRC0);
    if (place >= 0) {
      at.setScalar(place, at.scalar(place).withField(field.offset(), field.width(), value));
    }
  }

  /** Where a wave keeps a hardware register, or -1 if it does not. */
  private static int placeOf(Lowering at, int id) {
    return switch (id) {
      case MODE -> Layout.MODE;
      case FLAT_SCR_LO -> at.target().atLeast(GFX10) ? FLAT_SCRATCH_LO : -1;
      case FLAT_SCR_HI -> at.target().atLeast(GFX10) ? FLAT_SCRATCH_HI : -1;
      default -> -1;
    };
  }

  private static Word value(Lowering at, int id) {
    if (placeOf(at, id) >= 0) {
      return at.scalar(placeOf(at, id));
    }
    return switch (id) {
      case STATUS -> status(at);
      case HW_ID -> at.target().atLeast(GFX10) ? at.word(0) : at.ask(Wave::index).low();
      case HW_ID1 -> at.ask(Wave::index).low();
      case LDS_ALLOC -> at.ask(wave -> Math.ceilDiv(wave.group().lds().size(), 256) << 12).low();
      case SH_MEM_BASES ->
          at.word((int) (AddressSpace.PRIVATE_APERTURE >>> 48 | AddressSpace.LDS_APERTURE >>> 32));
      case SHADER_CYCLES ->
          at.target().atLeast(GFX12) ? clock(at).low() : clock(at).low().field(0, 20);
      case SHADER_CYCLES_HI -> clock(at).high();
      default -> at.word(0);
    };
  }

  private static Word status(Lowering at) {
    Word valid = at.word(1 << 16);
    Word masks =
        valid
            .withField(9, 1, at.exec().isZero().toWord())
            .withField(10, 1, at.vcc().isZero().toWord());
    return at.target().atLeast(GFX12) ? masks : masks.or(at.scc().toWord());
  }

  private static Wide clock(Lowering at) {
    // A wave counts a block's instructions all at once, so the count is exact at its end.
    at.flow().endBlock();
    return at.ask(wave -> wave.executed() * TICKS_PER_INSTRUCTION);
  }

  private static void answer(Lowering at, Wide value) {
    Operand destination = at.instruction().operand(DST);
    at.writeAll(destination, List.of(value.low(), value.high()).subList(0, destination.dwords()));
  }

  private static void setMode(Lowering at, int offset, int width, Word value) {
    at.setScalar(Layout.MODE, at.scalar(Layout.MODE).withField(offset, width, value));
  }

  private static void setM0(Lowering at, int offset, int width, Word value) {
    at.setScalar(M0, at.scalar(M0).withField(offset, width, value));
  }

  private static Word source(Lowering at, Role role) {
    return at.read(at.instruction().operand(role), 0);
  }
}
