package org.wavemu.emulator.timing.issue;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Role;

/** How many floating-point operations an instruction does. A multiply-add counts as two. */
final class Flops {
  private static final Pattern SHAPE = Pattern.compile("_(\\d+)x(\\d+)x(\\d+)");
  private static final Pattern ARITHMETIC =
      Pattern.compile(
          "v_(pk_)?(?:(fma|mad|mac)|dot(\\d)|add|sub|mul|rcp|rsq|sqrt|exp|log|sin|cos).*f(16|32|64|8)"
              + ".*");

  private Flops() {}

  static double perLane(Instruction instruction, int lanes) {
    String name = instruction.name();
    Matcher shape = SHAPE.matcher(name);
    if (shape.find()) {
      int results = Integer.parseInt(shape.group(1)) * Integer.parseInt(shape.group(2));
      int depth = Integer.parseInt(shape.group(3));
      if (name.startsWith("v_mfma")) {
        // Several blocks may be worked on at once, and together they fill the result's registers.
        results = instruction.operand(Role.DST).dwords() * lanes / (name.endsWith("f64") ? 2 : 1);
      }
      return name.contains("_i32_") ? 0 : 2.0 * results * depth / lanes;
    }
    Instruction second = instruction.second();
    return plain(name) + (second == null ? 0 : plain(second.name()));
  }

  private static int plain(String name) {
    Matcher parts = ARITHMETIC.matcher(name);
    if (!parts.matches()) {
      return 0;
    } else if (parts.group(3) != null) {
      return 2 * Integer.parseInt(parts.group(3));
    }
    return (parts.group(1) == null ? 1 : 2) * (parts.group(2) == null ? 1 : 2);
  }
}
