package org.wavemu.emulator.timing.trace;

import java.util.List;
import org.wavemu.emulator.timing.issue.Op;

/**
 * A block of a kernel, as traces name it.
 *
 * @param polls whether it reads what other waves may be changing
 * @param synchronizes whether it ends at a barrier
 */
public record TracedBlock(int id, List<Op> ops, boolean polls, boolean synchronizes) {}
