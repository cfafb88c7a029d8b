package org.wavemu.kernels.printf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected texts are what glibc's {@code snprintf} gives. */
class ConversionTest {
  private static Conversion parse(String format) {
    Matcher match = Conversion.PATTERN.matcher(format);
    assertThat(match.matches()).isTrue();
    return Conversion.of(match);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          '%f', 0.1, '0.100000'
          '%.0f', 2.5, '2'
          '%#.0f', 3.5, '4.'
          '%.20f', 0.1, '0.10000000000000000555'
          '%+010.2f', -3.14159, '-000003.14'
          '% .1f', 0.25, ' 0.2'
          '%e', 0, '0.000000e+00'
          '%.2E', 99999, '1.00E+05'
          '%g', 100000, '100000'
          '%g', 1000000, '1e+06'
          '%g', 0.00001234, '1.234e-05'
          '%#g', 1, '1.00000'
          '%.0g', 25, '2e+01'
          '%g', 0, '0'
          '%.3g', 999.9, '1e+03'
          '%a', 1, '0x1p+0'
          '%a', 0.1, '0x1.999999999999ap-4'
          '%.1A', 1.97, '0X2.0P+0'
          '%.0a', 1.5, '0x2p+0'
          '%a', 4.9e-324, '0x0.0000000000001p-1022'
          '%a', 0, '0x0p+0'
          '%08f', -Infinity, '    -inf'
          '%F', NaN, 'NAN'
          '%-6.1f', -0.0, '-0.0  '
          """)
  void floats(String format, double value, String text) {
    assertThat(parse(format).text(value)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          '%d', -5, '-5'
          '%05d', -5, '-0005'
          '%-5d', 5, '5    '
          '%+.3d', 5, '+005'
          '%08.3d', 5, '     005'
          '%.0d', 0, ''
          '%u', -1, '4294967295'
          '%#x', 255, '0xff'
          '%#X', 0, '0'
          '%#o', 8, '010'
          '%#08x', 255, '0x0000ff'
          '%hhd', 200, '-56'
          '%hu', -1, '65535'
          '%ld', -9223372036854775808, '-9223372036854775808'
          '%lx', -1, 'ffffffffffffffff'
          '%3c', 65, '  A'
          """)
  void integers(String format, long value, String text) {
    assertThat(parse(format).text(value, 8)).isEqualTo(text);
  }

  /** A kernel may overwrite its own buffer. */
  @Test
  void damagedRecordsStillGiveText() {
    var random = new Random(1);
    for (String format : List.of("1:3:8:4:16:%s %*d %v3hlf!", "0:0:1,%s %*.*f!")) {
      var printed = new StringBuilder();
      for (int run = 0; run < 2000; run++) {
        int[] words = random.ints(40, -1, 3).map(n -> n < 0 ? random.nextInt() : n).toArray();
        words[0] = random.nextInt(-8, 200);
        words[2] = format.startsWith("1") ? 1 : random.nextInt(16, 200) | 2;
        printed.append(PrintfBuffer.text(words, List.of(format)));
      }
      assertThat(printed).contains("!");
    }
  }
}
