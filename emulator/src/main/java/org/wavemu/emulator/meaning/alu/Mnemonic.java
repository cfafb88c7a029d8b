package org.wavemu.emulator.meaning.alu;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * An opcode's name, taken apart. {@code v_pk_mad_i16} is the packed form of the operation {@code
 * mad} on {@code i16}; {@code v_cvt_pk_norm_i16_f32} is {@code cvt_pk_norm} to {@code i16} from
 * {@code f32}.
 */
record Mnemonic(boolean scalar, boolean packed, String operation, List<DataType> types) {
  static Mnemonic parse(String name) {
    String[] words = name.split("_", -1);
    boolean packed = words[1].equals("pk");
    var operation = new StringJoiner("_");
    var types = new ArrayList<DataType>();
    for (int i = packed ? 2 : 1; i < words.length; i++) {
      DataType type = DataType.parse(words[i]);
      if (type == null) {
        operation.add(words[i]);
      } else {
        types.add(type);
      }
    }
    return new Mnemonic(words[0].equals("s"), packed, operation.toString(), types);
  }

  DataType result() {
    return types.getFirst();
  }

  DataType source() {
    return types.getLast();
  }
}
