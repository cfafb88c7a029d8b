package org.wavemu.cli.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.run.CaseResult;
import org.wavemu.emulator.run.FaultReport;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.timing.Estimate;
import org.wavemu.kernels.dwarf.SourceLine;
import org.wavemu.kernels.io.OutputFiles;

/** Results as JSON, with every part of each fault. */
public final class JsonReport {
  private JsonReport() {}

  public static void write(Path file, List<CaseResult> results) {
    var array = new JsonArray();
    results.forEach(result -> array.add(of(result)));
    var report = new JsonObject();
    report.add("results", array);
    OutputFiles.write(
        file,
        new GsonBuilder()
                .serializeNulls()
                .disableHtmlEscaping()
                .setPrettyPrinting()
                .create()
                .toJson(report)
            + "\n");
  }

  private static JsonObject of(CaseResult result) {
    Verdict verdict = result.verdict();
    var json = new JsonObject();
    json.addProperty("case", result.file().toString());
    json.addProperty("target", result.variant().target().name());
    json.addProperty("wave", result.variant().waveSize());
    json.addProperty("status", verdict.status().toString());
    json.addProperty(
        "fault",
        verdict.faults().isEmpty() ? null : verdict.faults().getFirst().fault().kind().toString());
    json.addProperty("wave_instructions", result.waveInstructions());
    json.addProperty("seconds", result.seconds());
    Estimate estimate = result.estimate();
    if (estimate != null) {
      json.addProperty("cycles", estimate.cycles());
      json.addProperty("device_us", estimate.microseconds());
      json.addProperty("device", estimate.device());
      json.addProperty("sampled", estimate.sampled());
    }
    json.addProperty("message", verdict.summary());
    json.addProperty("details", verdict.explanation());
    var faults = new JsonArray();
    verdict.faults().forEach(fault -> faults.add(of(fault)));
    json.add("faults", faults);
    return json;
  }

  private static JsonObject of(FaultReport report) {
    Fault fault = report.fault();
    var json = new JsonObject();
    json.addProperty("kind", fault.kind().toString());
    json.addProperty("message", fault.message());
    json.addProperty("kernel", fault.kernel());
    Fault.Site site = fault.site();
    if (site != null) {
      json.add("group", array(IntStream.of(site.group().x(), site.group().y(), site.group().z())));
      json.addProperty("wave", site.wave());
      json.add("lanes", array(BitSet.valueOf(new long[] {site.lanes()}).stream()));
      addInstruction(json, site.pc(), site.instruction(), report.source());
    }
    if (fault.other() != null) {
      var other = new JsonObject();
      other.addProperty("part", fault.other().part());
      addInstruction(other, fault.other().pc(), fault.other().instruction(), report.otherSource());
      json.add("other", other);
    }
    json.addProperty("cure", fault.cure());
    return json;
  }

  private static void addInstruction(
      JsonObject json, int pc, String instruction, @Nullable SourceLine source) {
    json.addProperty("pc", pc);
    json.addProperty("instruction", instruction);
    if (source != null) {
      json.addProperty("file", source.file());
      json.addProperty("line", source.line());
      json.addProperty("column", source.column());
    }
  }

  private static JsonArray array(IntStream numbers) {
    var array = new JsonArray();
    numbers.forEach(array::add);
    return array;
  }
}
