package org.wavemu.cli.profile;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wavemu.emulator.timing.device.Level;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.timing.profile.KernelProfile;

/** A kernel's rate of arithmetic against the roofs that each level's bandwidth sets. */
final class RooflineChart {
  private static final int LEFT = 70;
  private static final int TOP = 20;
  private static final int WIDTH = 620;
  private static final int HEIGHT = 300;

  private final KernelProfile kernel;
  private final List<Level> levels;
  private final double gigahertz;
  private final double peak;
  private final double rate;

  // The ends of the axes, as powers of ten.
  private final int left;
  private final int right;
  private final int bottom;
  private final int top;

  private RooflineChart(KernelProfile kernel) {
    this.kernel = kernel;
    this.levels = kernel.gpu().levels();
    this.gigahertz = kernel.gpu().get(Parameter.CLOCK_MHZ) / 1000;
    this.peak = kernel.peakFlopsPerCycle() * gigahertz;
    this.rate = kernel.total().flops() / kernel.cycles() * gigahertz;
    DoubleSummaryStatistics marks =
        IntStream.range(0, levels.size())
            .mapToObj(level -> DoubleStream.of(peak / bandwidth(level), intensity(level)))
            .flatMapToDouble(Function.identity())
            .filter(Double::isFinite)
            .summaryStatistics();
    this.left = (int) Math.floor(Math.log10(marks.getMin()) - 0.3);
    this.right = (int) Math.ceil(Math.log10(marks.getMax()) + 0.3);
    this.bottom = (int) Math.floor(Math.log10(Math.min(rate, peak / 30)) - 0.1);
    this.top = (int) Math.ceil(Math.log10(peak) + 0.1);
  }

  static void draw(KernelProfile kernel, Markup page) {
    if (kernel.total().flops() == 0) {
      page.element("p", "The kernel does no floating-point arithmetic.");
    } else {
      new RooflineChart(kernel).draw(page);
    }
  }

  private void draw(Markup page) {
    page.element(
        "p",
        "%s GFLOP/s, which is %s of the peak. Each dot counts the bytes that one level moves."
            .formatted(Figures.amount(rate), Figures.percent(rate / peak)));
    page.open(
        "svg",
        "class",
        "roofline",
        "viewBox",
        "0 0 " + (LEFT + WIDTH + 220) + " " + (TOP + HEIGHT + 45),
        "role",
        "img",
        "aria-label",
        "Roofline");
    axes(page);
    for (int level = 0; level < levels.size(); level++) {
      double bandwidth = bandwidth(level);
      double start = Math.max(Math.pow(10, left), Math.pow(10, bottom) / bandwidth);
      String roof =
          "M"
              + point(start, start * bandwidth)
              + "L"
              + point(peak / bandwidth, peak)
              + "H"
              + (LEFT + WIDTH);
      page.open("g", "class", "level" + level).element("path", "", "class", "roof", "d", roof);
      if (Double.isFinite(intensity(level))) {
        page.open("circle", "cx", x(intensity(level)), "cy", y(rate), "r", 8 - level)
            .element("title", Figures.amount(intensity(level)) + " FLOP/byte")
            .close();
      }
      String label = levels.get(level).name() + ", " + Figures.count(bandwidth) + " GB/s";
      page.element("text", label, "x", LEFT + WIDTH + 15, "y", TOP + 35 + 20 * level).close();
    }
    page.element(
        "text", "peak, " + Figures.count(peak) + " GFLOP/s", "x", LEFT + WIDTH + 15, "y", TOP + 15);
    page.close();
  }

  private void axes(Markup page) {
    for (int power = left; power <= right; power++) {
      double x = x(Math.pow(10, power));
      page.element(
          "path", "", "class", "rule", "d", "M" + Markup.coordinate(x) + " " + TOP + "v" + HEIGHT);
      page.element("text", decade(power), "x", x, "y", TOP + HEIGHT + 16, "text-anchor", "middle");
    }
    for (int power = bottom; power <= top; power++) {
      double y = y(Math.pow(10, power));
      page.element(
          "path", "", "class", "rule", "d", "M" + LEFT + " " + Markup.coordinate(y) + "h" + WIDTH);
      page.element("text", decade(power), "x", LEFT - 6, "y", y + 4, "text-anchor", "end");
    }
    page.element(
        "text",
        "FLOP/byte",
        "x",
        LEFT + WIDTH / 2,
        "y",
        TOP + HEIGHT + 36,
        "text-anchor",
        "middle");
    page.element("text", "GFLOP/s", "x", LEFT + 4, "y", TOP - 6);
  }

  private static String decade(int power) {
    return BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString();
  }

  private double bandwidth(int level) {
    return levels.get(level).bytesPerCycle() * gigahertz;
  }

  private double intensity(int level) {
    return kernel.total().flops() / kernel.bytes(level);
  }

  private String point(double intensity, double gigaflops) {
    return Markup.coordinate(x(intensity)) + " " + Markup.coordinate(y(gigaflops));
  }

  private double x(double intensity) {
    return LEFT + WIDTH * (Math.log10(intensity) - left) / (right - left);
  }

  private double y(double gigaflops) {
    return TOP + HEIGHT * (top - Math.log10(gigaflops)) / (top - bottom);
  }
}
