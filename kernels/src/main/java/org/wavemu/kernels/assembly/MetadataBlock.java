package org.wavemu.kernels.assembly;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.wavemu.kernels.elf.Section;
import org.wavemu.kernels.object.MetadataNotes;

/** An {@code .amdgpu_metadata} block, whose YAML becomes a note. */
final class MetadataBlock {
  private static final String END = ".end_amdgpu_metadata";
  private static final Pattern INTEGER =
      Pattern.compile("-?(0|[1-9]\\d{0,17}|0x\\p{XDigit}{1,15})");

  private final Place start;
  private final List<Place> lines = new ArrayList<>();

  private MetadataBlock(Place start) {
    this.start = start;
  }

  /** Reads the block that starts on the line just read. */
  static void read(Place start, SourceText source, Unit unit) {
    byte[] note = MetadataNotes.encode(new MetadataBlock(start).parse(source));
    unit.section(".note", Section.NOTE, Section.ALLOC, start).contents.bytes(note);
  }

  private Object parse(SourceText source) {
    String yaml = readText(source);
    try {
      var settings = LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
      Iterator<Event> events = new Parse(settings).parseString(yaml).iterator();
      events.next(); // the start of the stream
      if (events.next().getEventId() != Event.ID.DocumentStart) {
        throw start.error("the metadata is empty");
      }
      return node(events.next(), events, 0);
    } catch (MarkedYamlEngineException e) {
      throw placeOf(e.getProblemMark()).error("invalid YAML: " + e.getProblem());
    } catch (YamlEngineException e) {
      throw start.error("invalid YAML: " + e.getMessage());
    }
  }

  private String readText(SourceText source) {
    var yaml = new StringBuilder();
    while (source.hasNext()) {
      Place line = source.nextRaw();
      Cursor code = source.withoutComments(line);
      if (code.accept(END)) {
        return yaml.toString();
      }
      lines.add(line);
      yaml.repeat(' ', code.place().index()).append(code.rest()).append('\n');
    }
    throw start.error("the block has no " + END);
  }

  private Object node(Event first, Iterator<Event> events, int depth) {
    if (first instanceof ScalarEvent scalar) {
      return scalar(scalar);
    }
    if (first.getEventId() == Event.ID.Alias || depth >= MetadataNotes.DEEPEST_NESTING) {
      throw placeOf(first.getStartMark()).error("metadata may have no aliases and no deep nesting");
    }
    List<Object> items = new ArrayList<>();
    for (Event next = events.next(); !isEnd(next); next = events.next()) {
      items.add(node(next, events, depth + 1));
    }
    if (first.getEventId() == Event.ID.SequenceStart) {
      return items;
    }
    Map<String, Object> map = new TreeMap<>();
    for (int i = 0; i < items.size(); i += 2) {
      map.put(items.get(i).toString(), items.get(i + 1));
    }
    return map;
  }

  private static boolean isEnd(Event event) {
    return event.getEventId() == Event.ID.SequenceEnd || event.getEventId() == Event.ID.MappingEnd;
  }

  private static Object scalar(ScalarEvent scalar) {
    String text = scalar.getValue();
    if (!scalar.isPlain() || scalar.getTag().isPresent()) {
      return text;
    }
    if (text.equals("true") || text.equals("false")) {
      return Boolean.valueOf(text);
    }
    return INTEGER.matcher(text).matches() ? Long.decode(text) : text;
  }

  private Place placeOf(Optional<Mark> mark) {
    return mark.filter(at -> at.getLine() < lines.size())
        .map(at -> lines.get(at.getLine()).at(at.getColumn()))
        .orElse(start);
  }
}
