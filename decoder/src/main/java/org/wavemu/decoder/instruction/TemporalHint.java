package org.wavemu.decoder.instruction;

/** The {@code th} modifier, whose names depend on the kind of access and on its scope. */
final class TemporalHint extends ModifierSlot {
  private static final String LOADS = "RT NT HT LU NT_RT RT_NT NT_HT";
  private static final String STORES = "RT NT HT WB NT_RT RT_NT NT_HT NT_WB";
  private static final String ATOMICS =
      "RT RETURN NT NT_RETURN CASCADE_RT CASCADE_RT CASCADE_NT CASCADE_NT";
  private static final int BYPASS = 3;
  private static final int CASCADE = 4;
  private static final int DEVICE = 2;
  private static final int SYSTEM = 3;

  private final boolean atomic;
  private final String prefix;
  private final Names names;

  TemporalHint(Opcode opcode, Field field) {
    super("th", Modifier.TEMPORAL_HINT, field);
    atomic = opcode.name().contains("atomic");
    boolean stores = opcode.name().matches(".*store.*|tensor_(save|stop)");
    prefix = atomic ? "TH_ATOMIC_" : stores ? "TH_STORE_" : "TH_LOAD_";
    names = Names.counting(prefix, atomic ? ATOMICS : stores ? STORES : LOADS);
  }

  @Override
  boolean decode(Decoding in) {
    in.set(modifier, field.get(in.words()));
    return true;
  }

  @Override
  void print(Instruction instruction, StringBuilder text) {
    int hint = instruction.get(modifier);
    int scope = instruction.get(Modifier.SCOPE);
    if (hint == 0) {
      return;
    }
    text.append(" th:");
    if (!atomic && hint == BYPASS && scope == SYSTEM) {
      text.append(prefix).append("BYPASS");
    } else if (!names.isLegal(hint) || (atomic && hint >= CASCADE && scope < DEVICE)) {
      Constants.printHex(hint, text);
    } else {
      names.print(hint, text);
    }
  }

  @Override
  void assemble(Encoding out) {
    Cursor text = out.text();
    text.word();
    text.expect(":");
    int hint;
    if (text.acceptWord("TH_DEFAULT")) {
      hint = 0;
    } else if (text.acceptWord(prefix + (atomic ? "RT_RETURN" : "BYPASS"))) {
      hint = atomic ? 1 : BYPASS;
    } else {
      hint = names.parseOrNumber(text, (1 << field.width()) - 1);
    }
    if (!field.holds(hint)) {
      throw text.error("a scalar access cannot have this hint");
    }
    field.put(out.words(), hint);
  }
}
