package org.wavemu.emulator.meaning.alu;

import org.wavemu.decoder.target.Feature;
import org.wavemu.emulator.floats.Arithmetic;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.F64;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.lanes.Value;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.memory.number.Rounding;

/**
 * How floats of one format are treated, which the MODE register mostly decides.
 *
 * @param flushesSources whether a denormal source counts as zero
 * @param flushesResults whether a denormal result becomes zero
 */
record FloatUnit(
    Lowering at, Arithmetic arithmetic, boolean flushesSources, boolean flushesResults) {
  private static final int DENORMALS = 4;
  private static final int DX10_CLAMP = 8;
  private static final int IEEE = 9;
  private static final int FP16_OVERFLOW = 23;

  static FloatUnit of(Lowering at, FloatFormat format) {
    boolean saturate = format.bits() == 16 && saturatesSmallFloats(at);
    if (format == FloatFormat.BF16) {
      return new FloatUnit(
          at, new Arithmetic(format, Rounding.NEAREST_EVEN, saturate), false, false);
    }
    // Each setting has two bits for f32, then two for f16 and f64.
    int mode = at.mode() >> (format == FloatFormat.F32 ? 0 : 2);
    var arithmetic = new Arithmetic(format, Rounding.ofField(mode), saturate);
    return new FloatUnit(
        at, arithmetic, (mode >> DENORMALS & 1) == 0, (mode >> DENORMALS & 2) == 0);
  }

  /** A unit that ignores the mode: it rounds to nearest even and keeps denormals. */
  static FloatUnit nearest(Lowering at, FloatFormat format) {
    return new FloatUnit(at, Arithmetic.nearest(format), false, false);
  }

  /** Whether a result of 16 bits or fewer that overflows becomes the largest finite value. */
  static boolean saturatesSmallFloats(Lowering at) {
    return (at.mode() >> FP16_OVERFLOW & 1) != 0;
  }

  FloatFormat format() {
    return arithmetic.format();
  }

  /**
   * Whether arithmetic is a primitive. In f16 it would take some 50 of them, which cost more to
   * compile than they save.
   */
  boolean isNative() {
    return format().bits() >= 32 && arithmetic.rounding() == Rounding.NEAREST_EVEN;
  }

  FloatUnit flushing(boolean sources, boolean results) {
    return new FloatUnit(at, arithmetic, sources, results);
  }

  FloatUnit rounding(Rounding rounding) {
    var changed = new Arithmetic(format(), rounding, arithmetic.saturate());
    return new FloatUnit(at, changed, flushesSources, flushesResults);
  }

  Real constant(double value) {
    return ofBits(arithmetic.round(value));
  }

  Real ofBits(long bits) {
    return new Real(this, at.wide(bits));
  }

  Real of(F32 value) {
    return new Real(this, value.bits().zeroExtend());
  }

  Real of(F64 value) {
    return new Real(this, value.bits());
  }

  /** The result of a function of this unit's arithmetic. */
  Real call(Calls.Function<Arithmetic> function, Value... arguments) {
    return apply(Calls.op(laneType(), arithmetic, function, arguments), arguments);
  }

  Real apply(Op op, Value... arguments) {
    return new Real(
        this, format() == FloatFormat.F64 ? op.wide(arguments) : op.word(arguments).zeroExtend());
  }

  Type laneType() {
    return format() == FloatFormat.F64 ? Type.WIDE : Type.WORD;
  }

  boolean inIeeeMode() {
    return hasLegacyModes() && (at.mode() >> IEEE & 1) != 0;
  }

  boolean clampsNanToZero() {
    return !hasLegacyModes() || (at.mode() >> DX10_CLAMP & 1) != 0;
  }

  /** Up to gfx11 the output modifier is ignored in IEEE mode, and where denormals are kept. */
  boolean appliesOutputModifier() {
    return !hasLegacyModes() || (flushesResults && !inIeeeMode());
  }

  private boolean hasLegacyModes() {
    return !at.target().has(Feature.GFX11_7_INSTS);
  }
}
