package org.wavemu.emulator.meaning.alu;

import static org.wavemu.emulator.meaning.alu.HostModel.model;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.wavemu.emulator.meaning.alu.HostModel.Lane;

/** Host models of the integer instructions, from the manuals' pseudocode and Mesa's errata. */
final class IntegerModels {
  private static final String INT = "[biu]\\d+";
  private static final String INTS = "(?:[biu]\\d+_)?(?:[biu]|iu)\\d+";
  private static final String RELATIONS = "_(?:f|lt|eq|le|gt|ne|lg|ge|t)";

  static final List<HostModel> ALL =
      List.of(
          model("s_add", "u32", "T<-T,T", x -> carried(x, x.i(0) + x.i(1))),
          model("s_sub", "u32", "T<-T,T", x -> carried(x, x.i(0) - x.i(1))),
          model("s_addc", "u32", "T<-T,T", x -> carried(x, x.i(0) + x.i(1) + carry(x))),
          model("s_subb", "u32", "T<-T,T", x -> carried(x, x.i(0) - x.i(1) - carry(x))),
          model("s_add", "i32", "T<-T,T", x -> overflowed(x, x.i(0) + x.i(1))),
          model("s_sub", "i32", "T<-T,T", x -> overflowed(x, x.i(0) - x.i(1))),
          model("s_addk", INT, "T<-=T,##i16", x -> overflowed(x, x.i(0) + x.i(1))),
          model("s_mulk", INT, "T<-=T,##i16", x -> x.i(0) * x.i(1)),
          model("s_movk", INT, "T<-##i16", x -> x.i(0)),
          model("s_cmovk", INT, "T<-=T,##i16", x -> x.i(x.flag ? 1 : 0)),
          model("s_cmov", INT, "T<-=T,T", x -> x.i(x.flag ? 1 : 0)),
          model("s_cselect", INT, "T<-T,T", x -> x.i(x.flag ? 0 : 1)),
          model(
              "s_lshl\\d_add",
              INT,
              "T<-T,T",
              x -> carried(x, (x.i(0) << (x.name.charAt(6) - '0')) + x.i(1))),
          model("s_min", INT, "T<-T,T", x -> x.flagged(Math.min(x.i(0), x.i(1)), x.i(0) < x.i(1))),
          model("s_max", INT, "T<-T,T", x -> x.flagged(Math.max(x.i(0), x.i(1)), x.i(0) >= x.i(1))),
          model("s_abs", INT, "T<-T", x -> x.tested(Math.abs(x.i(0)))),
          model("s_absdiff", INT, "T<-T,T", x -> x.tested(Math.abs((int) (x.i(0) - x.i(1))))),
          model("s_sext", INTS, "R<-T", x -> x.i(0)),
          model("s_bfe", INT, "T<-T,u32", x -> x.tested(field(x, x.i(1) >> 16 & 0x7f))),
          model("s_bcnt0", INTS, "R<-T", x -> x.tested(x.type(0).bits() - Long.bitCount(x.i(0)))),
          model("s_bcnt1", INTS, "R<-T", x -> x.tested(Long.bitCount(x.i(0)))),
          model("s_ff0", INTS, "R<-T", x -> first(x, i -> !bit(x, i))),
          model("s_bitset0", INT, "T<-=T,u32", x -> x.i(0) & ~(1L << count(x, 1))),
          model("s_bitset1", INT, "T<-=T,u32", x -> x.i(0) | 1L << count(x, 1)),
          model("s_bitcmp0", INT, "<-T,u32", x -> x.flagged(0, !bit(x, x.i(1) % x.type(0).bits()))),
          model("s_bitcmp1", INT, "<-T,u32", x -> x.flagged(0, bit(x, x.i(1) % x.type(0).bits()))),
          model("s_wqm", INT, "T<-T", x -> x.tested(bits(x, i -> (x.i(0) >> (i & ~3) & 15) != 0))),
          model(
              "s_quadmask",
              INT,
              "T<-T",
              x -> x.tested(bits(x, i -> i < 16 && (x.i(0) >> (4 * i) & 15) != 0))),
          model("s_bitreplicate", INTS, "R<-T", x -> bits(x, i -> bit(x, i / 2))),
          model(
              "s_pack_..",
              INTS,
              "T*2<-T*2,T*2",
              x -> x.i(x.index, x.name.charAt(7 + x.index) == 'h' ? 1 : 0)),
          model("s_cmpk" + RELATIONS, "i32", "<-T,##i16", IntegerModels::compare),
          model("s_cmpk" + RELATIONS, "u32", "<-T,##u16", IntegerModels::compare),
          model("s_cmp" + RELATIONS, INT, "<-T,T", IntegerModels::compare),
          model("v_cmpx?" + RELATIONS, INT, "carry<-T,T", IntegerModels::compare),
          model("add|add_nc", INT, "T<-T,T", x -> x.i(0) + x.i(1)),
          model("sub|sub_nc", INT, "T<-T,T", x -> x.i(0) - x.i(1)),
          model("subrev|subrev_nc", INT, "T<-T,T", x -> x.i(1) - x.i(0)),
          model("add_co", INT, "T,carry<-T,T", x -> carried(x, x.i(0) + x.i(1))),
          model("sub_co", INT, "T,carry<-T,T", x -> carried(x, x.i(0) - x.i(1))),
          model("subrev_co", INT, "T,carry<-T,T", x -> carried(x, x.i(1) - x.i(0))),
          model(
              "add_co_ci", INT, "T,carry<-T,T,carry", x -> carried(x, x.i(0) + x.i(1) + carry(x))),
          model(
              "sub_co_ci", INT, "T,carry<-T,T,carry", x -> carried(x, x.i(0) - x.i(1) - carry(x))),
          model(
              "subrev_co_ci",
              INT,
              "T,carry<-T,T,carry",
              x -> carried(x, x.i(1) - x.i(0) - carry(x))),
          model("mul|mul_lo", INTS, "R<-T,T", x -> x.i(0) * x.i(1)),
          model("mul_hi", INTS, "R<-T,T", x -> (x.i(0) * x.i(1)) >> 32),
          model(
              "mad",
              ".64_.32",
              "R,carry<-T,T,R",
              x -> x.flagged(mad(x).longValue(), mad(x).testBit(64))),
          model("mad|mad_nc|mad_legacy", INTS, "R<-T,T,R", IntegerModels::mad),
          model("min", INT, "T<-T,T", x -> x.big(0).min(x.big(1))),
          model("max", INT, "T<-T,T", x -> x.big(0).max(x.big(1))),
          model("min3", INT, "T<-T,T,T", x -> sorted(x, 0)),
          model("med3", INT, "T<-T,T,T", x -> sorted(x, 1)),
          model("max3", INT, "T<-T,T,T", x -> sorted(x, 2)),
          model("minmax", INT, "T<-T,T,T", x -> Math.max(Math.min(x.i(0), x.i(1)), x.i(2))),
          model("maxmin", INT, "T<-T,T,T", x -> Math.min(Math.max(x.i(0), x.i(1)), x.i(2))),
          model(
              "add_min",
              INT,
              "T<-T,T,T",
              x -> Math.min(x.result.saturate(x.i(0) + x.i(1)), x.i(2))),
          model(
              "add_max",
              INT,
              "T<-T,T,T",
              x -> Math.max(x.result.saturate(x.i(0) + x.i(1)), x.i(2))),
          model("add3", INT, "T<-T,T,T", x -> x.i(0) + x.i(1) + x.i(2)),
          model("xad", INT, "T<-T,T,T", x -> (x.i(0) ^ x.i(1)) + x.i(2)),
          model("add_lshl", INT, "T<-T,T,T", x -> (x.i(0) + x.i(1)) << count(x, 2)),
          model("lshl_add", "u32", "T<-T,T,T", x -> (x.i(0) << count(x, 1)) + x.i(2)),
          model(
              "lshl_add", "u64", "T<-T,u3,T", x -> (x.i(0) << (x.i(1) > 4 ? 0 : x.i(1))) + x.i(2)),
          model("lshl_or", INT, "T<-T,T,T", x -> x.i(0) << count(x, 1) | x.i(2)),
          model("v_mov", INT, "T<-T", x -> x.i(0)),
          model("s_mov", INT, "T<-T", x -> x.i(0)),
          model("cndmask", INT, "T<-T,T,carry", x -> x.i(x.flag ? 1 : 0)),
          model("not", INT, "T<-T", x -> x.tested(~x.i(0))),
          model(
              "n?and|x?n?or|(?:and|or)_not1",
              INT,
              "T<-T,T",
              x -> x.tested(logic(x.name, x.i(0), x.i(1)))),
          model("and_or", INT, "T<-T,T,T", x -> (x.i(0) & x.i(1)) | x.i(2)),
          model("or3", INT, "T<-T,T,T", x -> x.i(0) | x.i(1) | x.i(2)),
          model("xor3", INT, "T<-T,T,T", x -> x.i(0) ^ x.i(1) ^ x.i(2)),
          model("lshl", INT, "T<-T,u32", x -> x.tested(x.i(0) << count(x, 1))),
          model(
              "lshr|ashr",
              INT,
              "T<-T,u32",
              x -> x.tested(x.big(0).shiftRight(count(x, 1)).longValue())),
          model("lshlrev", INT, "T<-u16,T", x -> x.i(1) << count(x, 0)),
          model("lshrrev|ashrrev", INT, "T<-u16,T", x -> x.big(1).shiftRight(count(x, 0))),
          model("bfe", INT, "T<-T,u32,u5", x -> field(x, x.i(2))),
          model("bfm", INT, "T<-u32,u32", x -> ((1L << count(x, 0)) - 1) << count(x, 1)),
          model("bfi", INT, "T<-T,T,T", x -> bits(x, i -> (x.i(bit(x, i) ? 1 : 2) >> i & 1) != 0)),
          model("bf?rev", INT, "T<-T", x -> Long.reverse(x.i(0)) >>> (64 - x.result.bits())),
          model("alignbit", INT, "T<-T,T,u5", x -> (x.i(0) << 32 | x.i(1)) >> x.i(2)),
          model("alignbyte", INT, "T<-T,T,u2", x -> (x.i(0) << 32 | x.i(1)) >> (8 * x.i(2))),
          model("bcnt", INTS, "R<-T,R", x -> Long.bitCount(x.i(0)) + x.i(1)),
          model(
              "mbcnt_lo", INTS, "R<-T,R", x -> Long.bitCount(x.i(0) & ((1L << x.id) - 1)) + x.i(1)),
          model(
              "mbcnt_hi",
              INTS,
              "R<-T,R",
              x -> Long.bitCount(x.i(0) << 32 & ((1L << x.id) - 1)) + x.i(1)),
          model("ctz", INTS, "R<-T", x -> first(x, i -> bit(x, i))),
          model("clz", INTS, "R<-T", x -> first(x, i -> bit(x, x.type(0).bits() - 1 - i))),
          model(
              "cls",
              INTS,
              "R<-T",
              x -> first(x, i -> bit(x, x.type(0).bits() - 1 - i) != (x.i(0) < 0))),
          model("prng", INT, "T<-T", x -> x.i(0) << 1 ^ (bit(x, 31) ? 197 : 0)),
          model("perm", INT, "u8*4<-u8*4,u8*4,u8*4", IntegerModels::permute),
          model(
              "perm_pk16",
              "b4_u4",
              "R*16<-R*8,R*8,T*16",
              x -> x.i(x.i(2) < 8 ? 1 : 0, (int) x.i(2) % 8)),
          model(
              "perm_pk16",
              "b8_u4",
              "R*16<-R*8,R*8,T*16",
              x -> x.i(x.i(2) < 8 ? 1 : 0, (int) x.i(2) % 8)),
          model(
              "perm_pk16",
              "b6_u4",
              "R*16<-u32,u64*1,T*16",
              x -> x.big(0).shiftLeft(64).or(x.big(1)).shiftRight(6 * (int) x.i(2))),
          model("lerp", INT, "T*4<-T*4,T*4,T*4", x -> (x.i(0) + x.i(1) + x.i(2) % 2) / 2),
          model("sad|msad", INT, "u32<-T*D,T*D,u32", x -> distance(x, 0) + x.i(2)),
          model("sad_hi", INT, "u32<-T*4,T*4,u32", x -> (distance(x, 0) << 16) + x.i(2)),
          model("m?qsad(?:_pk)?", INTS, "R*4<-T*8,T*4,R*4", x -> distance(x, x.index) + x.i(2)),
          model("sat_pk", INTS, "R*2<-T*2", x -> x.result.saturate(x.i(0))),
          model("sat_pk4", INTS, "R*4<-T*4", x -> x.result.saturate(x.i(0))),
          model("ashr_pk", INTS, "R*2<-T,T,u5", x -> x.result.saturate(x.i(x.index) >> x.i(2))),
          model("cvt", INTS, "R<-T", x -> x.i(0)),
          model("cvt_pk", INTS, "R*2<-T,T", x -> x.result.saturate(x.i(x.index))),
          model("dot\\d", ".32_iu.", "R<-U*D,U*D,R", IntegerModels::dot),
          model("dot\\d", INTS, "R<-T*D,T*D,R", IntegerModels::dot),
          model("dot\\dc", INTS, "R<-T*D,T*D,=R", IntegerModels::dot));

  private IntegerModels() {}

  /** The bitwise function that a name such as {@code s_and_not1_saveexec_b32} starts with. */
  static long logic(String name, long a, long b) {
    a = name.contains("not0") ? ~a : a;
    b = name.contains("not1") ? ~b : b;
    long value = name.matches(".*_xn?or_.*") ? a ^ b : name.contains("and_") ? a & b : a | b;
    return name.contains("nand") || name.contains("nor") ? ~value : value;
  }

  private static long carried(Lane x, long exact) {
    return x.flagged(exact, exact >> 32 != 0);
  }

  private static long overflowed(Lane x, long exact) {
    return x.flagged(exact, exact != (int) exact);
  }

  private static int carry(Lane x) {
    return x.flag ? 1 : 0;
  }

  private static int count(Lane x, int n) {
    return (int) (x.i(n) % x.result.bits());
  }

  private static boolean bit(Lane x, long index) {
    return (x.i(0) >> index & 1) != 0;
  }

  private static long bits(Lane x, IntPredicate isSet) {
    return sum(x.result.bits(), i -> isSet.test(i) ? 1L << i : 0);
  }

  private static long first(Lane x, IntPredicate found) {
    return IntStream.range(0, x.type(0).bits()).filter(found).findFirst().orElse(-1);
  }

  private static long sum(int count, IntToLongFunction term) {
    return IntStream.range(0, count).mapToLong(term).sum();
  }

  private static long field(Lane x, long width) {
    BigInteger shifted = x.big(0).shiftRight(count(x, 1));
    boolean negative = width > 0 && x.result.isSigned() && shifted.testBit((int) width - 1);
    return bits(x, i -> i < width ? shifted.testBit(i) : negative);
  }

  private static BigInteger mad(Lane x) {
    return x.big(0).multiply(x.big(1)).add(x.big(2));
  }

  private static long sorted(Lane x, int rank) {
    return IntStream.range(0, 3).mapToLong(x::i).sorted().toArray()[rank];
  }

  private static long compare(Lane x) {
    List<String> byOutcomes = List.of("f", "lt", "eq", "le", "gt", "ne", "ge", "t");
    int outcomes = byOutcomes.indexOf(x.name.split("_", -1)[2].replace("lg", "ne"));
    return x.flagged(0, (outcomes >> (x.big(0).subtract(x.big(1)).signum() + 1) & 1) != 0);
  }

  private static long permute(Lane x) {
    int select = (int) x.i(2);
    IntToLongFunction data = i -> x.i(i < 4 ? 1 : 0, i % 4);
    if (select >= 12) {
      return select == 12 ? 0 : 0xff;
    }
    return select < 8 ? data.applyAsLong(select) : -(data.applyAsLong(2 * (select - 8) + 1) >> 7);
  }

  private static long distance(Lane x, int start) {
    boolean masked = x.name.startsWith("v_m");
    return sum(
        x.count(1), i -> masked && x.i(1, i) == 0 ? 0 : Math.abs(x.i(0, start + i) - x.i(1, i)));
  }

  private static long dot(Lane x) {
    return sum(x.count(0), i -> x.i(0, i) * x.i(1, i)) + x.i(2);
  }
}
