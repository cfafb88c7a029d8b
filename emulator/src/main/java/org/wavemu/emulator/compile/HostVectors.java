package org.wavemu.emulator.compile;

import jdk.incubator.vector.IntVector;

/** Whether the host has vectors that are worth compiling for. */
public final class HostVectors {
  private static final String MODULE = "jdk.incubator.vector";
  private static final int NARROWEST_USEFUL = 4;

  /** The 32-bit lanes of a host vector, or 0 if segments must stay with the interpreter. */
  public static final int LANES = lanes();

  private HostVectors() {}

  private static int lanes() {
    if (ModuleLayer.boot().findModule(MODULE).isEmpty() && !loadModule()) {
      return 0;
    }
    int preferred = IntVector.SPECIES_PREFERRED.length();
    return preferred >= NARROWEST_USEFUL && preferred <= 32 ? preferred : 0;
  }

  /**
   * Loads the module now, where the jar's manifest allows it. Naming it on the JVM's command line
   * instead would print a warning and turn off most of the ahead-of-time cache.
   */
  private static boolean loadModule() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, MODULE);
      return true;
    } catch (ReflectiveOperationException _) {
      return false;
    }
  }
}
