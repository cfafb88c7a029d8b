package org.wavemu.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.assembly.Assembler;
import org.wavemu.kernels.assembly.Assembly;
import org.wavemu.kernels.io.OutputFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "asm",
    description = "Assembles a file to a relocatable code object, without LLVM.",
    footer = {"%nExample:", "  wavemu asm corpus/asm/ids-in-ttmp.s --target gfx1201 -o ids.o"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class AsmCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "Assembly in LLVM's syntax, or bare instructions.")
  private Path source;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "The file to write.")
  private Path output;

  @Option(names = "--target", paramLabel = "T", description = "Default: the file's .amdgcn_target.")
  private @Nullable String target;

  @Option(
      names = "--wave",
      paramLabel = "32|64",
      description = "For a file with no .amdhsa_wavefront_size32. Default: the target's own.")
  private @Nullable Integer waveSize;

  @Option(names = "--raw", description = "Writes only the bytes of .text, with no ELF around them.")
  private boolean raw;

  @Override
  public void run() {
    String text = Assembler.read(source);
    Target chosen =
        target != null
            ? Target.named(target)
            : Assembler.targetOf(text)
                .orElseThrow(() -> new InputException(source + " names no target; give --target"));
    var assembler = waveSize == null ? new Assembler(chosen) : new Assembler(chosen, waveSize);
    Assembly assembly = assembler.assemble(text, source.toString());
    OutputFiles.write(output, raw ? assembly.code() : assembly.toElf());
  }
}
