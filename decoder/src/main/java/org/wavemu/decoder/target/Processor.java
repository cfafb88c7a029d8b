package org.wavemu.decoder.target;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;

/** One row of {@code targets.txt}. */
record Processor(
    List<String> names,
    int elfMachine,
    String isaVersion,
    Generation generation,
    int maxWavesPerSimd,
    int ldsBytes,
    int ldsBanks,
    int ldsGranule,
    Set<Feature> features) {

  static final List<Processor> ALL = load();

  private static List<Processor> load() {
    try (InputStream table = requireNonNull(Processor.class.getResourceAsStream("targets.txt"))) {
      List<Processor> processors = new ArrayList<>();
      var rows = new StringTokenizer(new String(table.readAllBytes(), US_ASCII), "\r\n");
      while (rows.hasMoreTokens()) {
        String row = rows.nextToken();
        if (!row.startsWith("#")) {
          processors.add(parse(new StringTokenizer(row)));
        }
      }
      return List.copyOf(processors);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Processor parse(StringTokenizer columns) {
    List<String> names = List.of(columns.nextToken().split(",", -1));
    int elfMachine = Integer.decode(columns.nextToken());
    String isaVersion = columns.nextToken();
    Generation generation = Generation.valueOf(columns.nextToken());
    return new Processor(
        names,
        elfMachine,
        isaVersion,
        generation,
        Integer.parseInt(columns.nextToken()),
        Integer.parseInt(columns.nextToken()),
        Integer.parseInt(columns.nextToken()),
        Integer.parseInt(columns.nextToken()),
        features(generation, columns));
  }

  private static Set<Feature> features(Generation generation, StringTokenizer listed) {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    while (listed.hasMoreTokens()) {
      features.add(Feature.valueOf(listed.nextToken()));
    }
    for (Feature feature : Feature.values()) {
      if (feature.followsFrom(generation, features)) {
        features.add(feature);
      }
    }
    return features;
  }
}
