package org.wavemu.cli.report;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.io.OutputFiles;

/**
 * A buffer as an image, one pixel an element: black for the least value, white for the greatest,
 * blue for one that is not finite, and red for a mismatch.
 */
public final class Picture {
  private static final int MOST_PIXELS = 1 << 26;
  private static final int GREY = 0x010101;
  private static final int BLUE = 0x0000ff;
  private static final int RED = 0xff0000;

  private final BufferedImage image;

  /** The picture of elements whose last dimension runs across. */
  public Picture(Elements elements) {
    if (elements.count() == 0 || elements.count() > MOST_PIXELS) {
      throw new InputException(
          "a picture has 1 to " + MOST_PIXELS + " pixels, not " + elements.count());
    }
    int width = elements.shape().isEmpty() ? 1 : elements.shape().getLast().intValue();
    image = new BufferedImage(width, (int) elements.count() / width, BufferedImage.TYPE_INT_RGB);
    ElementType type = elements.type();
    byte[] data = elements.toBytes();
    double[] values =
        IntStream.range(0, (int) elements.count())
            .mapToDouble(i -> type.toDouble(type.get(data, i)))
            .toArray();
    DoubleSummaryStatistics range =
        Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    for (int i = 0; i < values.length; i++) {
      double level = (values[i] - range.getMin()) / (range.getMax() - range.getMin());
      paint(i, Double.isFinite(values[i]) ? GREY * (int) Math.round(255 * level) : BLUE);
    }
  }

  public void markMismatch(long index) {
    paint((int) index, RED);
  }

  private void paint(int index, int colour) {
    image.setRGB(index % image.getWidth(), index / image.getWidth(), colour);
  }

  public void write(Path file) {
    OutputFiles.write(
        file,
        out -> {
          try (var stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
          }
        });
  }
}
