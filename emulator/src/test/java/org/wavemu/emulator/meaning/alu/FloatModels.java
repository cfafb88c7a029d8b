package org.wavemu.emulator.meaning.alu;

import static org.wavemu.emulator.meaning.alu.HostModel.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.wavemu.emulator.meaning.alu.HostModel.Lane;

/** Host models of the float instructions, for rounding to nearest with denormals kept. */
final class FloatModels {
  static final String REAL = "b?f(?:16|32|64)";
  static final String ANY = HostModel.TYPE + "_" + HostModel.TYPE;
  static final String INT = "[iu]\\d+";
  private static final String RELATIONS = "_(?:f|n?lt|n?eq|n?le|n?gt|n?lg|n?ge|o|u|t|tru)";

  static final List<HostModel> ALL =
      List.of(
          model("add", REAL, "T<-T,T", x -> x.f(0) + x.f(1)),
          model("sub", REAL, "T<-T,T", x -> x.f(0) - x.f(1)),
          model("subrev", REAL, "T<-T,T", x -> x.f(1) - x.f(0)),
          model("mul", REAL, "T<-T,T", x -> x.f(0) * x.f(1)),
          model("fma|fma_legacy", REAL, "T<-T,T,T", FloatModels::fma),
          model("fmac", REAL, "T<-T,T,=T", FloatModels::fma),
          model("fmaak", REAL, "T<-T,T,#T", FloatModels::fma),
          model("fmamk", REAL, "T<-T,#T,T", FloatModels::fma),
          model(
              "mad_legacy",
              "f32",
              "T<-T,T,T",
              x -> x.flush(x.flush(zeroWins(x.flushed(0), x.flushed(1))) + x.flushed(2))),
          model(
              "mac_legacy",
              "f32",
              "T<-T,T,=T",
              x -> x.flush(x.flush(zeroWins(x.flushed(0), x.flushed(1))) + x.flushed(2))),
          model("mad|mad_legacy", REAL, "T<-T,T,T", FloatModels::mad),
          model("mac", REAL, "T<-T,T,=T", FloatModels::mad),
          model("madak", REAL, "T<-T,T,#T", FloatModels::mad),
          model("madmk", REAL, "T<-T,#T,T", FloatModels::mad),
          model("mul_dx9_zero", REAL, "T<-T,T", x -> zeroWins(x.f(0), x.f(1))),
          model("fma_dx9_zero", REAL, "T<-T,T,T", FloatModels::fmaWhereZeroWins),
          model("fmac_dx9_zero", REAL, "T<-T,T,=T", FloatModels::fmaWhereZeroWins),
          model(
              "mullit",
              REAL,
              "T<-T,T,T",
              x ->
                  x.f(1) > -Float.MAX_VALUE && x.f(2) > 0
                      ? zeroWins(x.f(0), x.f(1))
                      : -Float.MAX_VALUE),
          model(
              "fma_mix(?:lo)?", REAL + "|f32_bf16", "R<-f32,f32,f32", x -> (double) (float) fma(x)),
          model("floor", REAL, "T<-T", x -> Math.floor(x.f(0))),
          model("ceil", REAL, "T<-T", x -> Math.ceil(x.f(0))),
          model("trunc", REAL, "T<-T", x -> Math.copySign(Math.floor(Math.abs(x.f(0))), x.f(0))),
          model("rndne", REAL, "T<-T", x -> Math.rint(x.f(0))),
          model(
              "fract",
              REAL,
              "T<-T",
              x -> Math.min(x.f(0) - Math.floor(x.f(0)), x.result.decode(x.result.encode(1) - 1))),
          model("ldexp", "f16", "T<-T,i16", x -> Math.scalb(x.f(0), (int) x.i(1))),
          model("ldexp", REAL, "T<-T,i32", x -> Math.scalb(x.f(0), (int) x.i(1))),
          model("frexp_mant", REAL, "T<-T", x -> Math.scalb(x.f(0), -exponent(x.f(0)))),
          model("frexp_exp", INT + "_" + REAL, "R<-T", x -> exponent(x.f(0))),
          model("pack", "b32_f16", "T*2<-T,T", x -> x.f(x.index)),
          model("min|min_num", REAL, "T<-T,T", x -> min(x.f(0), x.f(1))),
          model("max|max_num", REAL, "T<-T,T", x -> max(x.f(0), x.f(1))),
          model("minimum", REAL, "T<-T,T", x -> Math.min(x.f(0), x.f(1))),
          model("maximum", REAL, "T<-T,T", x -> Math.max(x.f(0), x.f(1))),
          model("min_legacy", REAL, "T<-T,T", x -> x.f(x.f(0) < x.f(1) ? 0 : 1)),
          model("max_legacy", REAL, "T<-T,T", x -> x.f(x.f(0) >= x.f(1) ? 0 : 1)),
          model(
              "min3(?:_num)?", REAL, "T<-T,T,T", x -> chain(x, FloatModels::min, FloatModels::min)),
          model(
              "max3(?:_num)?", REAL, "T<-T,T,T", x -> chain(x, FloatModels::max, FloatModels::max)),
          model(
              "minmax(?:_num)?",
              REAL,
              "T<-T,T,T",
              x -> chain(x, FloatModels::min, FloatModels::max)),
          model(
              "maxmin(?:_num)?",
              REAL,
              "T<-T,T,T",
              x -> chain(x, FloatModels::max, FloatModels::min)),
          model("minimum3", REAL, "T<-T,T,T", x -> chain(x, Math::min, Math::min)),
          model("maximum3", REAL, "T<-T,T,T", x -> chain(x, Math::max, Math::max)),
          model("minimummaximum", REAL, "T<-T,T,T", x -> chain(x, Math::min, Math::max)),
          model("maximumminimum", REAL, "T<-T,T,T", x -> chain(x, Math::max, Math::min)),
          model("med3(?:_num)?", REAL, "T<-T,T,T", FloatModels::median),
          model("cube(?:id|sc|tc|ma)", REAL, "T<-T,T,T", FloatModels::cube),
          approximate("rcp|rcp_iflag|s_rcp", a -> 1 / a),
          approximate("rsq|s_rsq", a -> 1 / Math.sqrt(a)),
          approximate("sqrt|s_sqrt", Math::sqrt),
          approximate("exp|exp_legacy|s_exp", a -> Math.pow(2, a)),
          approximate("log|log_legacy|s_log", a -> Math.log10(a) / Math.log10(2)),
          approximate(
              "cos", a -> a % 0.5 == 0.25 || a % 0.5 == -0.25 ? 0 : Math.cos(Math.TAU * (a % 1))),
          model(
                  "sin",
                  REAL,
                  "T<-T",
                  x -> x.f(0) != 0 && x.f(0) % 0.5 == 0 ? 0 : Math.sin(Math.TAU * (x.f(0) % 1)))
              .within(1),
          model("tanh", REAL, "T<-T", x -> Math.tanh(x.f(0))).within(1),
          model("s_cmp" + RELATIONS, REAL, "<-T,T", FloatModels::compare),
          model("v_cmps?x?" + RELATIONS, REAL, "carry<-T,T", FloatModels::compare),
          model(
              "cmpx?_class",
              REAL,
              "carry<-T,u16",
              x -> x.flagged(0, (x.i(1) >> classOf(x) & 1) != 0)),
          model("dot2", "bf16_bf16", "R<-T*2,T*2,R", x -> x.flush(dot(x, x::flush))),
          model("dot2", ".*f16", "R<-T*2,T*2,R", x -> dot(x, a -> a)),
          model("dot2acc", ANY, "R<-T*2,T*2,=R", x -> dot(x, a -> a)),
          model("dot4", "f32_fp8_.*", "R<-fp8*4,T*4,R", x -> dot(x, a -> a)),
          model("dot4", "f32_bf8_.*", "R<-bf8*4,T*4,R", x -> dot(x, a -> a)));

  private FloatModels() {}

  /** In f32 these flush denormals. */
  private static HostModel approximate(String operations, DoubleUnaryOperator function) {
    return model(
            operations,
            REAL,
            "T<-T",
            x ->
                x.result.bits() == 32
                    ? x.flush(function.applyAsDouble(x.flushed(0)))
                    : function.applyAsDouble(x.f(0)))
        .within(1);
  }

  /**
   * For a narrow type, leans toward the exact value, so that a false tie is not rounded to even.
   */
  private static double fma(Lane x) {
    double rounded = Math.fma(x.f(0), x.f(1), x.f(2));
    if (x.result.bits() == 64 || !Double.isFinite(rounded)) {
      return rounded;
    }
    int side =
        new BigDecimal(x.f(0) * x.f(1))
            .add(new BigDecimal(x.f(2)))
            .compareTo(new BigDecimal(rounded));
    return side == 0 ? rounded : Math.nextAfter(rounded, side * Double.MAX_VALUE);
  }

  private static double mad(Lane x) {
    return x.flush(x.flush(x.flushed(0) * x.flushed(1)) + x.flushed(2));
  }

  private static double zeroWins(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
  }

  private static double fmaWhereZeroWins(Lane x) {
    boolean zero = x.flushed(0) == 0 || x.flushed(1) == 0;
    return zero
        ? x.flushed(2)
        : x.flush(Math.fma((float) x.flushed(0), (float) x.flushed(1), (float) x.flushed(2)));
  }

  private static int exponent(double value) {
    int exponent = 0;
    while (Double.isFinite(value)
        && value != 0
        && (Math.abs(value) >= 1 || Math.abs(value) < 0.5)) {
      int step = Math.abs(value) >= 1 ? 1 : -1;
      value = Math.scalb(value, -step);
      exponent += step;
    }
    return exponent;
  }

  private static double min(double a, double b) {
    return Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
  }

  private static double max(double a, double b) {
    return -min(-a, -b);
  }

  private static double chain(Lane x, DoubleBinaryOperator first, DoubleBinaryOperator second) {
    return second.applyAsDouble(first.applyAsDouble(x.f(0), x.f(1)), x.f(2));
  }

  private static double median(Lane x) {
    double[] sorted = IntStream.range(0, 3).mapToDouble(x::f).sorted().toArray();
    return sorted[Double.isNaN(sorted[2]) ? 0 : 1];
  }

  private static double cube(Lane lane) {
    double x = lane.flushed(0);
    double y = lane.flushed(1);
    double z = lane.flushed(2);
    double[] results;
    if (Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)) {
      results = new double[] {z < 0 ? 5 : 4, z < 0 ? -x : x, -y, 2 * z};
    } else if (Math.abs(y) >= Math.abs(x)) {
      results = new double[] {y < 0 ? 3 : 2, x, y < 0 ? -z : z, 2 * y};
    } else {
      results = new double[] {x < 0 ? 1 : 0, x < 0 ? z : -z, -y, 2 * x};
    }
    return results[List.of("id", "sc", "tc", "ma").indexOf(lane.name.substring(6, 8))];
  }

  /** In the order of the opcodes, the relations count through their sets of outcomes. */
  private static long compare(Lane x) {
    var byOutcomes = List.of("f lt eq le gt lg ge o u nge nlg ngt nle neq nlt t".split(" ", -1));
    int outcomes = byOutcomes.indexOf(x.name.split("_", -1)[2].replace("tru", "t"));
    int outcome = x.f(0) < x.f(1) ? 1 : x.f(0) == x.f(1) ? 2 : x.f(0) > x.f(1) ? 4 : 8;
    return x.flagged(0, (outcomes & outcome) != 0);
  }

  private static int classOf(Lane x) {
    double size = Math.abs(x.f(0));
    int rank =
        size == 0 ? 0 : size < x.type(0).smallestNormal() ? 1 : Double.isFinite(size) ? 2 : 3;
    return Double.isNaN(size) ? 1 : Math.copySign(1, x.f(0)) < 0 ? 5 - rank : 6 + rank;
  }

  /** Each product is added to an f32 sum, with one rounding. */
  private static double dot(Lane x, DoubleUnaryOperator input) {
    float sum = (float) input.applyAsDouble(x.f(2));
    for (int i = 0; i < x.count(0); i++) {
      sum =
          Math.fma(
              (float) input.applyAsDouble(x.f(0, i)), (float) input.applyAsDouble(x.f(1, i)), sum);
    }
    return sum;
  }
}
