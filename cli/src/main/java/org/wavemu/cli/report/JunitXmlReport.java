package org.wavemu.cli.report;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.wavemu.emulator.run.CaseResult;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.run.Verdict.Status;
import org.wavemu.kernels.io.OutputFiles;

/** Results in the XML that CI services read. */
public final class JunitXmlReport {
  /** What XML 1.0 cannot hold, even escaped. */
  private static final Pattern UNWRITABLE =
      Pattern.compile("[^\\t\\n\\x20-\\x{d7ff}\\x{e000}-\\x{fffd}\\x{10000}-\\x{10ffff}]");

  private final XMLStreamWriter xml;

  private JunitXmlReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static void write(Path file, List<CaseResult> results) {
    var text = new StringWriter();
    try {
      new JunitXmlReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .suite(results);
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    OutputFiles.write(file, text + "\n");
  }

  private void suite(List<CaseResult> results) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    start("testsuites");
    start(
        "testsuite",
        "name",
        "wavemu",
        "tests",
        "" + results.size(),
        "failures",
        count(results, Status.FAIL),
        "errors",
        count(results, Status.ERROR),
        "skipped",
        count(results, Status.SKIP),
        "time",
        time(results.stream().mapToDouble(CaseResult::seconds).sum()));
    for (CaseResult result : results) {
      testCase(result);
    }
    xml.writeEndDocument();
    xml.flush();
  }

  private void testCase(CaseResult result) throws XMLStreamException {
    Verdict verdict = result.verdict();
    String file = result.file().toString();
    start(
        "testcase",
        "classname",
        file,
        "name",
        file + " " + result.variant(),
        "file",
        file,
        "time",
        time(result.seconds()));
    String text = verdict.explanation();
    switch (verdict.status()) {
      case FAIL -> {
        String type =
            verdict.faults().isEmpty()
                ? "mismatch"
                : verdict.faults().getFirst().fault().kind().toString();
        element(text, "failure", "message", verdict.summary(), "type", type);
      }
      case ERROR -> element(text, "error", "message", verdict.summary());
      case SKIP -> element(text, "skipped", "message", verdict.summary());
      case PASS -> {
        if (!verdict.summary().isEmpty()) {
          element((verdict.summary() + "\n" + text).strip(), "system-out");
        }
      }
    }
    xml.writeEndElement();
  }

  private void element(String text, String name, String... attributes) throws XMLStreamException {
    start(name, attributes);
    xml.writeCharacters(writable(text));
    xml.writeEndElement();
  }

  /** Opens an element on a new line; its attributes alternate between name and value. */
  private void start(String name, String... attributes) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], writable(attributes[i + 1]));
    }
  }

  private static String writable(String text) {
    return UNWRITABLE.matcher(text).replaceAll("\uFFFD");
  }

  private static String count(List<CaseResult> results, Status status) {
    return "" + results.stream().filter(result -> result.verdict().status() == status).count();
  }

  private static String time(double seconds) {
    return String.format(Locale.ROOT, "%.6f", seconds);
  }
}
