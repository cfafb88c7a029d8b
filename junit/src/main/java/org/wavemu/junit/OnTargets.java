package org.wavemu.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ArgumentsSource;

/**
 * Runs a test method, whose parameter is a {@link org.wavemu.emulator.step.Machine}, on each of
 * some targets in each of their wave sizes.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0}")
@ArgumentsSource(Machines.class)
public @interface OnTargets {
  /** The targets, by name or alias. */
  String[] value();

  /** The only wave sizes to run in. A target is left out of those that it lacks. */
  int[] waves() default {32, 64};
}
