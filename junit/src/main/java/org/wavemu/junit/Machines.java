package org.wavemu.junit;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.AnnotationBasedArgumentsProvider;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.support.ParameterDeclarations;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.step.Machine;

/** The machines that {@link OnTargets} names. */
final class Machines extends AnnotationBasedArgumentsProvider<OnTargets> {
  @Override
  protected Stream<Arguments> provideArguments(
      ParameterDeclarations parameters, ExtensionContext context, OnTargets chosen) {
    return Stream.of(chosen.value())
        .flatMap(name ->
            IntStream.of(chosen.waves())
                .filter(Target.named(name).waveSizes()::contains)
                .mapToObj(size -> Arguments.of(Machine.of(name, size))));
  }
}
