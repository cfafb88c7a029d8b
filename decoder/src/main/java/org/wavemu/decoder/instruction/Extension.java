package org.wavemu.decoder.instruction;

/** The extra word that may follow a vector instruction to rearrange its sources. */
public enum Extension {
  NONE,
  /** Source 0 comes from another lane, chosen by {@link Modifier#DPP_CONTROL}. */
  DPP16,
  /** Source 0 comes from any lane of its group of eight, by {@link Modifier#DPP8_SELECTS}. */
  DPP8,
  /** Sources and destination are bytes or halves of their registers. */
  SDWA
}
