package org.wavemu.emulator.meaning.alu;

import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.memory.number.SmallFloat;

/** Dot products of the elements of two dwords, added to a third source. */
final class DotProducts {
  private DotProducts() {}

  static Operation find(Mnemonic name) {
    if (!name.source().isFloat()) {
      return in -> ofIntegers(in, name.result(), name.source());
    }
    return name.source().bits() == 16 ? in -> ofHalves(in, name) : in -> ofBytes(in, name);
  }

  private static Result ofIntegers(Sources in, DataType sumType, DataType type) {
    Word sum = in.at().word(0);
    Int exact = in.integer(2, sumType).widened();
    for (int i = 0; i < 32 / type.bits(); i++) {
      Word product = integer(in, 0, type, i).multiply(integer(in, 1, type, i));
      sum = sum.add(product);
      if (in.saturates()) {
        exact = exact.add(new Int(product, null, type.signed()).widened());
      }
    }
    return in.saturates() ? exact.saturated(sumType).as(sumType) : Result.of(sum.add(in.word(2)));
  }

  private static Word integer(Sources in, int n, DataType type, int index) {
    if (type.bits() == 16) {
      return type.element(in.part(index).half(n), 0);
    }
    // In the "iu" forms, the negate bits tell which sources are signed.
    boolean signed =
        in.instruction().name().contains("_iu") ? in.has(Modifier.NEG_LO, n) : type.signed();
    Word dword = in.dwords(n).getFirst();
    return signed
        ? dword.signedField(index * type.bits(), type.bits())
        : dword.field(index * type.bits(), type.bits());
  }

  private static Result ofHalves(Sources in, Mnemonic name) {
    FloatUnit halves = FloatUnit.nearest(in.at(), name.source().format());
    FloatUnit sums = FloatUnit.nearest(in.at(), name.result().format());
    boolean flushes = sums.format() == FloatFormat.BF16;
    halves = halves.flushing(flushes, false);
    sums = sums.flushing(flushes, flushes);
    F32 sum = addend(in, in.real(2, sums).single());
    for (int i = 0; i < 2; i++) {
      sum = in.part(i).real(0, halves).single().fma(in.part(i).real(1, halves).single(), sum);
    }
    return FloatUnit.nearest(in.at(), FloatFormat.F32).of(sum).to(sums).result(in.instruction());
  }

  private static Result ofBytes(Sources in, Mnemonic name) {
    F32 sum = in.word(2).asF32();
    sum = addend(in, in.has(Modifier.NEG_HI, 2) ? sum.abs() : sum);
    for (int i = 0; i < 4; i++) {
      sum =
          smallFloat(in, 0, name.types().get(1), i)
              .fma(smallFloat(in, 1, name.types().get(2), i), sum);
    }
    return Result.of(sum.bits());
  }

  private static F32 addend(Sources in, F32 value) {
    return in.has(Modifier.NEG_LO, 2) ? value.negate() : value;
  }

  private static F32 smallFloat(Sources in, int n, DataType type, int index) {
    SmallFloat format = SmallFloatConversions.format(in.at().target(), type);
    Word code = in.word(n).field(8 * index, 8);
    return Calls.word(
            format, (small, x, _, _) -> Float.floatToRawIntBits(small.decode((int) x)), code)
        .asF32();
  }
}
