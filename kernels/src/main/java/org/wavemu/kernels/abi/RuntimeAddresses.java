package org.wavemu.kernels.abi;

/**
 * The addresses that a runtime passes in hidden arguments. Zero stands for a service it lacks.
 *
 * @param sharedAperture where flat addresses reach LDS, which code for gfx8 and before is told
 * @param privateAperture the same for scratch memory
 */
public record RuntimeAddresses(
    long printfBuffer,
    long hostcallBuffer,
    long heap,
    long queue,
    long sharedAperture,
    long privateAperture) {

  public static final RuntimeAddresses NONE = new RuntimeAddresses(0, 0, 0, 0, 0, 0);
}
