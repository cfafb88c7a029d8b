package org.wavemu.kernels.object;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.wavemu.kernels.elf.ByteReader;
import org.wavemu.kernels.elf.ByteWriter;
import org.wavemu.kernels.elf.ElfFile;

/** The MessagePack notes in which a compiler describes the kernels of a code object. */
public final class MetadataNotes {
  private static final String OWNER = "AMDGPU";
  private static final int TYPE = 32;
  public static final int DEEPEST_NESTING = 16;

  static {
    // Otherwise the library reaches for sun.misc.Unsafe, and the JVM prints a warning.
    System.setProperty("msgpack.universal-buffer", "true");
  }

  private final Map<String, KernelMetadata> kernelsByDescriptor = new HashMap<>();
  private final List<String> printfFormats = new ArrayList<>();

  MetadataNotes(ElfFile elf) {
    for (ByteReader note : elf.notes(OWNER, TYPE)) {
      Fields root = Fields.of(unpack(note));
      for (Object entry : root.list("amdhsa.kernels")) {
        Fields kernel = Fields.of(entry);
        kernelsByDescriptor.put(kernel.text(".symbol"), kernel(kernel));
      }
      for (Object format : root.list("amdhsa.printf")) {
        printfFormats.add(format.toString());
      }
    }
  }

  Optional<KernelMetadata> kernel(Symbol descriptor) {
    return Optional.ofNullable(kernelsByDescriptor.get(descriptor.name()));
  }

  private static KernelMetadata kernel(Fields kernel) {
    List<Argument> arguments = new ArrayList<>();
    for (Object argument : kernel.list(".args")) {
      arguments.add(argument(Fields.of(argument)));
    }
    List<Integer> requiredSize = new ArrayList<>();
    for (Object size : kernel.list(".reqd_workgroup_size")) {
      requiredSize.add(count(size));
    }
    return new KernelMetadata(
        List.copyOf(arguments),
        kernel.number(".kernarg_segment_size"),
        kernel.number(".max_flat_workgroup_size"),
        List.copyOf(requiredSize),
        kernel.number(".uniform_work_group_size") != 0,
        kernel.number(".sgpr_count"),
        kernel.number(".vgpr_count"),
        kernel.number(".agpr_count"),
        kernel.number(".sgpr_spill_count"),
        kernel.number(".vgpr_spill_count"));
  }

  List<String> printfFormats() {
    return List.copyOf(printfFormats);
  }

  private static Argument argument(Fields argument) {
    return new Argument(
        argument.text(".name"),
        argument.text(".type_name"),
        argument.text(".value_kind"),
        argument.number(".offset"),
        argument.number(".size"),
        argument.text(".address_space"),
        argument.number(".pointee_align"),
        argument.number(".is_const") != 0 || argument.text(".actual_access").equals("read_only"));
  }

  private static int count(Object value) {
    return value instanceof Long number ? Math.clamp(number, 0, Integer.MAX_VALUE) : 0;
  }

  /** A whole note, from maps and lists of strings, longs and booleans. */
  public static byte[] encode(Object root) {
    try (MessageBufferPacker packer = MessagePack.newDefaultBufferPacker()) {
      pack(packer, root);
      byte[] body = packer.toByteArray();
      var note = new ByteWriter().i32(OWNER.length() + 1).i32(body.length).i32(TYPE);
      return note.name(OWNER).alignTo(4).bytes(body).alignTo(4).toArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void pack(MessageBufferPacker packer, Object value) throws IOException {
    switch (value) {
      case Map<?, ?> map -> {
        packer.packMapHeader(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          pack(packer, entry.getKey());
          pack(packer, entry.getValue());
        }
      }
      case List<?> list -> {
        packer.packArrayHeader(list.size());
        for (Object item : list) {
          pack(packer, item);
        }
      }
      case Long number -> packer.packLong(number);
      case Boolean flag -> packer.packBoolean(flag);
      default -> packer.packString(value.toString());
    }
  }

  private static Object unpack(ByteReader note) {
    var config = new MessagePack.UnpackerConfig().withStringSizeLimit(note.size());
    try (MessageUnpacker unpacker = config.newUnpacker(note.toArray())) {
      return next(unpacker, 0);
    } catch (IOException | MessagePackException e) {
      throw note.error("its metadata note is damaged");
    }
  }

  /**
   * Unlike {@code unpackValue}, this allocates nothing for a length that the data merely claims.
   */
  private static Object next(MessageUnpacker unpacker, int depth) throws IOException {
    if (depth > DEEPEST_NESTING) {
      throw new IOException("nested too deeply");
    }
    return switch (unpacker.getNextFormat().getValueType()) {
      case MAP -> {
        Map<Object, Object> map = new HashMap<>();
        for (int left = unpacker.unpackMapHeader(); left > 0; left--) {
          map.put(unpacker.unpackString(), next(unpacker, depth + 1));
        }
        yield map;
      }
      case ARRAY -> {
        List<Object> list = new ArrayList<>();
        for (int left = unpacker.unpackArrayHeader(); left > 0; left--) {
          list.add(next(unpacker, depth + 1));
        }
        yield list;
      }
      case STRING -> unpacker.unpackString();
      case INTEGER -> unpacker.unpackLong();
      case BOOLEAN -> unpacker.unpackBoolean() ? 1L : 0L;
      default -> {
        unpacker.skipValue();
        yield "";
      }
    };
  }

  /** A map in which a missing entry reads as zero or as empty. */
  private record Fields(Map<?, ?> entries) {
    static Fields of(Object value) {
      return new Fields(value instanceof Map<?, ?> map ? map : Map.of());
    }

    String text(String key) {
      return entries.get(key) instanceof String text ? ByteReader.printable(text) : "";
    }

    int number(String key) {
      Object value = entries.get(key);
      return value == null ? 0 : count(value);
    }

    List<?> list(String key) {
      return entries.get(key) instanceof List<?> list ? list : List.of();
    }
  }
}
