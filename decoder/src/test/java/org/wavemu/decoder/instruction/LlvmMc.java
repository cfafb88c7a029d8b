package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wavemu.decoder.target.Target;
import org.wavemu.testing.Llvm;

/** Puts many questions to one run of {@code llvm-mc}. */
final class LlvmMc {
  /** An instruction's text and its bytes in hexadecimal; both empty if LLVM refused it. */
  record Answer(String text, String hex) {
    static final Answer REFUSED = new Answer("", "");

    boolean isValid() {
      return !text.isEmpty() && !text.contains("/*");
    }
  }

  private static final String SEPARATOR = "s_sleep 0x5a5a";
  private static final Pattern LISTED = Pattern.compile("\t(\\S.*?)\\s*; encoding: \\[(.*)]");

  private final List<String> command;
  private final Path directory;

  LlvmMc(Target target, int waveSize, Path directory) {
    this.directory = directory;
    String features =
        (target.atLeast(GFX10) ? "+wavefrontsize" + waveSize : "")
            + (target.atLeast(GFX11) ? ",+real-true16" : "");
    command =
        List.of(
            Llvm.tool("llvm-mc").toString(),
            "-triple=amdgcn",
            "-mcpu=" + target.name(),
            "-mattr=" + features,
            "-show-encoding");
  }

  List<Answer> assemble(List<String> lines) throws IOException, InterruptedException {
    return ask(lines, SEPARATOR, "-assemble");
  }

  /** The first instruction in each piece of code, given in hexadecimal. */
  List<Answer> disassemble(List<String> hexes) throws IOException, InterruptedException {
    String separator = block(assemble(List.of(SEPARATOR.replace("0x5a5a", "0"))).getFirst().hex());
    List<String> blocks = hexes.stream().map(LlvmMc::block).toList();
    return ask(blocks, separator.replace("0x00 0x00", "0x5a 0x5a"), "-disassemble");
  }

  private static String block(String hex) {
    var bytes = HexFormat.ofDelimiter(" ").withPrefix("0x");
    return hex.isEmpty() ? "" : "[" + bytes.formatHex(HexFormat.of().parseHex(hex)) + "]";
  }

  private List<Answer> ask(List<String> lines, String separator, String action)
      throws IOException, InterruptedException {
    Path input = directory.resolve("input.txt");
    Files.write(input, lines.stream().flatMap(line -> Stream.of(line, separator)).toList());
    var builder = new ProcessBuilder(new ArrayList<>(command));
    builder.command().addAll(List.of(action, input.toString()));
    builder.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
    Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    List<Answer> answers = answers(output);
    if (answers.size() == lines.size()) {
      return answers;
    } else if (lines.size() == 1) {
      return List.of(Answer.REFUSED);
    }
    // Some malformed code crashes LLVM. Keep what came before it, and go on in smaller runs.
    int done = answers.size() < lines.size() ? answers.size() : 0;
    List<Answer> all = new ArrayList<>(answers.subList(0, done));
    int middle = done + Math.min(Math.max(1, (lines.size() - done) / 2), 64);
    all.addAll(ask(lines.subList(done, middle), separator, action));
    all.addAll(ask(lines.subList(middle, lines.size()), separator, action));
    return all;
  }

  private static List<Answer> answers(String output) {
    List<Answer> answers = new ArrayList<>();
    Answer first = Answer.REFUSED;
    for (String line : output.lines().toList()) {
      Matcher listed = LISTED.matcher(line);
      if (line.contains(SEPARATOR)) {
        answers.add(first);
        first = Answer.REFUSED;
      } else if (first.equals(Answer.REFUSED) && listed.matches()) {
        first = new Answer(listed.group(1), listed.group(2).replace("0x", "").replace(",", ""));
      }
    }
    return answers;
  }
}
