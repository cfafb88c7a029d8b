package org.wavemu.emulator.meaning.alu;

import static org.wavemu.emulator.meaning.alu.FloatModels.ANY;
import static org.wavemu.emulator.meaning.alu.FloatModels.INT;
import static org.wavemu.emulator.meaning.alu.FloatModels.REAL;
import static org.wavemu.emulator.meaning.alu.HostModel.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import org.wavemu.emulator.meaning.alu.HostModel.Lane;

/** Host models of the conversions that involve a float. */
final class ConversionModels {
  private static final String SMALL = "(?:fp|bf)[468]";

  static final List<HostModel> ALL =
      List.of(
          model("cvt", "(?:" + REAL + ")_(?:" + REAL + "|" + SMALL + ")", "R<-T", x -> x.f(0)),
          model("cvt", REAL + "_" + INT, "R<-T", x -> (double) x.i(0)),
          model("cvt", INT + "_" + REAL, "R<-T", x -> x.result.saturate((long) x.f(0))),
          model("cvt_hi", "f32_f16", "R<-T*2", x -> x.f(0, 1)),
          model("cvt_f32", "ubyte\\d", "R<-u8*4", x -> (double) x.i(0, x.name.charAt(15) - '0')),
          model("cvt_off", "f32_i4", "R<-T", x -> x.i(0) / 16.0),
          model(
              "cvt_floor",
              "i32_f32",
              "R<-T",
              x -> Double.isNaN(x.f(0)) ? Integer.MAX_VALUE : (int) Math.floor(x.f(0))),
          model(
              "cvt_nearest",
              "i32_f32",
              "R<-T",
              x -> Double.isNaN(x.f(0)) ? Integer.MAX_VALUE : (int) Math.floor(x.f(0) + 0.5)),
          model("cvt_norm", ANY, "R<-T", x -> normalized(x, 0)),
          model("cvt_pk_norm", ANY, "R*2<-T,T", x -> normalized(x, x.index)),
          model("cvt_pk_rtz", "f16_f32", "R*2<-T,T", x -> towardZero(x.result, x.f(x.index))),
          model("cvt_pk", "u8_f32", "R*4<-T,u2,R*4", ConversionModels::intoByte),
          model("cvt_pkaccum", "u8_f32", "R*4<-T,u2,=R*4", ConversionModels::intoByte),
          model("cvt_pk", INT + "_f32", "R*2<-T,T", x -> x.result.saturate((long) x.f(x.index))),
          model("cvt_pk", HostModel.TYPE + "_f32", "R*2<-T,T", x -> x.f(x.index)),
          model("cvt_pk", ANY, "R*2<-T*2", x -> x.f(0)),
          model("cvt_scalef32", ANY, "R<-T,f32", x -> x.f(0) * scale(x, 1)),
          model("cvt_scalef32_pk", SMALL + "_f32", "R*2<-T,T,f32", x -> x.f(x.index) / scale(x, 2)),
          model(
              "cvt_scalef32_2xpk16",
              ANY,
              "R*32<-T*16,T*16,f32",
              x -> x.f(x.index % 2, x.index / 2) / scale(x, 2)),
          model("cvt_scalef32_pk\\d*", SMALL + "_.*", "R*N<-T*N,f32", x -> x.f(0) / scale(x, 1)),
          model("cvt_scalef32_pk\\d*", ANY, "R*N<-T*N,f32", x -> x.f(0) * scale(x, 1)),
          model("cvt_scale_pk\\d*", ANY, "R*N<-T*N,#u32", ConversionModels::blockScaled),
          model("cvt_sr", ANY, "R<-T,u32", x -> stochastic(x, x.f(0), (int) x.i(1))),
          model(
              "cvt_sr_pk",
              ANY,
              "R*2<-T,T,u16*2",
              x -> stochastic(x, x.f(x.index), (int) x.i(2) << 16)),
          model(
              "cvt_scalef32_sr",
              ANY,
              "R<-T,u32,f32",
              x -> stochastic(x, x.f(0) / scale(x, 2), (int) x.i(1))),
          model(
              "cvt_scalef32_sr_pk(?:32)?",
              ANY,
              "R*N<-T*N,u32,f32",
              x -> stochastic(x, x.f(0) / scale(x, 2), stepped(x, x.index))),
          model(
              "cvt_scalef32_sr_pk(?:8|16)",
              ANY,
              "R*N<-T*N,u32,f32",
              x ->
                  stochastic(
                      x,
                      x.f(0) / scale(x, 2),
                      stepped(x, x.index / 2) >> (16 * (x.index % 2)) << 16)));

  private ConversionModels() {}

  private static long normalized(Lane x, int n) {
    long largest = x.result.saturate(Long.MAX_VALUE);
    return x.result.saturate(Math.max(-largest, (long) Math.rint(x.f(n) * largest)));
  }

  private static long intoByte(Lane x) {
    return x.index == x.i(1) ? x.result.saturate((long) Math.rint(x.f(0))) : x.i(2);
  }

  private static double towardZero(HostType type, double value) {
    boolean away = Math.abs(type.round(value)) > Math.abs(value);
    return type.decode(type.encode(value) - (away ? 1 : 0));
  }

  private static double scale(Lane x, int n) {
    return powerOfTwo(x.i(n) >> 23 & 0xff);
  }

  private static double powerOfTwo(long e8m0) {
    return e8m0 == 0xff ? Double.NaN : Math.scalb(1.0, (int) e8m0 - 127);
  }

  /** The upper 16 lanes of a 4-bit or 6-bit source use the second byte. */
  private static double blockScaled(Lane x) {
    return x.f(0) * powerOfTwo(x.i(1) >> (x.id >= 16 && x.type(0).bits() < 8 ? 8 : 0) & 0xff);
  }

  /** Adds a random fraction of the last place, as fine as an f32's, and truncates. */
  private static double stochastic(Lane x, double value, int random) {
    if (!Double.isFinite(value) || value == 0) {
      return value;
    }
    int lost = 23 - x.result.fractionBits();
    int exponent = Math.getExponent(Math.max(Math.abs(value), x.result.smallestNormal()));
    double place = Math.scalb(1.0, exponent - x.result.fractionBits());
    var fraction = new BigDecimal(Math.scalb((double) (random >>> (32 - lost)), -lost));
    BigDecimal places = new BigDecimal(Math.abs(value) / place).add(fraction);
    return Math.copySign(places.setScale(0, RoundingMode.FLOOR).doubleValue() * place, value);
  }

  private static int stepped(Lane x, int steps) {
    return IntStream.iterate((int) x.i(1), s -> s << 1 ^ (s < 0 ? 197 : 0))
        .skip(steps)
        .findFirst()
        .orElseThrow();
  }
}
